"""Quick passes over a text that tell which rules can be skipped, and where to look.

Nearly all text holds no credential, so these passes are most of the scrubber's time. They must
never change a result, and a test compares them with running every rule on everything.
"""

import re
from functools import cache

from openloops.core.text import regex

# The keywords that rules wait for. `re` finds one given letter ten times faster than any of
# several, so each keyword is listed under a letter that it holds, and each letter is one pass.
_KEYWORDS_BY_LETTER = {
    "k": ("key", "token", "cookie", "kv put"),
    "p": ("pass", "psk", "_pat", "private-lines", "mdp", "phrase", "pin", "put-param"),
    "g": ("login", "log in", " config "),
    "c": (
        "secret",
        "cred",
        "contrase",
        "clave",
        "mnemonic",
        "securestring",
        "crypt",
        "connection(",
    ),
    "u": ("sudo ", "setuser ", "community ", "net use"),
    "h": ("auth", "senha", "hash"),
    "b": ("bearer", "basic ", "ed by "),
    "w": ("wort", "pw", " words", "wallet seed", "vault write", "jwt.", "wifi."),
    "q": ("sql",),
    "-": (" -", '"-p'),
}
# These make a keyword part of a common word that no rule wants.
_NOT_FOLLOWED_BY = {
    "pass": r"ed|es|ing",
    "auth": r"ors?\b|entic",
    "pin": r"[a-z]",
    "_pat": r"[a-z]",
    " -": r"\s",
}
# These are found more quickly on their own. "??" is two characters outside ASCII.
_PLAIN_KEYWORDS = ("@", "=", "??", "://", ":5432:")

# In a text this short, looking for each keyword costs less than starting the passes.
_SHORT_TEXT = 100

KEYWORDS = frozenset(_PLAIN_KEYWORDS).union(*_KEYWORDS_BY_LETTER.values())


def _table(shapes: dict[str, str]) -> bytes:
    """A table for `bytes.translate` that turns each listed character into its shape."""
    table = bytearray(b" " * 256)
    for shape, characters in shapes.items():
        for character in characters:
            table[ord(character)] = ord(shape)
    return bytes(table)


_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_DIGITS = "0123456789"
_RUN_SHAPES = _table({"a": _LETTERS + _DIGITS + "_-"})
_WORD_SHAPES = _table({"a": _LETTERS + "?", "0": _DIGITS, "!": "!@#$%^&*+~", "-": "-_."})

# Every vendor's format holds a run of this many URL-safe characters, which ordinary words do not.
_LONG_RUN = b"a" * 20
_NAME = r"(?:[-_]{0,2}(?:[A-Z]?[a-z]{2,16}|To|If|O[fn]|I[nsD]|By|A[st]|No)(?![a-z])){2,16}"
# Generated text nearly always has one of these changes of case or digit, and few slugs have.
_GENERATED = r"[A-Z0-9](?:(?<=\d)[A-Za-z]|(?<=[A-Za-z]\d)|[a-z]{1,2}[A-Z]|[A-Z]{12}|[A-Z][a-z])"
# In the shapes of `_WORD_SHAPES`, this is a digit beside letters or symbols, in a word of six
# characters or more. It takes the rest of the word, so that a word is reported once.
_MIXED_WORD = re.compile(
    rb"0(?:(?<=[a!]{2}0)|(?<=a[-!]0)|(?<=a!-0)|(?=0{0,9}-?[a!]))"
    rb"(?:(?<=\S{6})|(?<=\S{5})\S|(?<=\S{4})\S{2}|(?<=\S{3})\S{3}|(?<=\S{2})\S{4}|\S{5})\S*"
)


def keywords_in(folded: str) -> frozenset[str]:
    """Those of `KEYWORDS` that a lower-case text holds."""
    if len(folded) <= _SHORT_TEXT:
        return frozenset([keyword for keyword in KEYWORDS if keyword in folded])
    found = [keyword for keyword in _PLAIN_KEYWORDS if keyword in folded]
    for keywords, pattern in _passes():
        for match in pattern.finditer(folded):
            found.append(keywords[(match.lastindex or 0) - 1])
    return frozenset(found)


@cache
def _passes() -> list[tuple[tuple[str, ...], re.Pattern[str]]]:
    passes = []
    for letter, keywords in _KEYWORDS_BY_LETTER.items():
        choices = [_from_letter(letter, keyword) for keyword in keywords]
        passes.append((keywords, re.compile(f"{letter}(?:{'|'.join(choices)})")))
    return passes


def _from_letter(letter: str, keyword: str) -> str:
    """The pattern of `keyword` after `letter`. It ends in an empty group, which tells it apart."""
    rest = keyword.partition(letter)[2]
    pattern = f"{re.escape(rest)}(?<={re.escape(keyword)})"
    if keyword in _NOT_FOLLOWED_BY:
        pattern += f"(?!{_NOT_FOLLOWED_BY[keyword]})"
    return pattern + "()"


def generated_runs(text: str, narrow: bytes) -> list[tuple[int, int]]:
    """The spans of long runs of URL-safe characters that are not plainly names."""
    spans = []
    shapes = narrow.translate(_RUN_SHAPES)
    start = shapes.find(_LONG_RUN)
    while start >= 0:
        end = shapes.find(b" ", start)
        if end < 0:
            end = len(shapes)
        if not regex(_NAME).fullmatch(text, start, end) and (
            regex(_GENERATED).search(text, start, end) or text[end - 20 : end].isalpha()
        ):
            spans.append((start, end))
        start = shapes.find(_LONG_RUN, end)
    return spans


def mixed_words(narrow: bytes) -> list[int]:
    """An offset in each word that mixes digits with letters or symbols."""
    return [match.start() for match in _MIXED_WORD.finditer(narrow.translate(_WORD_SHAPES))]
