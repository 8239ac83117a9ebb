"""Re-run a notebook and save its outputs.

A cell keeps its saved outputs where nbval would call the new ones equal, so a run that changes
nothing leaves no diff.
"""

import copy
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbformat import NotebookNode

from helpers._app.saving import WIDGET_VIEW, forget_widgets
from instructor.authoring.cells import code_cells, read, sanitized
from instructor.authoring.findings import Faults
from instructor.course import ROOT, CourseError, Unit
from instructor.student_copy import student_copy

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def run_unit(unit: Unit, *, redraw: bool = False) -> bool:
    """Re-run a unit's notebook, and of a homework the students' copy. Say if a file changed."""
    try:
        changed = _save(unit.source, run(read(unit.source), unit.source.parent, redraw=redraw))
        if unit.kind == "homework":
            changed |= _save(unit.path, run(_blank(unit), unit.path.parent, redraw=redraw))
    except (CellExecutionError, CellTimeoutError) as error:
        raise CourseError(
            f"{unit.path.name} did not run, and keeps its outputs.\n{error}"
        ) from None
    return changed


def _blank(unit: Unit) -> NotebookNode:
    """Return the students' copy with the last one's outputs, which stay if they come out equal."""
    notebook, old = student_copy(read(unit.source)), {}
    unit.path.parent.mkdir(exist_ok=True)
    with suppress(Faults, FileNotFoundError):  # such as a merge's conflict, which is overwritten
        old = {cell.get("id"): cell.outputs for cell in code_cells(read(unit.path))}
    for cell in code_cells(notebook):
        cell.outputs = old.get(cell.id, [])
    return notebook


def _save(path: Path, notebook: NotebookNode) -> bool:
    text = nbformat.writes(notebook) + "\n"
    if changed := not path.exists() or text != path.read_text(encoding="utf-8"):
        path.write_text(text, encoding="utf-8", newline="\n")
    return changed


def run(saved: NotebookNode, folder: Path, *, redraw: bool = False) -> NotebookNode:
    """Return the notebook freshly run, with nothing in it that depends on the time or machine."""
    notebook = copy.deepcopy(saved)
    NotebookClient(
        notebook,
        kernel_name="python3",
        extra_arguments=["--log-level=ERROR"],
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    ).execute(env=os.environ | {"PYTHONPATH": str(ROOT)})  # .venv may have come from another copy
    notebook.metadata.update(METADATA)

    for old, new in zip(saved.cells, notebook.cells):
        new.metadata.pop("execution", None)
        if new.cell_type == "code" and not redraw and compared(old) == compared(new):
            new.outputs = copy.deepcopy(old.outputs)
            for output in new.outputs:
                if "execution_count" in output:
                    output.execution_count = new.execution_count
    forget_widgets(notebook)
    return notebook


def compared(cell: NotebookNode) -> list[dict[str, Any]]:
    """Return what nbval compares in a cell's outputs."""
    bundles = [out.get("data", {out.get("name"): out.get("text")}) for out in cell.outputs]
    skipped = ("image/png", WIDGET_VIEW)
    return [
        {kind: sanitized(str(content)) for kind, content in bundle.items() if kind not in skipped}
        for bundle in bundles
    ]
