"""Build the website from the notebooks' saved outputs, and the decks from instructor/slides/."""

import argparse
import json
import os
import shlex
import shutil
import tempfile
import time
import zipfile
from pathlib import Path

import nbformat
from sphinx.cmd.build import build_main

from helpers._app.origins import spelled
from instructor.authoring.decks.slides import read_deck
from instructor.authoring.further import main_path
from instructor.authoring.generate.first_cell import WHEEL_ON_SITE
from instructor.authoring.lint import require_no_errors
from instructor.authoring.publish.handout import TOP, handout, wheel_name
from instructor.authoring.publish.stamps import course_files
from instructor.authoring.site.assets import HERE, copy_scripts
from instructor.authoring.site.contents import write_contents
from instructor.authoring.site.front import front_page
from instructor.authoring.site.pages import page
from instructor.authoring.site.pictures import draw
from instructor.authoring.site.python import write_python
from instructor.authoring.site.slides import write_deck
from instructor.course import ROOT, Course, CourseError, load

SITE = ROOT / "build" / "site"
SERVE = """\
The site is in {site}. To see it, run this, and open http://localhost:8000

    python3 -m http.server --bind 127.0.0.1 --directory {site}"""


def build(site: Path, course: Course) -> None:
    require_no_errors(course)
    lessons = [unit for unit in course.units() if unit.deck]
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir(parents=True)
    (site / "handout.zip").write_bytes(handout(course))
    with zipfile.ZipFile(site / "handout.zip") as zipped:  # for a notebook's first cell
        (site / WHEEL_ON_SITE).write_bytes(zipped.read(f"{TOP}/{wheel_name()}"))
    write_python(site / "_static" / "python", course)
    pictures = draw(course.units(), site)
    for unit in lessons:
        write_deck(unit, course, pictures[unit])

    released = course_files(course, spelled(time.time()))
    with tempfile.TemporaryDirectory() as scratch:
        source, listed = Path(scratch), {}
        for unit, outputs in pictures.items():
            name = unit.path.relative_to(unit.root)
            content = released[name]
            notebook = nbformat.reads(content.decode(), as_version=4)
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_text(page(notebook, unit, course, outputs), encoding="utf-8")
            offer(content, site / name)
            listed[name.with_suffix(".html").as_posix()] = _are_required(notebook.cells)
        for name in filter(lambda name: name.suffix == ".html", released):  # the pages to print
            (site / name).write_bytes(released[name])
        _script(site / "_static" / "listed.js", "EXERCISES", listed)
        write_contents(source, course, front_page(course, pictures))
        options = ["-q", "-W", "-j", "auto", "-c", HERE, "-d", source / "_cache", source, site]
        if build_main(list(map(str, options))):
            raise SystemExit("The site has the faults above. A warning counts as an error.")
    copy_scripts(site)


def offer(content: bytes, download: Path) -> None:
    """Put a notebook in the site, also as a script, to which its page can add the answers."""
    download.write_bytes(content)
    _script(download.with_suffix(".ipynb.js"), "NOTEBOOK", content.decode())


def _are_required(cells: list[nbformat.NotebookNode]) -> dict[str, bool]:
    """Say of each exercise whether it is on the main path."""
    main = main_path(cells)
    return {cell.metadata.exercise: cell in main for cell in cells if "exercise" in cell.metadata}


def _script(path: Path, name: str, value: object) -> None:
    path.write_text(f"window.{name} = {json.dumps(value)};\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m instructor.authoring.site", description=__doc__
    )
    parser.add_argument("--only", metavar="DECK", type=Path, help="rebuild just this deck")
    parser.add_argument("--week", metavar="N", type=int, help="only the weeks up to N")
    arguments = parser.parse_args()
    only = arguments.only
    try:
        course = load().until(arguments.week)
        if only is None:
            build(SITE, course)
            print(SERVE.format(site=shlex.quote(os.path.relpath(SITE))))
            return
        decks = {unit.name: unit for unit in course.units() if unit.deck}
        if only.stem not in decks:
            parser.error(f"{only} is no listed lesson's deck. Those are: {', '.join(decks)}.")
        read_deck(unit := decks[only.stem])
        print(f"The deck is {write_deck(unit, course, draw([unit], SITE)[unit])}")
        copy_scripts(SITE)
    except CourseError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
