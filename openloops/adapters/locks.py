"""One writer at a time. The system drops a lock when its holder dies, so none goes stale.

Importing `filelock` would take a third of the time of an everyday sync.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from openloops.adapters.files import make_private_dir
from openloops.core.errors import Failure

PATIENCE = 300  # seconds; a first sync of tens of gigabytes is over by then


class Busy(Failure):
    pass


@contextmanager
def locked(path: Path, *, wait: float = PATIENCE) -> Iterator[None]:
    deadline = time.monotonic() + wait
    with ExitStack() as stack:
        # Where no lock can be made, the work goes on: every write is atomic in any case.
        with suppress(OSError):
            make_private_dir(path.parent)
            file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            stack.callback(os.close, file)
            while not _take(file):
                if time.monotonic() >= deadline:
                    raise Busy(f"another ol is still holding {path}; try again when it ends")
                time.sleep(0.02)
        yield


def _take(file: int) -> bool:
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
