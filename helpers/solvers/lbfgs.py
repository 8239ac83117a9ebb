"""A step for a large problem, by L-BFGS, which never builds the Hessian H.

For the clothing images H would be 7,850 × 7,850. But a move s that changes the gradient by y shows
that H s ≈ y. L-BFGS corrects a rough inverse of H to agree with its last few such pairs, so that a
move costs only two matrix products. One step is the sum of many moves.
"""

from math import prod
from typing import Any

import numpy as np

from helpers._validation import FloatArray
from helpers.gradients import gradient_from_errors
from helpers.solvers import rough_inverses
from helpers.solvers.problem import Problem, without_shift
from helpers.solvers.rounded import Rounded

PAIRS = 10
MAX_MOVES = 300
FEW_WEIGHTS = 400  # with no more, the Hessian costs less than the moves of a careful step
SHRINK = 3e-6  # a quick step ends once the gradient is this share of what it was
SHORT = 1e-3  # the root mean square of a short move's change in the scores
LONG = 8  # the most that a long one changes a score
FLAT = 1e-4  # float32 cannot follow a direction whose samples bend less than this
TALL = 5  # with more rows for each column, the scores are enough work to be in float32 too


class LBFGS:
    """Quick steps at first, and careful ones if those stall or may have missed a flat direction.

    A quick step follows the objective itself, in float32, at twice the speed. That blurs only the
    step: the gradient that starts each one, and says where the bottom is, is in float64.
    A careful step holds the curvature fixed and works in float64, so it is Newton's own step.
    """

    def __init__(self, problem: Problem, tol: float) -> None:
        self.problem, self.tol = problem, tol
        self.A: Any = Rounded(problem.X)
        self.pairs = Pairs(problem.zeros()[0].shape)
        self.rough_inverse: rough_inverses.Inverse | None = None
        self.careful, self.size = False, np.inf
        self.wary = tol < FLAT and not problem.is_firm  # some direction may be flat

    def suits(self, gradient: FloatArray) -> bool:
        """Choose the kind of the next step, and say whether it is quicker than an exact one."""
        last_size, size = self.size, float(np.linalg.norm(gradient))
        self.size = size
        self.careful |= size > last_size / 10 or (size <= self.tol and not self.problem.is_firm)
        return not self.careful or gradient.size > FEW_WEIGHTS

    def step(self, Z: FloatArray, P: FloatArray, gradient: FloatArray) -> FloatArray:
        """Return the change in the weights, from a point with scores Z and probabilities P."""
        size = self.size
        if self.careful:
            if isinstance(self.A, Rounded) and rough_inverses.is_wide(*self.A.shape):
                self.rough_inverse = None  # its rows are about to stop bending
            self.A, self.pairs = self.problem.X, Pairs(gradient.shape)
            # A tiny part of the gradient may belong to a flat direction that goes a long way.
            enough = max(min(size / 10, 100 * size**2), 1e-16)
        else:
            enough = max(SHRINK * size, min(self.tol / (20 if self.wary else 2), size / 20))

        A, l2, dV = self.A, self.problem.l2, np.zeros_like(gradient)
        if len(A) > TALL * A.shape[1]:
            Z, P = Z.astype(A.dtype), P.astype(A.dtype)
        diagonal, sizes = rough_inverses.of_the_diagonal(P, l2), [size]
        # The better rough inverse is dear, so it waits until P has settled, and it should pay.
        price = rough_inverses.price_in_moves(*A.shape, *P.shape[1:], exact=self.careful)
        wait = 0.3 * price + (12 if self.careful or rough_inverses.is_wide(*A.shape) else 2)
        for move in range(min(MAX_MOVES, 40 + gradient.size)):
            if move > wait and moves_left(sizes, min(enough, self.tol)) > 6 + 1.2 * price:
                wait = np.inf if self.careful else 2 * move
                self.rough_inverse = None  # to free its memory
                self.rough_inverse = rough_inverses.of_each_class(A, P, l2, exact=self.careful)
            guess = self.rough_inverse or diagonal
            guess = self.pairs.scaled(guess) if self.careful or guess is diagonal else guess
            direction = -without_shift(self.pairs.inverse_times(gradient, guess))
            dZ = np.asfortranarray(A @ direction.T, Z.dtype)
            slope, penalty = np.vdot(gradient, direction), np.vdot(direction, l2 * direction)
            t, dP = self._lowest_along(Z, P, dZ, float(slope), float(penalty))
            s = t * direction
            y = without_shift(gradient_from_errors(A, dP, s, l2)[0])
            if not (sy := float(np.vdot(s, y))) > 0:  # only rounding errors are left
                break
            self.pairs.add(s, y, sy)
            dV, gradient = dV + s, gradient + y
            sizes.append(float(np.vdot(gradient, gradient)) ** 0.5)
            if sizes[-1] <= enough:
                break
            if not self.careful:
                Z, P = Z + t * dZ, P + dP
        return dV

    def _lowest_along(
        self, Z: FloatArray, P: FloatArray, dZ: FloatArray, slope: float, penalty: float
    ) -> tuple[float, FloatArray]:
        """Return the t at which Z + t dZ is about lowest, and the change in P there.

        It is Newton's step for the one number t, shortened while the slope there is well uphill.
        """

        def mean_with_dZ(values: FloatArray) -> float:
            return float(np.vdot(values.T, dZ.T)) / len(Z)

        dP = self.problem.head.change(P, dZ)
        bend, length = mean_with_dZ(dP) + penalty, mean_with_dZ(dZ) ** 0.5
        t = -slope / bend if slope < 0 < bend else 0
        if self.careful or t * length <= SHORT:  # over so short a move, P is a straight line
            return t, t * dP
        if self.wary:
            # A margin that can grow forever is for the careful steps to find: do not use it up.
            t = min(t, LONG / float(np.abs(dZ).max())) if bend > FLAT * length**2 else 0
        elif not self.problem.is_firm:  # or a rare column's weight runs to where nothing bends
            t = min(t, 4 * LONG / float(np.abs(dZ).max()))
        while True:
            dP = self.problem.head.probabilities(Z + t * dZ) - P
            rise = mean_with_dZ(dP) + t * penalty
            if not slope + rise > -slope / 10 or t * length <= SHORT:
                return t, dP
            t *= max(0.1, -slope / rise)


