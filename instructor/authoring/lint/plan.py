"""Can the plan in course.toml be followed? A notebook's metadata lists what it `needs`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime

from instructor.authoring.cells import read
from instructor.authoring.findings import Faults, Finding, Place
from instructor.authoring.lint.sources import Notebook
from instructor.course import SOLUTIONS, Course, Unit


def findings(course: Course, notebooks: list[Notebook]) -> Iterator[Finding]:
    plan = Place.of_file(course.root / "course.toml")
    yield from _dates(course, plan)
    order, listed = course.units(), {unit.name: unit for unit in course.units()}
    for notebook in notebooks:
        unit, needs = notebook.unit, notebook.node.metadata.get("needs", [])
        place = _line(unit, plan)
        ignore = f'take it out of "needs" in the metadata of {Place(unit.source)}'
        for name in _with_those_of_dropped(needs, course):
            if name in listed and order.index(listed[name]) > order.index(unit):
                mend = f"Move its line below that of {name}, which is in week {listed[name].week}."
                yield place.error(f"{unit.name} comes before {name}, which it needs.", mend)
        for name in needs:
            if name not in listed:
                mend = f"List it, or drop {unit.name} too. If your class knows its ideas, {ignore}."
                yield place.advice(f"{unit.name} needs {name}, which is not listed.", mend)
            elif listed[name].optional and not unit.optional:
                mend = f"Make both optional, or neither, or {ignore}."
                yield place.advice(f"{unit.name} needs {name}, which is optional.", mend)


def _with_those_of_dropped(needs: list[str], course: Course) -> list[str]:
    """With lesson 3 dropped, lesson 4 still comes after lesson 2."""
    files = [*course.root.glob("notebooks/**/*.ipynb"), *course.root.glob(f"{SOLUTIONS}/*.ipynb")]
    listed, names = {unit.name for unit in course.units()}, list(needs)
    dropped = {path.stem: path for path in files if path.stem not in listed}
    for name in names:  # which grows
        with suppress(Faults, KeyError):
            names += [n for n in read(dropped[name]).metadata.get("needs", []) if n not in names]
    return names


def _dates(course: Course, plan: Place) -> Iterator[Finding]:
    begun = None  # the last week so far that has a date
    for week in course.weeks:
        if week.starts and begun and begun.starts and _day(week.starts) < _day(begun.starts):
            yield plan.at(plan.text.find(f"[week.{week.number}]")).error(
                f"Week {week.number} starts on {week.starts}, before week {begun.number} does.",
                "Correct one of the dates. Weeks are taught in the order of their numbers.",
            )
        begun = week if week.starts else begun
        for unit in week.units:
            if unit.due and begun and begun.starts and _day(unit.due) < _day(begun.starts):
                yield _line(unit, plan).error(
                    f"{unit.name} is set in week {week.number}, and is due on {_day(unit.due)}. "
                    f"But week {begun.number} only starts on {begun.starts}.",
                    "Correct one of the dates, or move it to an earlier week.",
                )


def _day(when: date) -> date:
    return when.date() if isinstance(when, datetime) else when


def _line(unit: Unit, plan: Place) -> Place:
    found = re.search(rf"""^(?! *#).*["']{re.escape(unit.notebook)}""", plan.text, re.MULTILINE)
    return plan.at(found.start()) if found else plan
