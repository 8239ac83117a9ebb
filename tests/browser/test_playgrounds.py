"""The lessons' live figures, with their own data, in one JupyterLab.

tests/site/test_playgrounds.py gives every figure the pointer, the keys and a reset.
"""

import numpy as np
import pytest
from playwright.sync_api import expect

from helpers import datasets, losses, metrics
from helpers.activations import sigmoid, softmax
from helpers.checks import check
from helpers.features import (
    Standardizer,
    bag_of_words,
    letter_pairs,
    next_letters,
    polynomial_features,
)
from helpers.models import LogisticRegression, SoftmaxRegression
from helpers.playgrounds import network
from helpers.solvers import SGD
from scripts.live.figure import Figure

PHONE = 274  # pixels, which JupyterLab gives a figure in a window of 390


@pytest.fixture(scope="module", autouse=True)
def _no_stills(scratch):
    """A still is hidden here, and nbval draws each one."""
    scratch.run("from sys import modules; import helpers.plots")
    scratch.run("(m := modules['helpers.plots.live.notebook']).still = m.render = lambda *_: None")


@pytest.fixture(autouse=True)
def _ends_with_no_error_and_fits_a_phone(scratch):
    yield
    figure = Figure(scratch.cell.locator(".live"))
    assert figure.message() == ""
    assert figure.overflow() == figure.overflow_at(PHONE) == []


# Start here


@pytest.mark.unit("00_start_here")
def test_the_slider_shows_another_picture_with_its_class(scratch):
    figure, clothes = scratch.lesson("00_start_here"), datasets.load_fashion()
    for i in 0, 3:
        figure.slide("picture", i)
        assert f"picture {i} is “{clothes.class_names[clothes.y[i]]}”" in figure.says()


@pytest.mark.unit("00_start_here")
def test_two_arrows_at_a_right_angle_have_the_dot_product_0(scratch):
    figure = scratch.lesson("00_start_here", 1)
    figure.drag("x", (-3, 1))
    assert (figure.numbers(), figure.reached()) == ({"w · x": "-10"}, False)
    figure.drag("w", (1, 3))
    assert (figure.numbers(), figure.reached()) == ({"w · x": "0"}, True)
    figure.drag("w", (0, 0))
    assert (figure.reached(), figure.message()) == (False, "")


# Lesson 1


@pytest.mark.unit("01_linear_classifier")
def test_the_line_counts_its_mistakes_and_shows_a_birds_score(scratch):
    birds, _ = datasets.load_penguins(
        species=["Adelie", "Chinstrap"], features=["bill_length_mm", "bill_depth_mm"]
    ).split()
    X, figure = birds.X - [42, 18], scratch.lesson("01_linear_classifier")
    assert not figure.reached()
    figure.drag("middle", (2, 1))
    figure.drag("w", (4, -2))
    wrong = round(len(X) * (1 - metrics.accuracy(birds.y, X @ [2, -3] - 1 > 0)))
    assert list(figure.numbers().values()) == [f"{wrong} of 164", "(2.0, -3.0)", "-1.0"]
    assert figure.reached()
    figure.tap(bird := X[X[:, 0].argmax()])
    assert f"{bird @ [2, -3] - 1:.1f}" in figure.says()
    figure.tap((-4, -3), (-5, -3))  # takes the line itself
    assert figure.numbers()["bias b"] == "1.0"


@pytest.mark.unit("01_linear_classifier")
def test_the_goal_on_xor_can_be_reached(scratch):
    figure = scratch.lesson("01_linear_classifier", 1)
    figure.drag("middle", (-0.5, 0.5))
    figure.drag("w", (-1.5, 1.5))
    assert figure.reached(), figure.numbers()


# Lesson 2


@pytest.mark.unit("02_sigmoid")
def test_the_middle_sets_the_mistakes_and_the_steepness_the_expected_damage(scratch):
    launches, figure = datasets.load_challenger(), scratch.lesson("02_sigmoid")
    figure.drag("middle", (65, 0.5))
    assert (figure.numbers()["mistakes"], figure.reached()) == ("3 of 23", False)
    figure.drag("reach", (57, 0.9))
    p = sigmoid(-0.25 * (launches.X - 65))
    assert list(figure.numbers().values()) == ["3 of 23", f"{p.sum():.1f} launches"]
    assert figure.reached()
    figure.drag("reach", (45, 0.9))
    assert f"{sigmoid(-0.1 * (31 - 65)):.1%}" in figure.says()


