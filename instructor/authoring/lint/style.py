"""This course's style: how many of each thing a lesson, a homework, a deck and a slide have."""

import re
from collections.abc import Iterator
from itertools import takewhile
from math import inf

from nbformat import NotebookNode

from instructor.authoring.cells import is_live, printed
from instructor.authoring.decks.references import REFERENCE
from instructor.authoring.decks.slides import Draft, drafts, read_deck
from instructor.authoring.findings import Faults, Finding, Place
from instructor.authoring.further import main_path
from instructor.authoring.generate.predictions import has_goal
from instructor.authoring.lint.sources import Notebook
from instructor.authoring.minutes import minutes_of, words_before_summary
from instructor.authoring.numerals import unshown_numbers, values_in
from instructor.course import SLIDES, Course
from instructor.student_copy import grading

CODE = re.compile(r"```\w*\n(.*?)```", re.DOTALL)
LONG_LESSONS = "04_", "05_", "06_"  # which derive a gradient

Counts = dict[str, tuple[float, float, float]]  # for each thing: the count, the least and the most


def findings(course: Course, notebooks: list[Notebook]) -> Iterator[Finding]:
    for notebook in notebooks:
        unit = notebook.unit
        if unit.lesson:
            yield from _advice(Place(unit.source), "lesson", _of_lesson(notebook))
        if unit.kind == "tutorial":
            yield from _advice(Place(unit.source), "tutorial", _of_time(notebook.node.cells, 90))
        if unit.kind == "homework" and unit.name.startswith("hw"):  # a midterm has its own shape
            yield from _advice(Place(unit.source), "homework", _of_homework(notebook))
        if unit.deck:
            try:
                yield from _deck(notebook)
                read_deck(unit)
            except Faults as faults:
                yield from faults.errors
    for path in (course.root / SLIDES).glob("[!.]*"):
        if path.suffix != ".md" or not (course.root / "notebooks" / f"{path.stem}.ipynb").exists():
            yield Place(path).advice("It is no lesson's deck.", "Name it as its lesson, with .md.")


def _advice(place: Place, kind: str, counts: Counts) -> Iterator[Finding]:
    def usual(least: float, most: float) -> str:
        if least == most:
            return f"{least}"
        return f"{least} or more" if most == inf else f"{least} to {most}"

    odd = [
        f"\n    {what}: {count:g}, and not {usual(least, most)}"
        for what, (count, least, most) in counts.items()
        if not least <= count <= most
    ]
    if odd:
        mend = 'Leave it so, or see "House style" in docs/reference.md.'
        yield place.advice(f"The {kind} differs from the course's others in{''.join(odd)}", mend)


def _of_lesson(lesson: Notebook) -> Counts:
    cells, prose = lesson.node.cells, lesson.prose
    objectives = "\n".join(cell.source for cell in cells[:3]).partition("**By the end you can**")[2]
    opening = list(takewhile(lambda cell: not is_live(cell), cells))
    exercises = [cell for cell in main_path(cells) if "exercise" in cell.metadata]
    summary = prose.partition("## Summary")[2].partition("\n## ")[0]
    return {
        "numbers that start its title": (len(re.findall(r"\A# \d+[a-z]?\. ", prose)), 1, 1),
        "objectives": (len(re.findall(r"^\d\.", objectives, re.MULTILINE)), 3, 3),
        "words before its first live figure": (words_before_summary(opening), 0, 220),
        "words before its summary": (words_before_summary(cells), 0, 1800),
        **_of_time(cells, 80 if lesson.unit.name[:3] in LONG_LESSONS else 70),
        "predictions": (prose.count("**Predict.**"), 1, inf),
        "exercises on its main path": (len(exercises), 3, 5),
        "of those, with a goal": (sum(map(has_goal, exercises)), 1, 2),
        "points in its summary": (len(re.findall(r"^- ", summary, re.MULTILINE)), 1, 5),
        "listings in its summary": (len(CODE.findall(summary)), 1, 1),
    }


def _of_time(cells: list[NotebookNode], most: int) -> Counts:
    main, further = minutes_of(cells)
    return {
        "minutes of its main path": (main, 0, most),
        'minutes of "Going further"': (further, 0, 30),
    }


def _of_homework(homework: Notebook) -> Counts:
    graded = [cell.cell_type for cell in homework.node.cells if grading(cell).get("grade")]
    return {
        "coding questions": (graded.count("code"), 5, inf),
        "written questions": (graded.count("markdown"), 2, 2),
    }


def _deck(lesson: Notebook) -> Iterator[Finding]:
    slides = drafts(lesson.unit)
    shown = [kind for slide in slides for kind, _ in REFERENCE.findall(slide.body)]
    notes = [slide.notes.strip() for slide in slides if slide.notes.strip()]
    counts: Counts = {
        "slides": (len(slides), 1, 28),
        "opening slides at its start": (slides[0].is_opening, 1, 1),
        "figures": (shown.count("figure"), 3, inf),
        "questions": (shown.count("question"), 2, 3),
        "repeated notes": (len(notes) - len(set(notes)), 0, 0),
    }
    yield from _advice(Place(slides[0].place.path), "deck", counts)
    said = [place.text for _, place in lesson.cells("markdown")]
    known = values_in("\n".join([*said, printed(lesson.node)]))
    for slide in slides:
        yield from _advice(slide.place, "slide", _of_slide(slide))
        own = REFERENCE.sub("", f"{slide.title}\n{slide.body}\n{slide.notes}")
        if unshown := unshown_numbers(own, known):
            yield slide.place.advice(
                f"It says {' and '.join(unshown)}, which the lesson neither prints nor says.",
                "If that is a result, take it from the lesson, as in {{ test accuracy: # }}.",
            )


def _of_slide(slide: Draft) -> Counts:
    prose = re.sub(r"\$\$.*?\$\$", "", CODE.sub("", slide.body), flags=re.DOTALL)
    prose = REFERENCE.sub(lambda found: "" if found[1] else "x", re.sub(r"\$[^$]+\$", "x", prose))
    return {
        "words outside a table": (
            len(re.findall(r"\S*\w\S*", re.sub(r"(?m)^\|.*", "", prose))),
            0,
            30,
        ),
        "lines of code": (sum(code.count("\n") for code in CODE.findall(slide.body)), 0, 6),
        "words of notes": (len(slide.notes.split()), 20, inf),
    }
