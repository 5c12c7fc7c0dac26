"""A quick look at the names, sizes and times of the files in some folders.

Every list and every search takes one, so that its index is never stale. It is most of what they
cost in a large store, so it does nothing for a file but ask the system about it.
"""

import os
from contextlib import ExitStack
from functools import partial
from operator import attrgetter

from openloops.core.text import checksum

_VERSION = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns")


class FolderSurvey:
    """What is wrong with a folder is left for a closer look to say."""

    def __init__(self) -> None:
        self._parts: list[int] = []
        self._has_failed = False

    @property
    def signature(self) -> int | None:
        """It differs after any change to a file that was seen. None if a folder was unreadable."""
        return None if self._has_failed else hash(tuple(self._parts))

    def sources_in(self, top: str) -> list[str]:
        """The folders in which each machine keeps its records."""
        names = (name for name in self._names_in(top) if not name.startswith("."))
        return sorted(name for name in names if not os.path.isfile(f"{top}/{name}"))

    def look_at(self, path: str) -> tuple[list[str], list[int]]:
        """The names in a folder, and for each a number that differs after any write."""
        names = self._names_in(path)
        versions = _versions(path, names)
        self._parts += [checksum(path), checksum("/".join(names)), hash(tuple(versions))]
        return names, versions

    def _names_in(self, path: str) -> list[str]:
        try:
            return os.listdir(path)
        except OSError as error:
            if not isinstance(error, FileNotFoundError) or os.path.islink(path):
                self._has_failed = True
            return []


def _versions(path: str, names: list[str]) -> list[int]:
    try:
        with ExitStack() as stack:
            # Asking by way of the open folder spares the system a walk along each whole path.
            folder = os.open(path, os.O_RDONLY)
            stack.callback(os.close, folder)
            return list(map(hash, map(_VERSION, map(partial(os.stat, dir_fd=folder), names))))
    except (OSError, NotImplementedError):  # A file has just gone, or this is Windows.
        return [version_of(f"{path}/{name}") for name in names]


def version_of(path: str) -> int:
    try:
        return hash(_VERSION(os.stat(path)))
    except OSError:
        return 0  # Whoever reads it will say what is wrong.
