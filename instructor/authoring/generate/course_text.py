"""The cells that `make refresh` writes into every notebook: its set-up, its time and its quiz.

None of them depends on course.toml. What does is added by publish/stamps.py.
"""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from instructor.authoring.cells import PREFIX, is_generated, read
from instructor.authoring.further import main_path
from instructor.authoring.generate import first_cell, predictions, quizzes
from instructor.authoring.links import restored
from instructor.authoring.minutes import estimate
from instructor.course import Course, Unit
from instructor.draws import NUMBER

WARNING = "<!-- `make refresh` writes this cell. -->"
OBJECTIVES = "**By the end you can**"
MAP_HEADING = "## The course map"
NO_MAP = "Your own copy has your class's map here. The [README](../README.md) lists every notebook."


def outdated(course: Course) -> dict[Path, str]:
    """Return each notebook whose generated cells are old, with the text that it should have."""
    files = {}
    for unit in course.units():
        notebook = read(unit.source)
        if (fresh := with_course_text(notebook, unit)) != notebook:
            files[unit.source] = nbformat.writes(fresh) + "\n"
    return files


def with_course_text(saved: NotebookNode, unit: Unit) -> NotebookNode:
    """Return a unit's notebook with its generated cells written anew."""
    notebook = nbformat.from_dict(saved)
    if unit.kind == "homework":
        notebook.metadata.homework = unit.name  # by which the grader knows it
    written, notebook.cells = [cell for cell in notebook.cells if not is_generated(cell)], []
    predictions.write(written)

    def add(name: str, text: str, warning: str = WARNING) -> None:
        if text:
            source, metadata = f"{text}\n\n{warning}", {"editable": False}
            cell = nbformat.v4.new_markdown_cell(source, id=PREFIX + name, metadata=metadata)
            notebook.cells.append(nbformat.from_dict(cell))

    first_code = next((c for c in written if c.cell_type == "code" and "helpers" in c.source), None)
    objectives = next((cell for cell in written if OBJECTIVES in cell.source), None)
    last_required = main_path(written)[-1]
    for cell in written:
        if cell is first_code:
            notebook.cells.append(_setup(unit, saved))
        notebook.cells.append(cell)
        if cell.cell_type == "markdown":
            cell.source = restored(cell.source, unit.path.parent)
        if cell is objectives and unit.kind != "homework":
            add("time", _time(written))
        if cell.source.startswith(MAP_HEADING):
            add("map", NO_MAP)
        if cell is last_required:
            for name, text in quizzes.prose(unit).items():
                add(name, text, quizzes.WARNING)
    if further := written[len(main_path(written)) :]:
        _collapse(further[0], notebook)
    return notebook


def _setup(unit: Unit, saved: NotebookNode) -> NotebookNode:
    """The cell keeps the outputs of its last run."""
    term = "" if any(NUMBER.search(cell.source) for cell in saved.cells) else None
    source, metadata = first_cell.source(unit, term=term), first_cell.METADATA
    cell = nbformat.v4.new_code_cell(source, id=PREFIX + "setup", metadata=metadata)
    run = next((each for each in saved.cells if each.get("id") == cell.id), cell)
    cell.update(outputs=run.outputs, execution_count=run.execution_count)
    return nbformat.from_dict(cell)


def _collapse(heading: NotebookNode, notebook: NotebookNode) -> None:
    """JupyterLab reads the first key. Colab knows a cell by the id in its metadata."""
    heading.metadata.update({"jp-MarkdownHeadingCollapsed": True, "id": heading.id})
    notebook.metadata.setdefault("colab", {})["collapsed_sections"] = [heading.id]


def _time(cells: list[NotebookNode]) -> str:
    """A notebook may state its own time."""
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    is_stated = re.search(r"\babout [\w .]{1,20} (minutes|hours?)\b", "\n".join(prose[:3]), re.I)
    return "" if is_stated else estimate(cells)
