"""Every calculation, over many seeds: its answer, its slips and each step of its solution."""

import inspect
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from helpers.activations import sigmoid
from helpers.practice.questions import Calculation, Draw
from helpers.practice.text import NAME, spelled
from helpers.practice.verdicts import judge
from instructor.authoring.formulas import displayed
from tests.derivations.net import Function
from tests.derivations.net.evaluating import Evaluator
from tests.derivations.net.parsing import Unreadable, parse
from tests.derivations.net.points import Point
from tests.practice.every import every
from tests.practice.second_way import SECOND_WAY

CALCULATIONS = every(Calculation)
SEEDS = 200
each_calculation = pytest.mark.parametrize("name", CALCULATIONS)


@cache
def problems(name):
    return [CALCULATIONS[name].problem(seed) for seed in range(SEEDS)]


def as_printed(value):
    """A student has only the digits that the question shows."""
    if np.asarray(value).dtype.kind != "f":
        return value
    return np.vectorize(lambda number: float(spelled(number)))(value)[()]


@each_calculation
def test_its_answer_follows_from_the_numbers_that_it_shows(name):
    assert name in SECOND_WAY, "Add a second way to compute it to tests/practice/second_way.py."
    needed = inspect.signature(SECOND_WAY[name]).parameters
    assert set(needed) <= {found[1] for found in NAME.finditer(CALCULATIONS[name].question)}
    for problem in problems(name):
        other = SECOND_WAY[name](**{key: as_printed(problem.draw.names[key]) for key in needed})
        assert problem.draw.answer == pytest.approx(other, abs=1e-6), problem.question


@each_calculation
def test_a_rounded_answer_passes_and_each_slip_is_named(name):
    for problem in problems(name):
        answer = problem.draw.answer
        assert judge(problem, f"{answer:.0f}" if problem.is_whole else f"{answer:.2f}").is_right
        assert not judge(problem, "0").is_right
        for shown in re.findall(r"-?\d+\.?\d*", problem.question):
            assert not judge(problem, shown).is_right, problem.question
        assert len(problem.draw.slips) >= 2
        for value, why in problem.draw.slips:
            assert judge(problem, f"{value:.2f}") == (False, f"**Not right yet.** {why}")


@each_calculation
def test_it_has_many_draws_and_none_is_degenerate(name):
    assert len({problem.question for problem in problems(name)}) >= 20
    answers = [round(problem.draw.answer, 2) for problem in problems(name)]
    assert max(map(answers.count, answers)) < SEEDS / 2
    for problem in problems(name):
        text = problem.question + problem.solution
        assert not re.search(r"@|nan\b|\binf\b|[-+] -|-0(?!\.\d)|\d\.\d{4,}", text), text
        assert not re.search(r"\d\.\d\d\d(?<!0\.125)", problem.question)
    assert CALCULATIONS[name].problem(7).question == problems(name)[7].question


def computed_sides(formula):
    """Return, for each chain of equations, the values of its sides that hold only numbers."""
    tree, text = parse(formula)
    evaluate = Evaluator(text, Point({"sigma": Function(sigmoid)}, 0), 0)
    chains = []
    for statement in (each for steps in tree.children for each in steps.children):
        chains.append([])
        for side in statement.children[::2]:
            with suppress(Unreadable):  # it has a name
                chains[-1].append(float(evaluate(side)))
    return chains


def false_steps(problem):
    """The steps are printed with three decimals, so each side is a little off."""
    chains = [chain for tex in displayed(problem.solution) for chain in computed_sides(tex)]
    assert all(len(chain) >= 2 for chain in chains), problem.solution
    links = [
        *(link for chain in chains for link in pairwise(chain)),
        (chains[-1][-1], problem.draw.answer),
    ]
    return [(a, b) for a, b in links if abs(a - b) > 0.006]


@each_calculation
def test_each_step_of_its_solution_holds_and_the_last_is_the_answer(name):
    for problem in problems(name)[:25]:
        assert false_steps(problem) == [], problem.solution


def test_a_false_step_is_seen():
    problem = problems("one_step")[0]
    assert false_steps(replace(problem, solution=problem.solution.replace(" - ", " + ", 1)))


def test_a_slip_that_is_always_right_is_refused():
    names = {"w": [1] * 3, "x": [1] * 3, "b": 0, "dot": 3}
    with pytest.raises(ValueError, match="Is a slip always equal to the answer"):
        replace(CALCULATIONS["score"], numbers=lambda _: Draw(3, [(3, "A slip.")], names))
