"""With each folded solution typed into its stub, a notebook gives the results that it saved."""

import ast
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from instructor.authoring.cells import code_cells, python, stubs, uses
from instructor.authoring.further import main_path
from instructor.authoring.generate.exercise_cells import practice_cells
from instructor.authoring.generate.runs import compared
from instructor.course import load
from instructor.exercises import EXERCISES

THE_COURSES = "Using the course's my_{}. When yours passes its check, run this cell again.\n"
YOURS = "Using your my_{}.\n"
WITH_USE = [
    unit.path
    for unit in load().units()
    if any(map(uses, nbformat.read(unit.path, as_version=4).cells))
]


def solution(notebook, name):
    folds = notebook.cells[stubs(notebook)[name] + 1].source
    return re.findall(r"```python\n(.*?)```", folds, re.DOTALL)[-1]


def faults(saved, folder, rerun):
    solved = nbformat.from_dict(saved)
    for exercise, i in stubs(saved).items():
        check = saved.cells[i].source.splitlines()[-1]
        solved.cells[i].source = f"{solution(saved, exercise)}\n{check}"
    solved.cells.append(search_for_answers(saved))
    solved.cells.insert(len(main_path(saved.cells)), listing := in_scikit_learn(saved))
    *cells, search = [c for c in code_cells(rerun(solved, folder)) if c.id != listing.id]

    for old, new in zip(code_cells(saved), cells, strict=True):
        expected, found = compared(old), compared(new)
        if "exercise" in old.metadata:
            if not found[-1]["text/plain"].startswith(f"{old.metadata.exercise}: passed"):
                yield f"the solution of {old.metadata.exercise} does not pass: {found}"
            continue
        for exercise in uses(old):
            theirs, yours = THE_COURSES.format(exercise), YOURS.format(exercise)
            if not any(theirs in output.get("stdout", "") for output in expected):
                yield f"{old.source[:50]!r} was not saved with the course's my_{exercise}"
            expected = [{k: v.replace(theirs, yours) for k, v in o.items()} for o in expected]
        if found != expected:
            yield f"{old.source[:50]!r} gives\n{found}\nand not\n{expected}"
    yield from (output.text for output in search.outputs if "text" in output)  # not its figures


def in_scikit_learn(notebook):
    """Return a cell that runs the summary's listing on the lesson's names. A warning fails it."""
    summary = "".join(
        cell.source for cell in notebook.cells if cell.source.startswith("## Summary")
    )
    listing = "\n".join(re.findall(r"```python\n(.*?)```", summary, re.DOTALL))
    strictly = "with __import__('warnings').catch_warnings(action='error'):"
    return new_code_cell(f"{strictly}\n    exec({listing!r}, dict(globals()))")


def search_for_answers(notebook):
    """Return a cell that names each of the notebook's own functions that passes an exercise."""
    trees = {cell.id: ast.parse(python(cell.source)).body for cell in code_cells(notebook)}
    exercises = {e: trees.pop(notebook.cells[i].id)[0] for e, i in stubs(notebook).items()}
    return new_code_cell(
        "\n".join(
            f"if check({exercise!r}, {own.name}): print('{own.name} gives away {exercise}')"
            for body in trees.values()
            for own in body
            for exercise, stub in exercises.items()
            if isinstance(own, ast.FunctionDef) and len(own.args.args) == len(stub.args.args)
        )
    )


@pytest.mark.parametrize("path", WITH_USE, ids=lambda path: path.stem)
def test_solved_and_untouched_agree(path, rerun):
    found = list(faults(nbformat.read(path, as_version=4), path.parent, rerun))
    assert not found, "\n\n".join(found)


def test_a_different_result_and_an_answer_given_away_are_seen(tmp_path, rerun):
    cells = [
        new_markdown_cell("# A"),
        new_code_cell("import numpy as np\nfrom helpers.checks import check, use"),
        *practice_cells(EXERCISES["sigmoid"]),
        new_code_cell('sigmoid = use("sigmoid", my_sigmoid)\nprint(sigmoid(0.0))'),
        new_code_cell("print(sigmoid.__wrapped__.__code__.co_filename)"),
        new_code_cell("def squash(t):\n    return np.exp(-np.logaddexp(0, -t))"),
    ]
    different, given_away = faults(rerun(new_notebook(cells=cells), tmp_path), tmp_path, rerun)
    assert "co_filename" in different
    assert given_away == "squash gives away sigmoid\n"
