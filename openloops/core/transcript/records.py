"""Decoding JSON lines into records, and saving what is whole in a damaged line."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, Generic, TypeVar

import msgspec

from openloops.core.nested import dig

T = TypeVar("T")

# A longer line is not mended, since that copies it several times.
# The longest line in public transcripts is 2.2 MB.
LONGEST_MENDED_LINE = 8 * 2**20
# Each try at finding a record in a damaged line can cost a pass over it, so after this many the
# rest is given up. Where two records were really joined, a few tries are enough.
MOST_TRIES_A_LINE = 200

_UNREADABLE = (ValueError, RecursionError)


class _Typed(msgspec.Struct):
    type: str = ""


class RecordDecoder(Generic[T]):
    """Decodes one agent's records. `None` stands for bytes that held no readable record."""

    def __init__(self, shape: type[T], types: Collection[str]) -> None:
        self._decoder = msgspec.json.Decoder(shape)
        # A record of one of these types that does not fit `shape` is damage. Others are skipped.
        self._types = types

    def decode(self, lines: bytes | bytearray | memoryview) -> list[T | None]:
        try:
            return list(self._decoder.decode_lines(lines))
        except _UNREADABLE:
            return [record for line in _split(lines) for record in self._line(line)]

    def _line(self, line: memoryview) -> list[T | None]:
        try:
            return list(self._decoder.decode_lines(line))
        except _UNREADABLE:
            if len(line) > LONGEST_MENDED_LINE:
                return [None]
        pieces = _whole_objects(str(line, "utf-8-sig", "replace"))
        return [record for piece in pieces for record in self._piece(piece)]

    def _piece(self, piece: bytes | None) -> list[T | None]:
        if piece is None:
            return [None]
        try:
            return [self._decoder.decode(piece)]
        except _UNREADABLE:
            typed = part(_Typed)(piece)
            is_of_no_interest = typed and typed.type and typed.type not in self._types
            return [] if is_of_no_interest else [None]


def part(shape: Any) -> Callable[[Any], Any]:
    """A decoder for a piece of a record, which gives None where the piece has another shape."""
    decoder = msgspec.json.Decoder(shape)

    def decode(raw: Any) -> Any:
        try:
            try:
                return decoder.decode(raw)
            except UnicodeDecodeError:
                return decoder.decode(str(raw, "utf-8", "replace"))
        except _UNREADABLE:
            return None

    return decode


decode_json = part(Any)


def text_at(value: Any, *path: str) -> str:
    """The text that lies down a path of keys, or "" if there is none."""
    text = dig(value, *path)
    return text if isinstance(text, str) else ""


def list_at(value: Any, *path: str) -> list[Any]:
    """The list that lies down a path of keys, or an empty one."""
    items = dig(value, *path)
    return items if isinstance(items, list) else []


def _split(lines: bytes | bytearray | memoryview) -> Iterator[memoryview]:
    """Cut at the byte 0x0A alone, without copying: U+2028 is legal inside a JSON string."""
    view = memoryview(lines)
    return (view[match.start() : match.end()] for match in re.finditer(rb"[^\n]+", view))


def _whole_objects(line: str) -> list[bytes | None]:
    """The whole JSON objects of a line, in clean UTF-8, with None for each run of anything else."""
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda name: None)
    pieces: list[bytes | None] = []
    # An object that comes after a torn one may be a part of it. So it counts only if whole objects
    # follow it to the end of the line. The first `trusted` pieces came before any tear.
    trusted = 0
    torn = False
    position = tries = 0
    while (start := line.find("{", position)) >= 0 and tries < MOST_TRIES_A_LINE:
        _note_gap(line[position:start], pieces, trusted)
        try:
            value, position = decoder.raw_decode(line, start)
            text = json.dumps(value, ensure_ascii=False)
        except _UNREADABLE:
            pieces[trusted:] = [None]
            torn, position = True, start + 1
            tries += 1
            continue
        # The round trip joins surrogate pairs and replaces a lone half.
        pieces.append(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode())
        if not torn:
            trusted = len(pieces)
    _note_gap(line[position:], pieces, trusted)
    return pieces


def _note_gap(gap: str, pieces: list[bytes | None], trusted: int) -> None:
    """Account for the text between objects. NUL bytes are lost data, but they tear no object."""
    if gap.strip("\0 \t\r"):
        pieces[trusted:] = [None]
    elif "\0" in gap:
        pieces.append(None)
