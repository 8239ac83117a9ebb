"""An instructor who has made the course their own pulls our next release."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from instructor.course import ROOT

pytestmark = pytest.mark.unit("02_sigmoid", "hw1")
LESSON, HOMEWORK = "notebooks/02_sigmoid.ipynb", "instructor/solutions/hw1.ipynb"
COPY, RECORD = "notebooks/homework/hw1.ipynb", "helpers/checks/recorded/sigmoid.json"
PLAN = """title = "Lines"
instructor = "Zoë"
site = "https://example.org/lines"
term = "spring 2030"
late_penalty = 10

[week.1]
starts = 2030-01-28
units = [
  { notebook = "00_start_here.ipynb" },
  { notebook = "formula_sheet.ipynb" },
  { notebook = "01_linear_classifier.ipynb" },
  { notebook = "02_sigmoid.ipynb" },
  { notebook = "homework/hw1.ipynb", due = 2030-01-31 },
]
"""


class Copy:
    def __init__(self, root):
        self.root = root

    def run(self, *command, fails=False):
        plain = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        plain |= {"GIT_CONFIG_GLOBAL": os.devnull}
        done = subprocess.run(command, cwd=self.root, env=plain, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stdout

    def git(self, *command, fails=False):
        return self.run("git", "-c", "user.name=Zoë", "-c", "user.email=", *command, fails=fails)

    def refresh(self):
        self.run(sys.executable, "-m", "instructor.authoring.refresh", HOMEWORK)

    def commit(self):
        """Return the files that changed."""
        self.git("add", ".")
        self.git("commit", "-m", "A change")
        return set(self.git("show", "--name-only", "--format=").split())

    def edit(self, name, change):
        notebook = nbformat.read(self.root / name, as_version=4)
        change(notebook.cells)
        nbformat.write(notebook, self.root / name)

    def append(self, name, text):
        self.edit(name, lambda cells: cells[0].update(source=f"{cells[0].source}\n\n{text}"))

    def replace(self, name, pattern, new):
        text = (self.root / name).read_text(encoding="utf-8")
        (self.root / name).write_text(re.sub(pattern, new, text, count=1), encoding="utf-8")

    def cells(self, name):
        notebook = nbformat.read(self.root / name, as_version=4)
        nbformat.validate(notebook)
        return [cell.source for cell in notebook.cells]


@pytest.fixture(scope="module")
def history(checkout):
    """The branch `next` changes a lesson, a homework and an exercise; `mine` has its own plan."""
    copy = Copy(checkout)
    for name in ".gitattributes", ".gitignore":
        shutil.copy(ROOT / name, checkout)
    copy.git("init", "--initial-branch=next")
    copy.commit()
    copy.git("branch", "mine")
    for name in LESSON, HOMEWORK:
        copy.append(name, "Our fix.")
    copy.replace("instructor/exercises/lesson02.py", r"    cases=\[", r"\g<0>case(z=[0.75, 1.0]),")
    copy.refresh()
    assert copy.commit() >= {LESSON, COPY, RECORD}

    copy.git("switch", "mine")
    (checkout / "course.toml").write_text(PLAN, encoding="utf-8")
    copy.refresh()
    assert copy.commit() <= {"course.toml"}
    return copy


@pytest.fixture
def copy(history):
    history.git("reset", "--hard")
    history.git("switch", "--detach", "mine")
    return history


def test_their_own_name_dates_and_units_conflict_with_nothing(copy):
    copy.git("-c", "merge.binary.driver=false", "merge", "next")
    assert copy.cells(COPY)[0].endswith("Our fix.")
    assert (copy.root / "course.toml").read_text(encoding="utf-8") == PLAN


def test_nor_do_other_edits_to_the_same_notebook_or_anything_generated(copy):
    before = copy.cells(LESSON)
    copy.edit(LESSON, lambda cells: cells[0].update(source=cells[0].source.replace("#", "# My", 1)))
    copy.edit(LESSON, lambda cells: cells.insert(1, new_markdown_cell("My note.")))
    copy.edit(LESSON, lambda cells: cells.pop(2))
    copy.append(COPY, "What my refresh wrote.")
    copy.replace(RECORD, '"cases": .', r'\g<0>{"z": [9.0]},')
    copy.commit()
    copy.git("merge", "next")
    first = before[0].replace("#", "# My", 1) + "\n\nOur fix."
    assert copy.cells(LESSON) == [first, "My note.", *before[2:]]
    assert copy.git("diff", "next", "--", COPY, RECORD) == ""


@pytest.mark.parametrize("is_set_up", [True, False])
def test_a_true_conflict_leaves_a_notebook_that_opens(copy, tmp_path, is_set_up):
    copy.append(LESSON, "My fix.")
    copy.commit()
    if not is_set_up:
        copy.git("clone", "--shared", ".", tmp_path)
        copy = Copy(tmp_path)
    copy.git("merge", "next" if is_set_up else "origin/next", fails=True)
    assert "My fix." in copy.cells(LESSON)[0]
    assert ("Our fix." in copy.cells(LESSON)[0]) == is_set_up
