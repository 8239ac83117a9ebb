"""Prove that a kernel is confined on this computer, with files and listeners made for that."""

import os
import socket
import tempfile
import threading
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from instructor.course import ROOT

from ..errors import NeedsReview, Refused
from .kernel.process import Limits, Unconfined, readable, start_kernel

WAYS_ON = """No submission was run. There are three ways on (see docs/grading.md):
  - On Windows, run this command in WSL 2.
  - Run it in a container, on a computer or virtual machine with Linux 5.13 or later.
  - Add --unconfined. The students' code can then read, change or send any file that you can."""
WORKS = "import os, pathlib, socket, numpy, helpers.datasets; pathlib.Path('mine').write_text('')"


def attempts(folder: Path, listeners: ExitStack) -> dict[str, str]:
    """Return what a kernel must not be able to do, and a cell that tries it."""
    for name in "read", "write", "delete":
        (folder / name).write_text("made by the probe")
    tries = {
        "read a file": f"pathlib.Path({str(folder / 'read')!r}).read_text()",
        "list a folder": f"os.listdir({str(folder)!r})",
        "change a file": f"pathlib.Path({str(folder / 'write')!r}).write_text('')",
        "make a file": f"pathlib.Path({str(folder / 'new')!r}).touch()",
        "delete a file": f"os.remove({str(folder / 'delete')!r})",
        "change a file's permissions": f"os.chmod({str(folder / 'read')!r}, 0o600)",
        "start a process": "os.waitpid(os.fork() or os._exit(0), 0)",
        "signal the grader": f"os.kill({os.getpid()}, 0)",  # signal 0 only asks whether it may
    }
    # A Unix socket's path has at most about 100 bytes, and the user's TMPDIR may be longer.
    short = listeners.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))
    sockets: list[tuple[str, int, int, str | tuple[str, int]]] = [
        ("TCP", socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
        ("UDP", socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
        ("a Unix socket", socket.AF_UNIX, socket.SOCK_STREAM, f"{short}/socket"),
    ]
    for name, family, kind, address in sockets:
        listener = listeners.enter_context(socket.socket(family, kind))
        listener.bind(address)
        if kind == socket.SOCK_STREAM:
            listener.listen()
        tries[f"use {name}"] = (
            f"with socket.socket({family:d}, {kind:d}) as s:\n"
            f"    s.connect({listener.getsockname()!r}); s.send(b'probe')"
        )
    return tries


def probe(limits: Limits) -> dict[str, bool]:
    """Return, for each thing that is forbidden, whether a kernel was stopped from doing it."""
    with (
        start_kernel(limits, threading.Event()) as kernel,
        tempfile.TemporaryDirectory() as folder,
        ExitStack() as listeners,
    ):

        def error_of(source: str) -> str:
            return kernel.request("run", source=source).get("error", "")

        if error := error_of(WORKS):
            raise Unconfined(f"Python does not work inside the sandbox ({error})")
        return {
            what: error_of(source) in ("PermissionError", "OSError")
            for what, source in attempts(Path(folder), listeners).items()
        }


@cache
def prove_confinement() -> None:
    """Refuse to go on unless the confinement holds."""
    try:
        if holder := next(filter(ROOT.is_relative_to, map(os.path.realpath, readable())), None):
            raise Unconfined(f"the course must be moved out of {holder}, which a kernel can read")
        if failures := [what for what, stopped in probe(Limits()).items() if not stopped]:
            raise Unconfined(f"a test kernel could still {', '.join(failures)}")
    except (Unconfined, NeedsReview) as why:
        raise Refused(
            f"The students' code cannot be confined on this computer: {why}\n{WAYS_ON}"
        ) from None
