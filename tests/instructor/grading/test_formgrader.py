"""Marking in a real browser, through to grades.csv."""

import base64
import io
import json
import os
import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image
from playwright.sync_api import expect

from instructor.course import ROOT
from instructor.grading.batch import grade_class
from instructor.grading.marking.merge import merge
from instructor.grading.record import Result
from tests.instructor.grading import tiny
from tests.instructor.grading.classroom import (
    ENGLISH,
    PIXEL,
    columns,
    earned_on,
    hand_in,
    mark,
    notebook,
    row,
    rows_in,
    save_table,
    stored,
)


@pytest.fixture
def visit(browser):
    """Start the command on a folder, and return its first page."""
    servers, outside, errors = [], [], []
    context = browser.new_context()
    context.set_default_timeout(30_000)

    def start(folder):
        command = [sys.executable, "-m", "instructor", "formgrader", folder]
        environment = {**os.environ, "BROWSER": "true"}  # `true` opens no window
        servers.append(subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE))
        address = servers[0].stdout.readline().decode().split()[-1]
        context.route(
            lambda url: not url.startswith(address),
            lambda route: outside.append(route.request.url) or route.abort(),
        )
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.goto(address)
        return page

    yield start
    context.close()
    for server in servers:
        server.terminate()
        server.communicate(timeout=60)
    assert (outside, errors) == ([], [])


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=isinstance(name, str)).first.click()


def test_marking_question_by_question(visit, solution, given, out):
    page = visit(out)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", page.url)
    for secret in "", "0" * 32 + "/":
        address = re.sub(r"\w+/$", secret, page.url)
        assert page.request.get(address).status == 404
        assert page.request.post(f"{address}mark/Al-1/q1", form={"points": "5"}).status == 404
    follow(page, re.compile("Mark q1"))
    expect(page.locator("#answer")).to_have_text("One.")
    expect(page.locator("main")).to_contain_text("The student saved no outputs")
    page.fill("[name=comment]", "Say <why>.")
    for typed in "6", "three", "-1":
        page.fill("[name=points]", typed)
        follow(page, "Save and next", "button")
        expect(page.get_by_role("alert")).to_contain_text(f'"{typed}" is not a number from 0 to 5')
    page.fill("[name=points]", "3,5")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    expect(page.locator("main")).to_contain_text("hw0.ipynb is empty")  # the next student
    page.get_by_role("button", name="Say <why>.").click()
    expect(page.locator("[name=comment]")).to_have_value("Say <why>.\n\n")
    page.fill("[name=points]", "0")
    follow(page, "Save and next", "button")

    follow(page, re.compile("Mark q2"))
    page.wait_for_function("() => document.activeElement.name === 'points'")
    page.keyboard.type("4")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:  # before what was typed is left unsaved
        page.get_by_role("link", name="Next student").click(no_wait_after=True)
    assert asked.value.type == "beforeunload"
    follow(page, "Save", "button")
    expect(page.get_by_role("status")).to_be_visible()

    grade_class(solution, given, out, regrade=True)
    assert columns(out, 1) == ["10", "3.5", "4", "37.5", "graded"]
    assert columns(out, 2, "q1") == ["0"]
    assert "Say &lt;why&gt;." in (out / "feedback" / "Al-1.html").read_text("utf-8")


