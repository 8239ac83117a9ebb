"""Where a merge puts each cell. test_student_folder.py tries whole terms at random."""

from itertools import count
from pathlib import Path

import pytest

from helpers._app import leftovers, merge, origins

numbers = count()


def cell(source, name=None, kind="code"):
    made = {"cell_type": kind, "id": name or f"cell-{next(numbers)}", "metadata": {}}
    return (
        made
        | {"source": source}
        | ({"outputs": [], "execution_count": None} if kind == "code" else {})
    )


def notebook(cells):
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


def sources(cells):
    return ["".join(each["source"]) for each in cells]


def outcome(began, mine, new):
    """Each cell is a word, whose first letter is its id."""
    began, mine, new = (
        [cell(word, word[0]) for word in words.split()] for words in (began, mine, new)
    )
    result, _ = merge.merged(origins.with_origin(notebook(began)) | {"cells": mine}, notebook(new))
    return " ".join(
        f"({text.split()[-2]})" if text.startswith(merge.NOTE) else text
        for text in sources(result["cells"])
    )


@pytest.mark.parametrize(
    ("mine", "new", "result"),
    [
        ("a b1 c", "a2 b c", "a2 b1 c"),
        ("a b1 c", "a b2 c", "a b1 (b2) c"),
        ("a b1 c", "a b1 c2", "a b1 c2"),
        ("a x b c", "a n b c", "a x n b c"),
        ("a b x c", "n a c", "n a x c"),
        ("a b1 c", "a c", "a b1 c"),
        ("a c", "a b c2", "a c2"),
        ("a c", "a b2 c", "a b2 c"),
        ("a b1 x c", "b c a", "b1 x c a"),
        ("c a b1", "a2 b c", "c a2 b1"),
    ],
)
def test_where_each_cell_ends_up(mine, new, result):
    assert outcome("a b c", mine, new) == result


def test_a_note_first_shows_the_lines_that_are_new():
    stub = cell('def f():\n    """Old."""\n    raise NotImplementedError', "f")
    mine = origins.with_origin(notebook([stub])) | {
        "cells": [cell('def f():\n    """Old."""\n    return 1', "f")]
    }
    result, _ = merge.merged(mine, notebook([cell(stub["source"].replace("Old", "New"), "f")]))
    assert 'not in yours:*\n\n```python\n    """New."""\n```' in result["cells"][1]["source"]


STUB, ANSWER = "def f():\n    raise NotImplementedError", "def f():\n    return 1"
EDITED = STUB.replace(":", ":  # mind the sign")


def code_after(began, mine, new):
    mine = origins.with_origin(notebook(began)) | {"cells": mine}
    cells = merge.merged(mine, notebook(new))[0]["cells"]
    assert all(any(text in each for each in sources(cells)) for text in sources(new))
    return sources(each for each in cells if each["cell_type"] == "code")


@pytest.mark.parametrize(
    "mine",
    [
        ["a", ANSWER, "z"],
        [ANSWER, "a", "z"],
        ["a", "scratch", ANSWER, "scratch", "z"],
        ["f = lambda: 1", "a", "z"],
        ["a", STUB, "z", ANSWER],
    ],
)
@pytest.mark.parametrize("name", ["f", "renumbered"])
def test_an_answer_that_lost_its_id_still_runs_when_its_stub_is_edited(mine, name):
    began = [cell("a", "a"), cell(STUB, "f"), cell("z", "z")]
    code = code_after(began, list(map(cell, mine)), [began[0], cell(EDITED, name), began[2]])
    last = [text for text in code if text.startswith(("def f", "f ="))][-1]
    assert last in (ANSWER, "f = lambda: 1")


def test_an_answer_with_no_function_is_known_by_its_place():
    began = [cell("a", "a"), cell("w = ...", "w"), cell("z", "z")]
    mine = [cell("a"), cell("w = 2"), cell("z")]
    new = [began[0], cell("w = ...  # here", "w"), began[2]]
    assert code_after(began, mine, new) == ["a", "w = 2", "z"]


def test_a_new_order_does_not_put_an_earlier_attempt_last():
    a, b, attempt = cell("a", "a"), cell("b", "b"), "def f():\n    return 0"
    mine = [a, cell(attempt), b, cell(ANSWER)]
    assert code_after([a, b], mine, [b, a])[-1] == ANSWER


@pytest.mark.parametrize("metadata", [{"exercise": "f"}, {"nbgrader": {"solution": True}}])
def test_an_answer_to_a_deleted_question_stays_under_a_note(metadata):
    rest, stub = cell("x = 1"), cell("def f():\n    raise NotImplementedError")
    answer = stub | {"source": "def f():\n    return 1", "metadata": metadata}
    mine = origins.with_origin(notebook([rest, stub])) | {"cells": [rest, answer]}
    result = leftovers.tidied(merge.merged(mine, notebook([rest]))[0], mine, Path(), {})
    assert sources(result["cells"]) == ["x = 1", leftovers.GONE, answer["source"]]
