"""The entries that lists choose from, kept between runs so that a list reads few digests.

Deleting it changes no result. Of a session's text, it holds only the names of its project, folders
and branches. It is in `marshal`'s format, which needs no import, and loads ten thousand entries
in a few milliseconds.
"""

import marshal
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

from openloops.adapters import files, paths
from openloops.adapters.code_version import code_version
from openloops.core.digest.rows import Row
from openloops.core.loops.index import LoopEntry, SessionEntry

FILE_NAME = "list-index"
_ENTRIES_A_BLOCK = 2000  # The file is read in blocks, so that it is never in memory twice.


class StoredIndex(NamedTuple):
    signature: str  # That of the digests, marks and evidence from which it was made.
    holds_until: float
    entries: list[SessionEntry]


def load(own_source: str) -> StoredIndex | None:
    """None if there is none, or if it is damaged or was made by other code."""
    with suppress(OSError, ValueError, EOFError, TypeError), open(_file(), "rb") as file:
        made_with, signature, holds_until, count, shared = _read_block(file)
        if made_with == (code_version(), own_source):
            entries: list[SessionEntry] = []
            while len(entries) < count:
                entries += _restored(_read_block(file), shared)
            return StoredIndex(signature, holds_until, entries)
    return None


def _restored(block: list[Any], shared: list[Row]) -> Iterator[SessionEntry]:
    """`marshal` knows only plain tuples, and `tuple.__new__` is the quickest way to type them."""
    new = tuple.__new__
    for session, pattern, when, standing, place, turn, long_id, stamp, loops in block:
        if loops:
            loops = tuple([new(LoopEntry, loop) for loop in loops])
        fields = (
            session,
            pattern,
            when,
            shared[standing],
            shared[place],
            turn,
            long_id,
            stamp,
            loops,
        )
        yield new(SessionEntry, fields)


def save(index: StoredIndex, own_source: str) -> None:
    entries = index.entries
    shared = {id(part): part for entry in entries for part in (entry.standing, entry.place)}
    numbers = {identity: number for number, identity in enumerate(shared)}

    def plain(entry: SessionEntry) -> tuple[object, ...]:
        standing, place = numbers[id(entry.standing)], numbers[id(entry.place)]
        return *entry[:3], standing, place, *entry[5:-1], tuple(map(tuple, entry.loops))

    made_with = (code_version(), own_source)
    opening = (made_with, index.signature, index.holds_until, len(entries), list(shared.values()))
    starts = range(0, len(entries), _ENTRIES_A_BLOCK)
    parts = (list(map(plain, entries[start : start + _ENTRIES_A_BLOCK])) for start in starts)
    with suppress(OSError):  # Without the cache, the next list is only slower.
        files.write_whole(_file(), map(_as_block, chain([opening], parts)), durable=False)


def _as_block(value: Any) -> bytes:
    data = marshal.dumps(value)
    return len(data).to_bytes(4, "big") + zlib.crc32(data).to_bytes(4, "big") + data


def _read_block(file: IO[bytes]) -> Any:
    """`marshal` does not check what it is given, so each block has a length and a checksum."""
    length, checksum = (int.from_bytes(file.read(4), "big") for _ in range(2))
    data = file.read(min(length, os.fstat(file.fileno()).st_size))
    if zlib.crc32(data) != checksum:
        raise ValueError("the block is damaged")
    return marshal.loads(data)


def _file() -> Path:
    return paths.state_dir() / FILE_NAME
