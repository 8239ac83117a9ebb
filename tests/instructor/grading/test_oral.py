"""The pages for a talk show each student's own code, and keep its results apart."""

import os
import zipfile
from dataclasses import replace
from itertools import chain
from pathlib import Path

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup

from helpers.checks.records import arguments
from helpers.checks.verdicts import alike
from instructor.__main__ import main
from instructor.exercise import case
from instructor.exercises import EXERCISES
from instructor.grading.batch import grade_class
from instructor.grading.errors import Refused
from instructor.grading.intake.work import Step
from instructor.grading.oral.inputs import called, inputs, mistakes_shown
from instructor.grading.oral.pages import write_pages
from instructor.grading.oral.traces import excerpt
from instructor.grading.run.examiner import Limits
from tests.instructor.grading import tiny
from tests.instructor.grading.classroom import contents, hand_in
from tests.instructor.grading.made_up_class import Student
from tests.instructor.grading.tiny_exercises import SECRET, TINY

QUICK = Limits(call_seconds=0.1)
TRACEABLE = [name for name, each in EXERCISES.items() if each.by_hand]
ADDED = "def added(z):\n    return np.sum(double(z))"
CLASS = {  # the cells of `double` and `added`
    "helper": (
        "TWO, unused = 2, 0\ndef spare(): pass\ndef h(z):\n    return TWO * z\n"
        "def double(z):\n    return h(z)",
        "def h(z):\n    return 2 * np.sum(z)\ndef added(z):\n    return h(z)",
    ),
    "wrong": ("def double(z):\n    return z * 1000", ADDED),
    "broken": (
        "def double(z):\n    while True: pass",
        "def added(z):\n    raise ValueError('<script>' + str(z))  # </pre><img src=x>",
    ),
    "global": ("def double(z):\n    return two * z", ADDED),
    "dies": ("def double(z):\n    return 2 * z", "import os\ndef added(z):\n    os._exit(0)"),
    "nosy": (f"def double(z):\n    return open({__file__!r}).read()", "def added(z:\n    2"),
}


