"""A transcript's bytes as runs of whole lines, in memory that does not follow its size."""

from collections.abc import Iterator
from contextlib import contextmanager
from errno import EIO
from typing import IO, NamedTuple

BLOCK = 2**18
# Public transcripts reach 2.2 MB a line, and the API takes no request over 32 MB.
LONGEST_LINE = 32 * 2**20


class Chunk(NamedTuple):
    lines: bytearray | memoryview | None  # None for a line past the limit
    size: int
    ended: bool = True  # False for a last line that has no newline yet


def chunks(file: IO[bytes]) -> Iterator[Chunk]:
    line, size = bytearray(), 0  # the line that the last block stopped in
    while block := file.read(BLOCK):
        view = memoryview(block)
        first, last = block.find(b"\n") + 1, block.rfind(b"\n") + 1
        size += first or len(block)
        if size <= LONGEST_LINE:
            line += view[: first or len(block)]
        else:
            line = bytearray()
        if first:
            yield Chunk(line or None, size)
            if last > first:
                yield Chunk(view[first:last], last - first)
            line, size = bytearray(view[last:]), len(block) - last
    if size:
        yield Chunk(line or None, size, ended=False)


@contextmanager
def open_transcript(path: str) -> Iterator[IO[bytes]]:
    with open(path, "rb", buffering=0) as file:
        if not path.endswith(".zst"):
            yield file
            return
        import zstandard

        try:
            yield zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)
        except zstandard.ZstdError as error:
            raise OSError(EIO, "its compression is damaged", path) from error
