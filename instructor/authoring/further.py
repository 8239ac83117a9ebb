"""Where a notebook's optional part begins."""

from itertools import takewhile
from typing import Any

FURTHER = "## Going further"


def main_path(cells: list[Any]) -> list[Any]:
    return list(takewhile(lambda cell: not cell["source"].startswith(FURTHER), cells))