def test_marking_by_criterion_with_the_keyboard_alone(visit, homework, tmp_path):
    def press(*keys):
        page.wait_for_function("() => document.activeElement.name === 'earned'")
        for key in keys:
            page.keyboard.press(key)

    def save_and_go_on():
        with page.expect_navigation():
            page.keyboard.press("Control+Enter")

    guide = "- 2 points: Says x<y.\n- 2 points: Gives $x^2$.\n- 1 point: Ends.\n\nFor markers."
    solution, out = tiny.save(tmp_path, tiny.solution(guide)), tmp_path / "out"
    given = hand_in(tmp_path / "in", dict.fromkeys([1, 2, 3, 4], notebook(homework)))
    grade_class(solution, given, out)
    page = visit(out)
    follow(page, re.compile("Mark q1"))
    press("Space", "3", "Space", "Enter")
    page.keyboard.type("Too short.\n\nName the rule.")
    save_and_go_on()
    expect(page.get_by_role("alert")).to_contain_text('"3" is not a number from 0 to 2')
    press("ArrowDown", *"0,5")
    expect(page.locator("[name=points]")).to_have_attribute("placeholder", "2.5")
    save_and_go_on()

    press("Enter", "Space", "Space", *"RULE", "Tab", "Enter")
    save_and_go_on()
    page.get_by_label("Comment to the student").press_sequentially("Unlike any other")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Save and next")).to_be_focused()
    page.get_by_text("Ends.").click()
    page.fill("[name=points]", "4")  # a plain total, after all
    expect(page.locator(":checked")).to_have_count(0)
    save_and_go_on()
    save_and_go_on()  # nothing ticked is no mark

    grade_class(solution, given, out)
    assert [columns(out, n, "q1") for n in (1, 2, 3, 4)] == [["2.5"], ["3"], ["4"], [""]]
    pages = [(out / "feedback" / f"Al-{n}.html").read_text("utf-8") for n in (1, 2, 3)]
    assert [list(earned_on(each).values()) for each in pages] == [[2, 0.5, 0], [0, 2, 1], []]
    assert "Says x<y." in earned_on(pages[0])
    assert stored(out, "Al-2")[1].marks[0].comment == "Name the rule."
    assert "For markers" not in "".join(pages)
    page.goto(f"{page.url}mark/Al-2/q1")
    expect(page.locator(":checked")).to_have_count(2)


def test_the_guide_and_the_saved_outputs_stand_beside_the_answer(visit, homework, tmp_path):
    solution = tiny.solution()
    solution.cells[-3].source += "\n\n**Marking guide.** Give 5 for $x^2$."
    answer = "x<y <script>alert(1)</script> ![](https://example.org/a.png) ![](attachment:a.png)"
    work = json.loads(notebook(homework, q1=answer))
    work["cells"][-3]["attachments"] = {"a.png": {"image/png": PIXEL}}
    work["cells"][0]["outputs"] = [
        {"output_type": "stream", "text": ["my <b>own</b> ", "table"]},
        {"output_type": "display_data", "data": {"image/png": PIXEL, "text/html": "<script>"}},
        {"output_type": "display_data", "data": {"text/plain": 7, "image/png": '"><script>'}},
    ]
    given = hand_in(tmp_path / "in", {1: json.dumps(work).encode()})
    grade_class(tiny.save(tmp_path, solution), given, tmp_path / "out")

    page = visit(tmp_path / "out")
    follow(page, re.compile("Mark q1"))
    expect(page.locator("#answer")).to_contain_text("x<y <script>alert(1)</script>")
    expect(page.locator("#guide math")).to_be_in_viewport()
    assert page.locator("#guide").bounding_box()["x"] > page.locator("#answer").bounding_box()["x"]
    expect(page.locator("main")).to_contain_text("outputs that the student saved")
    expect(page.locator("pre.output")).to_have_text("my <b>own</b> table")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1, 1]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_each_picture_and_table_is_shown_as_jupyter_showed_it(visit, solution, student, tmp_path):
    def png(width):
        file = io.BytesIO()
        Image.new("RGB", (width, 1)).save(file, "png")
        return file.getvalue()

    def pasted(width):
        attached = {"image.png": {"image/png": base64.b64encode(png(width)).decode()}}
        return new_markdown_cell("![](attachment:image.png)", attachments=attached)

    frame = pd.DataFrame({"loss": [0.5, 0.25]}).style.map(lambda _: "color: rgb(1, 2, 3)")
    outputs = [
        {"text/plain": "<Styler>", "text/html": frame.to_html()},
        {
            "text/plain": "<HTML>",
            "text/html": "<style>* { display: none }</style><script>a(</script>a",
        },
        {"text/plain": "<Markdown>", "text/markdown": "**Bold** $x^2$"},
    ]
    code = new_code_cell("show()", outputs=[new_output("display_data", each) for each in outputs])
    for cell in code, new_markdown_cell("![](<my plots/c d.png>)"), pasted(3), pasted(2):
        student.insert(student.cell("hw0-q1"), cell)
    files = {"hw0.ipynb": student.saved(), "c d.png": png(4), "photo.png": png(5)}
    given = hand_in(
        tmp_path / "in", {f"Al_1_assignsubmission_file_{n}": c for n, c in files.items()}
    )
    grade_class(solution, given, tmp_path / "out")

    page = visit(tmp_path / "out")
    follow(page, re.compile("Mark q1"))
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [2, 3, 4, 5]
    expect(page.get_by_role("cell", name="0.25")).to_have_css("color", "rgb(1, 2, 3)")
    expect(page.locator("#answer .output math")).to_be_visible()
    expect(page.locator("#answer")).not_to_contain_text("<")


