"""The parts of one Newton step, against the same things found the long way."""

import numpy as np
import pytest

from helpers.activations import sigmoid
from helpers.gradients import gradient_from_errors, numerical_gradient
from helpers.models import LogisticRegression
from helpers.solvers import Newton
from helpers.solvers.conditioned_columns import Conditioned
from helpers.solvers.hessian import NEARBY, has_bottom_nearby, hessian
from helpers.solvers.lbfgs import PAIRS, Pairs
from helpers.solvers.line_search import Point, step_downhill
from helpers.solvers.problem import Problem, Sigmoid, Softmax
from helpers.solvers.rough_inverses import of_each_class
from helpers.solvers.rounded import Rounded
from helpers.solvers.standardized import Standardized
from tests.problems import assert_near, overlapping

heads = pytest.mark.parametrize(("head", "C"), [(Sigmoid(), 2), (Softmax(3), 3)])


@heads
def test_the_hessian_and_its_product_are_the_slope_of_the_gradient(head, C):
    (A, y), l2, rng = overlapping(C), np.array([0.3, 0.1, 2, 0]), np.random.default_rng(0)
    V, dV = rng.normal(size=(2, *head.shape, 4))

    def slope_along_dV(V):
        errors = head.probabilities(A @ V.T) - head.targets(y)
        return np.vdot(gradient_from_errors(A, errors, V, l2)[0], dV)

    nudged, P = numerical_gradient(slope_along_dV, V), head.probabilities(A @ V.T)
    assert_near(hessian(A, P, l2) @ dV.ravel(), nudged.ravel())
    assert_near(gradient_from_errors(A, head.change(P, A @ dV.T), dV, l2)[0], nudged)


@heads
@pytest.mark.parametrize("n", [120, 3_000])
def test_the_bottom_is_never_said_to_be_nearer_than_the_hessian_allows(head, C, n):
    (A, y), rng = overlapping(C, n=n), np.random.default_rng(0)
    problem, Z = Problem(A, y, head, 0.0), A @ rng.normal(size=(4, *head.shape))
    bends = np.linalg.eigvalsh(hessian(A, head.probabilities(Z), 0))
    least = bends[4 if C > 2 else 0]  # a shift of every class's weights changes nothing
    assert not has_bottom_nearby(problem, Z, 1.001 * NEARBY * least)
    assert has_bottom_nearby(problem, Z, 0.01 * NEARBY * least)


def test_the_steps_are_those_of_tutorial_2():
    X, y = overlapping()
    A, v = np.column_stack([X, np.ones(len(X))]), np.zeros(5)
    for steps in 1, 2, 3:
        p = sigmoid(A @ v)
        v = v - np.linalg.solve(A.T @ (A * (p * (1 - p))[:, None]), (p - y) @ A)
        with pytest.warns(UserWarning, match="did not converge"):
            model = LogisticRegression(solver=Newton(max_steps=steps)).fit(X, y)
        assert_near([*model.weights_, model.bias_], v, 1e-12)


@pytest.mark.parametrize(("l2", "apart"), [(0, 1), (0.1, 1), (0, 1e-3), (1e-7, 1e-3)])
def test_conditioned_columns_give_the_same_scores_and_penalty(l2, apart):
    X, y = overlapping(3)
    X = (X[:, :1] + apart * X) * [1e-3, 1, 10, 1e3] + 5
    columns = Conditioned(Problem(X, y, Softmax(3), l2))
    A, held, V = columns.problem.X, columns.problem.l2, np.random.default_rng(0).normal(size=(3, 5))
    W, b = columns.weights(V)
    assert_near(X @ W.T + b, A @ V.T)
    assert_near(l2 * (W**2).sum(), (held * V**2).sum())
    bowl = A.T @ A / len(X) + np.diag(held)
    assert_near(bowl if apart < 1 else np.diag(bowl.diagonal()), np.eye(5))


@pytest.mark.parametrize("l2", [0, 1e-4])
@pytest.mark.parametrize("copies", [0, 5])
def test_a_wide_table_is_left_with_as_many_columns_as_it_has_different_rows(l2, copies):
    X, y = overlapping(3, n=30, d=200)
    rows = np.r_[:30, :copies]
    X, y = X[rows] * np.geomspace(0.1, 100, 200) + 5, y[rows]
    columns = Conditioned(Problem(X, y, Softmax(3), l2))
    A, held = columns.problem.X, columns.problem.l2
    V = np.random.default_rng(0).normal(size=(3, 30))
    W, b = columns.weights(V)
    assert_near(X @ W.T + b, A @ V.T)
    assert l2 * (W**2).sum() == pytest.approx((held * V**2).sum(), rel=1e-9, abs=0)
    assert_near(A.T @ A / len(X) + np.diag(held), np.eye(30))


