"""Where a kept conversation ends, so that the next sync adds only what comes after.

It lies in the sync's cache. Without one, the whole transcript is merged with the whole record.
"""

import os
from typing import NamedTuple

from openloops.adapters import files
from openloops.adapters.kept import folder


class Bookmark(NamedTuple):
    version: str = ""  # The version of the record's file, or "" if there is none.
    # These two are the `ScriptPlace` that the transcript had come to.
    messages: int = 0
    checksum: int = 0
    credentials: int = 0  # A checksum of where the session had shown credentials.

    def as_text(self) -> str:
        return " ".join(map(str, self)) if self.version else ""


def version_of(path: str) -> str:
    try:
        return files.version(os.stat(path))
    except OSError:
        return ""


def bookmark_from(text: str, source: str, session: str) -> Bookmark:
    """The bookmark that `as_text` gave, or an empty one if the record has changed since."""
    version, *numbers = text.split(" ")
    if len(numbers) != len(Bookmark._fields) - 1 or not all(map(str.isdecimal, numbers)):
        return Bookmark()
    if version != version_of(folder.path_of(source, session)):
        return Bookmark()
    return Bookmark(version, *map(int, numbers))
