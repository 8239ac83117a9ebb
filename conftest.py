"""Settings for every test run, wherever it is started from."""

from pathlib import Path

# On a new machine this import builds a font cache and may say so, which must not be in a lesson.
import matplotlib.font_manager
import pytest
from hypothesis import settings

from instructor.course import CourseError, load

COURSE = Path(__file__).resolve().with_name("course.toml")

matplotlib.use("agg")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_configure(config):
    config.addinivalue_line("markers", "unit(name): skip the test if course.toml drops that unit")
    config.option.nbval_sanitize_with = str(
        Path(__file__).parent / "instructor" / "authoring" / "sanitize.cfg"
    )


def pytest_sessionstart():
    try:
        load(COURSE)
    except CourseError as error:
        raise pytest.UsageError(str(error)) from None


def pytest_ignore_collect(collection_path):
    """nbval runs the notebooks that course.toml lists, and any that the command line names."""
    if collection_path.suffix == ".ipynb":
        units = load(COURSE).units()
        if not any(collection_path.resolve() in (unit.source, unit.path) for unit in units):
            return True
    return None


def pytest_runtest_setup(item):
    for mark in item.iter_markers("unit"):
        for name in set(mark.args) - {unit.name for unit in load(COURSE).units()}:
            pytest.skip(f"course.toml does not list {name}")
