"""Far from the bottom, Newton's step can be too long or too short. The objective shows which."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from helpers._validation import FloatArray
from helpers.solvers.problem import Problem, without_shift

AMPLE = 0.57  # a bowl gains half of what its slope promises; a step that gains this was too short


@dataclass(frozen=True)
class Point:
    """Weights V, with the scores Z and the objective that they give."""

    V: FloatArray
    Z: FloatArray
    loss: float
    t: float = 1.0  # the share of Newton's step that led here

    @classmethod
    def at_zero(cls, problem: Problem) -> Self:
        """Every score is 0 there, so each of the C classes has probability 1 / C."""
        V, shape = problem.zeros()[0], problem.head.shape
        return cls(V, np.zeros((len(problem.y), *shape), order="F"), np.log(max(shape, default=2)))

    @classmethod
    def at(cls, V: FloatArray, problem: Problem, t: float = 1.0) -> Self:
        Z = np.asfortranarray(problem.X @ V.T)  # each class's scores together are quicker to use
        return cls(V, Z, problem.objective(Z, V), t)


def step_downhill(problem: Problem, here: Point, gradient: FloatArray, dV: FloatArray) -> Point:
    """Return V + t dV. Halve t until it gains some of what the slope promises, or stretch it."""
    dV = without_shift(dV)
    promised = -np.vdot(gradient, dV)
    rounding = 1e-14 * here.loss + 1e-16 * np.abs(here.V).sum()  # of the loss, and of the scores

    def after(t: float) -> Point:
        return Point.at(here.V + t * dV, problem, t)

    there = after(1)
    # Without a firm penalty, a longer step could end where the objective is too flat to go on.
    if here.loss - there.loss > AMPLE * promised + rounding and problem.is_firm:
        while (further := after(1.6 * there.t)).loss < there.loss:
            there = further
        return there
    while not here.loss - there.loss >= 1e-4 * there.t * promised - rounding:
        if there.t < 2e-18:
            return replace(here, t=there.t)
        there = after(there.t / 2)
    return there
