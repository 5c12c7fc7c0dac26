"""A quick look at the size and times of every file that a search covers.

Every search takes one, so that the index is never stale. It is most of what a search of a large
store costs, so it does nothing for a file but ask the system about it.
"""

import os
from contextlib import ExitStack
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from openloops.core.ids import EARLIER, STATES
from openloops.core.text import checksum

_VERSION = attrgetter("st_size", "st_mtime_ns", "st_ctime_ns")


class Survey(NamedTuple):
    """Both mappings are by folder, as a name in the index spells it."""

    names: dict[str, list[str]]
    versions: dict[str, list[int]]  # For each name, a number that differs after any write.
    # It differs after any change to any file. It is None if a folder could not be read.
    signature: int | None

    def version_by_name(self) -> dict[str, int]:
        return {
            f"{place}/{name}": version
            for place, names in self.names.items()
            for name, version in zip(names, self.versions[place], strict=True)
        }


def survey(digests: str, conversations: str) -> Survey:
    """Given the folder of each. What is wrong with a folder is left for a closer look to say."""
    failed: list[str] = []
    paths = {source: f"{conversations}/{source}" for source in _sources(conversations, failed)}
    for source in _sources(digests, failed):
        for state in (*STATES, EARLIER):
            paths[f"{source}/{state}"] = f"{digests}/{source}/{state}"
    names = {place: _names_in(path, failed) for place, path in paths.items()}
    versions = {place: _versions(paths[place], names[place]) for place in paths}
    parts = [(checksum("/".join([one, *names[one]])), *versions[one]) for one in sorted(paths)]
    return Survey(names, versions, None if failed else hash(tuple(parts)))


def _sources(top: str, failed: list[str]) -> list[str]:
    names = (name for name in _names_in(top, failed) if not name.startswith("."))
    return [name for name in names if not os.path.isfile(f"{top}/{name}")]


def _names_in(path: str, failed: list[str]) -> list[str]:
    try:
        return os.listdir(path)
    except OSError as error:
        if not isinstance(error, FileNotFoundError) or os.path.islink(path):
            failed.append(path)
        return []


def _versions(path: str, names: list[str]) -> list[int]:
    try:
        with ExitStack() as stack:
            # Asking by way of the open folder spares the system a walk along each whole path.
            folder = os.open(path, os.O_RDONLY)
            stack.callback(os.close, folder)
            return list(map(hash, map(_VERSION, map(partial(os.stat, dir_fd=folder), names))))
    except (OSError, NotImplementedError):  # A file has just gone, or this is Windows.
        return [_version(f"{path}/{name}") for name in names]


def _version(path: str) -> int:
    try:
        return hash(_VERSION(os.stat(path)))
    except OSError:
        return 0  # Whoever reads it will say what is wrong.
