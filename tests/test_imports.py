"""Imports run one way, downward, and the math needs nothing but NumPy."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    {"_validation"},
    {"_blocks", "_estimator"},
    {"activations", "_spread"},
    {"losses", "gradients", "information"},
    {"solvers", "features"},
    {"models", "metrics", "datasets"},
    {"checks", "practice", "plots", "tables", "launcher", "_app"},
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts}
TOP = len(LAYERS) - 1
LOADED_ON_DEMAND = {("tqdm", "solvers"), ("sklearn", "_estimator"), ("pandas", "_estimator")}
FILES = sorted(path.relative_to(ROOT) for path in (ROOT / "helpers").rglob("*.py"))


def imported_by(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), ".".join(path.parts[:-1]))
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", FILES, ids=str)
def test_imports_run_downward(path):
    part = Path(path.parts[1]).stem
    level = -1 if part == "__init__" else LEVEL.get(part, TOP)
    for name in imported_by(path):
        package, other, *_ = [*name.split("."), None]
        if package == "helpers":
            assert other == part or LEVEL.get(other, TOP) < level or level == TOP, name
        elif level < TOP and package not in sys.stdlib_module_names:
            assert package == "numpy" or (package, part) in LOADED_ON_DEMAND, name


@pytest.mark.parametrize(
    ("folder", "above"),
    [
        ("helpers", {"instructor", "scripts", "tests"}),
        ("instructor", {"scripts", "tests"}),
        ("scripts", {"tests"}),
    ],
)
def test_no_folder_imports_one_above_it(folder, above):
    paths = [path.relative_to(ROOT) for path in (ROOT / folder).rglob("*.py")]
    imports = [(p, name) for p in paths if "node_modules" not in p.parts for name in imported_by(p)]
    assert imports
    assert [(path, name) for path, name in imports if name.partition(".")[0] in above] == []


@pytest.mark.parametrize(
    ("folder", "order"),
    [
        ("authoring", ["generate", "lint", "publish", "site", "refresh"]),
        ("grading", ["intake", "run", "stored", "reports", "marking", "batch", "oral"]),
    ],
)
def test_no_stage_imports_a_later_one(folder, order):
    """The modules beside the stages come before them all, but for the command at the end."""
    stages = {name: place for place, name in enumerate(order, 1)}
    paths = [path.relative_to(ROOT) for path in (ROOT / "instructor" / folder).rglob("*.py")]
    imports = [
        (path, name.split("."))
        for path in paths
        if "node_modules" not in path.parts
        for name in imported_by(path)
        if name.startswith(("instructor.authoring.", "instructor.grading."))
    ]
    assert imports
    for path, (_, other, stage, *_) in imports:
        assert other == folder, path
        assert stages.get(stage, 0) <= stages.get(Path(path.parts[2]).stem, 0), path


def test_importing_and_fitting_load_no_heavy_library():
    program = (
        "import sys, helpers.models, helpers.metrics, helpers.datasets, helpers.information;"
        "helpers.models.LogisticRegression(l2=1).fit([[0], [1]], [0, 1]);"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert "helpers.models" in loaded
    assert not {"matplotlib", "pandas", "tqdm", "sklearn", "scipy", "IPython"} & set(loaded)


def test_building_the_package_needs_nothing_but_python():
    """pip stamps the notebooks before it installs any library."""
    program = "import instructor.authoring.publish.stamps"
    subprocess.run([sys.executable, "-S", "-c", program], cwd=ROOT, check=True)
