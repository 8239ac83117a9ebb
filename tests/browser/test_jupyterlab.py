"""What a student does: open a notebook, run it, move its sliders, save, and come back."""

import os
import re
import shutil
import time
from contextlib import suppress

import ipywidgets
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

from helpers._app.saving import SLIDER_MARK, WIDGET_VIEW
from helpers.practice.drills import Drill
from helpers.practice.verdicts import EMPTY
from instructor.authoring.further import main_path
from instructor.authoring.generate import predictions
from instructor.course import ROOT, all_notebooks
from tests.practice.options import assert_only_the_right_option_stands_out

COURSE = ROOT / "notebooks"
PATIENCE = 120_000
HANDLE = ".noUi-handle, .ui-slider-handle"  # in ipywidgets 8 and 7
NEXT_SCREEN = """panel => {
    const before = panel.scrollTop;
    panel.scrollTop += panel.clientHeight;
    if (panel.scrollTop === before) panel.scrollTop = 0;
}"""
expect.set_options(timeout=PATIENCE)


def slider_cells(path):
    cells = nbformat.read(path, as_version=4).cells
    return [
        index
        for index, cell in enumerate(cells)
        if any(out.get("metadata", {}).get(SLIDER_MARK) is True for out in cell.get("outputs", []))
    ]


WITH_SLIDERS = [
    path for path in all_notebooks() if path.is_relative_to(COURSE) and slider_cells(path)
]
# Each takes half a minute, and the site's tests move every slider too.
SAMPLE = [path for path in WITH_SLIDERS if path.stem == "02_sigmoid"] or WITH_SLIDERS[:1]
TRIED = WITH_SLIDERS if os.environ.get("EVERY_SLIDER") else SAMPLE


def open_notebook(page, lab, name):
    page.goto("about:blank")
    stop_kernels(page, lab)
    page.goto(f"{lab.root}/lab/tree/{name}?reset&token={lab.token}")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("(ipykernel) | Idle")


def menu(page, title, command):
    page.locator(".lm-MenuBar-item", has_text=title).click()
    page.locator(f'.lm-Menu-item[data-command="{command}"]').click()


def save(page, name):
    """Save with the keyboard, and return what the page sent."""
    with page.expect_request_finished(lambda r: r.method == "PUT" and name in r.url) as saving:
        page.keyboard.press("ControlOrMeta+s")
    return saving.value.post_data


def cell(page, index):
    """Scroll to a cell. JupyterLab 4.4 draws only the cells near the screen, so look for it."""
    found = page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')
    panel = page.locator(".jp-NotebookPanel:visible .jp-WindowedPanel-outer")
    deadline = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < deadline:
        if found.is_visible():
            with suppress(TimedOut):  # Run All scrolls too, and can take it away again
                found.scroll_into_view_if_needed(timeout=5000)
                return found
        panel.evaluate(NEXT_SCREEN)
        page.wait_for_timeout(200)
    pytest.fail(f"Cell {index} never came into view.")


def open_going_further(page, path):
    """It is collapsed, under the quiz and the link to what comes next."""
    cells = nbformat.read(path, as_version=4).cells
    if (heading := len(main_path(cells))) == len(cells):
        return
    for index, each in enumerate(cells[:heading]):
        if each.id.startswith("course-quiz-"):
            expect(cell(page, index).locator("summary").last).to_be_visible()
    expect(cell(page, heading - 1).get_by_role("link").first).to_be_visible()
    button = cell(page, heading).locator(".jp-showHiddenCellsButton")
    expect(button).to_contain_text(f"{len(cells) - heading - 1} cells hidden")
    button.click()
    expect(cell(page, heading + 1)).to_be_visible()


def run_all(page, path):
    cells = nbformat.read(path, as_version=4).cells
    last = max(index for index, each in enumerate(cells) if each.cell_type == "code")
    menu(page, "Run", "runmenu:run-all")  # which opens "Going further", as it gets to the end
    prompt = f"[{cells[last].execution_count}]:"
    deadline = time.monotonic() + PATIENCE / 1000
    while cell(page, last).locator(".jp-InputPrompt").all_text_contents() != [prompt]:
        assert time.monotonic() < deadline, "Run All did not reach the last cell."
        page.wait_for_timeout(200)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("(ipykernel) | Idle")
    # It scrolls to the end when it is done, so the slider may have to be found again.
    while not cell(page, slider_cells(path)[-1]).locator(HANDLE).first.is_visible():
        assert time.monotonic() < deadline, "The slider did not appear."
        page.wait_for_timeout(200)
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)


