"""Bring all that is generated up to date: text, the checks' records, outputs and student copies."""

import argparse
from importlib import import_module
from pathlib import Path

from instructor.authoring import git_merge
from instructor.authoring.findings import in_definition, stop_at_errors
from instructor.authoring.generate.runs import run_unit
from instructor.authoring.lint.sources import readable
from instructor.course import Course, CourseError, Unit, load

# In this order. Each has `outdated`: the files to write, with their text, or None to delete one.
STEPS = [
    "generate.exercises",  # first, so that nothing is written if it refuses
    *["generate.records", "generate.pins", "generate.lab_solutions"],
    "generate.course_text",  # late, so that its estimate of the time counts what the others wrote
    "publish.papers.formula_sheet",
]


def refresh(course: Course, units: list[Unit], *, redraw: bool = False) -> None:
    """Write everything that is generated, and then re-run these units."""
    git_merge.register(course.root)
    stop_at_errors(readable(course)[1])
    for step in STEPS:  # imported only now, since they import the instructor's own Python
        for path, text in import_module(f"instructor.authoring.{step}").outdated(course).items():
            if text is None:
                path.unlink()
            else:
                path.write_text(text, encoding="utf-8", newline="\n")
            print(f"{path.relative_to(course.root)}: {'written' if text else 'deleted'}")
    for unit in units:
        print(f"{unit.path.name}: {'updated' if run_unit(unit, redraw=redraw) else 'unchanged'}")


def _unit_at(path: Path, course: Course) -> Unit:
    for unit in course.units():
        if path.resolve() in (unit.source, unit.path):
            return unit
    raise CourseError(f"course.toml does not list {path}. Give it a line in a week's units.")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m instructor.authoring.refresh", description=__doc__
    )
    parser.add_argument("notebooks", nargs="*", type=Path, help="re-run only these")
    parser.add_argument("--redraw", action="store_true", help="replace unchanged outputs too")
    arguments = parser.parse_args()
    try:
        course = load()
        units = [_unit_at(path, course) for path in arguments.notebooks] or course.units()
        refresh(course, units, redraw=arguments.redraw)
    except (CourseError, OSError) as error:
        raise SystemExit(str(error)) from None
    except Exception as error:
        raise SystemExit(str(in_definition(error))) from None


if __name__ == "__main__":
    main()
