"""The drawings of the primer in "Start here"."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from helpers._validation import FloatArray
from helpers.plots.style import GRAY, INK, PURPLE, SKY

__all__ = ["broadcasting", "exp_and_log", "vector_arithmetic"]


def exp_and_log() -> Figure:
    """Draw exp beside log, with the same two pairs of numbers marked on each."""
    fig, (left, right) = plt.subplots(1, 2, figsize=(8.8, 3.6))
    a, u = np.linspace(-4, 2, 200), np.geomspace(0.018, 7.4, 200)
    left.plot(a, np.exp(a))
    left.set(title="exp is always above 0", xlabel="$a$", ylabel="$e^a$")
    right.plot(u, np.log(u))
    right.set(title="log undoes it", xlabel="$u$", ylabel=r"$\log u$")
    for ax, point, text, offset in [
        (left, (0, 1), "$e^0 = 1$", (-52, 6)),
        (left, (1, np.e), "$e^1 = e$", (10, -8)),
        (right, (1, 0), r"$\log 1 = 0$", (8, -18)),
        (right, (np.e, 1), r"$\log e = 1$", (8, -14)),
    ]:
        ax.plot(*point, "o", color=PURPLE, markersize=8)
        ax.annotate(text, point, offset, textcoords="offset points", color=PURPLE)
    for ax in left, right:
        _cross(ax)
    return fig


def vector_arithmetic(u: FloatArray, v: FloatArray) -> Figure:
    """Draw u + v, u - v and 2v, each in purple beside the arrows that it is made from."""
    fig, (add, subtract, scale) = plt.subplots(1, 3, figsize=(8.8, 3.7), sharey=True)
    origin = np.zeros(2)
    for ax, name, start, move, color, side in [
        (add, "$u$", origin, u, INK, -0.35),
        (add, "$v$", u, v, INK, -0.35),
        (add, "$u + v$", origin, u + v, PURPLE, 0.6),
        (subtract, "$u$", origin, u, INK, -0.35),
        (subtract, "$v$", origin, v, INK, 0.35),
        (subtract, "$u - v$", v, u - v, PURPLE, 0.5),
        (scale, "$2v$", origin, 2 * v, PURPLE, 0.45),
        (scale, "$v$", np.array([2, 0]), v, INK, -0.35),
    ]:
        _arrow(ax, start, start + move, color)
        x0, x1 = start + move / 2 + side * _left_of(move)
        ax.text(x0, x1, name, color=color, ha="center", va="center", size=14)
    for ax, title in (add, "add"), (subtract, "subtract"), (scale, "scale"):
        ax.set(xlim=(-0.4, 4.4), ylim=(-0.4, 4.4), xticks=range(5), yticks=range(5))
        ax.set(aspect="equal", title=title, xlabel="entry 0")
        ax.grid(color=GRAY, alpha=0.2)
    add.set_ylabel("entry 1")
    return fig


def broadcasting(X: FloatArray, row: FloatArray, column: FloatArray) -> Figure:
    """Draw a table plus a row, and plus a column, with the copies that NumPy imagines."""
    fig, axes = plt.subplots(2, 5, figsize=(8, 4), width_ratios=[4, 1, 4, 1, 4])
    for (first, plus, second, equals, total), other in zip(axes, (row, column)):
        is_real = np.zeros(X.shape, dtype=bool)
        is_real[tuple(slice(size) for size in np.atleast_2d(other).shape)] = True
        _table(first, X, X.shape, is_real=True)
        _table(second, np.broadcast_to(other, X.shape), other.shape, is_real)
        _table(total, X + other, X.shape, is_real=True)
        for ax, sign in (plus, "+"), (equals, "="):
            ax.text(0.5, 0.5, sign, ha="center", va="center", size=20)
            ax.set_axis_off()
    return fig


def _table(
    ax: Axes, values: FloatArray, shape: tuple[int, ...], is_real: np.ndarray | bool
) -> None:
    for (i, j), value in np.ndenumerate(values):
        real = np.broadcast_to(is_real, values.shape)[i, j]
        fill, dash, ink = ((SKY, 0.3), "-", INK) if real else ("none", ":", GRAY)
        ax.add_patch(Rectangle((j, i), 1, 1, fc=fill, ec=ink, linestyle=dash, clip_on=False))
        ax.text(j + 0.5, i + 0.5, f"{value:g}", ha="center", va="center", color=ink, size=13)
    ax.set(xlim=(0, values.shape[1]), ylim=(len(values), 0), aspect="equal", title=f"shape {shape}")
    ax.set_axis_off()


def _arrow(ax: Axes, start: FloatArray, end: FloatArray, color: str) -> None:
    arrow = {"arrowstyle": "-|>,head_width=0.3,head_length=0.6", "color": color, "lw": 2.5}
    ax.annotate("", tuple(end), tuple(start), arrowprops={**arrow, "shrinkA": 0, "shrinkB": 0})


def _left_of(move: FloatArray) -> FloatArray:
    """Return the arrow of length 1 that points to the left of a move."""
    return np.array([-move[1], move[0]]) / np.hypot(move[0], move[1])


def _cross(ax: Axes) -> None:
    ax.axhline(0, color=GRAY, linewidth=0.6, zorder=0)
    ax.axvline(0, color=GRAY, linewidth=0.6, zorder=0)
