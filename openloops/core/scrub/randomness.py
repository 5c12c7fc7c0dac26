"""Tells generated text from text that a person or a program would write."""

from functools import cache
from itertools import pairwise

from openloops.core.text import regex

# Each letter is listed with those that commonly follow it. These 290 pairs are 97% of the pairs in
# the words of Python's standard library, and 43% of the pairs in random letters.
_FOLLOWERS = (
    "a:bcdfgiklmnprstuvwxy b:aceijlorsuy c:acehiklmorstuy d:adeilorsu e:abcdefgilmnopqrstvwxy "
    "f:aefilorstuy g:aeghilnorsu h:aeiortu i:abcdefglmnoprstvxz j:e k:eils l:adefilopstuy "
    "m:abeilmopsu n:acdefgiklnopstuvy o:abcdfgiklmnoprstuvw p:aehiloprstuy q:u "
    "r:acdefgiklmnoprstuvy s:acefhiklmopstuwy t:acdefhilmoprstuwy u:abcdefgilmnoprst v:aeio "
    "w:aehinors x:aceipt y:imnpst z:e"
)
# The `_oddness` of identifiers is about 0.1, and that of random letters, hex or base64 about 0.55.
_RANDOM_FROM = 0.3
_WORDS_BELOW = 0.12
_SOUP_FROM = 0.4
_SOUP_SYMBOLS = frozenset("!@#%^&*+?~|;")
# A value is judged by this many characters, so that a long one costs no more.
_ENOUGH_TO_JUDGE = 96


@cache
def _common_pairs() -> frozenset[str]:
    pairs: list[str] = []
    for row in _FOLLOWERS.split():
        letter, followers = row.split(":")
        pairs += [letter + follower for follower in followers]
    return frozenset(pairs)


def _oddness(value: str) -> float:
    """The share of neighbouring characters that would be a surprise in a name."""
    common = _common_pairs()
    odd, pairs = 0.0, 0
    for piece in regex("[A-Za-z0-9]+").findall(value[:_ENOUGH_TO_JUDGE]):
        pairs += len(piece) - 1
        for left, right in pairwise(piece):
            if left.isdigit() or right.isdigit():
                odd += left.isdigit() != right.isdigit()
            elif left.islower() and right.isupper():
                odd += 0.7
            else:
                odd += (left + right).lower() not in common
    return odd / max(pairs, 1)


def is_hex(value: str) -> bool:
    """Whether `value` is spelt like a hash or a uuid."""
    digits = value.removeprefix("0x").replace("-", "")
    return len(digits) >= 16 and not digits.strip("0123456789abcdefABCDEF")


def is_random(value: str, shortest: int) -> bool:
    """Whether `value` looks generated, and has at least `shortest` characters."""
    if len(value) < shortest or not value.isascii():
        return False
    if is_hex(value):
        return not value.replace("-", "").isdigit()
    if len(value) >= 20 and regex(r"[a-z]\d+[A-Z]|[A-Z]\d+[a-z]").search(value):
        return _oddness(value) >= _RANDOM_FROM - 0.07
    return _oddness(value) >= _RANDOM_FROM


def reads_as_words(value: str) -> bool:
    """Whether `value` is so like words that chance would almost never have made it."""
    return not regex(r"\d[A-Za-z]|\d{5}").search(value) and _oddness(value) < _WORDS_BELOW


def is_scrambled(value: str) -> bool:
    """Whether `value` mixes letters with digits or symbols, as a chosen password does."""
    if not any(map(str.isalpha, value)):
        return False
    return bool(regex(r"\d|[!@#$%^&*+=?~]\w|\w[@#$%^&+]").search(value))


def is_symbol_soup(value: str) -> bool:
    """Whether `value` is a generated password, whose brackets and dollars mean nothing."""
    return (
        len(_SOUP_SYMBOLS.intersection(value)) >= 2
        and not value.isupper()
        and not value.startswith(("${", "$(", "{{", "<%"))
        and _oddness(value) >= _SOUP_FROM
    )


def is_slug(value: str) -> bool:
    """Whether `value` is words joined by dashes, dots or underscores, in one case."""
    parts = regex(r"[-_./:]+").split(value)
    return (
        len(parts) > 1
        and (value.islower() or value.isupper())
        and all(regex(r"[A-Za-z]*\d{0,4}[A-Za-z]?").fullmatch(part) for part in parts)
        and not is_random(max(parts, key=len), 12)
    )


def split_words(name: str) -> list[str]:
    """The lower-case words of a name in any casing style, without its digits."""
    return [word.lower() for word in regex("[A-Z]?[a-z]+|[A-Z]+(?![a-z])").findall(name)]
