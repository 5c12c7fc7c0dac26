"""Reading a transcript in runs of whole lines, so that memory does not grow with its size."""

from collections.abc import Iterator
from typing import IO, NamedTuple

BLOCK = 2**18  # This many bytes are read at a time.
# A longer line is skipped as damage. Public transcripts reach 2.2 MB a line, and the API takes no
# request over 32 MB.
LONGEST_LINE = 32 * 2**20


class Chunk(NamedTuple):
    lines: bytearray | memoryview | None  # This is None for a line that is too long.
    size: int
    ended: bool = True  # This is False for a last line that has no newline yet.


def chunks(file: IO[bytes]) -> Iterator[Chunk]:
    """The rest of a file. Each block gives two chunks: the line that began in an earlier block,
    and the whole lines after it, which need not be copied."""
    line, size = bytearray(), 0  # The line in which the last block ended, and its length so far.
    while block := file.read(BLOCK):
        view = memoryview(block)
        # These are the offsets after the first and the last newline, or 0 if there is none.
        first, last = block.find(b"\n") + 1, block.rfind(b"\n") + 1
        rest_of_line = view[:first] if first else view
        size += len(rest_of_line)
        if size <= LONGEST_LINE:
            line += rest_of_line
        else:
            line = bytearray()
        if first:
            yield Chunk(line or None, size)
            if last > first:
                yield Chunk(view[first:last], last - first)
            line, size = bytearray(view[last:]), len(block) - last
    if size:
        yield Chunk(line or None, size, ended=False)
