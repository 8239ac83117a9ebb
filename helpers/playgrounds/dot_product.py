"""Start here: drag two arrows, and watch their dot product."""

import numpy as np

from helpers.plots.live.controls import Drag, State
from helpers.plots.live.marks import Handle, Text, arrow, boundary
from helpers.plots.live.playground import Playground
from helpers.plots.live.scene import Axis, Panel, Scene


def turn_the_arrows() -> Playground:
    """The two tints meet on the line that holds every x for which w · x = 0."""
    across, up = Axis("entry 0", -6.5, 6.5), Axis("entry 1", -5, 5)

    def draw(s: State) -> Scene:
        w, x = s.w.astype(int), s.x.astype(int)
        marks = [
            *boundary(s.w, 0)[:2],  # the two tints, without their line
            arrow((0, 0), w),
            arrow((0, 0), x, color="ink"),
            Text(w, "w", color="purple", shift=(0, np.copysign(24, w[1])), size=18, bold=True),
            Text(x, "x", shift=(0, np.copysign(24, x[1])), size=18, bold=True),
            Handle("w", w),
            Handle("x", x, color="ink"),
        ]
        products = " + ".join(f"{_factor(a)} · {_factor(b)}" for a, b in zip(w, x))
        return Scene(
            [Panel(across, up, marks, equal=True, tap="x")],
            numbers={"w · x": f"{w @ x}"},
            says=f"w · x = {products} = {w @ x}.",
            hint="Drag the tip of either arrow.",
            goal="Make the dot product 0, with no 0 among the four entries.",
            reached=w @ x == 0 and w.all() and x.all(),
        )

    return Playground(
        draw,
        x=Drag("the tip of x", (1, 3), step=1, within=(-4, 4)),
        w=Drag("the tip of w", (4, 2), step=1, within=(-4, 4)),
    )


def _factor(number: int) -> str:
    return f"({number})" if number < 0 else str(number)
