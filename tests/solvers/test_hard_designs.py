"""A fit by Newton's method is the best one, or it says that it may not be."""

import os
import warnings

import numpy as np
import pytest

from helpers.features import Standardizer, polynomial_features
from helpers.models import LogisticRegression, SoftmaxRegression
from helpers.solvers import conditioned_columns, newton_fit, rounding_errors, separable
from tests.problems import assert_near, overlapping
from tests.solvers.designs import DESIGNS, draw, is_partly_separable, optimum


def fit(X, y, l2=0.0):
    """Return the objective and probabilities that the returned weights give, and any warning."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        model = (LogisticRegression if y.max() == 1 else SoftmaxRegression)(l2=l2).fit(X, y)
    P = model.predict_proba(X)
    objective = -np.log(P[np.arange(len(y)), y]).mean() + l2 / 2 * (model.coef_**2).sum()
    return objective, P, " ".join(str(each.message) for each in caught)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("l2", [0, 1e-6, 1e-2])
@pytest.mark.parametrize("C", [2, 4])
@pytest.mark.parametrize("design", DESIGNS)
def test_it_reaches_an_optimum_found_in_another_way(design, C, l2, monkeypatch):
    # This is the unpenalized fit itself. test_separable.py has what takes its place.
    monkeypatch.setattr(separable, "TINY_PENALTIES", np.array([]))
    monkeypatch.setattr(newton_fit, "is_plainly_separable", lambda _: False)
    for seed in range(3 if os.environ.get("WEEKLY") else 1):
        X, y = draw(design, C, seed)
        (objective, P, warning), (best, best_P) = fit(X, y, l2), optimum(X, y, l2)
        assert objective < best + 1e-8
        assert_near(P, best_P, 2e-5)
        if l2 == 0 and is_partly_separable(X, y):
            assert "partly separable" in warning
        else:
            assert warning == ""


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(("C", "best"), [(7, 1.37693), (6, 1.25838)])
def test_eighth_powers_of_raw_age_and_height(C, best):
    rng = np.random.default_rng(0)
    x = np.c_[rng.uniform(20, 80, 3000), rng.uniform(150, 200, 3000)]
    u = (x - x.mean(0)) / x.std(0)
    y = (2 * np.sin(2 * u @ rng.normal(size=(2, 7))) + rng.gumbel(size=(3000, 7))).argmax(1)
    objective, _, warning = fit(polynomial_features(x, 8)[y < C], y[y < C])
    assert (round(objective, 5), warning) == (best, "")


def wavy(offset):
    rng = np.random.default_rng(0)
    u = rng.uniform(-1, 1, (600, 1))
    return offset + 20 * u, (2 * np.sin(4 * u[:, 0]) + rng.logistic(size=600) > 0).astype(int)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("degree", [2, 3, 4, 6])
def test_powers_of_a_column_far_from_0_are_right_or_doubted(degree):
    x, y = wavy(0)
    _, best_P = optimum(polynomial_features(x / 20, degree), y, 0)
    for offset in np.geomspace(1e2, 1e10, 17):
        _, P, warning = fit(polynomial_features(x + offset, degree), y)
        assert np.abs(P - best_P).max() < 1e-4 or "so nearly mixtures" in warning, offset


def test_raw_years_to_the_sixth_power_are_doubted_and_the_advice_works():
    years, y = wavy(2000)
    assert "standardize the features before you make" in fit(polynomial_features(years, 6), y)[2]
    X = polynomial_features(Standardizer().fit_transform(years), 6)
    objective, _, warning = fit(X, y)
    assert (objective < optimum(X, y, 0)[0] + 1e-12, warning) == (True, "")


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("C", [2, 3])
@pytest.mark.parametrize("columns", [[1, 0, 0, 0], [1, 1, 1, 1]])
def test_a_fit_with_one_huge_value_is_right_or_doubted(C, columns):
    X, y = overlapping(C)
    Model = LogisticRegression if C == 2 else SoftmaxRegression
    plain = Model().fit(X, y)
    for power in 6, 8, 9, 10, 11, 12, 15, 20:
        far = X[:1] * 10.0 ** (power * np.array(columns))
        _, P, warning = fit(np.vstack([X, far]), np.append(y, plain.predict(far)))
        is_right = np.abs(P[:-1] - plain.predict_proba(X)).max() < 1e-4
        assert is_right or "so far from its other values" in warning, power
        assert "separable" not in warning


def test_columns_too_many_to_mix_need_a_penalty(monkeypatch):
    for module in conditioned_columns, rounding_errors:
        monkeypatch.setattr(module, "MAX_COLUMNS", 3)
    X, y = overlapping()
    assert "cannot make sure" in fit(X, y)[2]
    _, P, warning = fit(X, y, 0.001)
    assert warning == ""
    assert_near(P, optimum(X, y, 0.001)[1], 1e-6)


@pytest.mark.parametrize("C", [2, 3])
def test_many_rows_end_at_the_optimum(C):
    X, y = overlapping(C, n=20_000)
    rare = np.arange(len(y)) % 500 == 1  # a sample of the rows can miss these
    for table in X, np.column_stack([X, rare]), np.vstack([X[:1] * 1e6, X[1:]]):
        _, P, warning = fit(table, y)
        assert warning == ""
        assert_near(P, optimum(table, y, 0)[1], 1e-6)


def test_a_problem_that_really_is_too_large_for_a_hessian():
    X, y = overlapping(2, n=200, d=1_010)
    _, P, warning = fit(X, y, 0.01)
    assert warning == ""
    assert_near(P, optimum(X, y, 0.01)[1], 1e-6)


@pytest.mark.parametrize(("C", "l2"), [(2, 1e-2), (2, 1e-5), (3, 1e-3)])
def test_more_columns_than_rows_where_each_is_like_its_neighbor(C, l2):
    X, y = overlapping(C, n=100, d=240)
    X = X.cumsum(axis=1) / 10
    _, P, warning = fit(X, y, l2)
    assert warning == ""
    assert_near(P, optimum(X, y, l2)[1], 1e-6)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("C", [2, 3])
@pytest.mark.parametrize("largest", [1e2, 1e8, 1e14])
def test_more_columns_than_rows_in_many_units(C, largest):
    X, y = overlapping(C, n=40, d=90)
    X = (X + 3) * np.append(np.geomspace(0.1, 100, 89), largest)
    X, y = np.vstack([X, X[:2]]), np.append(y, (y[:2] + 1) % C)  # two rows have two labels
    _, P, warning = fit(X, y, 1e-3)
    assert warning == ""
    assert_near(P, optimum(X, y, 1e-3)[1], 1e-6)


def test_a_tiny_difference_counts_among_more_columns_than_rows():
    X, y = overlapping(2, n=100, d=3)
    wide = np.c_[np.tile(X[:, 1:], 60), X[:, 1] + 1e-5 * X[:, 0]]
    _, P, warning = fit(wide, y)
    assert warning == ""
    assert_near(P, optimum(X, y, 0)[1], 1e-6)


def test_narrow_bumps_under_a_penalty_are_not_doubted():
    x, y = wavy(0)
    X = np.exp(-((x - np.arange(-20, 21, 4)) ** 2))  # most values are far below 1e-16
    _, P, warning = fit(X, y, 0.001)
    assert warning == ""
    assert_near(P, optimum(X, y, 0.001)[1], 1e-6)