def expect_no_widget_error(page, path):
    for index in slider_cells(path):
        outputs = cell(page, index).locator(".jp-OutputArea")
        expect(outputs).to_contain_text("Run the cells above, then this one, to use its sliders")
        expect(outputs.locator("img[alt]")).to_be_visible()
        expect(outputs).not_to_contain_text("widget")


def stop_kernels(page, lab):
    for session in page.request.get(f"{lab.root}/api/sessions?token={lab.token}").json():
        page.request.delete(f"{lab.root}/api/sessions/{session['id']}?token={lab.token}")


@pytest.mark.unit("00_start_here")
def test_the_command_opens_the_first_notebook_behind_a_token(page, lab):
    assert page.request.get(f"{lab.root}/api/contents").status == 403
    page.goto(lab.url)
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_have_text("00_start_here.ipynb")
    expect(page.locator(".jp-Notebook h1").first).to_be_visible()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("(ipykernel) | Idle")
    expect(page.locator(".lm-MenuBar-item", has_text="Help")).to_be_visible()
    expect(page.get_by_text(re.compile("nbgrader|Validate", re.IGNORECASE))).to_have_count(0)
    assert page.request.get(f"{lab.root}/formgrader?token={lab.token}").status == 404
    assert "apputils-extension:announcements" in page.locator("#jupyter-config-data").text_content()


@pytest.mark.parametrize("path", TRIED, ids=lambda path: path.stem)
def test_sliders_work_and_a_saved_notebook_reopens_without_an_error(page, lab, path, tmp_path):
    name = path.relative_to(COURSE).as_posix()
    path = shutil.copy(lab.folder / name, tmp_path)  # the student's copy has more cells
    open_notebook(page, lab, name)
    open_going_further(page, path)
    expect_no_widget_error(page, path)
    open_notebook(page, lab, name)  # it was not saved, so Run All meets it collapsed
    run_all(page, path)
    for index in slider_cells(path):
        outputs = cell(page, index).locator(".jp-OutputArea")
        sliders, picture = outputs.locator(".widget-slider"), outputs.locator("img[alt]")
        expect(sliders.first).to_be_visible()
        for slider in sliders.all():
            before, readout = picture.get_attribute("src"), slider.locator(".widget-readout")
            value = readout.inner_text()
            slider.locator(HANDLE).press("ArrowRight")
            if readout.inner_text() == value:  # it stood at its end
                slider.locator(HANDLE).press("ArrowLeft")
            expect(picture).not_to_have_attribute("src", before)
            expect(picture).to_be_visible()

    assert WIDGET_VIEW in save(page, name)
    assert WIDGET_VIEW not in (lab.folder / name).read_text(encoding="utf-8")
    open_notebook(page, lab, name)
    expect_no_widget_error(page, path)


@pytest.mark.unit("hw1")
def test_a_written_answer_is_kept_after_a_click_and_enter_or_a_double_click(page, lab):
    """The homework says to click and press Enter. Many will double-click, as they do elsewhere."""
    name, sentence = "homework/hw1.ipynb", "My errors are mixed: x, y and 2 bad ones."
    before = nbformat.read(lab.folder / name, as_version=4).cells
    first, second = (i for i, each in enumerate(before) if each.source == "YOUR ANSWER HERE")
    assert "Enter" in before[first - 1].source

    def write(index, text):
        expect(cell(page, index).locator(".cm-content")).to_be_focused()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(text)
        page.keyboard.press("Shift+Enter")
        expect(cell(page, index).locator(".jp-RenderedMarkdown")).to_have_text(text)

    open_notebook(page, lab, name)
    for text in "A draft.", sentence:
        cell(page, first).locator(".jp-RenderedMarkdown").click()
        page.keyboard.press("Enter")
        write(first, text)
        cell(page, second).locator(".jp-RenderedMarkdown").dblclick()
        write(second, text)
    save(page, name)
    after = nbformat.read(lab.folder / name, as_version=4).cells
    before[first].source = before[second].source = sentence
    assert [(c.cell_type, c.source) for c in after] == [(c.cell_type, c.source) for c in before]