def read(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def shown(page, selector):
    return [each.get_text().strip() for each in page.select(selector)]


def z_of(page):
    return [np.array(eval(text.removeprefix("z = "))) for text in shown(page, ".input")]


def pages_of(out, file):
    write_pages(out, file, QUICK)
    return {page.bdi.text: page for page in read(file).select("article")}


def written(homework, cells):
    student = Student(homework)
    student.answer(student.first).source, student.answer(student.last).source = cells
    return student.saved()


@pytest.fixture(scope="module")
def file(solution, homework, tmp_path_factory):
    root = tmp_path_factory.mktemp("oral")
    files = {f"{name}.ipynb": written(homework, cells) for name, cells in CLASS.items()}
    files["<i>empty.ipynb"] = b""
    grade_class(solution, hand_in(root / "in", files), root / "out", limits=QUICK)
    before = contents(root / "out")
    write_pages(root / "out", root / "oral.html", QUICK)
    assert contents(root / "out") == before
    return root / "oral.html"


@pytest.fixture(scope="module")
def pages(file):
    return {page.bdi.text: page for page in read(file).select("article")}


def test_a_function_comes_with_the_helper_that_it_had_at_its_check(pages):
    double, added = shown(pages["helper"], ".code")
    assert ("TWO, unused = 2" in double, "TWO * z" in double, "spare" in double) == (1, 1, 0)
    assert ("2 * np.sum(z)" in added, "TWO" in added) == (True, False)
    assert not pages["helper"].select(".wrong")


def test_the_result_is_their_own_code_s_with_the_right_one_beside_it(pages):
    page = pages["wrong"]
    first, second = z_of(page)
    results = [eval(text) for text in shown(page, ".wrong pre")]
    assert results == [list(1000 * first), list(2 * first), 1000 * sum(second), 2 * sum(second)]
    assert "z * 1000" in shown(page, ".code")[1]


def test_a_name_from_an_experiment_is_found_and_its_cell_is_not_printed(pages):
    code = shown(pages["global"], ".code")[0]
    assert (code.count("two"), "two = 2" in code, pages["global"].select(".wrong")) == (
        2,
        False,
        [],
    )


def test_code_that_fails_gets_a_page_that_says_how(pages):
    loops, raises = shown(pages["broken"], ".wrong")
    assert ("not finish" in loops, "ValueError" in raises) == (True, True)
    [dies] = shown(pages["dies"], ".wrong")
    assert ("added" in dies, "died" in dies) == (True, True)
    assert shown(pages["nosy"], ".code")[1] == CLASS["nosy"][1]
    assert (len(z_of(pages["<i>empty"])), shown(pages["<i>empty"], ".code")) == (2, [])


def test_the_code_is_confined_and_stays_text_and_no_hidden_case_is_shown(file, pages):
    assert "PermissionError" in shown(pages["nosy"], ".wrong")[0]
    assert not read(file).select("script, img, i")
    assert str(int(SECRET))[:4] not in file.read_text("utf-8")


def test_in_print_the_results_are_only_in_the_key(file, browser):
    page = browser.new_page()
    page.goto(file.as_uri())
    assert not page.locator(".results:visible").count()
    page.locator("summary").first.click()
    assert page.locator(".results:visible").count() == 1
    page.emulate_media(media="print")
    assert not page.locator("article .results:visible").count()
    assert page.locator("#key .results:visible").count() == len(CLASS) + 1


def test_a_resubmission_changes_the_code_and_keeps_the_inputs(solution, homework, given, out):
    before = pages_of(out, out / "oral.html")
    inputs_before = shown(read(out / "oral.html"), ".input")
    grade_class(solution, hand_in(given, {1: written(homework, CLASS["wrong"])}), out)
    assert pages_of(out, out / "oral.html").keys() == before.keys()
    assert "z * 1000" in shown(read(out / "oral.html"), ".code")[0]
    assert shown(read(out / "oral.html"), ".input") == inputs_before


@pytest.mark.parametrize("name", ["summary.html", "grades.csv", "oral.pdf"])
def test_no_other_file_is_replaced(out, name):
    before = contents(out)
    with pytest.raises(SystemExit, match="--out"):
        main(["oral", str(out), "--out", str(out / name)])
    assert contents(out) == before


def test_a_project_is_refused(tmp_path):
    project = tiny.solution()
    project.cells = tiny.written("q1")
    grade_class(tiny.save(tmp_path, project), hand_in(tmp_path / "in", {1: b""}), tmp_path / "out")
    with pytest.raises(Refused, match="runs no code"):
        write_pages(tmp_path / "out", tmp_path / "oral.html")


@pytest.mark.parametrize(("old", "name"), [("format1.zip", "Ann Lee"), ("format2.zip", "Bo")])
def test_a_folder_of_an_earlier_format_gets_its_pages(tmp_path, old, name):
    with zipfile.ZipFile(Path(__file__).with_name(old)) as archive:
        archive.extractall(tmp_path)
    source = nbformat.read(path := tmp_path / "out/source/hw0/hw0.ipynb", as_version=4)
    source.cells[0].source = tiny.solution().cells[0].source  # it imported the tests of its day
    nbformat.write(source, path)
    page = pages_of(tmp_path / "out", tmp_path / "oral.html")[name]
    assert (len(shown(page, ".code")), shown(page, ".wrong")) == (2, [])


@pytest.mark.parametrize(
    ("cells", "kept"),
    [
        (["a = 1", "a = 2", "f = lambda: a"], [1, 2]),
        (["a = [1]", "a = a + [2]", "a[0] = 3", "print(a)", "f = lambda: a"], [0, 1, 2, 4]),
        (["z = 1", "import math", "def f(z):\n    return math.exp(z)"], [1, 2]),
        (["def d(g): return g", "@d\ndef f(): return f()", "def f(:"], [0, 1]),
        (["class A:\n    n = 1", "%time 1", "def f(): return A.n"], [0, 2]),
    ],
)
def test_an_excerpt_has_what_the_function_relies_on(cells, kept):
    steps = [Step(source, "", True, False) for source in cells]
    assert excerpt("f", steps) == "\n\n".join(cells[i] for i in kept)


def test_an_input_is_no_visible_or_hidden_case_even_if_few_others_exist():
    known = [case(z=[5.0]), case(z=[SECRET, 1.0]), case(z=[4.0]), case(z=[6.0])]
    exercise = replace(TINY["hw0.double"], by_hand=lambda rng: known[rng.integers(4)])
    drawn = list(inputs(exercise, ["a", "b", "c"]).values())
    assert (drawn[0] != drawn[1], all(each in known[2:] for each in drawn)) == (True, True)


@pytest.mark.parametrize("name", TRACEABLE)
def test_the_course_s_inputs_are_small_and_fresh_and_show_mistakes(name):
    exercise, size = EXERCISES[name], 200 if os.environ.get("WEEKLY") else 5
    drawn = list(inputs(exercise, list(map(str, range(size)))).values())
    assert len({str(each) for each in chain(drawn, exercise.cases)}) == size + len(exercise.cases)
    for each in drawn:
        right = exercise.outcome(called(exercise.reference, each))
        assert all(np.isfinite(part).all() for part in right)
        assert alike(exercise.outcome(called(exercise.solution, each)), right)
        assert sum(map(np.size, arguments(each).values())) <= 25
        assert mistakes_shown(exercise, each) >= 2
