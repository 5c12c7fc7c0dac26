"""Recognising a redacted value in any text, from a record that does not hold the value."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from openloops.core.text import one_line, regex


class Redaction(NamedTuple):
    """A salted hash of a value, with just enough of its shape to know which stretches to hash."""

    salt: str
    sha256: str
    length: int  # In characters, with one space between words.
    words: int


def redaction_of(value: str, salt: str) -> Redaction:
    line = one_line(value)
    return Redaction(salt, salted_hash(salt, line), len(line), line.count(" ") + 1)


def salted_hash(salt: str, text: str) -> str:
    from hashlib import sha256

    return sha256((salt + text).encode(errors="replace")).hexdigest()


def redacted_spans(redaction: Redaction, text: str) -> Iterator[tuple[int, int]]:
    """Where `text` holds the value, even inside a word or with its words on several lines."""
    from hashlib import sha256

    salt, wanted, length, words = redaction
    stretches = _within_words(text, length) if words == 1 else _across_words(text, length, words)
    for start, end, stretch in stretches:
        if sha256((salt + stretch).encode(errors="replace")).hexdigest() == wanted:
            yield start, end


def _within_words(text: str, length: int) -> Iterator[tuple[int, int, str]]:
    for word in regex(rf"(?<!\S)\S{{{length},}}").finditer(text):
        for start in range(word.start(), word.end() - length + 1):
            yield start, start + length, text[start : start + length]


def _across_words(text: str, length: int, count: int) -> Iterator[tuple[int, int, str]]:
    """Each stretch of `count` words and `length` characters. Its outer words may be partial."""
    words = list(regex(r"\S+").finditer(text))
    line = " ".join(word[0] for word in words)
    # The offset of each word in `line`.
    starts = [0, *accumulate(len(word[0]) + 1 for word in words)]
    for number, (first, last) in enumerate(zip(words, words[count - 1 :], strict=False)):
        begin = starts[number]
        # These words are `spare` characters too long. That many are left out, some at the start and
        # the rest at the end, but at least one character of each outer word has to stay.
        spare = starts[number + count] - 1 - begin - length
        fewest = max(0, spare - len(last[0]) + 1)
        most = min(spare, len(first[0]) - 1)
        for skipped in range(fewest, most + 1):
            stretch = line[begin + skipped : begin + skipped + length]
            yield first.start() + skipped, last.end() - (spare - skipped), stretch