def tab_to(page, target):
    for _ in range(40):
        if target.evaluate("target => target === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("Tab does not get there.")


@pytest.mark.unit("practice")
def test_practice_works_by_keyboard(page, lab):
    open_notebook(page, lab, "practice.ipynb")
    cells = nbformat.read(COURSE / "practice.ipynb", as_version=4).cells
    box = cell(page, next(i for i, each in enumerate(cells) if "drill()" in each.source))
    expect(box).to_contain_text("Run this cell to type your answer")
    menu(page, "Run", "runmenu:run-all")
    question = box.locator(".jp-RenderedMarkdown").first
    problem, answer = Drill().problem, box.get_by_label("Your answer")

    box.get_by_role("button", name="Check").click()
    expect(box).to_contain_text(EMPTY)
    answer.fill(str(problem.draw.slips[0][0]))
    answer.press("Enter")
    expect(box).to_contain_text(problem.draw.slips[0][1])
    answer.fill(str(problem.draw.answer))
    answer.press("Enter")
    expect(box).to_contain_text("Right.")
    expect(box.locator('mjx-container[display="true"]').first).to_be_visible()

    for button in "Another one like this", "Another one like this", "Next question":
        before = question.text_content()
        tab_to(page, box.get_by_role("button", name=button))
        page.keyboard.press("Space")
        expect(question).not_to_have_text(before)
        if hasattr(ipywidgets.Text, "focus"):  # version 7 cannot
            expect(answer).to_be_focused()
        expect(answer).to_have_value("")
        expect(box).not_to_contain_text(re.compile(f"Right|{EMPTY}"))

    topic = box.get_by_label("From")
    topic.focus()
    for key, chosen in ("ArrowDown", "Lesson 2"), ("m", "Mixed, up to lesson 2"):
        page.keyboard.press(key)
        expect(topic).to_have_value(chosen)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")  # to the concepts
    expect(answer).to_be_hidden()
    expect_options_take_keys_and_look_different(page, question)
    box.get_by_role("button", name="Next question").press("x")
    save(page, "practice.ipynb")
    saved = nbformat.read(lab.folder / "practice.ipynb", as_version=4).cells
    assert [(c.id, c.cell_type) for c in saved] == [(c.id, c.cell_type) for c in cells]


@pytest.mark.unit("09_neural_networks")
def test_a_quiz_works_by_keyboard_and_a_prediction_hides_its_result_until_it_is_run(page, lab):
    lesson = nbformat.read(lab.folder / "09_neural_networks.ipynb", as_version=4).cells
    [quiz] = [each for each in lesson if each.id == "course-quiz-1"]
    asked = "**Predict.** Which?\n\n- [ ] $6 + 7$\n  It is $13$.\n- [x] $6 \\cdot 7$\n  It is $42$."
    notebook = new_notebook(cells=[quiz, new_markdown_cell(asked), new_code_cell("print(6 * 7)")])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    notebook.cells[2].outputs = [new_output("stream", text="42\n")]
    predictions.write(notebook.cells)
    nbformat.write(notebook, lab.folder / "predict.ipynb")
    open_notebook(page, lab, "predict.ipynb")
    quiz, question, result = (cell(page, index) for index in range(3))
    expect_options_take_keys_and_look_different(page, quiz)
    quiz.locator("summary").last.dblclick()
    expect(quiz.locator(".cm-content")).to_be_hidden()  # it has all the answers
    page.keyboard.press("Shift+Enter")
    expect(question).to_have_class(re.compile("jp-mod-active"))
    expect(page.locator(".jp-Cell")).to_have_count(3)

    expect(question.locator("summary mjx-container")).to_have_count(2)
    expect_options_take_keys_and_look_different(page, question, count=2)
    question.locator("summary").first.click()
    expect(question.locator("mjx-container:visible")).to_have_count(3)
    expect(result.locator(".jp-OutputPlaceholder")).to_be_visible()
    expect(result.get_by_text("42")).to_be_hidden()
    page.keyboard.press("Shift+Enter")
    expect(result).to_have_class(re.compile("jp-mod-active"))
    page.keyboard.press("Shift+Enter")
    expect(result.get_by_text("42")).to_be_visible()


def expect_options_take_keys_and_look_different(page, question, count=4):
    options = question.locator("details")
    expect(options).to_have_count(count)
    options.first.locator("summary").focus()
    for option in options.all():
        expect(option.locator("p")).to_be_hidden()
        tab_to(page, option.locator("summary"))
        for key in "b", "d", "d", "Space":
            page.keyboard.press(key)
        expect(option.locator("p")).to_be_visible()
    assert_only_the_right_option_stands_out(options)
