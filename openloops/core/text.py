"""Making other people's text safe to store and to show."""

import re
from functools import cache

# C0 and C1 controls (but tab and newline), and the marks that reorder text on screen.
_CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069"


@cache
def _unprintable() -> re.Pattern[str]:
    return re.compile(f"[{_CONTROLS}\t\n\u2028\u2029\ud800-\udfff]")


@cache
def _controls() -> re.Pattern[str]:
    return re.compile(f"[{_CONTROLS}\u200b\ufeff]")


@cache
def _escapes() -> re.Pattern[str]:
    return re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][0-9A-B])")


def without_escapes(text: str) -> str:
    """Drop colour codes and other terminal escape sequences."""
    return _escapes().sub("", text) if "\x1b" in text else text


def plain(text: str) -> str:
    """Valid Unicode with LF line ends, and nothing that a terminal would obey."""
    if text.replace("\n", "").isprintable():
        return text
    text = without_escapes(text).replace("\r\n", "\n").replace("\r", "\n")
    return _controls().sub("", text).encode("utf-8", "replace").decode()


def visible(text: str) -> str:
    """One line with every control character spelled out, so that nothing is hidden."""
    if text.isprintable():
        return text
    return _unprintable().sub(lambda match: ascii(match[0])[1:-1], text)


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
