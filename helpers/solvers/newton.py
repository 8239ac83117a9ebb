"""Newton's method: use the curvature as well as the slope. See tutorial 2."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from helpers._validation import FloatArray, require_count, require_number
from helpers.gradients import gradient_from_errors
from helpers.solvers.hessian import hessian, is_small
from helpers.solvers.lbfgs import LBFGS
from helpers.solvers.line_search import Point, step_downhill
from helpers.solvers.problem import Problem


@dataclass(frozen=True, kw_only=True)
class Newton:
    """Step to the bottom of the bowl that has the objective's slope and curvature, and repeat.

    It has no learning rate, and it standardizes the features for itself. Its results are float64.

    tol        stop once the gradient, on the standardized columns, is no longer than this,
               and the scores have come to rest
    max_steps  give up, with a warning, after this many steps
    """

    tol: float = 1e-8
    max_steps: int = 100

    def __post_init__(self) -> None:
        require_number(self.tol, "tol", ends=False)
        require_count(self.max_steps, "max_steps")


def descend(problem: Problem, tol: float) -> Iterator[tuple[Point, FloatArray]]:
    """Give all-zero weights and then the point after each step, with the gradient there.

    A is the features with a column of ones, so the weights V include the bias.
    """
    A, Y, l2 = problem.X, problem.head.targets(problem.y), problem.l2
    lbfgs = None if is_small(problem) else LBFGS(problem, tol)
    here = Point.at_zero(problem)
    while True:
        P = problem.head.probabilities(here.Z)
        gradient, _ = gradient_from_errors(A, P - Y, here.V, l2)
        yield here, gradient
        if lbfgs and lbfgs.suits(gradient):  # the Hessian would take too long to build
            step = lbfgs.step(here.Z, P, gradient)
        else:
            step = -np.linalg.solve(hessian(A, P, l2), gradient.ravel())
        here = step_downhill(problem, here, gradient, step.reshape(here.V.shape))
