"""Estimate how long a notebook takes, from what is in it, and print each section's minutes."""

import argparse
import re
from itertools import filterfalse
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from instructor.authoring.cells import is_generated
from instructor.authoring.further import main_path

WORDS_A_MINUTE = 100
CODE_CELL, FORMULA, FIGURE, EXERCISE, QUESTION, LAB_STAGE = 1, 1.5, 1.5, 7, 2, 20  # minutes
PLAYGROUND = 3  # for its whole cell, whose code is hidden
PREDICTION = 1  # a guess and one short fold. A question has to be worked out

SECTION = r"###? "
FOLD = re.compile(r"<details\b.*?</details>", re.DOTALL)
DISPLAYED = re.compile(r"\$\$.*?\$\$", re.DOTALL)
UNSEEN = re.compile(r"<!--.*?-->|</?[a-z][^<>$]*>|!\[[^\]]*\]|(?<=\])\([^)\s]*\)", re.DOTALL)


def sections(cells: list[NotebookNode]) -> list[tuple[str, float]]:
    """Return the minutes from each heading to the next. The first has the opening too."""
    titles: list[str] = []
    minutes = [0.0]
    for cell in filterfalse(is_generated, cells):
        if cell.cell_type == "code":
            minutes[-1] += _of_code(cell)
            continue
        for piece in re.split(rf"^(?={SECTION})", _unfolded(cell.source), flags=re.MULTILINE):
            if re.match(SECTION, piece):
                minutes += [0.0] if titles else []
                titles.append(piece.partition("\n")[0])
            minutes[-1] += _of_prose(piece)
    return list(zip(titles or [""], minutes))


def minutes_of(cells: list[NotebookNode]) -> tuple[float, float]:
    """Return the minutes of the main path, and those of "Going further"."""
    main, whole = (sum(each for _, each in sections(part)) for part in (main_path(cells), cells))
    return main, whole - main


def words_before_summary(cells: list[NotebookNode]) -> int:
    prose = [c.source for c in cells if c.cell_type == "markdown" and not is_generated(c)]
    return _words(_unfolded("\n\n".join(prose).partition("\n## Summary")[0]))


def estimate(cells: list[NotebookNode]) -> str:
    main, further = (minutes and max(5, 5 * round(minutes / 5)) for minutes in minutes_of(cells))
    more = f", and {further} more for the optional *Going further* at the end" if further else ""
    return f"**Time:** about {main} minutes{more}. This is an estimate, and you may need more."


def _unfolded(text: str) -> str:
    """Return what is visible before any fold is opened."""
    return FOLD.sub(lambda fold: fold[0].partition("</summary>")[0], text)


def _words(text: str) -> int:
    """An inline formula counts as one word."""
    seen = UNSEEN.sub(" ", re.sub(r"\$[^$]+\$", "x", DISPLAYED.sub(" ", text)))
    return sum(bool(re.search(r"\w", word)) for word in seen.split())


def _of_code(cell: NotebookNode) -> float:
    if "plots.live(" in cell.source:
        return PLAYGROUND
    figures = re.findall(r"\bplots\.(?:show|explore)\(", cell.source)
    return CODE_CELL + FIGURE * len(figures) + EXERCISE * ("exercise" in cell.metadata)


def _of_prose(text: str) -> float:
    """A question is a folded answer."""
    return (
        _words(text) / WORDS_A_MINUTE
        + FORMULA * len(DISPLAYED.findall(text))
        + QUESTION * text.count("<summary>Answer")
        + PREDICTION * text.count("**Predict.**")
        + LAB_STAGE * len(re.findall(r"^##+ Stage \d", text, re.MULTILINE))
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m instructor.authoring.minutes", description=__doc__
    )
    parser.add_argument("notebooks", nargs="+", type=Path)
    for path in parser.parse_args().notebooks:
        cells = nbformat.read(path, as_version=4).cells
        main, further = minutes_of(cells)
        words = words_before_summary(cells)
        print(f"{path}: {main:.1f} + {further:.1f} minutes; {words} words before the summary")
        for title, minutes in sections(cells):
            print(f"{minutes:6.1f}  {title.lstrip('# ')}")


if __name__ == "__main__":
    main()
