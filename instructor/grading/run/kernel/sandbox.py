"""Confine this process for good, with nono: Landlock on Linux, and Seatbelt on macOS."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from .syscalls import allow_only_computing

MAX_FILE = 100_000_000  # bytes


def limit(memory: int, seconds: float) -> None:
    """Have the system refuse too much memory or disk, and end a kernel whose grader is gone."""
    if sys.platform != "win32":
        import resource

        for kind, most in [
            (resource.RLIMIT_DATA, memory),
            (resource.RLIMIT_CPU, int(seconds) + 10),
            (resource.RLIMIT_FSIZE, MAX_FILE),
            (resource.RLIMIT_CORE, 0),
        ]:
            with suppress(ValueError, OSError):  # macOS may refuse one, or it is lower already
                resource.setrlimit(kind, (most, most))


def confine(readable: list[str]) -> None:
    """From now on, read only these paths, write only the current folder, and reach nothing else."""
    if sys.platform == "win32":
        raise OSError("there is no sandbox for Windows")
    else:
        # nono's audit log is of no use here, and importing it is a third of a kernel's start.
        sys.modules["nono_py.audit"] = ModuleType("audit")
        import nono_py as nono

        rights = nono.CapabilitySet()
        for path in readable:
            allow = rights.allow_path if Path(path).is_dir() else rights.allow_file
            allow(path, nono.AccessMode.READ)
        rights.allow_path(os.getcwd(), nono.AccessMode.READ_WRITE)
        rights.allow_file(os.devnull, nono.AccessMode.READ_WRITE)
        rights.block_network()
        if sys.platform == "linux":
            if len(os.listdir("/proc/self/task")) > 1:  # Landlock binds one thread and its children
                raise OSError("a thread was started before the sandbox")
            nono.apply_seccomp(rights)  # without seccomp, UDP stays open
            allow_only_computing()
        else:
            rights.platform_rule("(deny process-fork)")
            nono.apply(rights)
