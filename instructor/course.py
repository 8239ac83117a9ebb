"""course.toml, read and checked. It is the only list of the course's notebooks."""

import difflib
import json
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SOLUTIONS = Path("instructor", "solutions")
SLIDES = Path("instructor", "slides")
KINDS = {"tutorials": "tutorial", "labs": "lab", "homework": "homework"}  # by folder

# What each table may hold. For each key: its types, and how to write one.
Keys = dict[str, tuple[tuple[type, ...], str]]
TEXT = (str,), "text in quotes"
COURSE_KEYS: Keys = {
    "title": TEXT,
    "instructor": TEXT,
    "site": TEXT,
    "term": TEXT,
    "late_penalty": ((int, float), "a number without quotes or %, such as 10"),
    "week": ((dict,), "a heading for each week, such as [week.1]"),
}
WEEK_KEYS: Keys = {
    "title": TEXT,
    "starts": ((date,), "a date without quotes, such as 2030-01-28"),
    "units": ((list,), 'a list, such as [{ notebook = "02_sigmoid.ipynb" }]'),
}
UNIT_KEYS: Keys = {
    "notebook": TEXT,
    "question": TEXT,
    "data": TEXT,  # a note for whoever reads the file
    "optional": ((bool,), "true or false, without quotes"),
    "due": ((date,), "a date without quotes, such as 2030-01-31 or 2030-01-31 23:59:00"),
}


class CourseError(Exception):
    """A mistake in the course's description. The message says where it is, and how to mend it."""


@dataclass(frozen=True)
class Unit:
    """One notebook of the course."""

    root: Path
    week: int
    notebook: str  # its path inside notebooks/
    question: str = ""
    data: str = ""
    optional: bool = False
    due: date | None = None  # a datetime, if the file gives the hour

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def kind(self) -> str:
        """A tutorial, lab or homework by its folder; else a lesson if numbered, or a page."""
        if re.fullmatch(r"\d[^/]*", self.notebook):
            return "lesson"
        return KINDS.get(self.notebook.partition("/")[0], "page")

    @property
    def lesson(self) -> str:
        """What a lesson is known by, such as "4" or "4b". Lesson 0 and other units have ""."""
        start = re.match(r"0*([1-9]\d*(?:[a-z](?![a-z]))?)", self.notebook)
        return start[1] if start and self.kind == "lesson" else ""

    @property
    def path(self) -> Path:
        """The file that a student gets."""
        return self.root / "notebooks" / self.notebook

    @property
    def source(self) -> Path:
        """The file that an author edits. For a homework, that is its solution."""
        return self.root / SOLUTIONS / self.path.name if self.kind == "homework" else self.path

    @property
    def deck(self) -> Path | None:
        """The source of a lesson's slides, if it has any."""
        path = self.root / SLIDES / f"{self.name}.md"
        return path if self.kind == "lesson" and path.exists() else None

    @property
    def title(self) -> str:
        """The heading that the notebook starts with."""
        try:
            first = "".join(json.loads(self.source.read_bytes())["cells"][0]["source"])
        except (ValueError, LookupError, TypeError):
            first = ""
        if not (heading := re.match(r"# +(\S.*)", first)):
            raise CourseError(f'{self.source} must be a notebook that starts with "# Its title".')
        return heading[1].strip()


@dataclass(frozen=True)
class Week:
    number: int  # 0 is before the first lecture
    title: str
    units: tuple[Unit, ...]
    starts: date | None = None


@dataclass(frozen=True)
class Course:
    root: Path
    title: str
    weeks: tuple[Week, ...]
    instructor: str = ""
    site: str = ""
    term: str = ""  # with a student's number, it chooses the draw of a homework's data
    late_penalty: float = 0  # percent a day
    later: tuple[Week, ...] = ()  # those that are not out yet, and so are not among `weeks`

    def until(self, week: int | None) -> "Course":
        """Return what a class has in that week. With None, it has everything."""
        count = len(self.weeks) if week is None else self.weeks.index(self.week(week)) + 1
        course = replace(self, weeks=self.weeks[:count], later=self.weeks[count:] + self.later)
        if not course.units():
            raise CourseError(f"course.toml lists no notebook up to week {week}.")
        return course

    @property
    def whole(self) -> "Course":
        return replace(self, weeks=self.weeks + self.later, later=())

    def units(self, kind: str | None = None) -> list[Unit]:
        """Return the units in the order in which they are taught: all, or those of one kind."""
        return [unit for week in self.weeks for unit in week.units if kind in (None, unit.kind)]

    def homework(self, name: str) -> Unit:
        listed = {unit.name: unit for unit in self.units("homework")}
        if name not in listed:
            raise CourseError(f"course.toml lists no homework {name}. It has: {', '.join(listed)}.")
        return listed[name]

    def week(self, number: int) -> Week:
        for week in self.weeks:
            if week.number == number:
                return week
        there = ", ".join(str(week.number) for week in self.weeks)
        raise CourseError(f"course.toml has no week {number}. Its weeks are {there}.")


