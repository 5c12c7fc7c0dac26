"""Locks that let one process write at a time.

The system drops a lock when its holder dies, so none goes stale. The `filelock` package does the
same, but importing it would take a third of the time of an everyday sync.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from openloops.adapters.files import make_private_dir
from openloops.core.errors import Failure

PATIENCE = 300  # Seconds to wait for a lock. A first sync of tens of gigabytes is over by then.


class Busy(Failure):
    """Another process held the lock for longer than this one could wait."""


@contextmanager
def locked(path: Path, *, wait: float = PATIENCE) -> Iterator[None]:
    """Hold the lock on `path`, waiting up to `wait` seconds for it."""
    deadline = time.monotonic() + wait
    with ExitStack() as stack:
        # Where no lock can be made, the work goes on: every write is atomic in any case.
        with suppress(OSError):
            make_private_dir(path.parent)
            file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            stack.callback(os.close, file)
            while not _take(file):
                if time.monotonic() >= deadline:
                    raise Busy(f"another ol is still holding {path}", cure="try again when it ends")
                time.sleep(0.02)
        yield


def _take(file: int) -> bool:
    """Take the lock if it is free."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
