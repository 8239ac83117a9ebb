"""Start here: look through some pictures, to see that live figures work."""

from collections.abc import Sequence

from helpers._validation import FloatArray
from helpers.plots.live.controls import Slider, State
from helpers.plots.live.marks import Heat
from helpers.plots.live.playground import Playground
from helpers.plots.live.scene import Axis, Panel, Scene


def look_through(pictures: FloatArray, names: Sequence[str]) -> Playground:
    """Each row of `pictures` holds 28 × 28 pixels."""
    columns, rows = Axis("", 0, 28, ticks=[]), Axis("", 28, 0, ticks=[])

    def draw(s: State) -> Scene:
        i = round(s.picture)
        pixels = Heat(pictures[i].reshape(28, 28), pixels=True)
        return Scene(
            [Panel(columns, rows, [pixels], equal=True)],
            says=f"The class of picture {i} is “{names[i]}”.",
        )

    return Playground(
        draw, picture=Slider("picture", len(pictures) // 2, 0, len(pictures) - 1, step=1)
    )
