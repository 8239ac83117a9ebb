"""Each way to get the course, outside the checkout, with awkward paths.

One environment is set up from nothing, as a student's is. The other routes must give its files.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from helpers._app.contents import RECORDS
from instructor.authoring.publish.handout import TOP, handout
from instructor.authoring.publish.stamps import released_records, stamped
from instructor.course import ROOT, load

# Only what a student's terminal would have: nothing here may find the checkout or its packages.
PLAIN = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("PYTHON", "MAKE", "VIRTUAL_ENV", "MPL"))
} | {"PIP_COMPILE": "0"}
PINS = os.environ.get("CONSTRAINTS", "constraints.txt")
HOMEWORK = load().units("homework")[0]


def run(*command, cwd, **more):
    done = subprocess.run(command, cwd=cwd, env=PLAIN | more, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def project_files(*folders):
    """Return the files that git would keep."""
    kept = run("git", "ls-files", "-z", "-co", "--exclude-standard", *folders, cwd=ROOT)
    return [Path(name) for name in kept.split("\0") if (ROOT / name).is_file()]


def assert_whole(package):
    """An installed package has every file of ours, as it is here, and the class's notebooks."""
    ours = [name for name in project_files("helpers") if name.parent != RECORDS]
    for name in ours + released_records(load()):
        assert (package.parent / name).read_bytes() == (ROOT / name).read_bytes(), name
    assert_has_the_notebooks(package / "notebooks")


def assert_has_the_notebooks(folder):
    found = {
        path.relative_to(folder).as_posix(): json.loads(path.read_bytes())["cells"]
        for path in folder.rglob("*.ipynb")
        if path.relative_to(folder).parts[0] != "earlier"
    }
    assert found == {unit.notebook: stamped(unit, load())["cells"] for unit in load().units()}


def every_import():
    """Return those of the package and of the notebooks, also the ones inside a function."""
    code = [(ROOT / n).read_bytes() for n in project_files("helpers") if n.suffix == ".py"]
    for unit in load().units():
        cells = stamped(unit, load())["cells"]
        code += ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    nodes = (node for text in code for node in ast.walk(ast.parse(text)))
    imports = (n for n in nodes if isinstance(n, ast.Import) or getattr(n, "level", 1) == 0)
    return sorted({ast.unparse(each) for each in imports} - {"from __future__ import annotations"})


@pytest.mark.parametrize("route", ["git", "sdist"])
def test_pip_builds_the_whole_course(route, tmp_path):
    checkout = tmp_path / "the course ü"
    for name in project_files():
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, checkout / name)
    if route == "git":
        run("git", "init", cwd=checkout)
        run("git", "add", ".", cwd=checkout)
        run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "A", cwd=checkout)
        what = f"git+{checkout.as_uri()}"
    else:
        run(sys.executable, "-m", "hatchling", "build", "--target", "sdist", cwd=checkout)
        [what] = checkout.glob("dist/*.tar.gz")
    run(sys.executable, "-m", "venv", "--without-pip", "empty", cwd=tmp_path)
    pip = sys.executable, "-m", "pip", "--python", "empty"  # the build finds none of our libraries
    run(*pip, "install", "--no-deps", "--target", "בית", what, cwd=tmp_path)
    assert_whole(tmp_path / "בית" / "helpers")


def test_a_handout_sets_itself_up_is_updated_and_moved_and_runs(tmp_path):
    for name, week in ("first.zip", HOMEWORK.week), ("all.zip", None):
        (tmp_path / name).write_bytes(handout(load().until(week)))
    with zipfile.ZipFile(tmp_path / "first.zip") as archive:
        archive.extractall(tmp_path / "בית é")
    top, data = tmp_path / "בית é" / TOP, {"JUPYTER_DATA_DIR": str(tmp_path / "jupyter")}
    run("make", ".venv/has-course", f"PYTHON={sys.executable}", f"CONSTRAINTS={PINS}", cwd=top)
    command = top / ".venv/bin/classification-course", "my course ß", "--no-launch"
    run(*command, cwd=top, **data)
    assert len([*top.glob("my course ß/**/*.ipynb")]) == len(load().until(HOMEWORK.week).units())
    assert "Installing" not in run(*command, "--update", tmp_path / "all.zip", cwd=top, **data)

    top = top.rename(tmp_path / "moved")
    folder, python = top / "my course ß", top / ".venv/bin/python"
    recipe = run("make", "--dry-run", "--silent", "lab", f"CONSTRAINTS={PINS}", cwd=top)
    recipe = recipe.strip().replace('"my-course"', '"my course ß" --no-launch')
    assert "up to date" in run("sh", "-ec", recipe, cwd=top, PIP_NO_INDEX="1", **data)
    assert_has_the_notebooks(folder)
    program = "\n".join([*every_import(), "import helpers", "print(helpers.__path__[0])"])
    package = Path(run(python, "-c", program, cwd=folder).strip())
    assert package.is_relative_to(top)
    assert_whole(package)

    # nbval runs them all in the checkout, on these same files.
    units = load().units() if os.environ.get("WEEKLY") else [load().units()[0], HOMEWORK]
    execute = "from nbclient.cli import main; main()"
    run(python, "-c", execute, "--timeout=120", *(u.notebook for u in units), cwd=folder, **data)
