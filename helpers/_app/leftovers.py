"""Keep a merged notebook running, when the student's cells were written for code that has gone."""

import os
from collections.abc import Mapping
from pathlib import Path

from helpers._app.origins import Cell, Notebook, began_as, digest, id_of, text_of
from helpers._app.statements import Statement, relied_on, statements

GONE = (
    "**The exercise below is no longer part of the course.** Your answer is kept here, but "
    "nothing checks it or needs it."
)
MOVED = "**The exercise below has moved to [{0}]({0}).** Your answer is kept here. Copy it there."
NEEDED = "# Your answer below needs these lines from the notebook's earlier version."
SET_ASIDE = (
    "## Your cells from the earlier version\n\nYou changed these cells, and they are no longer in "
    "the notebook. In their old places they would have changed its results."
)


def tidied(merged: Notebook, before: Notebook, place: Path, homes: Mapping[str, Path]) -> Notebook:
    """`before` is the student's notebook before the merge, and `place` its folder in the course.

    `homes` has the notebook that now poses each exercise.
    """
    course = began_as(merged)
    removed = began_as(before).keys() - course.keys()
    old_code = [cell for cell in before["cells"] if cell["cell_type"] == "code"]
    if not any(id_of(cell) in removed for cell in old_code):
        return merged

    used = {name for c in merged["cells"] if id_of(c) in course for name in _names(c)[1]}
    earlier = [each for cell in old_code for each in _statements(cell)]
    cells, set_aside, known = [], [], set[str]()
    for cell in merged["cells"]:
        name, exercise = id_of(cell), cell.get("metadata", {}).get("exercise")
        binds, reads = _names(cell)
        if cell["cell_type"] == "code" and digest(cell) != course.get(name):
            cell = _allowed_to_fail(cell)
        if name in removed and not exercise and binds & used:
            set_aside.append(cell)
            continue
        is_graded = cell.get("metadata", {}).get("nbgrader", {}).get("solution")
        if (exercise or is_graded) and name in removed:
            home = homes.get(exercise)
            words = MOVED.format(Path(os.path.relpath(home, place)).as_posix()) if home else GONE
            cells.append(_new("markdown", words, f"{name[:40]}-pointer"))
        known |= binds
        if exercise and (lacking := [earlier[i] for i in relied_on(reads, earlier, known)]):
            lines = [each.text for each in lacking]
            known = known.union(*(each.binds for each in lacking))
            needed = _new("code", "\n".join([NEEDED, *lines]), f"{name[:40]}-needs-{len(cells)}")
            cells.append(_allowed_to_fail(needed | {"outputs": [], "execution_count": None}))
        cells.append(cell)
    if set_aside:
        cells += [_new("markdown", SET_ASIDE, f"{id_of(set_aside[0])[:40]}-aside"), *set_aside]
    return merged | {"cells": cells}


def _statements(cell: Cell) -> list[Statement]:
    return statements(text_of(cell)) if cell["cell_type"] == "code" else []


def _names(cell: Cell) -> tuple[set[str], set[str]]:
    """Return the notebook's names that this cell binds, and those that it reads."""
    found = _statements(cell)
    return set().union(*(s.binds for s in found)), set().union(*(s.reads for s in found))


def _allowed_to_fail(cell: Cell) -> Cell:
    """With this tag, Run All goes on past an error."""
    metadata = cell.get("metadata", {})
    tags = list(dict.fromkeys([*metadata.get("tags", []), "raises-exception"]))
    return cell | {"metadata": metadata | {"tags": tags}}


def _new(kind: str, source: str, name: str) -> Cell:
    return {"cell_type": kind, "id": name, "metadata": {}, "source": source}
