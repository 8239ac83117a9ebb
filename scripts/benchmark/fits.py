"""The races of `fit`: to the optimum against scikit-learn, and by SGD against PyTorch."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from helpers.datasets import load_fashion, load_penguins, load_spam, load_thyroid
from helpers.solvers import SGD
from scripts.benchmark.measuring import Job, Race, Stopwatch, require_agreement
from scripts.benchmark.problems import Array, Problem, Shape, any_shape, training_set

NEAR = 1e-9  # scikit-learn may stop this far above the optimum
DRAWN = 10
SHAPES = [
    Shape(200, 5, 2, 1e-2),
    Shape(200_000, 5, 2, 1e-4),
    Shape(50_000, 8, 3, 1e-3, "unscaled"),
    Shape(100_000, 50, 2, 1e-4, "correlated"),
    Shape(100_000, 50, 2, 0, "correlated"),
    Shape(10_000, 200, 2, 1e-4, "unscaled"),
    Shape(2_000, 900, 2, 1e-2),
    Shape(300, 5_000, 2, 1e-2),
    Shape(350, 733, 2, 1e-3, "correlated"),
    Shape(250, 1_500, 2, 1e-3, "unscaled"),
    Shape(20_000, 80, 10, 1e-3),
    Shape(20_000, 80, 10, 0, "correlated"),
    Shape(5_000, 30, 50, 1e-3),
]


def races(seed: int) -> Iterator[Race]:
    course: dict[str, Callable[[], Problem]] = {
        "the penguins, `l2=0.01`": lambda: training_set(load_penguins(), 1e-2),
        "the thyroid data, `l2=0.001`": _thyroid,
        "the thyroid data as a frame": lambda: _framed(_thyroid()),
        "the mail, `l2=0.001`": lambda: training_set(load_spam(), 1e-3),
        "the mail as a frame": lambda: _framed(training_set(load_spam(), 1e-3)),
        "the clothes, `l2=0.001`": lambda: training_set(load_fashion(), 1e-3),
    }
    for work, make in course.items():
        yield Race("fits to the course's data", work, partial(_to_the_optimum, make))
    rng = np.random.default_rng(seed)
    drawn = [any_shape(rng) for _ in range(DRAWN)]
    for group, shapes in ("fits of chosen shapes", SHAPES), ("fits of drawn shapes", drawn):
        for shape in shapes:
            yield Race(group, str(shape), partial(_to_the_optimum, partial(shape.draw, seed)))
    for size, framed in (32, False), (256, False), (32, True):
        work = f"30,000 × 784 float32{' as a frame' if framed else ''}, batch {size}"
        yield Race("fits by SGD", work, partial(_by_sgd, size, framed))


def _thyroid() -> Problem:
    problem = training_set(load_thyroid(), 1e-3)
    return replace(problem, X=np.nan_to_num(problem.X))


def _framed(problem: Problem) -> Problem:
    return replace(problem, X=pd.DataFrame(problem.X).add_prefix("x"))


def _to_the_optimum(make: Callable[[], Problem], watch: Stopwatch) -> tuple[Job, str, Job]:
    """Race the default fit against scikit-learn's quickest solver and tolerance that get NEAR."""
    problem = make()
    ours, quickest, peer = problem.objective(problem.fit()), np.inf, None
    n_weights = problem.X.shape[1] * (1 if problem.y.max() == 1 else problem.y.max() + 1)
    for solver in ["newton-cholesky"] * int(n_weights <= 2_000) + ["newton-cg", "lbfgs"]:
        for tol in 10.0 ** -np.arange(3, 13):
            job, start = partial(scikit_learn, problem, solver=solver, tol=tol), watch.clock()
            model, seconds = job(), watch.clock() - start
            seconds = min(seconds, watch.once(job)) if seconds < 0.2 else seconds
            if seconds > quickest:
                break
            if (theirs := problem.objective(model)) < ours + NEAR:
                require_agreement(ours, min(ours, theirs), 1e-10)
                quickest, peer = seconds, (solver, job)
                break
    if peer is None:
        raise SystemExit("None of scikit-learn's solvers came near our optimum.")
    return problem.fit, *peer


def scikit_learn(problem: Problem, **settings: Any) -> Any:
    """Fit the same objective. How near it comes is checked, so its warnings are left out."""
    C = 1 / (len(problem.y) * problem.l2) if problem.l2 else np.inf
    with warnings.catch_warnings(action="ignore"):
        return LogisticRegression(C=C, **{"max_iter": 2_000} | settings).fit(problem.X, problem.y)


def five_epochs(batch_size: int) -> SGD:
    return SGD(learning_rate=0.05, batch_size=batch_size, epochs=5)


def _by_sgd(batch_size: int, framed: bool, _: Stopwatch) -> tuple[Job, str, Job]:
    problem = training_set(load_fashion(), dtype=np.float32).repeated(6)
    problem, solver = _framed(problem) if framed else problem, five_epochs(batch_size)
    model = problem.fit(solver)
    require_agreement(np.c_[model.coef_, model.intercept_], _pytorch(problem, solver), 1e-4)
    return partial(problem.fit, solver), "PyTorch", partial(_pytorch, problem, solver)


def _pytorch(problem: Problem, solver: SGD) -> Array:
    """Return [W, b] from the same start and the same batches as ours. It records no loss."""
    import torch

    X, y = torch.from_numpy(np.ascontiguousarray(problem.X)), torch.from_numpy(problem.y)
    layer = torch.nn.Linear(X.shape[1], int(y.max()) + 1)
    for parameter in layer.parameters():
        torch.nn.init.zeros_(parameter)
    optimizer = torch.optim.SGD(layer.parameters(), lr=solver.learning_rate)
    rng = np.random.default_rng(solver.seed)
    for _ in range(solver.epochs):
        for rows in torch.split(torch.from_numpy(rng.permutation(len(X))), solver.batch_size or 1):
            optimizer.zero_grad()
            loss: Any = torch.nn.functional.cross_entropy(layer(X[rows]), y[rows])
            loss.backward()
            optimizer.step()
    return np.c_[layer.weight.detach().numpy(), layer.bias.detach().numpy()]