def moves_left(sizes: list[float], goal: float) -> float:
    """Return how many moves the gradient needs to shrink to the goal, at its recent pace."""
    recent = max(2, len(sizes) // 3)
    pace = np.log(sizes[-1 - recent] / sizes[-1]) / recent
    return np.log(sizes[-1] / goal) / pace if pace > 0 else np.inf


class Pairs:
    """The last few pairs, as the rows of S and Y. A new pair takes the place of the oldest.

    R holds s · y for each s and each y that is no older. With its inverse, which is kept up to
    date, the two loops over the pairs of textbook L-BFGS become a few matrix products.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape, (self.S, self.Y) = shape, np.zeros((2, PAIRS, prod(shape)))
        self.sy, self.R_inverse, self.newest = np.zeros(PAIRS), np.zeros((PAIRS, PAIRS)), -1

    def add(self, s: FloatArray, y: FloatArray, sy: float) -> None:
        k = self.newest = (self.newest + 1) % PAIRS
        self.S[k], self.Y[k], self.sy[k] = s.ravel(), y.ravel(), sy
        self.R_inverse[k] = 0
        self.R_inverse[:, k] = self.R_inverse @ (self.S @ self.Y[k]) / -sy
        self.R_inverse[k, k] = 1 / sy

    def scaled(self, guess: rough_inverses.Inverse) -> rough_inverses.Inverse:
        """Return the multiple of the guess that suits the newest pair."""
        y = self.Y[self.newest].reshape(self.shape)
        scale = self.sy[self.newest] / np.vdot(y, guess(y)) if self.newest >= 0 else 1
        return lambda gradient: scale * guess(gradient)

    def inverse_times(self, gradient: FloatArray, guess: rough_inverses.Inverse) -> FloatArray:
        """Return about H⁻¹ · gradient. The pairs handle their part, and the guess the rest."""
        alphas = self.R_inverse @ (self.S @ gradient.ravel())
        rest = guess(gradient - (alphas @ self.Y).reshape(self.shape)).ravel()
        rest = rest + (self.sy * alphas - self.Y @ rest) @ self.R_inverse @ self.S
        return rest.reshape(self.shape)
