"""What a kernel can reach, tried on files and listeners that these tests make."""

import json
import os
import sys
import threading

import numpy as np
import pytest

from helpers.checks.plain_data import Other, TooLarge
from instructor.grading.errors import NeedsReview, Refused
from instructor.grading.run import confinement
from instructor.grading.run.confinement import probe, prove_confinement
from instructor.grading.run.kernel import process
from instructor.grading.run.kernel.process import Limits, start_kernel
from instructor.grading.run.kernel.wire import MAX_LINE, pack, unpack
from instructor.grading.run.substitutes import stand_in

WINDOWS = sys.platform == "win32"
needs_a_sandbox = pytest.mark.skipif(WINDOWS, reason="Windows has no sandbox")
prove = prove_confinement.__wrapped__  # without its cache


def errors(*sources, **limits):
    with start_kernel(Limits(**limits), threading.Event()) as kernel:
        return [kernel.request("run", source=source).get("error") for source in sources]


def test_the_probe_passes_or_names_the_ways_on():
    if WINDOWS:
        with pytest.raises(Refused, match=r"(?s)Windows.*WSL.*container.*--unconfined"):
            prove()
    else:
        prove()


def test_an_unconfined_kernel_runs_anywhere():
    assert errors("import helpers.checks", "1 / 0", confined=False) == [None, "ZeroDivisionError"]


@needs_a_sandbox
def test_every_attempt_of_the_probe_succeeds_without_the_sandbox():
    stopped = probe(Limits(confined=False))
    assert len(stopped) >= 10
    assert not any(stopped.values())


@needs_a_sandbox
def test_the_probe_works_where_the_temporary_folder_has_a_long_path(monkeypatch, tmp_path):
    folder = tmp_path / ("long" * 30)
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    assert all(probe(Limits()).values())


@needs_a_sandbox
def test_a_sandbox_that_leaks_is_refused(monkeypatch, tmp_path):
    usual = process.readable()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(process, "readable", lambda: [*usual, str(tmp_path)])
    with pytest.raises(Refused, match=r"(?s)still read a file, list a folder\n.*WSL.*--unconfined"):
        prove()


def test_a_computer_without_the_sandbox_is_refused(monkeypatch):
    absent = "import sys; sys.modules['nono_py'] = None"
    monkeypatch.setattr(process, "START", f"{absent}\n{process.START}")
    with pytest.raises(Refused, match=r"(?s)cannot be confined.*WSL.*container.*--unconfined"):
        prove()


def test_a_course_inside_a_readable_folder_is_refused(monkeypatch):
    monkeypatch.setattr(confinement, "readable", lambda: [str(confinement.ROOT.parent)])
    with pytest.raises(Refused, match="must be moved out of"):
        prove()


@needs_a_sandbox
def test_a_kernel_reads_helpers_and_writes_its_folder_and_no_more(monkeypatch, tmp_path):
    home, library = tmp_path / "home", tmp_path / "library"
    for folder in home, library:
        folder.mkdir()
        (folder / "notes").write_text("mine")
    usual, notes, module = process.readable(), str(home / "notes"), str(library / "notes")
    monkeypatch.setattr(process, "readable", lambda: [*usual, str(library)])
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("MADE_UP_SETTING", "mine")
    allowed = [
        "import os, threading; from helpers import datasets; datasets.load_penguins()",
        "assert 'MADE_UP_SETTING' not in os.environ",
        "assert os.path.samefile(os.path.expanduser('~'), '.')",
        "%%writefile own.py\nx = 1",
        "import own; os.remove('own.py')",
        "thread = threading.Thread(); thread.start(); thread.join()",
        f"open({module!r}).read()",
    ]
    forbidden = [
        "import instructor",
        f"open({notes!r})",
        f"open({module!r}, 'a')",
        f"os.open({module!r}, os.O_RDONLY | os.O_TRUNC)",
        f"os.truncate({module!r}, 0)",
        f"os.rename({notes!r}, 'taken')",
        f"os.link({notes!r}, 'taken')",
        f"os.symlink({notes!r}, 'taken'); open('taken')",
        f"os.utime({notes!r}, (0, 0))",
        f"%%bash\nrm {notes}",
        f"x = !rm {notes}",
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))",
        "open('large', 'wb').truncate(10**9)",
        *[f"open('/proc/{pid}/environ')" for pid in ("self", os.getpid())],
    ]
    found = dict(zip(allowed + forbidden, errors(*allowed, *forbidden)))
    assert [source for source, error in found.items() if error] == forbidden
    assert not {"NameError", "SyntaxError"} & set(found.values())
    assert [(folder / "notes").read_text() for folder in (home, library)] == ["mine", "mine"]


