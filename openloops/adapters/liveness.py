"""Whether another program's process is running. Nothing here signals it or takes its locks."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from time import time
from typing import NamedTuple

from openloops.core.text import regex
from openloops.core.times import DAY

# The states of a process that has died but was not yet collected, or was stopped with Ctrl-Z.
_NOT_RUNNING = ("Z", "X", "T")
_PS_TIMEOUT = 5


class ProcessStart(NamedTuple):
    time: float  # In seconds since the epoch.
    ticks: str = ""  # On Linux, the clock ticks since boot, which no change of the clock moves.


def process_start(pid: int) -> ProcessStart | None:
    """When a running process started. It is None if there is none, or if we cannot tell."""
    if pid <= 0 or sys.platform == "win32":
        return None
    with suppress(OSError, ValueError, IndexError):
        return _from_proc(pid) if sys.platform == "linux" else _from_ps(pid)
    return None


def _from_proc(pid: int) -> ProcessStart | None:
    # The program's name comes first, in brackets, and may itself hold spaces and brackets.
    fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].decode().split()
    state, ticks = fields[0], fields[19]
    if state in _NOT_RUNNING:
        return None
    uptime = float(Path("/proc/uptime").read_text().split()[0])
    return ProcessStart(time() - uptime + int(ticks) / os.sysconf("SC_CLK_TCK"), ticks)


def _from_ps(pid: int) -> ProcessStart | None:
    from openloops.adapters import processes

    argv = ["/bin/ps", "-o", "state=", "-o", "etime=", "-p", str(pid)]
    state, elapsed = processes.run(argv, timeout=_PS_TIMEOUT).stdout.split()
    if state.startswith(_NOT_RUNNING):
        return None
    # The age is written as [[days-]hours:]minutes:seconds.
    parts = reversed(regex("[-:]").split(elapsed))
    age = sum(int(part) * unit for part, unit in zip(parts, (1, 60, 3600, DAY), strict=False))
    return ProcessStart(time() - age)
