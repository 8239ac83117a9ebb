"""An assistant's page fills its class, and follows its notebook."""

import re
from dataclasses import replace

import pytest

from instructor.authoring.cells import read
from instructor.authoring.further import main_path
from instructor.authoring.lint import links
from instructor.authoring.lint.sources import class_pages, readable
from instructor.course import load

UNITS = {unit.name: unit for unit in load().units()}
PAGES = [page for page in class_pages(load()) if page.path.stem in UNITS]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.path.stem)
def test_the_timetable_fills_the_class_with_the_notebooks_sections(page):
    unit = UNITS[page.path.stem]
    starts, ends = zip(*re.findall(r"^\| (\d+)–(\d+) \|", page.text, re.MULTILINE))
    assert starts == ("0", *ends[:-1])
    assert int(ends[-1]) == {"tutorial": 90, "lab": 180}[unit.kind]

    prose = "\n".join(c.source for c in main_path(read(unit.path).cells))
    sections = [title.replace(" ", "-") for title in re.findall(r"^## (.*)", prose, re.MULTILINE)]
    assert re.findall(rf"{unit.name}\.ipynb#([^)]*)\)", page.text) == sections


def test_a_link_to_a_heading_that_is_gone_is_an_error(monkeypatch):
    stale = [replace(page, text=page.text.replace("#Summary", "#The-end")) for page in PAGES]
    monkeypatch.setattr(links, "class_pages", lambda course: stale)
    found = links.findings(load(), readable(load())[0])
    assert {page.path for page in PAGES} <= {f.place.path for f in found if f.is_error}
