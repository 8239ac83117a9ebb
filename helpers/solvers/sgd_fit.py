"""Watching gradient descent: its loss after each epoch, and whether its steps were too long."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from helpers._validation import FloatArray
from helpers.solvers.problem import Problem, Solution
from helpers.solvers.progress import counted
from helpers.solvers.sgd import SGD, descend

TOO_LARGE = (
    "The learning rate {:g} is too large for this data: the loss {}. Lower learning_rate, or "
    "standardize the features."
)


@np.errstate(all="ignore")  # an overflow is caught at the end of its epoch
def fit_by_sgd(solver: SGD, problem: Problem, progress: bool) -> Solution:
    """Run the epochs, until they are used up, gain less than `tol`, or overflow."""
    problem = replace(problem, X=np.ascontiguousarray(problem.X))  # a frame keeps its rows apart
    W, b = problem.zeros()
    losses = [problem.objective(np.zeros((len(problem.y), *b.shape)), W)]
    epochs = counted(descend(problem, solver), solver.epochs, "epoch", progress)
    for new_W, new_b, loss in _with_losses(problem, epochs, at_once=solver.tol is not None):
        if not np.isfinite(loss):
            overflow = "overflowed, so these are the last finite weights"
            trouble = TOO_LARGE.format(solver.learning_rate, overflow)
            return Solution(W, b, [*losses[1:], losses[-1]], trouble)
        W, b = new_W, new_b
        losses.append(loss)
        if solver.tol is not None and losses[-2] - loss < solver.tol:
            break

    full_batch = solver.batch_size is None or solver.batch_size >= len(problem.y)
    symptom = overshooting(losses, full_batch=full_batch)
    return Solution(W, b, losses[1:], symptom and TOO_LARGE.format(solver.learning_rate, symptom))


def overshooting(losses: list[float], *, full_batch: bool) -> str | None:
    """Say how the objective, which starts at losses[0], shows steps that are too long."""
    start, best, end = losses[0], min(losses), losses[-1]
    if end > min(1.1 * start, best + start / 4):  # more than the hovering of mini-batches
        return f"ended at {end:.3g} after being as low as {best:.3g}"
    if full_batch and np.diff(losses[-5:]).max() > 1e-5 * start:
        return "was still going up and down at the end"
    return None


def _with_losses(
    problem: Problem, epochs: Iterator[tuple[FloatArray, FloatArray]], *, at_once: bool
) -> Iterator[tuple[FloatArray, FloatArray, float]]:
    """Give each epoch's weights with their objective.

    Reading a wide X takes longer than scoring it, so one product scores several epochs.
    """
    X, shape = problem.X, problem.head.shape
    most = 1 if at_once else np.clip(X.shape[1] // (4 * max(shape, default=1)), 1, 10)
    while group := list(islice(epochs, most)):
        scores = np.vstack([W for W, _ in group]) @ X.T
        for (W, b), Z in zip(group, scores.reshape(len(group), *shape, -1)):
            yield W, b, problem.objective(Z.T + b, W)
