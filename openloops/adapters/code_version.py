"""A number that changes whenever the same transcript could give a different digest.

Caches are stored with it, and are ignored once it differs.
"""

from collections.abc import Iterator
from functools import cache

from openloops import core
from openloops.adapters import paths
from openloops.adapters.files import entries
from openloops.core.text import checksum


@cache
def _code() -> str:
    """The size and time of every file in `core`, so nobody has to remember to raise a number."""
    return "".join(sorted(_versions_in(core.__path__[0])))


def _versions_in(folder: str) -> Iterator[str]:
    for entry in entries(folder):
        if entry.is_file():
            status = entry.stat()
            yield f"{entry.name}{status.st_size}.{status.st_mtime_ns}"
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _versions_in(entry.path)


def code_version() -> int:
    # The home folder counts too, since a digest has it rewritten.
    return checksum(ascii((_code(), paths.home_aliases())))
