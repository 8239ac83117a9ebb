"""A notebook's first cell, which finds the course and brings a homework's checks and draw."""

import base64
import json
import re
import textwrap
import zlib
from collections.abc import Sequence

from instructor import draws
from instructor.course import Unit

METADATA = {
    "cellView": "form",
    "editable": False,
    "jupyter": {"source_hidden": True},
    "on_site": "",
}
# Notebooks that students already have ask for this address, so it stays in every release.
# pip takes the true version from inside the file.
WHEEL_ON_SITE = "classification_course-0.1.0-py3-none-any.whl"

# Of several wheels, `max` takes the nearest, and then the latest. With its dependencies, pip would
# put JupyterLab on Colab. A homework that is posted alone may find no `requirements` module.
SOURCE = """\
# @title Run this cell first. It finds the course.
def find_course(online=""):
    import subprocess
    import sys
    from glob import glob
    from importlib import import_module, util
    from site import getusersitepackages

    if glob("helpers.py"):
        raise ImportError("Your file helpers.py hides the course. Rename it, and run this again.")
    if not getattr(util.find_spec("helpers"), "origin", None):
        folders = {folders}
        nearby = [path for each in folders for path in glob(each + "classification_course-*.whl")]
        pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--force-reinstall"]
        if not (nearby or online) or subprocess.call([*pip, max(nearby, default=online)]):
            raise ImportError(
                "This Python does not have the course. If you have installed it, choose that "
                "kernel. Or put the .whl file from the course's zip beside this notebook."
            )
        sys.path.append(getusersitepackages())  # where pip puts it on a JupyterHub
    if util.find_spec("helpers._app.requirements"):
        import_module("helpers._app.requirements").complete_kernel()


find_course({online})"""
CARRY = '''

from helpers.checks import carry

# This homework's checks, packed. They hold inputs, results and hints, but no solution.
carry("""
{packed}
""")'''


def source(
    unit: Unit, site: str = "", checks: Sequence[object] = (), term: str | None = None
) -> str:
    """It looks beside the notebook, in the student's folder, and in the handout's around that.

    Only a notebook that asks for a student number has a term.
    """
    folders = json.dumps(["../" * up for up in range(unit.notebook.count("/") + 2)])
    online = site and json.dumps(f"{site.rstrip('/')}/{WHEEL_ON_SITE}", ensure_ascii=False)
    code = SOURCE.format(folders=folders, online=online)
    if term is not None:
        code += f"\n\n{draws.carried_code(term)}" + ("\n" if checks else "")
    if not checks:
        return code
    packed = base64.b64encode(zlib.compress(json.dumps(checks).encode(), 9)).decode()
    return code + CARRY.format(packed="\n".join(textwrap.wrap(packed, 100)))


def carried(code: str) -> list[object]:
    """Return the records that this code carries."""
    found = re.search(r'carry\("""\n([A-Za-z0-9+/=\n]+)\n"""\)', code)
    return json.loads(zlib.decompress(base64.b64decode(found[1]))) if found else []
