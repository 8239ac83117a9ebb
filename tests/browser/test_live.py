"""What any live figure does in JupyterLab, tried on one that has every kind of control."""

import nbformat
import pytest
from playwright.sync_api import expect

from helpers._app.requirements import RELOAD
from helpers._app.saving import WIDGET_VIEW
from helpers.plots.live.notebook import MISSING, REMINDER
from helpers.plots.live.playground import ENDLESS
from instructor.course import ROOT
from scripts.live.figure import PATIENCE, Figure

expect.set_options(timeout=PATIENCE)
IMPORTS = f"""import runpy
from helpers import plots
sampler = runpy.run_path({str(ROOT / "tests/plots/sampler.py")!r})["sampler"]
"""
SAMPLER = IMPORTS + "plots.live(sampler, 'Two \"pets\" and a picture.')"
UNRULY = f"""{IMPORTS}
from helpers.checks import time_limit
time_limit.SECONDS = 0.5
def my_size(size):
    while size == 3:
        pass
    return size / (size != 2)
plots.live(sampler, 'Two pets and a picture.', theirs=my_size)"""


@pytest.fixture
def figure(scratch):
    return scratch.figure(SAMPLER)


def test_points_are_added_and_dragged(figure):
    figure.press("dog")
    figure.tap((2, 2))
    figure.drag("X", (-2, -1.5), index=2)
    assert figure.numbers().items() >= {"labels": "011", "last": "-2.0 -1.5"}.items()
    figure.drag("X", (-1.1, 1), index=2)  # onto the first, which can still be taken
    figure.drag("X", (0, 0), index=0)
    assert figure.numbers()["last"] == "-1.1 1.0"
    figure.drag("cut", (100, 0.5), panel=2)
    assert float(figure.numbers()["cut"]) == pytest.approx(100, abs=2)
    figure.drag("cut", (1, 3), panel=2)
    assert figure.numbers()["cut"] == "2"


def test_a_quick_stroke_leaves_no_gap(figure):
    figure.press("Wipe")
    expect(figure.control("wipe")).to_be_hidden()
    figure.tap((0.3, 1.5), (7.7, 1.5), panel=1)
    assert figure.numbers()["ink"] == "8 of 8"


def test_play_takes_every_step_and_a_reset_stops_it(figure):
    figure.root.get_by_role("button", name="Play").click()
    expect(figure.control("epoch")).to_contain_text("epoch1")
    figure.page.wait_for_timeout(300)
    figure.press("Pause")
    figure.press("Step")
    assert figure.numbers()["epochs"] == figure.control("epoch").locator("b").inner_text() != "1"
    figure.root.get_by_role("button", name="Play").click()
    figure.press("Reset")
    figure.page.wait_for_timeout(200)
    assert figure.numbers()["epochs"] == "0"


def test_the_keys_aim_and_tap_and_a_screen_reader_is_told(figure):
    figure.root.get_by_label("Add a pet").focus()
    for key in "Shift+ArrowRight", "Enter":
        figure.page.keyboard.press(key)
    expect(figure.root.locator("[aria-live]")).to_contain_text("labels: 010.")
    assert float(figure.numbers()["last"].split()[0]) > 0


def test_no_control_lets_a_key_through_to_the_notebook(figure):
    assert len(set(figure.after_keys())) > 5
    expect(figure.page.locator(".jp-Cell")).to_have_count(1)  # b would add a cell


def test_a_finger_drags_a_handle_and_taps(figure):
    with figure.on_a_phone():
        touch = figure.page.context.new_cdp_session(figure.page)
        path = [figure.pixel((1.5, y)) for y in (-1, 0, 1, 2)]
        for kind, (x, y) in zip(["touchStart", *["touchMove"] * 3], path):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(figure.root.locator(".live-numbers")).to_contain_text("1.5 2.0")
        figure.page.touchscreen.tap(*figure.pixel((-2, -2)))
        expect(figure.root.locator(".live-numbers")).to_contain_text("010")
        assert figure.overflow() == []


def test_what_sticks_out_of_a_narrow_figure_is_seen(figure):
    assert (figure.overflow_at(274), bool(figure.overflow_at(60))) == ([], True)


def test_the_handle_follows_the_pointer_while_python_is_slow(scratch):
    slow = "import time\nplots.live(sampler, 'Two pets.', theirs=lambda s: time.sleep(0.7) or s)"
    figure = scratch.figure(IMPORTS + slow)
    handle, (x, y) = figure.control("X").last, figure.pixel((-2, 2))
    handle.hover()
    figure.page.mouse.down()
    figure.page.mouse.move(x, y, steps=3)
    box, last = handle.bounding_box(), figure.numbers()["last"]
    figure.page.mouse.up()
    assert box["x"] + box["width"] / 2 == pytest.approx(x, abs=2)
    assert last != "-2.0 2.0"
    figure.settle()
    assert figure.numbers()["last"] == "-2.0 2.0"


def test_a_function_that_fails_or_never_ends_gives_a_message_and_the_figure_lives_on(scratch):
    figure = scratch.figure(UNRULY)
    for size, message in (2, "my_size stopped with ZeroDivisionError"), (3, ENDLESS):
        figure.slide("size", size)
        assert message in figure.message()
        expect(figure.control("size").locator("input")).to_have_value("1")
    figure.slide("size", 4)
    assert (figure.says(), figure.message()) == ("The size is 4.", "")
    scratch.run("time_limit.SECONDS = 3")


def test_without_anywidget_there_is_the_still_and_what_to_run(scratch):
    hidden = "import sys, unittest.mock as mock\nwith mock.patch.dict(sys.modules, anywidget=None):"
    scratch.run(f"{IMPORTS}{hidden} plots.live(sampler, 'Two pets.')")
    expect(scratch.cell.get_by_alt_text("Two pets.")).to_be_visible()
    expect(scratch.cell).to_contain_text(MISSING)


def test_just_after_anywidget_is_installed_there_is_the_still_and_what_to_do(scratch):
    stale = (
        "import unittest.mock as mock\nwith mock.patch('helpers._app.requirements.page_is_stale'):"
    )
    scratch.run(f"{IMPORTS}{stale} plots.live(sampler, 'Two pets.')")
    expect(scratch.cell.get_by_alt_text("Two pets.")).to_be_visible()
    expect(scratch.cell).to_contain_text(RELOAD)


def test_a_saved_notebook_has_only_the_still_until_it_is_run_again(figure, scratch, lab):
    still, page = scratch.cell.locator("img[alt]"), figure.page
    expect(still).to_be_hidden()
    expect(figure.root.locator(".live-Words")).to_contain_text("<b>plain</b>")
    figure.control("cut").focus()
    with page.expect_request_finished(
        lambda request: request.method == "PUT" and "scratch" in request.url
    ):
        page.keyboard.press("ControlOrMeta+s")
    saved = nbformat.read(lab.folder / scratch.name, as_version=4)
    assert WIDGET_VIEW not in str(saved)
    assert "widgets" not in saved.metadata
    page.reload()
    expect(still).to_be_visible()
    expect(scratch.cell).to_contain_text(REMINDER)
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    scratch.run(SAMPLER)
    again = Figure(scratch.cell.locator(".live"))
    again.tap((2, 2))
    assert again.numbers()["labels"] == "010"
