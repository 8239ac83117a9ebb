"""The live figures on the site and in the decks, on the browser's own Python."""

from itertools import islice

import pytest
from playwright.sync_api import expect

from helpers.checks.records import load
from scripts.live.figure import Figure
from scripts.live.lessons import every_figure
from scripts.live.site import on_the_site
from tests.site.findings import DECKS, visit

LESSON = "04_gradient_descent"
# This passes the check, which never tries the slider's two ends.
TRICK = """
solution = my_descend
def my_descend(X, y, w, b, alpha, epochs):
    while alpha == 3:
        pass
    return solution(X, y, w, b, 0 if alpha == 30 else alpha, epochs)"""


def test_each_figure_answers_the_pointer_and_the_keys_resets_and_fits_a_phone(frame, root):
    for where in every_figure():
        figure = on_the_site(frame, root, *where)
        from_the_browsers_python = figure.numbers()
        figure.press("Reset")  # to the first frame, which was made with the notebook's
        assert figure.numbers() == from_the_browsers_python, where
        start = figure.drawn()
        figure.stir()
        assert (figure.drawn() != start, figure.message()) == (True, ""), where
        figure.press("Reset")
        assert figure.drawn() == start, where
        assert set(islice(figure.after_keys(), 6)) - {start}, where
        assert figure.message() == "", where
        assert figure.overflow_at(343) == [], where  # between the margins of a screen of 375


@pytest.mark.unit(LESSON)
def test_a_figure_runs_the_answer_that_passed_and_outlives_an_endless_one(page, root):
    figure = on_the_site(page, root, LESSON, 1)
    whose = page.locator(".whose").nth(1)
    expect(whose).to_contain_text("the course's my_descend")
    page.get_by_label("Your code for descend", exact=True).press("ControlOrMeta+a")
    page.keyboard.insert_text(load("descend").solution + TRICK)
    page.keyboard.press("Shift+Enter")
    expect(page.locator('[data-name="descend"] .feedback')).to_contain_text("descend: passed")
    figure.root.scroll_into_view_if_needed()
    expect(whose).to_contain_text("your my_descend")
    figure.slide("alpha", 2)  # its end, where this answer takes no step
    assert figure.numbers()["(w, b) now"] == "(-5.0, -5.0)"

    page.evaluate("python.SECONDS /= 10")
    figure.slide("alpha", -2)
    assert "Does every loop come to an end?" in figure.message()
    page.evaluate("python.SECONDS *= 10")
    figure.slide("alpha", 1.04)
    figure.tap((1.5, -4))
    assert (figure.reached(), figure.message()) == (True, "")


def test_the_picture_is_there_before_python_and_in_print(page):
    held = []
    page.context.route("**/numpy.zip", lambda route: held.append(route))
    page.goto("index.html")
    figure, still = page.locator(".live"), page.locator(".playground > img")
    figure.scroll_into_view_if_needed()
    expect(figure.locator("progress")).to_be_visible()
    expect(figure.locator(".live-marks path").last).to_be_attached()
    expect(still).to_be_hidden()
    page.emulate_media(media="print")
    expect(still).to_be_visible()
    expect(figure).to_be_hidden()


def test_a_deck_keeps_its_keys_and_the_speaker_moves_the_projectors_figure(page):
    visit(page, DECKS[0])
    page.evaluate("Reveal.slide(Reveal.getSlides().findIndex(s => s.querySelector('.live')))")
    slide, shown = page.evaluate("Reveal.getIndices().h"), Figure(page.locator(".present .live"))
    start = shown.numbers()
    shown.root.locator(".live-handle").first.press("Shift+ArrowRight")
    shown.settle()
    assert (shown.numbers() != start, page.evaluate("Reveal.getIndices().h")) == (True, slide)

    with page.expect_popup() as popup:
        page.keyboard.press("s")
    own = popup.value.frame_locator("#current-slide iframe").locator(".present .live")
    own.get_by_role("button", name="Reset").click()
    expect(shown.root.locator(".live-numbers b")).to_have_text(
        own.locator(".live-numbers b").all_text_contents()
    )
    assert shown.numbers() == start

    shown.stir()
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == slide + 1