def test_a_project_s_outputs_that_are_still_the_example_s_say_so(visit, tmp_path):
    project = tiny.solution()
    project.cells = [new_code_cell(f"print({name})") for name in "ab"] + tiny.written("q1")
    for cell in project.cells[:2]:
        cell.outputs = [new_output("stream", text=f"thyroid: {cell.source}")]
    figure = {"text/plain": "Figure: thyroid", "image/png": "AAAA"}
    project.cells.insert(2, new_code_cell("draw()", outputs=[new_output("display_data", figure)]))
    solution = tiny.save(tmp_path, project)
    project.cells[2].outputs[0].data["image/png"] = PIXEL
    project.cells[0].outputs[0].text, project.cells[-1].source = "titanic", "My own table."
    grade_class(
        solution, hand_in(tmp_path / "in", {1: json.dumps(project).encode()}), tmp_path / "out"
    )
    page = visit(tmp_path / "out")
    follow(page, re.compile("Mark q1"))
    expect(page.locator("pre.output")).to_have_text(["titanic", "thyroid: print(b)"])
    expect(page.locator("p:has-text('handed-out example') + pre")).to_have_text("thyroid: print(b)")
    expect(page.locator("p:has-text('handed-out example') + img")).to_have_count(1)


def test_hidden_inputs_reach_the_marker_and_not_the_student(visit, solution, given, out):
    folder, student = stored(out, "Al-1")
    student.version.record.results["hw0-double-test"] = Result(5, "Try zeros.", None, " z = [-987]")
    folder.save(student)
    mark(out, "Al-1", q1=3, q2=4)
    grade_class(solution, given, out)
    for path in out / "feedback" / "Al-1.html", out / "summary.html", out / "grades.csv":
        assert "-987" not in path.read_text("utf-8")
    page = visit(out)
    page.goto(f"{page.url}mark/Al-1/double")
    expect(page.locator("#evidence")).to_have_text("z = [-987]")


def test_the_instructor_s_decisions(visit, solution, given, out, tmp_path):
    mark(out, "Al-1", q1=3, q2=4)
    mark(theirs := shutil.copytree(out, tmp_path / "theirs"), "Al-1", "Better.", q1=5)
    merge(out, [theirs])
    grade_class(solution, hand_in(given, {1: b"{", "Wei Li.ipynb": b""}), out)
    grade_class(solution, hand_in(tmp_path / "section", {"Wei Li.ipynb": b"["}), out)

    page = visit(out)
    follow(page, "Wei Li")
    follow(page, "This is another student", "button")
    follow(page, "Give 0 to each question without points", "button")
    follow(page, "The class")
    follow(page, "Al")
    follow(page, "Count this one", "button")
    follow(page, "Waive the penalty", "button")
    follow(page, "q1")
    follow(page, re.compile("Take the mark from"))
    follow(page, "Save", "button")

    grade_class(solution, given, out)
    assert columns(out, 1) == ["10", "5", "4", "39", "graded"]
    assert stored(out, "Al-1")[1].version.days_charged == 0
    assert [row[6] or row[8] for row in rows_in(out / "grades.csv") if row[0] == "Wei Li"] == [
        "0",
        "Wei Li.ipynb is corrupt",
    ]


def test_one_of_two_notebooks_is_chosen(visit, solution, homework, given, out, tmp_path):
    second = {"Al_1_assignsubmission_file_hw0 (1).ipynb": notebook(homework, q1="Later.")}
    sheet = save_table(tmp_path / "sheet.csv", [ENGLISH, row(1, "Submitted - 2 days late")])
    grade_class(solution, hand_in(given, second), out, worksheet=sheet)
    page = visit(out)
    follow(page, "Al")
    follow(page, "hw0 (1).ipynb", "button")
    expect(page.get_by_role("button", name="Give 0")).to_have_count(0)

    grade_class(solution, given, out)  # which still holds both
    assert columns(out, 1, "double days_late status") == ["10", "2", "needs marking"]
    follow(page, "q1")
    expect(page.locator("#answer")).to_have_text("Later.")
