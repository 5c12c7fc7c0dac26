"""Cuts a text into the words that could be a secret, for the rule that starts from the value."""

from collections.abc import Iterator

from openloops.core.scrub.languages import CJK
from openloops.core.scrub.looks import is_generated_password
from openloops.core.scrub.randomness import is_random
from openloops.core.text import regex

# A word ends at a space, a quote, an escape or a script that is written without spaces.
_WORD = rf"""[^\s"'`\\“”‘’«»„—–→←…\x1b{CJK}]*"""
# A word is taken to start at most this far before the place where it was noticed.
_LONGEST_START = 120
_SHORTEST_WORD = 6
_LONGEST_PASSWORD = 64
# One word can hold several values, as `name=value`, `f(value)` and `a,b` do.
_PART = r"(?:[^=,;:()\[\]{}<>|&]|(?<=\d)[|:](?=\w{20})|&(?!\w+=))+(?:={1,2}(?![\w$]))?"
_USER_AND_SLASH = r"(?:[\w.+-]+@[\w.-]+|[a-z][a-z_.-]{1,19})/(?=[^/]+$)"
# Most words with a digit are a short hash, a number, a time or a path. These are ruled out first.
_PLAINLY_PUBLIC = (
    r"[(\[*]*(?:[0-9a-f]{1,15}|[\d#$%+.,:TZ~*-]+|(?:\$[A-Z_]+|[\w.~-]*)/[a-z.][a-z._-]{2,}/[\w./@-]*)"
    r"[)\].,:;*]*"
)
_ESCAPE = r"\\(?:x[0-9a-f]{2}|U0)"
# A URL has rules of its own, and a value that is encrypted or cut short gives nothing away.
_NOT_A_VALUE = r"://|ENC\[|\w{12}(?:\.\.\.|…)"


def values_at(text: str, places: list[int]) -> Iterator[tuple[int, int]]:
    """The span of each value in the words at `places`, which are offsets in rising order."""
    word_from = regex(_WORD).match
    is_plainly_public = regex(_PLAINLY_PUBLIC).fullmatch
    end = 0
    for place in places:
        if place < end:
            continue
        backwards = word_from(text[max(end, place - _LONGEST_START) : place][::-1])
        forwards = word_from(text, place)
        assert backwards and forwards
        start, end = place - backwards.end(), forwards.end()
        if end - start < _SHORTEST_WORD or is_plainly_public(text, start, end):
            continue
        is_escape = regex(_ESCAPE).match(text, start - 1)
        if not is_escape and not regex(_NOT_A_VALUE).search(text, start, end + 1):
            yield from _values_in_word(text, start, end)


def _values_in_word(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    name = regex(r"\**[A-Za-z_]{3,40}[=:]\**").match(text, start, end)
    first, last = _without_punctuation(text, name.end() if name else start, end)
    if last - first <= _LONGEST_PASSWORD and is_generated_password(text[first:last]):
        yield first, last
        return
    for part in regex(_PART).finditer(text, start, end):
        first, last = _without_punctuation(text, *part.span())
        user = regex(_USER_AND_SLASH).match(text, first, last) if last - first < 80 else None
        if user and not is_random(text[user.end() : last], 16):
            first = user.end()
        names_a_function_or_type = regex(r"\(|<[A-Za-z]\w+>").match(text, last)
        if not names_a_function_or_type:
            yield first, last


def _without_punctuation(text: str, start: int, end: int) -> tuple[int, int]:
    """The span without the sentence's punctuation and Markdown's emphasis."""
    word = text[start:end].rstrip(".,;:?")
    if word.endswith(")") and word.count(")") > word.count("("):
        word = word[:-1]
    if word.startswith("(") and (word.endswith(")") or ")" not in word):
        start, word = start + 1, word[1:].removesuffix(")")
    for mark in ("**", "__", "*"):
        if word.startswith(mark) and (word.endswith(mark) or mark == "**"):
            start, word = start + len(mark), word[len(mark) :].removesuffix(mark)
    return start, start + len(word.removesuffix("**"))