@pytest.mark.unit("02_sigmoid")
def test_a_low_threshold_warns_of_all_the_damage(scratch):
    launches, figure = datasets.load_challenger(), scratch.lesson("02_sigmoid", 1)
    p = sigmoid(-0.25 * (launches.X[:, 0] - 65))
    for t, is_goal in (0.3, False), (0.06, True), (0.01, False):
        figure.drag("t", (48, t))
        (_, FP), (FN, _) = metrics.confusion_matrix(launches.y, (p > t).astype(int))
        assert list(figure.numbers().values()) == [f"{FN} of 7", f"{FP} of 16"]
        assert figure.reached() == is_goal


# Lesson 3


@pytest.mark.unit("03_binary_cross_entropy")
@pytest.mark.parametrize(("ninth", "wins"), [(0.6, True), (0.99, False)])
def test_one_sure_mistake_loses_the_ten_bets(scratch, ninth, wins):
    figure, y = scratch.lesson("03_binary_cross_entropy"), []
    bets = [0.9, 0.2, 0.9, 0.1, 0.4, 0.7, 0.1, 0.9, ninth, 0.1]
    for p in bets:
        assert not figure.reached()
        figure.drag("p", (p, 0))
        figure.press("Place the bet")
        y.append(int("not spam" not in figure.says()))
    yours, _, coins = figure.numbers().values()
    assert yours == f"{losses.binary_cross_entropy(y, bets):.2f}"
    assert coins == f"{losses.binary_cross_entropy(y, [0.5] * 10):.2f}"
    assert figure.reached() == wins
    expect(figure.control("bet")).to_be_hidden()


@pytest.mark.unit("03_binary_cross_entropy")
def test_a_gentler_curve_has_the_same_mistakes_and_a_lower_loss(scratch):
    launches, figure = datasets.load_challenger(), scratch.lesson("03_binary_cross_entropy", 1)
    assert (figure.numbers()["mistakes"], figure.reached()) == ("3 of 23", False)
    figure.drag("middle", (65, 0.5))
    figure.drag("reach", (57, 0.9))
    loss = losses.binary_cross_entropy(launches.y, sigmoid(-0.25 * (launches.X[:, 0] - 65)))
    assert list(figure.numbers().values()) == [f"{loss:.3f}", "3 of 23"]
    assert figure.reached()


@pytest.mark.unit("03_binary_cross_entropy")
def test_the_squared_error_catches_up_only_after_hundreds_of_steps(scratch):
    figure = scratch.lesson("03_binary_cross_entropy", 2)
    figure.slide("step", 0)
    assert len(set(figure.numbers().values())) == 1
    figure.slide("step", 200)
    cross_entropy, squared = (int(each[:-1]) for each in figure.numbers().values())
    assert (cross_entropy > 95, squared < 70, figure.reached()) == (True, True, False)
    figure.slide("step", 1000)
    assert figure.reached()


# Lesson 4


@pytest.mark.unit("04_gradient_descent")
def test_the_path_ends_where_the_solver_does(scratch):
    launches, figure = datasets.load_challenger(), scratch.lesson("04_gradient_descent")
    X, y = Standardizer().fit(launches.X).transform(launches.X), launches.y
    assert not figure.reached()
    figure.slide("alpha", np.log10(4))
    assert figure.reached()

    figure.tap((0, 0))  # where the solver starts
    figure.press("Step")
    figure.press("Step")
    alpha = float(figure.control("alpha").locator("b").inner_text())
    model = LogisticRegression(solver=SGD(learning_rate=alpha, batch_size=None, epochs=1)).fit(X, y)
    loss = losses.binary_cross_entropy(y, model.predict_proba(X)[:, 1])
    assert figure.numbers()["loss now"] == f"{loss:.3f}"
    assert not figure.reached()


