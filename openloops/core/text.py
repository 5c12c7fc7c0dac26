"""Small helpers for text, most of which make other people's text safe to store and to show."""

import re
from functools import cache
from zlib import crc32

# C0 and C1 controls (but tab and newline), and the marks that reorder text on screen.
_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069"


_UNPRINTABLE = f"[{_CONTROLS}\t\n\u2028\u2029\ud800-\udfff]"
_INVISIBLE = f"[{_CONTROLS}\u200b\ufeff]"
_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][0-9A-B])"


@cache
def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """Compile a pattern on first use. Compiling all of ours would take longer than most runs."""
    return re.compile(source, flags)


def without_escapes(text: str) -> str:
    """Drop colour codes and other terminal escape sequences."""
    return regex(_ESCAPE).sub("", text) if "\x1b" in text else text


def plain(text: str) -> str:
    """Valid Unicode with LF line ends, and nothing that a terminal would obey."""
    if text.replace("\n", "").isprintable():
        return text
    text = without_escapes(text).replace("\r\n", "\n").replace("\r", "\n")
    return regex(_INVISIBLE).sub("", text).encode("utf-8", "replace").decode()


def visible(text: str) -> str:
    """One line with every control character spelled out, so that nothing is hidden."""
    if text.isprintable():
        return text
    return regex(_UNPRINTABLE).sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, limit: int) -> str:
    """One line of at most `limit` characters. Scrub first: a cut can hide a credential's shape."""
    line = " ".join(text.split(None, limit)[:limit])  # the rest could not be shown anyway
    if len(line) <= limit:
        return line
    cut = line[: limit - 1]
    last_space = cut.rfind(" ")
    return (cut[:last_space] if last_space > limit * 0.7 else cut) + "…"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def word_set(words: str) -> frozenset[str]:
    """The words of a text, as a set. It lets a long table of words be written as plain text."""
    return frozenset(words.split())


def checksum(text: str) -> int:
    """A 32-bit number that stands for a text. Stored ids rest on it, so it must never change."""
    return crc32(text.encode(errors="replace"))
