"""What a cache must have been made under to be believed."""

import os
from functools import cache
from zlib import crc32

from openloops import core
from openloops.adapters import paths


@cache
def _code() -> str:
    """Any change to the rules changes this, so nobody has to remember to raise a number."""
    marks = []
    for folder, subfolders, names in os.walk(core.__path__[0]):
        subfolders[:] = (name for name in subfolders if name != "__pycache__")
        for name in names:
            status = os.stat(os.path.join(folder, name))
            marks.append(f"{name}{status.st_size}.{status.st_mtime_ns}")
    return "".join(sorted(marks))


def code_version() -> int:
    return crc32(ascii((_code(), paths.home_aliases())).encode())