@pytest.mark.unit("04_gradient_descent")
def test_a_typed_message_gets_the_filters_probability(scratch):
    mail = datasets.load_spam().split()[0]
    solver = SGD(learning_rate=0.5, batch_size=None, epochs=300)
    model = LogisticRegression(solver=solver).fit(mail.X, mail.y)
    figure = scratch.lesson("04_gradient_descent", 2)
    for text in "", "FREE free <b>lunch</b>, qqq?", "Click here: our free money, your":
        figure.type("message", text)
        z = model.decision_function(bag_of_words([text], mail.feature_names))[0]
        assert figure.numbers()["probability of spam"] == f"{sigmoid(z):.0%}"
    assert figure.reached()


@pytest.mark.unit("04_gradient_descent")
def test_a_jump_that_reaches_the_star_passes_its_exercise(scratch):
    figure = scratch.lesson("04_gradient_descent", 1)
    figure.slide("alpha", np.log10(11))
    assert not figure.reached()
    figure.tap((1.5, -4))
    assert figure.reached()
    assert f"to {figure.numbers()['loss now']}." in check("one_jump", lambda: (1.5, -4, 11)).message


# Lesson 4b


@pytest.mark.unit("04b_overfitting")
def test_a_penalty_lowers_the_validation_loss_and_a_tap_adds_a_point(scratch):
    train = datasets.make_rings(n=40, noise=0.4, seed=1)
    new = datasets.make_rings(n=1000, noise=0.4, seed=100)
    figure = scratch.lesson("04b_overfitting")
    assert not figure.reached()
    figure.slide("l2", -1.5)
    l2 = float(figure.control("l2").locator("b").inner_text())
    model = LogisticRegression(l2=l2).fit(polynomial_features(train.X / 1.5, 6), train.y)
    p = model.predict_proba(polynomial_features(new.X / 1.5, 6))[:, 1]
    assert figure.numbers()["loss on new points"] == f"{losses.binary_cross_entropy(new.y, p):.2f}"
    assert figure.reached()
    figure.tap((3, 2.7))
    assert figure.numbers()["training mistakes"].endswith("of 41")


# Lesson 5


@pytest.mark.unit("05_softmax")
def test_the_arrows_give_the_probabilities_of_softmax(scratch):
    birds, _ = datasets.load_penguins(features=["bill_length_mm", "bill_depth_mm"]).split()
    X, figure = Standardizer().fit(birds.X).transform(birds.X), scratch.lesson("05_softmax")
    assert not figure.reached()
    W = np.array([[-2.5, 1.2], [2, 1.5], [0.8, -2.4]])
    for c, tip in enumerate(W):
        figure.drag("W", tip, index=c)
    p_true = softmax(X @ W.T)[np.arange(len(X)), birds.y]
    assert (figure.numbers()["true species gets"], figure.reached()) == (
        f"{p_true.mean():.0%}",
        True,
    )
    figure.tap((-0.3, -0.8))
    figure.slide("shift", 3)
    assert f"{softmax(W @ [-0.3, -0.8])[2]:.0%} Gentoo" in figure.says()


@pytest.mark.unit("05_softmax")
def test_a_typed_town_gets_the_models_probability(scratch):
    towns, _ = datasets.load_towns().split()
    solver = SGD(learning_rate=0.5, batch_size=32, epochs=10)
    model = SoftmaxRegression(l2=0, solver=solver).fit(towns.X, towns.y)
    figure = scratch.lesson("05_softmax", 1)
    assert not figure.reached()
    for name in "", "東京", "<b>Bad Gießen</b>", "Nagano":
        figure.type("town", name)
        p = model.predict_proba(letter_pairs([name]))[0]
        assert (
            figure.numbers()["best guess (+)"] == f"{towns.class_names[p.argmax()]} {p.max():.0%}"
        )
    assert figure.reached()


# Lesson 6


@pytest.mark.unit("06_batching")
def test_a_middle_batch_size_wins_the_race(scratch):
    birds, _ = datasets.load_penguins(features=["body_mass_g"]).split()
    X, y = Standardizer().fit(birds.X).transform(birds.X), birds.y == 0
    figure = scratch.lesson("06_batching")
    assert not figure.reached()
    figure.slide("m", 1)
    assert figure.reached()
    best = LogisticRegression(l2=0).fit(X, y)
    lowest = losses.binary_cross_entropy(y, best.predict_proba(X)[:, 1])
    assert float(figure.numbers()["your loss"]) == pytest.approx(lowest, abs=0.01)


