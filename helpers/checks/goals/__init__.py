"""The goals of the exercises that have many right answers, in one module for each notebook.

A goal takes an answer's results, and then the exercise's arguments by name. It returns a sentence
on what the answer achieves, or raises `Missed`.
"""

from collections.abc import Iterable


class Missed(Exception):
    """An answer does not reach its goal. The hint says what it does instead."""

    def __init__(self, id: str, hint: str) -> None:
        self.id, self.hint = id, hint


def spelled(*vectors: Iterable[float]) -> str:
    """Return vectors as in "(1, 0.5) and (2, 3)"."""
    return " and ".join(f"({', '.join(f'{x + 0:.5g}' for x in each)})" for each in vectors)
