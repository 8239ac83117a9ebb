"""`python -m instructor check`: errors and advice about the course, with no notebook run.

Each module in RULES has a function `findings`, of the course and its readable notebooks.
"""

from importlib import import_module

from instructor.authoring.findings import Faults, Finding, in_definition, stop_at_errors
from instructor.authoring.lint.sources import readable
from instructor.course import Course

RULES = [
    *["plan", "generated", "outputs", "links", "exercises", "leaks", "predictions"],
    *["model_answers", "style", "glossary", "formulas"],
]


def check(course: Course) -> list[Finding]:
    """Return every finding, in the order of the files, with the errors last."""
    notebooks, found = readable(course.whole)
    for name in RULES:
        try:  # imported only now, since some import the instructor's own Python
            for finding in import_module(f"{__name__}.{name}").findings(course.whole, notebooks):
                found.append(finding)  # one by one, as they must outlast an exception
        except Faults as faults:
            found += faults.errors
        except Exception as error:
            found.append(in_definition(error))
    return sorted(
        dict.fromkeys(found), key=lambda f: (f.is_error, f.place.path, f.place.cell, f.place.line)
    )


def require_no_errors(course: Course) -> None:
    stop_at_errors(check(course))
