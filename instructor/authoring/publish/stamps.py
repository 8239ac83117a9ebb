"""Turn the tracked notebooks into a class's own: its names, term, dates, map, links and checks.

The wheel's build and the student's command run this module, with nothing but Python installed.
"""

import html
import json
import re
import sys
from pathlib import Path

from helpers._app import origins
from helpers._app.contents import RECORDS, printed_copies
from helpers._app.origins import Cell, Notebook, id_of, text_of
from instructor.authoring.further import main_path
from instructor.authoring.generate import first_cell
from instructor.authoring.links import relinked
from instructor.authoring.publish import dropped, plan_text
from instructor.course import Course, CourseError, Unit, load
from instructor.draws import TERM_LINE

MARK = "<!-- `make refresh` writes this cell from course.toml. -->"  # by which the grader knows one
CHECK = re.compile(r"""\b(?:check|use)\(\s*["']([\w.]+)["']""")


def stamped(unit: Unit, course: Course) -> Notebook:
    """Return a unit's notebook as this course's students get it."""
    return stamp(_read(unit), unit, course)


def stamp(notebook: Notebook, unit: Unit, course: Course) -> Notebook:
    """Return a stamped copy of a notebook that stands for this unit, such as its solution."""
    whole = course.whole
    cells = [cell | {"source": text_of(cell)} for cell in notebook["cells"]]
    cells = dropped.kept_cells(cells, unit, course)
    cells[1:1] = [
        *_cell("about", plan_text.about(whole) if unit == whole.units()[0] else ""),
        *_cell("due", plan_text.terms(unit, whole)),
    ]
    end = len(main_path(cells))  # what follows is collapsed
    cells[end:end] = _cell("next", plan_text.onward(unit, whole))
    if "course-map" in (names := [id_of(cell) for cell in cells]):
        place = names.index("course-map")
        cells[place : place + 1] = [
            cell
            for week in whole.weeks
            for cell in _cell(f"week-{week.number}", plan_text.week_map(week, unit))
        ]
    for cell in cells:
        if id_of(cell) == "course-setup":
            paths = _records(notebook, course) if unit.kind == "homework" else []
            checks = [json.loads(path.read_bytes()) for path in paths]
            term = course.term if TERM_LINE.search(cell["source"]) else None
            cell["source"] = first_cell.source(unit, course.site, checks, term)
        elif cell["cell_type"] == "markdown":
            cell["source"] = relinked(cell["source"], unit.path.parent, course)
    cells = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in cells]
    return origins.with_origin(notebook | {"cells": cells})


def stamped_page(path: Path, course: Course) -> str:
    """Return a page of docs/. That for the students is headed by the course's names."""
    text = relinked(path.read_text(encoding="utf-8"), path.parent, course)
    if path.name == "students.md":
        head = f"# {plan_text.plain(course.title)}: getting started\n\n{plan_text.about(course)}"
        text = re.sub(r"\A# .*", lambda _: head.rstrip(), text)
    return text


def course_files(course: Course, date: str = "") -> dict[Path, bytes]:
    """Return the notebooks, their pages to print and their checks, by their paths in the project.

    With no date, a notebook has that of its last edit, which a correction posted since outranks.
    """
    files = {}
    for unit in course.units():
        edited = max(path.stat().st_mtime for path in (unit.path, course.root / "course.toml"))
        notebook = origins.dated(stamped(unit, course), date or origins.spelled(edited))
        files[unit.path.relative_to(course.root)] = origins.written(notebook)
    for name in printed_copies(course.root, list(files)):
        page = dropped.kept_sections((course.root / name).read_text(encoding="utf-8"), course)
        files[name] = page.replace("<h1>", f"<h1>{html.escape(course.title)}: ", 1).encode()
    for name in released_records(course):
        files[name] = (course.root / name).read_bytes()
    return files


def released_records(course: Course) -> list[Path]:
    """Return the checks that the notebooks call, and those of practice that no later week calls."""
    now, later = (
        {path for week in weeks for unit in week.units for path in _records(_read(unit), course)}
        for weeks in (course.weeks, course.later)
    )
    practice = {path for path in (course.root / RECORDS).glob("*.json") if "." not in path.stem}
    return sorted(RECORDS / path.name for path in now | (practice - later))


def _read(unit: Unit) -> Notebook:
    try:
        return origins.read(unit.path.read_bytes())
    except (OSError, ValueError) as error:
        raise CourseError(f"Cannot read {unit.path}: {error}. Run `make refresh`.") from None


def _cell(name: str, text: str) -> list[Cell]:
    """Return a cell of this text, or none if it is empty."""
    cell = {"cell_type": "markdown", "id": f"course-{name}", "metadata": {"editable": False}}
    return [cell | {"source": f"{text}\n\n{MARK}"}] if text else []


def _records(notebook: Notebook, course: Course) -> list[Path]:
    code = "\n".join(text_of(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    paths = [course.root / RECORDS / f"{name}.json" for name in sorted(set(CHECK.findall(code)))]
    return [path for path in paths if path.exists()]


def main(folder: Path) -> None:
    try:
        for name, content in course_files(load()).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except CourseError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main(Path(sys.argv[1]))
