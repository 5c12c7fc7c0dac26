"""How far a file has been read, so that after an append only the new bytes are."""

import os
from contextlib import suppress
from pathlib import Path
from typing import IO, Any
from zlib import crc32

import msgspec

from openloops.adapters.code_version import code_version
from openloops.adapters.files import write_whole

# Reading every old byte again would cost what a checkpoint saves. A rewrite is still caught by
# a new inode, by any shift of the bytes, or by a change at either end or in one of the samples.
ENDS = 2**16
SAMPLES = 32
SAMPLE = 2**12


class _Header(msgspec.Struct):
    code_version: int
    purpose: str
    offset: int
    size: int
    modified: int
    fingerprint: int
    checksum: int  # of the state


def load(place: Path, purpose: str, file: IO[bytes], shape: Any) -> tuple[int, Any] | None:
    """The offset to go on from and the state there, if the file has only grown since."""
    with suppress(OSError, ValueError, RecursionError):
        first_line, _, state = place.read_bytes().partition(b"\n")
        header = msgspec.json.decode(first_line, type=_Header)
        status = os.fstat(file.fileno())
        untouched = (status.st_size, status.st_ctime_ns) == (header.size, header.modified)
        if (
            (header.code_version, header.purpose, header.checksum)
            == (code_version(), purpose, crc32(state))
            and (untouched or status.st_size > header.size)
            and header.fingerprint == _fingerprint(file, header.offset)
        ):
            return header.offset, msgspec.json.decode(state, type=shape)
    return None


def save(place: Path, purpose: str, file: IO[bytes], offset: int, state: object) -> None:
    with suppress(OSError):  # without it the next run reads more, and that is all
        data = msgspec.json.encode(state)
        status = os.fstat(file.fileno())
        header = _Header(
            code_version(),
            purpose,
            offset,
            status.st_size,
            status.st_ctime_ns,
            _fingerprint(file, offset),
            crc32(data),
        )
        write_whole(place, msgspec.json.encode(header) + b"\n" + data, durable=False)


def _fingerprint(file: IO[bytes], length: int) -> int:
    spans = [(length * number // SAMPLES, SAMPLE) for number in range(1, SAMPLES)]
    total = crc32(str(os.fstat(file.fileno()).st_ino).encode())
    for start, size in ((0, ENDS), *spans, (max(0, length - ENDS), ENDS)):
        file.seek(start)
        total = crc32(file.read(max(0, min(size, length - start))), total)
    return total
