"""A checkpoint is the state of a reading, stored so that after an append only new bytes are read.

It holds no credential. Each one is cut out of the state, and its location in the transcript is kept
instead. Loading puts it back, so a reading that goes on from a checkpoint gives the same digest as
one from the start.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple
from zlib import crc32

import msgspec

from openloops.adapters.code_version import code_version
from openloops.adapters.files import write_whole
from openloops.adapters.transcripts.raw_text import Location, escaped, text_at
from openloops.core.scrub.spellings import is_distinctive
from openloops.core.scrub.withholding import Origin, SessionSecrets
from openloops.core.transcript.one_pass import Pass

# Reading every old byte again would cost what a checkpoint saves, so only both ends and some
# samples are compared. With the inode, they catch any rewrite that shifts the bytes.
END_BYTES = 2**16
SAMPLES = 32
SAMPLE_BYTES = 2**12

# JSON never holds this byte, so it can mark where a credential was cut out.
_GAP = b"\0"

# The credentials of a file: where each lies in it, and how it was recognised.
Learnt = list[tuple[Location, Origin]]


class Position(msgspec.Struct):
    """How far a file was read, and what it was like then."""

    offset: int
    size: int
    changed_at: int
    samples: int  # A checksum of the inode and of samples of the bytes before `offset`.


class _Header(msgspec.Struct):
    code_version: int
    purpose: str  # The settings of the reading. A reading with others cannot use the state.
    position: Position
    checksum: int  # The checksum of the state, as it is stored.
    learnt: Learnt  # The credentials that were met before `position`.
    gaps: list[Location]  # What was cut out of the state, in order.


class Loaded(NamedTuple):
    offset: int
    state: Pass[Any, Any]
    locations: dict[str, Location]  # Where each known credential lies in the transcript.


def position_in(file: IO[bytes], offset: int) -> Position:
    status = os.fstat(file.fileno())
    return Position(offset, status.st_size, status.st_ctime_ns, _samples(file, offset))


def load(path: Path, purpose: str, file: IO[bytes], shape: Any) -> Loaded | None:
    """The checkpoint at `path`, if it is whole and `file` has only grown since it was saved."""
    with suppress(OSError, ValueError, RecursionError):
        first_line, _, data = path.read_bytes().partition(b"\n")
        header = msgspec.json.decode(first_line, type=_Header)
        is_ours = header.code_version == code_version() and header.purpose == purpose
        if not (is_ours and header.checksum == crc32(data) and _only_grew(file, header.position)):
            return None
        values = [_in_json(text_at(file, gap)) for gap in header.gaps]
        state = msgspec.json.decode(_filled(data, values), type=shape)
        return Loaded(header.position.offset, state, relearn(file, header.learnt, state.secrets))
    return None


def relearn(file: IO[bytes], learnt: Learnt, secrets: SessionSecrets) -> dict[str, Location]:
    """Read credentials from their locations into `secrets`, and return the location of each."""
    locations = {}
    for location, origin in learnt:
        value = text_at(file, location)
        secrets.add(value, origin)
        locations[value] = location
    return locations


def save(
    path: Path,
    purpose: str,
    position: Position,
    state: bytes,
    learnt: Learnt,
    to_cut: Mapping[str, Location],
) -> None:
    """Store an encoded state without the texts of `to_cut`."""
    # Each piece is a stretch of the state, or the location of what stood between two of them.
    pieces: list[bytes | Location] = [state]
    for text in sorted(to_cut, key=len, reverse=True):
        if _in_json(text) in state:
            pieces = _cut(pieces, _in_json(text), to_cut[text])
    data = _GAP.join(piece for piece in pieces if isinstance(piece, bytes))
    gaps = [piece for piece in pieces if isinstance(piece, Location)]
    header = _Header(code_version(), purpose, position, crc32(data), learnt, gaps)
    write_whole(path, msgspec.json.encode(header) + b"\n" + data, durable=False)


def _cut(pieces: list[bytes | Location], text: bytes, where: Location) -> list[bytes | Location]:
    result: list[bytes | Location] = []
    for piece in pieces:
        if isinstance(piece, Location):
            result.append(piece)
            continue
        first, *others = piece.split(text)
        result.append(first)
        for other in others:
            result += [where, other]
    return result


def _filled(data: bytes, values: list[bytes]) -> bytes:
    first, *others = data.split(_GAP)
    return first + b"".join(value + other for value, other in zip(values, others, strict=True))


def _in_json(text: str) -> bytes:
    return escaped(text).encode(errors="replace")


def delete_those_holding(files: Iterable[Path], secrets: SessionSecrets) -> None:
    """Delete each cache file that was saved before a value in it was known to be a credential."""
    known = SessionSecrets({})
    for value, origin in secrets.origins.items():
        # Any file may hold an ordinary word, and would then be deleted again on every run.
        if is_distinctive(value):
            known.add(value, origin)
    for path in files if known.origins else ():
        with suppress(OSError):  # It is a folder, or another process has just replaced it.
            if known.known_in(path.read_bytes().decode(errors="replace"), cut=True):
                path.unlink()


def _only_grew(file: IO[bytes], then: Position) -> bool:
    now = position_in(file, then.offset)
    return now == then or (now.size > then.size and now.samples == then.samples)


def _samples(file: IO[bytes], length: int) -> int:
    between = [(length * number // SAMPLES, SAMPLE_BYTES) for number in range(1, SAMPLES)]
    total = crc32(str(os.fstat(file.fileno()).st_ino).encode())
    for start, size in [(0, END_BYTES), *between, (max(0, length - END_BYTES), END_BYTES)]:
        file.seek(start)
        total = crc32(file.read(max(0, min(size, length - start))), total)
    return total