@pytest.mark.parametrize("shape", [(), (3,), (8,)])
def test_a_standardized_table_multiplies_as_if_it_were_built(shape):
    X, rng = 3 * overlapping()[0] + 5, np.random.default_rng(0)
    A = Standardized(X, X.mean(axis=0), X.std(axis=0))
    built = np.c_[(X - X.mean(axis=0)) / X.std(axis=0), np.ones(len(X))]
    V, E = rng.normal(size=(5, *shape)), rng.normal(size=(*shape, len(X)))
    assert_near(A[:], built)
    assert_near(A @ V, built @ V)
    assert_near(E @ A, E @ built)
    assert_near(Rounded(A) @ V, built @ V, 1e-5)
    assert_near(E @ Rounded(A), E @ built, 1e-4)


@pytest.mark.parametrize(("step", "taken"), [(1.0, 1), (2.0, 1), (64.0, 1), (-1.0, 0)])
def test_a_step_is_halved_until_the_loss_falls(step, taken):
    problem = Problem(np.ones((3, 1)), np.array([0, 1, 1]), Sigmoid(), 0.0)  # best at log 2
    start = Point.at(np.zeros(1), problem)
    assert_near(step_downhill(problem, start, np.array([-1 / 6]), np.array([step])).V, [taken])


@pytest.mark.parametrize(("l2", "taken"), [(1e-3, 1.6**4), (1e-12, 1), (0, 1)])
def test_a_short_step_is_stretched_only_under_a_firm_penalty(l2, taken):
    problem = Problem(np.ones((3, 2)), np.array([0, 1, 1]), Sigmoid(), np.array([l2, 0]))
    start, step = Point.at(np.zeros(2), problem), np.array([0, 0.1])  # the best bias is log 2
    there = step_downhill(problem, start, np.full(2, -1 / 6), step)
    assert_near([there.t, *there.V], [taken, *(taken * step)])


@pytest.mark.parametrize("count", [1, 4, 2 * PAIRS + 3])
def test_the_pairs_give_what_the_bfgs_update_of_the_last_few_gives(count):
    rng = np.random.default_rng(0)
    H, gradient, diagonal = np.cov(rng.normal(size=(15, 40))), rng.normal(size=15), rng.random(15)
    moves, pairs = rng.normal(size=(count, 15)), Pairs((15,))
    for s in moves:
        pairs.add(s, H @ s, s @ H @ s)

    y = H @ moves[-1]
    inverse = np.diag(diagonal) * (moves[-1] @ y) / (y @ (diagonal * y))
    for s in moves[-PAIRS:]:
        rest = np.eye(15) - np.outer(H @ s, s) / (s @ H @ s)
        inverse = rest.T @ inverse @ rest + np.outer(s, s) / (s @ H @ s)
    guess = pairs.scaled(lambda q: diagonal * q)
    assert_near(pairs.inverse_times(gradient, guess), inverse @ gradient)


@heads
@pytest.mark.parametrize(("n", "d"), [(30, 80), (130, 110), (300, 20)])
def test_the_rough_inverse_of_each_class_undoes_its_hessian(head, C, n, d):
    rng = np.random.default_rng(0)
    A, l2 = rng.normal(size=(n, d)), rng.uniform(0.05, 0.1, d)
    P, dV = head.probabilities(rng.normal(size=(n, *head.shape))), rng.normal(size=(*head.shape, d))
    G = [hessian(A, p, l2) @ dv for p, dv in zip(np.atleast_2d(P.T), np.atleast_2d(dV))]
    found = of_each_class(Rounded(A), P, l2, exact=False)(np.reshape(G, dV.shape))
    assert np.linalg.norm(found - dV) < 0.01 * np.linalg.norm(dV)


@pytest.mark.parametrize("rank", [1, 3, 100])
def test_the_rough_inverse_points_downhill_when_thousands_of_columns_are_alike(rank):
    rng = np.random.default_rng(0)
    A = rng.normal(size=(200, rank)) @ rng.normal(size=(rank, 20_000)) / rank**0.5
    inverse = of_each_class(Rounded(A), np.full(200, 0.5), 1e-9, exact=False)
    assert all(gradient @ inverse(gradient) > 0 for gradient in A[:20])
