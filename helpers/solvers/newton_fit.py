"""When Newton's method stops, and whether its answer can be trusted."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from helpers._validation import FloatArray
from helpers.solvers.conditioned_columns import Conditioned
from helpers.solvers.hessian import has_bottom_nearby, is_small
from helpers.solvers.line_search import Point
from helpers.solvers.newton import Newton, descend
from helpers.solvers.problem import Problem, Solution
from helpers.solvers.progress import counted
from helpers.solvers.rounding_errors import doubt
from helpers.solvers.separable import PARTLY, WHOLLY, is_plainly_separable, with_tiny_penalty

TOO_FEW_STEPS = (
    "Newton's method did not converge in max_steps={solver.max_steps}: the gradient's length is "
    "{run.slope:.1e} (tol is {solver.tol:g}), and the last step moved a score by {run.moved:.1e}. "
    "Raise max_steps, or add a penalty with l2."
)
DRIFTING = 0.5  # a margin that can grow forever gains about 1 in each step
NO_GAIN = 1e-12  # nats; a step that promises less than this is idle
CERTAIN = 50  # a margin above this gives a probability of exactly 1
ROUGH = 1e-4  # the tolerance where no weights are best, so that there is no bottom to wait for


@np.errstate(all="ignore")
def fit_by_newton(solver: Newton, problem: Problem, progress: bool) -> Solution:
    """Find the best weights. Where the classes are separable and none are best, find good ones."""
    plainly = not (problem.l2 or is_small(problem)) and is_plainly_separable(problem)
    columns = Conditioned(problem)
    run = _run(solver, columns.problem, progress, rough=plainly)
    W, b = columns.weights(run.V)
    drifting = not problem.l2 and run.converged and (plainly or run.moved > DRIFTING)

    trouble = WHOLLY if run.separated else doubt(problem.X, columns, W, float(problem.l2))
    if not (trouble or run.converged):
        trouble = TOO_FEW_STEPS.format(solver=solver, run=run)
    solution = Solution(W, b, run.losses, trouble or (PARTLY if drifting else None))
    if run.separated or drifting:
        del columns  # as large as X
        return with_tiny_penalty(problem, solution, _rough_fit, separated=run.separated)
    return solution


def _rough_fit(problem: Problem) -> tuple[FloatArray, FloatArray]:
    columns = Conditioned(problem)
    return columns.weights(_run(Newton(), columns.problem, progress=False, rough=True).V)


@dataclass
class Run:
    """How far the steps have come."""

    V: FloatArray
    losses: list[float] = field(default_factory=list)
    slope: float = np.inf  # the gradient's length
    moved: float = 0  # the most that the last step changed a margin, where that had to be known
    separated: bool = False
    converged: bool = False


def _run(solver: Newton, problem: Problem, progress: bool, *, rough: bool) -> Run:
    run, idle_steps = Run(problem.zeros()[0]), 0
    tol = max(solver.tol, ROUGH) if rough else solver.tol
    near, free, exact = tol**0.5, not np.any(problem.l2), is_small(problem)
    # Otherwise a step may miss a flat direction, unless it began where the slope was tiny.
    every_step_counts = exact or rough or problem.is_firm

    steps = counted(pairwise(descend(problem, tol)), solver.max_steps, "step", progress)
    for (before, old_gradient), (here, gradient) in steps:
        run.V, run.losses = here.V, [*run.losses, here.loss]
        run.separated = free and problem.head.margins(problem.y, here.Z).min() > 0
        slope = float(np.linalg.norm(gradient))
        run.slope = slope if every_step_counts else float(np.linalg.norm(old_gradient))
        promised = np.vdot(old_gradient, before.V - here.V) / here.t
        idle_steps = idle_steps + 1 if promised < NO_GAIN else 0

        # A small gradient is not enough: a long, flat valley has one too. So wait for the scores
        # to come to rest, unless steps are dear and the bottom is near: within slope / bend.
        if run.slope <= tol and not exact and (rough or run.slope <= near * problem.least_penalty):
            run.converged = True
        elif rough and run.slope <= 10 * tol and before.loss - here.loss < tol**2:
            run.converged, run.moved = True, 0  # what slope is left lies where nothing bends
        elif run.slope > tol >= 10 * slope and has_bottom_nearby(problem, here.Z, slope):
            run.converged, run.moved = True, 0  # no direction is flat, so no step has missed one
        elif run.slope <= tol or len(run.losses) == solver.max_steps:
            run.moved = _moved(problem, before, here)
            at_rest = run.moved <= min(near, DRIFTING) or idle_steps >= 2
            run.converged = run.slope <= tol and at_rest
        if run.separated or run.converged:
            break
    return run


def _moved(problem: Problem, before: Point, here: Point) -> float:
    """Return the most that a whole step would change a margin that matters."""
    old, new = (problem.head.margins(problem.y, point.Z) for point in (before, here))
    return float(np.where(np.minimum(old, new) < CERTAIN, np.abs(new - old), 0).max() / here.t)
