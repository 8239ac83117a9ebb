"""A real JupyterLab, started by the student's command, and a cell in it that runs any code."""

import os
import re
import shutil
import subprocess
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Page, expect

from scripts.live.figure import PATIENCE, Figure

NAMES = ["chromium-headless-shell", "chromium", "google-chrome", "chromium-browser"]
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@dataclass
class Lab:
    url: str
    root: str
    token: str
    folder: Path


@contextmanager
def running_lab(home: Path) -> Iterator[Lab]:
    folder, log = home / "my course é", home / "server.log"
    private = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    # `true` opens no window. Two servers that start together would both take port 8888 as free.
    settings = {"BROWSER": "true", "JUPYTER_PORT": "0"}
    command = str(shutil.which("classification-course", path=sysconfig.get_path("scripts")))
    with log.open("wb") as output:
        server = subprocess.Popen(
            [command, folder],
            env={**os.environ, **private, **settings},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline, address = time.monotonic() + 120, None
        while not address:
            said = log.read_text(encoding="utf-8")
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{said}")
            address = re.search(r"(http://127\.0\.0\.1:\d+)\S*\?token=(\w+)\s", said)
            time.sleep(0.2)
        yield Lab(address[0].strip(), address[1], address[2], folder)
    finally:
        server.terminate()
        server.wait(60)


class Scratch:
    """A notebook of one cell. Its page and its kernel serve for any number of figures."""

    def __init__(self, page: Page, lab: Lab) -> None:
        self.page, self.runs, self.name = page, 0, f"scratch-{time.time_ns()}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, lab.folder / self.name)
        page.set_default_timeout(PATIENCE)
        page.goto(f"{lab.root}/lab/tree/{self.name}?reset&token={lab.token}")
        status = page.locator("#jp-main-statusbar")
        expect(status).to_contain_text("(ipykernel) | Idle", timeout=PATIENCE)
        page.keyboard.press("ControlOrMeta+b")  # closes the list of files
        self.cell = page.locator(".jp-Cell").first

    def run(self, code: str) -> None:
        self.cell.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        self.page.keyboard.press("ControlOrMeta+Enter")
        self.runs += 1
        prompt = self.cell.locator(".jp-InputPrompt")
        expect(prompt).to_have_text(f"[{self.runs}]:", timeout=PATIENCE)

    def figure(self, code: str) -> Figure:
        """Run code that calls `plots.live` once."""
        self.run(code)
        if errors := self.cell.locator('[data-mime-type$="stderr"]').all_inner_texts():
            raise RuntimeError("\n".join(errors))
        return Figure(self.cell.locator(".live"))

    def lesson(self, name: str, number: int = 0) -> Figure:
        """Show a notebook's live figure afresh. The notebook itself is run only the first time."""
        return self.figure(f"import scripts.live.lessons as lessons; lessons.show{name, number}")
