"""What is wrong with the course, where, and how to mend it."""

import os
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import indent

from nbformat import NotebookNode

from instructor.course import CourseError

DEFINITIONS = "instructor/exercises/*", "instructor/questions/*", "helpers/practice/lesson*"


@dataclass(frozen=True)
class Place:
    """A file, or one of its cells or lines, which count from 1. `text` is what stands there."""

    path: Path
    cell: int = 0
    line: int = 0
    text: str = field(default="", compare=False)

    @classmethod
    def of_file(cls, path: Path) -> "Place":
        return cls(path, text=path.read_text(encoding="utf-8-sig", errors="replace"))

    @classmethod
    def of_cells(cls, path: Path, cells: list[NotebookNode]) -> list["Place"]:
        return [cls(path, number, text=cell.source) for number, cell in enumerate(cells, start=1)]

    def at(self, offset: int) -> "Place":
        """Narrow a file to the line of this letter. A cell is narrow enough."""
        return self if self.cell else replace(self, line=self.text.count("\n", 0, offset) + 1)

    def error(self, cause: str, mend: str) -> "Finding":
        """Something that a student would meet as wrong. It stops a release."""
        return Finding(self, cause, mend, is_error=True)

    def advice(self, cause: str, mend: str) -> "Finding":
        """A departure from this course's style. It stops nothing."""
        return Finding(self, cause, mend, is_error=False)

    def __str__(self) -> str:
        name = os.path.relpath(self.path)
        if self.cell:  # Jupyter shows no numbers, so its first words help to find it
            return f'{name}, cell {self.cell} ("{" ".join(self.text.split())[:40]}")'
        return f"{name}:{self.line}" if self.line else name


@dataclass(frozen=True)
class Finding:
    place: Place
    cause: str
    mend: str
    is_error: bool

    def __str__(self) -> str:
        lines = indent(f"{self.cause}\n{self.mend}".strip(), "    ")
        return f"{'error' if self.is_error else 'advice'}: {self.place}\n{lines}"


class Faults(CourseError):
    """The errors that stopped a command."""

    def __init__(self, *errors: Finding) -> None:
        super().__init__("\n\n".join(map(str, errors)))
        self.errors = errors


def stop_at_errors(findings: Iterable[Finding]) -> None:
    if errors := [finding for finding in findings if finding.is_error]:
        raise Faults(*errors)


def in_definition(error: Exception) -> Finding:
    """Blame the nearest line of an exercise or a question. With none, raise the error again."""
    lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    for file, line in reversed(lines):
        if any(map(Path(file).match, DEFINITIONS)):
            place = Place(Path(file), line=line or 0)
            return place.error(f"{type(error).__name__}: {error}", "Mend the definition.")
    raise error
