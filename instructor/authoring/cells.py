"""Read a notebook's cells and their outputs."""

import ast
import html
import json
import re
import warnings
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers._app.saving import LIVE, SLIDER_MARK
from instructor.authoring.findings import Faults, Place

PREFIX = "course-"  # of the id of a cell that `make refresh` writes whole
SANITIZE = re.findall(
    r"^regex: (.*)\nreplace: (.*)$",
    (Path(__file__).with_name("sanitize.cfg")).read_text(encoding="utf-8"),
    flags=re.MULTILINE,
)
CONFLICT = re.compile(r"^(<{7}|>{7}) ", re.MULTILINE)


def read(path: Path) -> NotebookNode:
    """Return a notebook, or raise Faults that say why the file is none."""
    file = Place.of_file(path)
    if mark := CONFLICT.search(file.text):
        raise Faults(
            file.at(mark.start()).error(
                "A merge left its conflict marks here.",
                "In a text editor, keep one side of each, or take one whole with "
                "`git checkout --ours FILE` or `--theirs`. Then run `make refresh`.",
            )
        )
    mend = "Mend it in a text editor, or get the last commit's back with `git restore FILE`."
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
        ids = [cell["id"] for cell in content["cells"] if "id" in cell]
        if twice := next((each for each in ids if ids.count(each) > 1), None):
            place = file.at(file.text.rfind(f'"{twice}"'))
            raise Faults(place.error(f"Two cells have the id {twice}.", "Delete one of them."))
        with warnings.catch_warnings(action="ignore"):  # that it gives a cell a missing id
            nbformat.validate(content)
    except json.JSONDecodeError as error:
        raise Faults(file.at(error.pos).error(f"This is no JSON: {error.msg}.", mend)) from None
    except (ValueError, LookupError, TypeError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0][:100]
        raise Faults(file.error(f"This is no notebook: {cause}", mend)) from None
    notebook = nbformat.v4.to_notebook(content)
    return nbformat.v4.upgrade(notebook) if notebook.nbformat_minor < 5 else notebook  # for ids


def is_generated(cell: NotebookNode) -> bool:
    return cell.get("id", "").startswith(PREFIX)


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs(notebook: NotebookNode) -> list[tuple[NotebookNode, NotebookNode]]:
    return [(cell, output) for cell in code_cells(notebook) for output in cell.outputs]


def is_figure(output: NotebookNode) -> bool:
    return any(kind.startswith("image/") for kind in output.get("data", {}))


def is_live(cell: NotebookNode) -> bool:
    marks = [output.get("metadata", {}).get(SLIDER_MARK) for output in cell.get("outputs", [])]
    return LIVE in marks


def alt_text(output: NotebookNode) -> str:
    found = re.search(r'<img alt="([^"]*)"', output.get("data", {}).get("text/html", ""))
    return html.unescape(found[1]) if found else ""


def printed(notebook: NotebookNode) -> str:
    """Return the text of the outputs. A figure's summary is not among what a reader sees."""
    return "\n".join(
        sanitized(output.get("text") or output.get("data", {}).get("text/plain", ""))
        for _, output in outputs(notebook)
        if not is_figure(output) and SLIDER_MARK not in output.get("metadata", {})
    )


def sanitized(text: str) -> str:
    """Return text without the parts that cannot repeat."""
    for pattern, replacement in SANITIZE:
        text = re.sub(pattern, replacement, text)
    return text


def stubs(notebook: NotebookNode) -> dict[str, int]:
    """Return the place of each practice exercise's stub, by the exercise's name."""
    cells = enumerate(notebook.cells)
    return {cell.metadata.exercise: i for i, cell in cells if "exercise" in cell.metadata}


def uses(cell: NotebookNode) -> dict[str, str]:
    """Return the exercise and the variable of each `variable = use("exercise", my_exercise)`."""
    line = r'^(\w+) = use\(\s*"(\w+)", my_\2,?\s*\)'
    found = re.findall(line, cell.source, re.MULTILINE) if cell.cell_type == "code" else []
    return {exercise: variable for variable, exercise in found}


def python(code: str) -> str:
    """Return a cell's code without the lines that only Jupyter knows, such as %matplotlib."""
    return re.sub(r"(?m)^( *)[%!]+[a-z].*", r"\1pass", re.sub(r"(?m)^( *)%time ", r"\1", code))


@cache
def nodes(code: str) -> list[ast.AST]:
    """Return every node of some code's syntax tree. Broken code has none."""
    try:
        return list(ast.walk(ast.parse(python(code))))
    except SyntaxError:
        return []
