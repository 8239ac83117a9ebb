"""Where no weights are best, the default fit warns, and still does well on new samples."""

import os
from dataclasses import replace

import numpy as np
import pytest
from sklearn import linear_model

from helpers.datasets import load_fashion, load_spam
from helpers.models import LogisticRegression, SoftmaxRegression
from helpers.solvers.problem import Problem, Softmax
from helpers.solvers.separable import is_plainly_separable
from tests.problems import assert_near, overlapping
from tests.solvers.designs import optimum

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def assert_as_good_as_scikit_learn(Model, X, y, test, warning, within=0.02):
    with pytest.warns(UserWarning, match=warning):
        ours = Model().fit(X, y)
    theirs = linear_model.LogisticRegression(C=np.inf).fit(X, y)
    assert ours.score(test.X, test.y) > theirs.score(test.X, test.y) - within
    return ours


@pytest.mark.parametrize("seed", [None, 1, 2, 3] if os.environ.get("WEEKLY") else [None])
def test_the_courses_mail(seed):
    train, test = load_spam().split(**({"test_size": 0.25, "seed": seed} if seed else {}))
    model = assert_as_good_as_scikit_learn(
        LogisticRegression, train.X, train.y, test, "is separable", within=0.005
    )
    assert model.score(train.X, train.y) == 1


@pytest.mark.skipif(not os.environ.get("WEEKLY"), reason="takes a few seconds")
def test_the_courses_clothes():
    train, test = load_fashion().split()
    model = assert_as_good_as_scikit_learn(
        SoftmaxRegression, train.X, train.y, test, "is separable", within=0.01
    )
    assert model.score(train.X, train.y) >= 0.996


def test_ten_classes_and_more_columns_than_rows():
    train, test = load_fashion().split()
    X, y = train.X[:150], train.y[:150]
    assert_as_good_as_scikit_learn(SoftmaxRegression, X, y, test, "is separable")


@pytest.mark.parametrize("Model", [LogisticRegression, SoftmaxRegression])
def test_mail_in_which_one_message_has_both_labels(Model):
    train, test = load_spam().split()
    X, y = train.X[[0, *range(300)], :400], np.append(1 - train.y[0], train.y[:300])
    test = replace(test, X=test.X[:, :400], feature_names=test.feature_names[:400])
    assert_as_good_as_scikit_learn(Model, X, y, test, "partly separable")


@pytest.mark.parametrize("seed", range(300) if os.environ.get("WEEKLY") else [40, 148, 193])
def test_the_weights_of_rare_columns_do_not_run_away(seed):
    rng = np.random.default_rng(seed)
    X = (rng.random((1200, 70)) < 10 ** rng.uniform(-3, -0.3, 70)).astype(float)
    y = (X @ rng.normal(0, 3, (70, 6)) + rng.gumbel(size=(1200, 6))).argmax(axis=1)
    with pytest.warns(UserWarning, match="separable"):
        losses = SoftmaxRegression().fit(X, y).history_.loss
    assert losses[-1] < SoftmaxRegression(l2=1e-5).fit(X, y).history_.loss[-1]


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("units", [1, 1e-9, 1e9, [1e-6, 1, 1e6, 1e3, 1]], ids=str)
@pytest.mark.parametrize(("Model", "C"), [(LogisticRegression, 2), (SoftmaxRegression, 3)])
def test_the_training_set_is_fitted_in_any_units(Model, C, units):
    X, y = overlapping(C)
    rare = np.c_[X, np.arange(len(y)) == 0] * units
    with pytest.warns(UserWarning, match="partly separable"):
        P = Model().fit(rare, y).predict_proba(rare)
    assert_near(P[1:], optimum(X[1:], y[1:], 0)[1], 0.02)
    assert P[0, y[0]] > 0.8

    X, y = np.c_[X, X[:, 0] ** 2] * units, X[:, :C].argmax(axis=1)
    with pytest.warns(UserWarning, match="is separable"):
        assert Model().fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(
    ("column", "separable"),
    [
        ([0, 0, 0, 1, 0, 1], True),
        ([5, 5, 4, 5, 3, 4], True),
        ([0, 1, 0, 1, 0, 1], False),
        ([1, 1, 0, 2, 0, 2], False),  # the first class stays put, but between the others
        ([7, 7, 7, 7, 7, 7], False),
        ([0.3, 0.3, 0.3, 0.1 + 0.2, 0.3, 0.3], False),
    ],
)
def test_a_class_that_stays_at_one_end_of_a_column_is_separable(column, separable):
    problem = Problem(np.array([column], float).T, np.repeat([0, 1, 2], 2), Softmax(3), 0.0)
    assert is_plainly_separable(problem) == separable
