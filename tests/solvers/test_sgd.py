import numpy as np
import pytest

from helpers.datasets import load_challenger, load_penguins, load_thyroid, make_xor
from helpers.features import Standardizer
from helpers.gradients import logistic_gradient, softmax_gradient
from helpers.losses import binary_cross_entropy_from_logits
from helpers.models import LogisticRegression, SoftmaxRegression
from helpers.solvers import SGD, minibatches
from tests.problems import assert_exact, assert_near, overlapping


def standardized(data):
    return Standardizer().fit(data.X).transform(data.X), data.y


def fit(X, y, l2=0.0, **settings):
    Model = LogisticRegression if max(y) == 1 else SoftmaxRegression
    return Model(l2=l2, solver=SGD(**settings)).fit(X, y)


@pytest.mark.parametrize("batch_size", [1, 32, 500, None])
@pytest.mark.parametrize("C", [2, 3])
def test_it_is_the_loop_that_the_lessons_write(C, batch_size):
    X, y = overlapping(C, n=70)
    gradient = logistic_gradient if C == 2 else softmax_gradient
    W, b = (np.zeros(4), 0.0) if C == 2 else (np.zeros((C, 4)), np.zeros(C))
    rng = np.random.default_rng(5)
    for _ in range(3):
        for X_batch, y_batch in minibatches(X, y, batch_size, rng):
            dW, db = gradient(X_batch, y_batch, W, b, l2=0.02)
            W, b = W - 0.05 * dW, b - 0.05 * db
    model = fit(X, y, 0.02, learning_rate=0.05, batch_size=batch_size, epochs=3, seed=5)
    assert_near(model.weights_, W, 1e-14)
    assert_near(model.bias_, b, 1e-14)
    assert len(model.history_.loss) == 3


@pytest.mark.parametrize("C", [2, 3])
def test_on_a_wide_table_each_epoch_has_the_loss_of_its_own_weights(C):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 50)), np.arange(60) % C
    losses = [fit(X, y, 0.1, epochs=1 + k).history_.loss[-1] for k in range(13)]
    assert_near(fit(X, y, 0.1, epochs=13).history_.loss, losses, 1e-14)
    assert_near(fit(X, y, 0.1, epochs=13, tol=0).history_.loss, losses, 1e-14)


def test_the_default_settings():
    assert SGD() == SGD(learning_rate=0.1, batch_size=32, epochs=20, tol=None, seed=0)


def test_an_epochs_loss_counts_a_short_last_batch_by_its_samples():
    X, y = np.array([[1.0], [2.0], [-4.0]]), [1, 0, 1]
    model = fit(X, y, batch_size=2, epochs=1)
    costs = binary_cross_entropy_from_logits(y, model.decision_function(X), reduction="none")
    assert np.ptp(costs) > 0.1
    assert_exact(model.history_.loss, [costs.sum() / 3])


def test_samples_that_cost_1_1_and_4_in_batches_of_two_cost_2():
    z = np.log(np.expm1([1, 1, 4]))
    batches = minibatches(z, [0, 0, 0], 2, np.random.default_rng(0))
    total = sum(binary_cross_entropy_from_logits(y, z, reduction="sum") for z, y in batches)
    assert_exact(total / 3, 2)


def test_tol_stops_at_the_first_epoch_that_gains_less():
    losses = fit(*overlapping(), batch_size=None, epochs=999, tol=1e-3).history_.loss
    *earlier, last = -np.diff(losses)
    assert min(earlier) >= 1e-3 > last


@pytest.mark.parametrize("batch_size", [8, 32, None])
@pytest.mark.parametrize("learning_rate", [1e-6, 0.1, 1])
@pytest.mark.parametrize("load", [load_challenger, load_penguins, load_thyroid, make_xor])
def test_ordinary_learning_rates_do_not_warn(load, learning_rate, batch_size):
    X, y = standardized(load())
    model = fit(X, y, learning_rate=learning_rate, batch_size=batch_size, epochs=5)
    assert model.history_.loss[-1] < 1.1 * np.log(y.max() + 1)


def test_separable_data_does_not_warn():
    model = fit([[-1], [1]], [0, 1], learning_rate=10, epochs=100)
    assert (np.diff(model.history_.loss) < 0).all()


@pytest.mark.parametrize(
    ("data", "settings", "symptom"),
    [
        (standardized(load_challenger()), {"learning_rate": 30}, "ended at"),
        ((load_challenger().X, load_challenger().y), {}, "ended at"),
        ((load_penguins().X, load_penguins().y), {}, "ended at"),
        (standardized(load_challenger()), {"learning_rate": 13, "epochs": 99}, "up and down"),
        (overlapping(), {"learning_rate": 1e6, "l2": 1}, "overflowed"),
        (overlapping(3), {"learning_rate": 1e300, "l2": 1}, "overflowed"),
        ((np.float32(overlapping(3)[0] * 1e30), overlapping(3)[1]), {}, "overflowed"),
    ],
)
def test_a_rate_too_large_warns_once_and_gives_finite_weights(data, settings, symptom):
    with pytest.warns(UserWarning, match=f"too large.*{symptom}.*Lower learning_rate") as caught:
        model = fit(*data, **settings)
    assert [warning.filename for warning in caught] == [__file__]
    assert np.isfinite([*model.coef_.flat, *model.intercept_, *model.history_.loss]).all()


def test_an_overflow_keeps_the_weights_and_losses_of_the_epochs_before_it():
    settings = {"l2": 1, "learning_rate": 1e40, "batch_size": None}
    with pytest.warns(UserWarning, match="overflowed"):
        model = fit(*overlapping(), **settings)
    with pytest.warns(UserWarning, match="ended at"):
        shorter = fit(*overlapping(), **settings, epochs=3)
    assert_exact(model.coef_, shorter.coef_)
    assert_exact(model.history_.loss, shorter.history_.loss[[0, 1, 2, 2]])


def test_the_first_epochs_gain_is_counted_from_zero_weights():
    (loss,) = fit(*overlapping(), epochs=1).history_.loss
    gain = np.log(2) - loss
    assert len(fit(*overlapping(), epochs=2, tol=gain * 1.01).history_.loss) == 1
    assert len(fit(*overlapping(), epochs=2, tol=gain * 0.99).history_.loss) == 2


def test_no_gain_is_not_less_than_a_tol_of_zero():
    assert len(fit([[1], [1]], [0, 1], epochs=3, tol=0).history_.loss) == 3
