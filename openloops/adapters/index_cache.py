"""The entries that lists choose from, kept between runs so that a list reads few digests.

Deleting it changes no result. Of a session's text, it holds only the names of its project, folders
and branches. It is in `marshal`'s format, which alone keeps what the entries share, and which
loads ten thousand of them in a few milliseconds.
"""

import marshal
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from openloops.adapters import files, paths
from openloops.adapters.code_version import code_version
from openloops.core.loops.index import LoopEntry, SessionEntry

FILE_NAME = "list-index"
_CHECKSUM_BYTES = 4


class StoredIndex(NamedTuple):
    signature: str  # That of the digests, marks and evidence from which it was made.
    holds_until: float
    entries: list[SessionEntry]


def load(own_source: str) -> StoredIndex | None:
    """None if there is none, or if it is damaged or was made by other code."""
    with suppress(OSError, ValueError, EOFError, TypeError):
        data = memoryview(_file().read_bytes())
        # `marshal` does not check what it is given.
        if data[:_CHECKSUM_BYTES] == _checksum(data[_CHECKSUM_BYTES:]):
            made_with, signature, holds_until, entries = marshal.loads(data[_CHECKSUM_BYTES:])
            del data
            if made_with == (code_version(), own_source):
                _restore_types(entries)
                return StoredIndex(signature, holds_until, entries)
    return None


def _restore_types(entries: list[Any]) -> None:
    """`marshal` knows only plain tuples. Each is replaced where it lies, to spare memory."""
    new = tuple.__new__
    for place, fields in enumerate(entries):
        if loops := fields[-1]:
            fields = (*fields[:-1], tuple([new(LoopEntry, loop) for loop in loops]))
        entries[place] = new(SessionEntry, fields)


def save(index: StoredIndex, own_source: str) -> None:
    entries = [(*entry[:-1], tuple(map(tuple, entry.loops))) for entry in index.entries]
    data = marshal.dumps(((code_version(), own_source), *index[:2], entries))
    del entries
    with suppress(OSError):  # Without the cache, the next list is only slower.
        files.write_whole(_file(), _checksum(data) + data, durable=False)


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES, "big")


def _file() -> Path:
    return paths.state_dir() / FILE_NAME
