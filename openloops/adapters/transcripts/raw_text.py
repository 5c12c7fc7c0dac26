"""Finding text in a transcript's bytes, without decoding its records.

A cache may not hold a credential, so it holds the place of one in the transcript instead.
"""

import json
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import IO, NamedTuple

from openloops.adapters.transcripts.chunks import chunks
from openloops.core.text import regex

# A word's passage is this many bytes on each side of it, which is room for a name and a value.
AROUND = 256
# A word that is met more often than this is a name in the project, not a credential.
MOST_PASSAGES = 12

_ESCAPE_OR_END = r'\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])|"(?=[,}\]])'


class Location(NamedTuple):
    """Where a transcript holds some text."""

    offset: int
    size: int
    escapes: int  # How many times it was escaped as JSON: twice in a string that itself holds JSON.


def escaped(text: str, *, only_ascii: bool = False) -> str:
    """`text` as it stands inside a JSON string."""
    return json.dumps(text, ensure_ascii=only_ascii)[1:-1]


def locate_in(data: bytes, offset: int, texts: Collection[str]) -> dict[str, Location]:
    """The location of each text that `data` holds. `data` lies at `offset` in its file."""
    found = {}
    for text in texts:
        once = escaped(text)
        forms = {escaped(once): 2, escaped(text, only_ascii=True): 1, once: 1}
        for form, escapes in forms.items():
            wanted = form.encode(errors="replace")
            if (start := data.find(wanted)) >= 0:
                found[text] = Location(offset + start, len(wanted), escapes)
    return found


def locate(file: IO[bytes], texts: Collection[str]) -> dict[str, Location]:
    """The location of each text that the file holds."""
    found: dict[str, Location] = {}
    for offset, data in _blocks(file, 0):
        found.update(locate_in(data, offset, [text for text in texts if text not in found]))
        if len(found) == len(texts):
            break
    return found


def text_at(file: IO[bytes], location: Location) -> str:
    """Raises ValueError if the file no longer holds a text there."""
    file.seek(location.offset)
    text = file.read(location.size).decode()
    for _ in range(location.escapes):
        text = json.loads(f'"{text}"', strict=False)
    return text


def passages(file: IO[bytes], start: int, words: list[str]) -> Iterator[tuple[str, int, str]]:
    """For each place from `start` on that holds a word: the word, and its passage with its offset.

    The words are ASCII without quotes or backslashes, so JSON does not escape them.
    """
    room = dict.fromkeys(words, MOST_PASSAGES)
    for offset, data in _blocks(file, start):
        for word in words:
            end = 0
            while room[word] and (at := data.find(word.encode(), end)) >= 0:
                room[word] -= 1
                begin, end = max(0, at - AROUND), at + len(word)
                yield word, offset + begin, _unescaped(data[begin : end + AROUND])


def _blocks(file: IO[bytes], offset: int) -> Iterator[tuple[int, bytes]]:
    file.seek(offset)
    for chunk in chunks(file):
        yield offset, bytes(chunk.lines or b"")
        offset += chunk.size


def _unescaped(data: bytes) -> str:
    """A piece of JSON with its strings' escapes undone. It may begin or end anywhere.

    The quote that ends a string becomes a line end. Otherwise a value at the end of a file would
    be taken together with the quote and the brackets after it.
    """
    text = data.decode(errors="replace")
    return regex(_ESCAPE_OR_END).sub(lambda found: _meaning(found[0]), text)


@lru_cache(maxsize=256)
def _meaning(escape: str) -> str:
    return "\n" if escape == '"' else str(json.loads(f'"{escape}"'))
