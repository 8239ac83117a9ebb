"""The three kinds of question. Their text is Markdown, with math between dollar signs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

from helpers.practice.text import filled, tidy

MAX_DRAWS = 1000


class Option(NamedTuple):
    text: str
    why: str
    is_right: bool


@dataclass(frozen=True, kw_only=True)
class Question:
    name: str

    @property
    def points(self) -> int:
        """What it is worth on a paper."""
        return 6


@dataclass(frozen=True, kw_only=True)
class Concept(Question):
    """A multiple-choice question. Each option is a pair: its text, and its explanation."""

    question: str
    right: tuple[str, str]
    wrong: list[tuple[str, str]]

    @property
    def points(self) -> int:
        return 2

    def options(self, seed: int) -> list[Option]:
        options = [Option(*self.right, True), *(Option(*each, False) for each in self.wrong)]
        Random(f"{self.name} {seed}").shuffle(options)
        return options


class Part(NamedTuple):
    points: int
    task: str
    answer: str
    guide: str  # what earns each point


@dataclass(frozen=True, kw_only=True)
class Derivation(Question):
    """A proof or a derivation, in parts that go from routine to hard."""

    title: str
    setting: str
    parts: list[Part]

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)


class Dice(Random):
    """Python's random numbers, which are the same with any NumPy, and in a browser."""

    def whole(self, low: int, high: int) -> int:
        """Return a whole number from low to high, but never 0."""
        return self.choice([k for k in range(low, high + 1) if k])

    def vector(self, size: int, low: int, high: int) -> Any:
        return np.array([self.whole(low, high) for _ in range(size)])

    def different(self, size: int, low: int, high: int) -> Any:
        """Return whole numbers that all differ. One may be 0."""
        return np.array(self.sample(range(low, high + 1), size))

    def labels(self, size: int) -> Any:
        """Return labels among which both 0 and 1 occur."""
        return np.array(self.sample([0, 1, *self.choices([0, 1], k=size - 2)], size))


class Draw(NamedTuple):
    """One set of numbers for a calculation.

    `slips` pairs each known wrong result with its explanation. `names` fills the text's @names.
    """

    answer: float
    slips: Sequence[tuple[float, str]]
    names: dict[str, Any]
    usable: bool = True


@dataclass(frozen=True)
class Problem:
    """A calculation with its numbers filled in."""

    question: str
    solution: str
    draw: Draw
    is_whole: bool

    @property
    def tolerance(self) -> float:
        """Allow for rounding: 1% of the answer, but at least 0.01 and at most 0.05."""
        return 0 if self.is_whole else min(max(0.01, abs(self.draw.answer) / 100), 0.05)


@dataclass(frozen=True, kw_only=True)
class Calculation(Question):
    """A question whose answer is one number. With `whole`, that is a whole number."""

    title: str
    question: str
    solution: str
    numbers: Callable[[Dice], Draw]
    whole: bool = False

    def __post_init__(self) -> None:
        self.problem(0)  # so that its author meets a fault, and not a student

    def problem(self, seed: int) -> Problem:
        """Draw numbers until only the right method gives the answer.

        So it must differ from 0, from each slip, and from each number in the question or in a step.
        The slips must differ from each other too.
        """
        dice, texts = Dice(f"{self.name} {seed}"), [tidy(self.question), tidy(self.solution)]
        for _ in range(MAX_DRAWS):
            with np.errstate(all="ignore"):
                draw = self.numbers(dice)
            results = sorted([draw.answer, *(value for value, _ in draw.slips)])
            if not (draw.usable and np.isfinite(results).all()):
                continue
            question, solution = (filled(t, draw.names | {"answer": draw.answer}) for t in texts)
            form = "" if self.whole else " Give two decimals."
            problem = Problem(question + form, solution, draw, self.whole)
            seen = re.findall(r"\d+\.?\d*", filled(" ".join(texts), draw.names | {"answer": "?"}))
            gaps = [abs(abs(draw.answer) - float(number)) for number in seen]
            gaps += [abs(draw.answer) / 3, *(high - low for low, high in pairwise(results))]
            if min(gaps) > 2.5 * problem.tolerance:
                return problem
        raise ValueError(
            f"In {MAX_DRAWS} draws, {self.name} gave no usable numbers. Is a slip always equal to "
            "the answer, or to another slip?"
        )


def calculation(
    *, title: str, question: str, solution: str, whole: bool = False
) -> Callable[[Callable[[Dice], Draw]], Calculation]:
    """Make a calculation from the function that draws its numbers, and name it after that."""
    return lambda numbers: Calculation(
        name=numbers.__name__,
        title=title,
        question=question,
        solution=solution,
        numbers=numbers,
        whole=whole,
    )
