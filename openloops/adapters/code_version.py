"""A number that changes whenever the same transcript could give a different digest.

Caches are stored with it, and are ignored once it differs.
"""

import os
from functools import cache

from openloops import core
from openloops.adapters import paths
from openloops.core.text import checksum


@cache
def _code() -> str:
    """The size and time of every file in `core`, so nobody has to remember to raise a number."""
    versions = []
    for folder, subfolders, names in os.walk(core.__path__[0]):
        subfolders[:] = (name for name in subfolders if name != "__pycache__")
        for name in names:
            status = os.stat(os.path.join(folder, name))
            versions.append(f"{name}{status.st_size}.{status.st_mtime_ns}")
    return "".join(sorted(versions))


def code_version() -> int:
    # The home folder counts too, since a digest has it rewritten.
    return checksum(ascii((_code(), paths.home_aliases())))
