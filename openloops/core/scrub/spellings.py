"""Finding a known credential again, where no name or format gives it away."""

import json
import re
from collections.abc import Iterator
from string import ascii_letters, digits

from openloops.core.scrub.randomness import is_random
from openloops.core.text import one_line, regex

Span = tuple[int, int]

# A shorter value turns up by chance, as a port, a year or a count.
SHORTEST_DISTINCTIVE = 6
# A shorter value counts only as a word of its own, since it may be a part of an innocent one.
SHORTEST_INSIDE_A_WORD = 8
# A run of letters this long is no word, even if it is made of words.
LONGER_THAN_A_WORD = 16
# Fewer characters before a "…" say too little of a value to be worth withholding.
SHORTEST_STUB = 4
# Each word that is looked up costs a pass over the transcript.
MOST_LOOKED_UP = 12

_IN_A_WORD = (ascii_letters + digits + "!#$%&*+.;?@^_|~-").encode()
_OTHERS_AS_SPACES = bytes(byte if byte in _IN_A_WORD else ord(" ") for byte in range(256))
_DIGIT = re.compile(rb"\d")
_QUOTES = "`'\"“”‘’"
_LOGGING_IN = r"(?i)(?:log\w* ?in|sign\w* ?in|authenticat|connect|password)[^\n.]* (?:with|using) $"
# File names, short commit ids and uuids.
_NAME_OR_ID = r".*\.[a-z]{1,5}|[0-9a-f]{7,12}|[0-9a-f]{8}-[0-9a-f-]{27}"
# What stands between the separators of a slug or a version.
_PART_OF_A_SLUG = r"[A-Za-z]*\d?|[A-Za-z]?\d{1,3}[A-Za-z]{0,2}|\d{8}"


def is_distinctive(value: str) -> bool:
    """Whether a text that holds `value` can be taken to mean the credential, and not a word."""
    if len(value) < SHORTEST_DISTINCTIVE:
        return False
    is_like_a_word = value.isalpha() and (value[1:].islower() or value.isupper())
    if not is_like_a_word or len(value) >= LONGER_THAN_A_WORD:
        return True
    return is_random(value, SHORTEST_INSIDE_A_WORD)


def looks_generated(value: str) -> bool:
    """Whether `value` is unlike a name in a program, which a tool's output is full of."""
    if regex(r"\d").search(value) and regex("[A-Za-z]").search(value):
        return len(value) >= SHORTEST_DISTINCTIVE
    return is_random(value, SHORTEST_INSIDE_A_WORD)


def spellings_of(value: str) -> list[str]:
    """The ways in which a session may repeat `value`: as it is, escaped, or one part of it."""
    spellings = [value, one_line(value)]
    if not value.isalnum():
        from urllib.parse import quote, unquote

        spellings.append(quote(value, safe="", errors="replace"))
        if is_distinctive(decoded := unquote(value).strip()):
            spellings.append(decoded)
        spellings.append(json.dumps(value, ensure_ascii=False)[1:-1])
        # A private key has lines, and a value whose end was uncertain has words after it.
        parts = regex(r"[^\s;'\"]+").findall(value)
        spellings += [part for part in parts if _is_telling_part(part)]
    return list(dict.fromkeys(spellings))


def _is_telling_part(part: str) -> bool:
    return len(part) >= SHORTEST_INSIDE_A_WORD and looks_generated(part)


def occurrences(spelling: str, text: str) -> Iterator[Span]:
    """Every place where `text` holds `spelling`."""
    start = text.find(spelling)
    while start >= 0:
        yield start, start + len(spelling)
        start = text.find(spelling, start + len(spelling))


def repetitions(spelling: str, text: str) -> Iterator[Span]:
    """The places where `text` holds `spelling` and can be taken to mean the credential."""
    distinctive = is_distinctive(spelling)
    for start, end in occurrences(spelling, text):
        if not distinctive:
            is_meant = _is_presented_as_a_value(text, start, end)
        else:
            is_meant = len(spelling) >= SHORTEST_INSIDE_A_WORD or _stands_alone(text, start, end)
        if is_meant:
            yield start, end


def _stands_alone(text: str, start: int, end: int) -> bool:
    before, after = text[max(0, start - 2) : start], text[end : end + 1]
    is_joined_before = before != "-p" and regex(r"[A-Za-z0-9]\Z").search(before)
    return not is_joined_before and not regex("[A-Za-z0-9]").match(after)


def _is_presented_as_a_value(text: str, start: int, end: int) -> bool:
    """An ordinary word is the password only in quotes, or in "log in with ..." and the like."""
    if start > 0 and end < len(text) and text[start - 1] in _QUOTES and text[end] in _QUOTES:
        return True
    if not _stands_alone(text, start, end):
        return False
    return regex(_LOGGING_IN).search(text[max(0, start - 80) : start]) is not None


def stubs(spelling: str, text: str) -> Iterator[Span]:
    """The places where `text` was shortened in the middle of `spelling`, and kept its start."""
    for start, end in occurrences(spelling[:SHORTEST_STUB], text):
        cut = text.find("…", end, start + len(spelling))
        if cut >= 0 and spelling.startswith(text[start:cut]):
            yield start, cut


def suspicious_words(text: str) -> list[str]:
    """The words of `text` that could be a credential without its name, the likeliest first."""
    # Most of a text is plain or repeated words, which are dropped faster than a pattern skips them.
    every = dict.fromkeys(text.encode(errors="ignore").translate(_OTHERS_AS_SPACES).split())
    with_digit = b" ".join([word for word in every if not word.isalpha() and _DIGIT.search(word)])
    found = (word.strip(".?!-*;|") for word in regex(r"\S{6,200}").findall(with_digit.decode()))
    words = [word for word in dict.fromkeys(found) if _is_suspicious(word)]
    long = b" ".join([word for word in every if len(word) >= LONGER_THAN_A_WORD]).decode()
    words += [word for word in regex("[A-Za-z]{16,200}").findall(long) if is_random(word, 16)]
    words.sort(key=lambda word: not is_random(word, SHORTEST_INSIDE_A_WORD))
    return words[:MOST_LOOKED_UP]


def _is_suspicious(word: str) -> bool:
    if not regex(r"\d").search(word) or not looks_generated(word):
        return False
    # A word and a digit may be a name such as `sqlite3`, but people choose passwords so too.
    if regex(r"[A-Za-z]{6,}\d").fullmatch(word):
        return True
    if regex(_NAME_OR_ID).fullmatch(word) or regex(r"\d{4}-\d\d-\d\d").match(word):
        return False
    return not all(map(regex(_PART_OF_A_SLUG).fullmatch, regex("[-_.~#*;|]+").split(word)))