@needs_a_sandbox
def test_what_students_use_works_in_a_kernel():
    sources = [
        "import pandas as pd; pd.DataFrame({'a': [1]}).to_csv('a.csv'); pd.read_csv('a.csv')",
        "import matplotlib.pyplot as plt; plt.title('$x^2$'); plt.savefig('a.png'); plt.show()",
        "from sklearn.neighbors import KNeighborsClassifier as K",
        "K(1).fit([[0.0], [1.0]], [0, 1]).predict([[0.0]])",
        "from tqdm.auto import tqdm; list(tqdm(range(3)))",
        "import ipywidgets; display(ipywidgets.IntSlider())",
        "%matplotlib inline\n%pip install numpy\n!ls",
        "%%time\ndef f(): pass",
        "%%capture\ndef g(): pass",
        "f(); g()\nf?",
    ]
    assert errors(*sources) == [None] * len(sources)


@needs_a_sandbox
def test_kernels_cannot_see_each_other_and_leave_nothing(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with start_kernel(Limits(), threading.Event()) as first:
        first.request("run", source="open('answer', 'w').close()")
        [answer] = tmp_path.glob("*/answer")
        assert errors(f"open({str(answer)!r})") == ["PermissionError"]
    assert not first.process.is_running()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "reply", ["b'not JSON\\n'", "b'[1]\\n'", "b'[' * 10**5 + b'\\n'", f"b' ' * {2 * MAX_LINE}"]
)
def test_a_garbled_reply_is_a_review(reply):
    pipe = "import helpers.checks; pipe = helpers.checks.check.__self__.replies"
    with pytest.raises(NeedsReview, match="cannot be read"):
        errors(f"{pipe}; pipe.write({reply}); pipe.flush()", confined=not WINDOWS)


def test_plain_data_crosses_the_wire_unchanged():
    value = [None, True, 3, (np.nan, Other("'a'")), np.array(2.5), np.zeros((0, 3), int)]
    value += [np.array([[True], [False]]), np.array([0.1 + 0.2, -np.inf])]
    back = unpack(json.loads(json.dumps(pack(value))))
    np.testing.assert_equal(back, value)
    assert repr(back) == repr(value)


@pytest.mark.parametrize(
    "packed",
    [
        {"array": [1], "O": [1]},
        {"array": [1], "f": [10**9]},
        {"array": [], "f": [0, 10**12]},
        {"array": ["a"], "f": [1]},
        [0] * 10**5,
        {},
    ],
)
def test_anything_else_does_not(packed):
    with pytest.raises((KeyError, ValueError, TooLarge)):
        unpack(packed)


def test_a_stand_in_refuses_what_would_burden_the_grader(monkeypatch):
    def ask(reference, *values):
        return stand_in(reference, {"values": pack(list(values)), "named": []})

    def endless(n):
        while True:
            pass

    monkeypatch.setattr("helpers.checks.time_limit.SECONDS", 0.1)
    assert unpack(ask(np.arange, 3)["value"]).tolist() == [0, 1, 2]
    assert ask(abs, 10**10) == ask(len, np.zeros(10**4)) == ask(len, np.zeros((10**5, 0))) == {}
    assert ask(endless, 1) == ask(len, 1) == {}
