"""A student's hand on a live figure. Each action returns when Python's answer has been drawn."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from playwright.sync_api import Locator, expect

PATIENCE = 120_000  # milliseconds
MOVABLE = ":is(.live-handle, [data-kind=Brush], input[type=range]):visible"
# Play would go on drawing.
TAKES_KEYS = (
    ":is(.live-handle, input, [role=application], .live-control button)"
    ":not(.live-Play .live-main):visible"
)
ON_THE_PAGE = """(panel, [x, y]) => {
    const box = panel.querySelector(".live-area").getBoundingClientRect(), p = panel.scales;
    return [box.left + (p.x(x) / p.width) * box.width, box.top + (p.y(y) / p.height) * box.height];
}"""
SLIDE = """(input, position) => {
    input.value = position;
    input.dispatchEvent(new Event("input", { bubbles: true }));
}"""
SHAPES = """root => [...root.querySelectorAll(".live-marks path, canvas")]
    .map((node) => node.toDataURL?.() ?? node.getAttribute("d") + node.getAttribute("transform"))
    .join()"""
RESTYLE = """async (root, style) => {
    root.style.cssText = style;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
OVERFLOW = """root => {
    const frame = root.getBoundingClientRect();
    const sticksOut = (node) => {
        const { left, right, width } = node.getBoundingClientRect();
        return width > 1 && (left < frame.left - 1 || right > frame.right + 1);
    };
    const nodes = root.querySelectorAll("text, button, input, span, b, .live-area");
    return [...nodes].filter(sticksOut).map((node) => node.textContent || node.outerHTML);
}"""


class Figure:
    """Places are in a panel's own units, and a control is known by its name in the state."""

    def __init__(self, root: Locator) -> None:
        self.root, self.page = root, root.page
        self.settle()

    def settle(self) -> None:
        expect(self.root).to_have_attribute("data-busy", "false", timeout=PATIENCE)

    def numbers(self) -> dict[str, str]:
        """Return the numbers over the panels, with a plain - for each minus sign."""
        texts = self.root.locator(".live-numbers > div > *").all_text_contents()
        return dict(zip(texts[::2], (text.replace("−", "-") for text in texts[1::2])))

    def says(self) -> str:
        return self.root.locator(".live-says").inner_text().replace("−", "-")

    def message(self) -> str:
        return self.root.locator(".live-message").inner_text()

    def reached(self) -> bool:
        return self.root.locator(".live-reached").count() > 0

    def drawn(self) -> str:
        """Return all that Python decides, to compare with an earlier time."""
        self.settle()
        texts = self.root.locator(".live-numbers, .live-texts, .live-Words, .live-says")
        return str(texts.all_text_contents()) + self.root.evaluate(SHAPES)

    def overflow(self) -> list[str]:
        """Return what sticks out of the figure's frame."""
        return self.root.evaluate(OVERFLOW)

    def control(self, name: str) -> Locator:
        return self.root.locator(f'[data-name="{name}"]:is(.live-control, .live-handle)')

    def pixel(self, at: Sequence[float], panel: int = 0) -> tuple[float, float]:
        place = self.root.locator(".live-Panel").nth(panel)
        place.scroll_into_view_if_needed()
        x, y = place.evaluate(ON_THE_PAGE, list(map(float, at)))
        return x, y

    def drag(self, name: str, to: Sequence[float], *, index: int = 0, panel: int = 0) -> None:
        self.control(name).nth(index).hover(force=True)  # another handle may overlap it
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(to, panel), steps=4)
        self.page.mouse.up()
        self.settle()

    def tap(self, *places: Sequence[float], panel: int = 0) -> None:
        """Tap one place, or make a stroke through several."""
        self.page.mouse.move(*self.pixel(places[0], panel))
        self.page.mouse.down()
        for at in places[1:]:
            self.page.mouse.move(*self.pixel(at, panel), steps=4)
        self.page.mouse.up()
        self.settle()

    def slide(self, name: str, position: float) -> None:
        """Move a Slider or a Play. On a log slider, the position is the value's log10."""
        self.control(name).locator("input").evaluate(SLIDE, position)
        self.settle()

    def type(self, name: str, text: str) -> None:
        self.control(name).locator("input").fill(text)
        self.settle()

    def press(self, button: str) -> None:
        """Press the button with this text: Reset, Step, Play, a Button or a Choice's option."""
        self.root.get_by_role("button", name=button, exact=True).click()
        self.settle()

    @contextmanager
    def on_a_phone(self) -> Iterator[None]:
        """Make the window 390 pixels wide for a while."""
        before = self.page.viewport_size
        self.page.set_viewport_size({"width": 390, "height": 2000})
        self.page.wait_for_timeout(500)  # JupyterLab changes its layout after a pause
        try:
            yield
        finally:
            self.page.set_viewport_size(before or {"width": 1280, "height": 1000})
            self.page.wait_for_timeout(500)

    def overflow_at(self, width: int) -> list[str]:
        """Return what sticks out at a phone's width, with no wait for the window to change."""
        self.root.evaluate(RESTYLE, f"width: {width}px; padding-inline: 8px")
        found = self.overflow()
        self.root.evaluate(RESTYLE, "")
        return found

    def after_keys(self) -> Iterator[str]:
        """Press a letter, two arrows and Enter on each control, and give what is then drawn."""
        for control in self.root.locator(TAKES_KEYS).element_handles():
            if control.is_visible():
                control.focus()
                for key in "b", "Shift+ArrowLeft", "ArrowDown", "Enter":
                    self.page.keyboard.press(key)
                yield self.drawn()

    def stir(self, moves: int = 3) -> None:
        """Use the figure's main control with the pointer, whichever kind it has."""
        if (target := self.root.locator(MOVABLE)).count():
            target.first.hover(force=True)
            box = target.first.bounding_box()
            assert box
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            self.page.mouse.down()
            for k in range(1, moves + 1):
                turn = 1.8 * math.pi * k / moves  # most of a circle
                self.page.mouse.move(x + 40 * math.sin(turn), y + 20 - 20 * math.cos(turn))
                self.settle()
            self.page.mouse.up()
        elif (target := self.root.locator("input[type=text]")).count():
            target.first.fill("")
            for letter in ("free money " * moves)[: max(4, moves)]:
                target.first.press(letter)
                self.settle()
        else:
            for _ in range(moves):
                self.root.locator(".live-surface[data-kind], .live-below button").last.click()
                self.settle()
        self.settle()
