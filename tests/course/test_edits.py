"""An instructor makes ordinary edits in a copy, as docs/authors.md says, and releases the course.

tests/site/test_edited_course.py goes on to build its site.
"""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from instructor.course import ROOT
from instructor.exercises import EXERCISES

MANUAL = (ROOT / "docs" / "authors.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL)
ODDS, USE, QUESTION, SLIDE = (
    next(block for block in BLOCKS if words in block)
    for words in ("def my_odds", 'use("odds"', "def errors", "## No lecture")
)
NO_MISTAKES = """
def my_halved(z):
    return z / 2

HALF = Exercise(
    name="halved", after="Half of it.", title="halving", task="Halve z.", hint="Divide.",
    solution=my_halved, cases=[case(z=[1.0, 3.0])],
)
"""
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABAQAAAAA3bvkkAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
PLAIN = [
    new_markdown_cell("# 10. Odds\n\nRoom 204 has $$o = 2 + 2$$"),
    new_code_cell(
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nfrom helpers.checks import check"
    ),
    new_code_cell("plt.plot([1])\nplt.show()"),
    new_markdown_cell("#### A low heading\n\n```pseudocode\nrepeat\n```\n\n---"),
    new_markdown_cell("![A dot](attachment:dot.png)", attachments={"dot.png": {"image/png": DOT}}),
    new_markdown_cell("Half of it."),
    new_code_cell(""),
]
LESSON, HOMEWORK = "notebooks/02_sigmoid.ipynb", "instructor/solutions/hw1.ipynb"
NEW, GLOSSARY = "notebooks/10_odds.ipynb", "notebooks/glossary.ipynb"
SECTION, REPLACED = "## Beyond the data", "hw1.verdicts"

# An instructor may have made some of these edits in their own course. Ours must not skip them.
IS_EDITED = "odds" in EXERCISES or REPLACED not in EXERCISES or (ROOT / NEW).exists()
IS_EDITED |= SECTION not in (ROOT / LESSON).read_text(encoding="utf-8")
pytestmark = [
    pytest.mark.unit("02_sigmoid", "hw1", "glossary"),
    pytest.mark.skipif(IS_EDITED and not os.environ.get("STRICT"), reason="they are made already"),
]


class Copy:
    def __init__(self, root):
        self.root = root

    def run(self, *command, fails=False):
        environment = {**os.environ, "PYTHONUTF8": "1"}
        done = subprocess.run(
            [sys.executable, "-m", *command],
            cwd=self.root,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        said = done.stdout + done.stderr
        assert done.returncode == fails, said
        assert "Traceback" not in said
        return said

    def append(self, name, text):
        with open(self.root / name, "a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    @contextmanager
    def cells(self, name):
        notebook = nbformat.read(self.root / name, as_version=4)
        yield notebook.cells
        nbformat.write(notebook, self.root / name)


def first(cells, words, start=0):
    return next(i for i, cell in enumerate(cells) if words in cell.source and i >= start)


def edit(copy):
    with copy.cells(LESSON) as cells:
        cells[0].source += "\n\nThese are my own words."
        start = first(cells, SECTION)
        del cells[start : first(cells, "## Summary", start)]
    copy.append("instructor/slides/02_sigmoid.md", SLIDE)
    copy.append("instructor/exercises/mine.py", ODDS + NO_MISTAKES)
    copy.append("instructor/exercises/hw1.py", f"del VERDICTS\n{QUESTION}")
    nbformat.write(new_notebook(cells=PLAIN, metadata={"needs": ["02_sigmoid"]}), copy.root / NEW)
    copy.append("course.toml", '[week.20]\nunits = [{ notebook = "10_odds.ipynb" }]')
    copy.append("notebooks/homework/hw1.ipynb", "<<<<<<< HEAD\n=======\n>>>>>>> release")
    copy.append("helpers/checks/recorded/sigmoid.json", "<<<<<<< HEAD")


def mend(copy, said):
    """Do what each error says, in the place that it names."""
    in_cells = re.findall(r"(?m)^error: (\S+), cell (\d+).*\n(.*)", said)
    for name, number, words in reversed(in_cells):
        with copy.cells(name) as cells:
            cell = cells[int(number) - 1]
            if link := re.search(r"links to (\S+), which", words):
                cell.source = re.sub(rf"(?m)^.*\({re.escape(link[1])}\).*$", "", cell.source)
            elif "was written when" in words:
                del cell.metadata["written_for"]
            elif "not defined" in words:
                cells.remove(cell)
    for name, number in reversed(re.findall(r"(?m)^error: (\S+\.md):(\d+)", said)):
        lines = (copy.root / name).read_text(encoding="utf-8").splitlines(keepends=True)
        rest = re.sub(r"(?s)\A.*?\n(?=## )", "", "".join(lines[int(number) - 1 :]), count=1)
        (copy.root / name).write_text("".join(lines[: int(number) - 1]) + rest, encoding="utf-8")


@pytest.fixture(scope="module")
def said(checkout):
    """What each command printed."""
    shutil.copytree(ROOT / "tests" / "derivations", checkout / "tests" / "derivations")
    copy, said = Copy(checkout), {}
    edit(copy)
    said["early"] = copy.run("instructor", "handout", fails=True)
    assert not (checkout / "dist").exists()
    mend(copy, said["early"])
    copy.run("instructor.authoring.refresh", NEW)
    with copy.cells(LESSON) as cells:
        cells.insert(first(cells, "def my_odds") + 2, new_code_cell(USE))
    copy.run("instructor.authoring.refresh", LESSON, HOMEWORK)
    said["refreshed"] = copy.run("instructor", "check")
    copy.run("instructor", "handout")
    return said


def errors(said, name):
    return " ".join(each for each in said.split("\n\n") if each.startswith(f"error: {name}"))


def test_a_release_stops_at_once_with_all_that_the_edits_broke(said):
    assert "02_sigmoid.ipynb#Beyond-the-data" in errors(said["early"], GLOSSARY)
    assert f"the exercise {REPLACED}" in errors(said["early"], HOMEWORK)
    assert errors(said["early"], HOMEWORK).count(f"asked for {REPLACED}") == 2
    assert "0 figures" in errors(said["early"], "instructor/slides/02_sigmoid.md")
    assert "make refresh" in errors(said["early"], "notebooks/homework/hw1.ipynb")


def test_the_manuals_exercise_is_in_the_house_style(said):
    assert not re.search(
        r"\b(my_)?odds\b(?! =)", re.sub(r"(?m)^\w+: .*|.*formula.*", "", said["refreshed"])
    )
    assert "halved lists 0 mistakes" in said["refreshed"]


def test_the_class_gets_every_edit(said, checkout):
    with zipfile.ZipFile(checkout / "dist" / "handout.zip") as handout:

        def text(name):
            return handout.read(f"classification-course/{name}").decode()

        assert all(words in text(LESSON) for words in ("my own words", "def my_odds", "Using the"))
        assert SECTION not in text(LESSON)
        assert "def my_halved" in text(NEW)
        assert "def errors" in text("notebooks/homework/hw1.ipynb")
        assert REPLACED not in text("notebooks/homework/hw1.ipynb")


UNKNOWN_NAME = """@calculation(title="Odds", question="What is @q?", solution="It is @answer.")
def mine(dice):
    return Draw(1.5, [], locals())"""


@pytest.mark.parametrize(
    ("name", "slip", "command"),
    [
        ("instructor/exercises/lesson02.py", "Exercise(name='x')", "instructor.authoring.refresh"),
        ("instructor/questions/lesson02.py", "a b", "instructor exam --seed 1 --out dist"),
        ("helpers/practice/lesson02.py", UNKNOWN_NAME, "instructor quiz --week 1 --out dist/a.xml"),
    ],
    ids=["exercise", "exam", "calculation"],
)
def test_a_slip_in_a_definition_is_told_with_its_line(checkout, name, slip, command):
    copy, before = Copy(checkout), (checkout / name).read_bytes()
    copy.append(name, slip)
    said = copy.run(*command.split(), fails=True)
    (checkout / name).write_bytes(before)
    assert errors(said, f"{name}:{len(before.splitlines()) + 2}")
