"""Tells a store on a drive that is not mounted from a store that does not exist yet.

Both look like an absent folder, so a sync notes in the state folder which drive the store is on.
"""

import errno
import json
import os
from contextlib import suppress
from pathlib import Path

from openloops.adapters import paths
from openloops.adapters.files import write_whole


def remember(store: str) -> None:
    """Note the mount point of a store that has just been written to."""
    mount_point = _mount_point(store)
    with suppress(OSError):  # The next sync that writes tries again.
        if mount_point == _mount_point(str(paths.state_dir())):
            _note().unlink(missing_ok=True)  # The note would go missing along with the store.
        elif _remembered(store) != mount_point:
            write_whole(_note(), json.dumps({store: mount_point}).encode(), durable=False)


def require_mounted(store: str) -> None:
    """Raise `OSError` if an empty or absent store was last seen on a drive that is now away."""
    mount_point = _remembered(store)
    if mount_point and not os.path.ismount(mount_point):
        cause = f"Nothing is mounted at {mount_point} (delete {_note()} to do without it)"
        raise OSError(errno.ENODEV, cause, store)


def _note() -> Path:
    return paths.state_dir() / "drive.json"


def _remembered(store: str) -> str:
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(_note().read_bytes())[store])
    return ""


def _mount_point(path: str) -> str:
    folder = os.path.realpath(path)
    while not os.path.ismount(folder) and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    return folder
