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


def is_locked(path: str) -> bool:
    """Whether some process holds `flock` on a file. It is False if we cannot tell.

    Trying to take the lock would answer too, but could make its owner fail at that moment.
    """
    return bool(_holders(path, "FLOCK +\\w+ +WRITE", "F_RDLCK"))


def record_lock_holders(path: str) -> list[int]:
    """The ids of other processes that have a part of a file locked, as SQLite does."""
    return [pid for pid in _holders(path, "POSIX +\\w+ +\\w+", "F_WRLCK") if pid != os.getpid()]


def _holders(path: str, kind: str, conflicting: str) -> list[int]:
    with suppress(OSError):
        if sys.platform == "linux":
            return _in_proc_locks(path, kind)
        if sys.platform == "darwin":
            return _in_conflict_with(path, conflicting)
    return []


def _in_proc_locks(path: str, kind: str) -> list[int]:
    # A line reads `1: FLOCK  ADVISORY  WRITE <pid> <major>:<minor>:<inode> 0 EOF`. The device is
    # not compared, since on btrfs and overlayfs it differs from the one that `stat` gives.
    inode = str(os.stat(path).st_ino)
    held = regex(kind + r" +(\d+) +\w+:\w+:(\d+)").findall(Path("/proc/locks").read_text())
    return [int(pid) for pid, locked in held if locked == inode]


def _in_conflict_with(path: str, lock_type: str) -> list[int]:
    """On macOS, unlike Linux, the F_GETLK query also reports locks that `flock` took."""
    import fcntl
    import struct

    layout = "qqihh"  # The lock's start, length, process id, type and origin of the start.
    query = struct.pack(layout, 0, 0, 0, getattr(fcntl, lock_type), os.SEEK_SET)
    with open(path, "rb") as file:
        answer = fcntl.fcntl(file, fcntl.F_GETLK, query)
    _, _, pid, held, _ = struct.unpack(layout, answer)
    return [] if held == fcntl.F_UNLCK else [pid]