@pytest.mark.unit("06_batching")
def test_paint_on_the_template_makes_a_bag(scratch):
    clothes, test = datasets.load_fashion().split()
    solver = SGD(learning_rate=0.05, batch_size=32, epochs=20)
    model = SoftmaxRegression(l2=0, solver=solver).fit(clothes.X.astype(float), clothes.y)
    figure = scratch.lesson("06_batching", 2)
    assert not figure.reached()
    figure.tap((2, 9), (2, 16), (4, 16), (4, 9))
    picture = test.X[test.y == 0][2].reshape(28, 28)
    picture[8:17, 1:5] = 1
    p = model.predict_proba(picture.reshape(1, -1))[0]
    assert list(figure.numbers().values()) == [f"bag {p[8]:.0%}", "36"]
    assert figure.reached()
    figure.press("t-shirt/top")
    assert (figure.numbers()["pixels painted"], figure.reached()) == ("0", False)


@pytest.mark.unit("06_batching")
def test_a_middle_temperature_invents_good_towns(scratch):
    X, y = next_letters(datasets.town_names()["Britain"])
    solver = SGD(learning_rate=0.5, batch_size=32, epochs=15)
    model = SoftmaxRegression(l2=0, solver=solver).fit(X, y)
    figure = scratch.lesson("06_batching", 1)
    assert not figure.reached()
    figure.slide("temperature", 0.6)
    p = softmax(model.decision_function(next_letters(["Mar"])[0])[-1] / 0.6)
    assert figure.numbers()["likeliest letter"].endswith(f" {p.max():.0%}")
    assert figure.reached()


# Lesson 7


@pytest.mark.unit("07_numerical_stability")
@pytest.mark.parametrize("index", [0, 1])
def test_low_scores_break_the_plain_softmax_alone(scratch, index):
    figure = scratch.lesson("07_numerical_stability", index)
    right = f"{softmax([2, 1, 0])[0]:.3f}"
    for middle, plain, goal_of in (0, right, None), (-120, "nan", 0), (-103, "0.800", 1):
        figure.drag("middle", (middle, 3))
        assert list(figure.numbers().values())[:2] == [right, plain]
        assert figure.reached() == (index == goal_of)


# Lesson 8


@pytest.mark.unit("08_metrics")
def test_the_threshold_gives_the_metrics_of_the_lessons_model(scratch):
    train, patients = datasets.load_thyroid().split()[0].split(test_size=1 / 3)
    z = LogisticRegression().fit(train.X, train.y).decision_function(patients.X)
    figure = scratch.lesson("08_metrics")
    for dragged, cut, is_goal in (-1.1, -1.1, False), (6.3, np.inf, False), (-3.45, -3.45, True):
        figure.drag("cut", (dragged, 0))
        (TN, FP), (_, TP) = metrics.confusion_matrix(patients.y, z > cut)
        assert list(figure.numbers().values()) == [f"{TP} of 29", f"{FP}", f"{(TN + TP) / 487:.1%}"]
        assert figure.reached() == is_goal


@pytest.mark.unit("08_metrics")
def test_half_of_the_alarms_are_right_where_one_person_in_a_hundred_is_ill(scratch):
    figure = scratch.lesson("08_metrics", 1)
    for ill, is_goal in (1, False), (10, True), (100, False):
        figure.slide("ill", ill)
        TP, FP = round(ill * 17 / 29), round((1000 - ill) * 3 / 458)
        precision = metrics.precision([1] * TP + [0] * FP, [1] * (TP + FP))
        assert list(figure.numbers().values()) == [f"{TP}", f"{FP}", f"{precision:.0%}"]
        assert figure.reached() == is_goal


# Lesson 9


@pytest.mark.unit("09_neural_networks")
def test_three_units_split_the_rings_from_another_start(scratch):
    figure, rings = scratch.lesson("09_neural_networks"), datasets.make_rings()
    figure.press("rings")
    figure.slide("units", 3)
    assert not figure.reached()
    figure.press("Another start")
    assert figure.reached()
    figure.slide("epoch", 0)
    U, a, W, b = network.random_network(3, np.random.default_rng(1))
    Z = np.maximum(0, rings.X @ U.T + a) @ W.T + b
    assert figure.numbers()["accuracy"] == f"{metrics.accuracy(rings.y, Z.argmax(axis=1)):.1%}"