def load(path: Path = ROOT / "course.toml") -> Course:
    """Read the course's description. Its notebooks are looked for beside it."""
    fields = _checked(_parsed(path), "the top", COURSE_KEYS, needed=["title", "week"])
    if not 0 <= fields.get("late_penalty", 0) <= 100:
        raise _mistake("late_penalty", "It is a percent a day. Write a number from 0 to 100.")
    if not re.fullmatch(r"(https?://[^\s<>]+)?", fields.get("site", "")):
        raise _mistake("site", 'Write the whole address, with https:// and no spaces, or "".')
    names = _notebook_names(path.parent)
    weeks = [_week(path.parent, number, week, names) for number, week in fields.pop("week").items()]
    course = Course(path.parent, weeks=tuple(sorted(weeks, key=lambda w: w.number)), **fields)

    seen: dict[str, Unit] = {}
    for unit in course.units():
        if (first := seen.setdefault(unit.name, unit)) is not unit:
            mend = f"week.{first.week} has a notebook of that name too. Remove or rename one."
            raise _mistake(f"week.{unit.week}, {unit.notebook}", mend)
    if not seen:
        raise _mistake("week", f"No week has a unit. Give one its units: {WEEK_KEYS['units'][1]}.")
    return course


def all_notebooks() -> list[Path]:
    """Return the course's notebooks, and the solutions of its homework."""
    return sorted({path for unit in load().units() for path in (unit.source, unit.path)})


def _parsed(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise CourseError(f"{path.name} is not in UTF-8. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1].strip() if number else "(at its end)"
        mend = (
            'Text needs "straight quotes", a number has no %, and a date is written as 2030-01-31 '
            "or 2030-01-31 23:59:00. Each unit is one line, with a comma after it. "
            "No key or week may stand twice."
        )
        if line.startswith("<<<<<<<"):
            mend = "A merge left this conflict. Keep one side, and delete the lines of <, = and >."
        raise CourseError(f"{path.name} cannot be read: {error}\n    {line}\n{mend}") from None


def _notebook_names(root: Path) -> list[str]:
    """Return the notebooks that a week could list."""
    there = [path.relative_to(root / "notebooks") for path in root.glob("notebooks/**/*.ipynb")]
    there = [path for path in there if path.parts[0] != "homework"]
    there += [Path("homework", path.name) for path in (root / SOLUTIONS).glob("*.ipynb")]
    return [path.as_posix() for path in there if ".ipynb_checkpoints" not in path.parts]


def _week(root: Path, number: str, table: Any, names: list[str]) -> Week:
    where = f"week.{number}"
    if not re.fullmatch(r"0|[1-9][0-9]*", number):
        raise _mistake(where, "A week's heading has its number, as in [week.1].")
    fields = _checked(table, where, WEEK_KEYS, needed=["units"])
    units = [_unit(root, int(number), i, unit, names) for i, unit in enumerate(fields["units"], 1)]
    title = fields.get("title") or f"Week {number}"
    return Week(int(number), title, tuple(units), fields.get("starts"))


def _unit(root: Path, week: int, place: int, table: Any, names: list[str]) -> Unit:
    where = f"week.{week}, unit {place}"
    unit = Unit(root, week, **_checked(table, where, UNIT_KEYS, needed=["notebook"]))
    if unit.notebook not in names:
        raise _mistake(
            f"notebook in {where}",
            f'There is no "{unit.notebook}". {_suggestion(unit.notebook, names)}'
            "Name a file in notebooks/. "
            f'A homework is "homework/NAME.ipynb", and you write it in {SOLUTIONS}/NAME.ipynb.',
        )
    if not re.fullmatch(r"[\w./-]+", unit.notebook):
        raise _mistake(f"notebook in {where}", "Rename the file: use only letters, digits, _ or -.")
    if unit.due and unit.kind != "homework":
        raise _mistake(f"due in {where}", "Only a homework has a date. Move it to one's line.")
    return unit


def _checked(table: Any, where: str, keys: Keys, *, needed: list[str]) -> dict[str, Any]:
    """Return a table whose keys are all known, and whose values are of the right types."""
    if not isinstance(table, dict):
        raise _mistake(where, f"Write {{ {needed[0]} = ... }} in place of {table!r}.")
    for key, value in table.items():
        if key not in keys:
            mend = f"{_suggestion(key, keys)}The keys here are: {', '.join(keys)}."
            if key in COURSE_KEYS:
                mend = "Move it to the top of the file, above the first week."
            elif key == "due":
                mend = "Move it to a homework's line, inside the { }."
            elif key.lower().startswith("week"):
                mend = "A week's heading has a dot before its number, as in [week.1]."
            raise _mistake(f"{key} in {where}", f"There is no such key here. {mend}")
        types, form = keys[key]
        if not isinstance(value, types) or (isinstance(value, bool) and bool not in types):
            raise _mistake(f"{key} in {where}", f"Write {form}.")
    for key in needed:
        if not str(table.get(key, "")).strip():
            raise _mistake(f"{key} in {where}", f"It is missing. Write {keys[key][1]}.")
    return table


def _suggestion(word: str, choices: Iterable[str]) -> str:
    return "".join(f'Did you mean "{c}"? ' for c in difflib.get_close_matches(word, [*choices], 1))


def _mistake(key: str, mend: str) -> CourseError:
    return CourseError(f"course.toml, {key.removesuffix(' in the top')}: {mend}")
