"""A text as tokens: words in lower case and without accents, and each other sign on its own.

Signs count, so that `c++` and `a.b/c` find only themselves. In scripts that are written without
spaces each character is a token, so that a word of any length is a run of tokens.
"""

import re
import unicodedata
from functools import cache

from openloops.core.text import regex

SIGNS = "!\"#$%&'()*+,-./:;<=>?@[\\]^_{|}~"

# Letters that Unicode does not take apart, and the signs that a keyboard does not have.
_PLAIN = dict(zip("øłđıħ’‘“”‐‑", "oldih''\"\"--", strict=True)) | {"æ": "ae", "œ": "oe"}
# Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and variation selectors.
_ACCENTS = ((0x300, 0x36F), (0x591, 0x5C7), (0x64B, 0x65F), (0xFE00, 0xFE0F))
# Thai and Lao, Myanmar, Khmer, kana and ideographs, Hangul, and the rarer ideographs.
_UNSPACED = (
    (0xE00, 0xEFF),
    (0x1000, 0x109F),
    (0x1780, 0x17FF),
    (0x2E80, 0x9FFF),
    (0xAC00, 0xD7AF),
    (0xF900, 0xFAFF),
    (0x20000, 0x3FFFF),
)
_CONTROLS = bytes([*range(32), 127])
_CONTROLS_AS_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
_ALL_BUT_SIGNS = bytes(set(range(256)) - set(SIGNS.encode()))


def folded(text: str) -> bytes:
    """A text without case and accents. It holds each of the text's tokens, and is quick to make."""
    if not text.isascii():
        text = regex(r"[^\x00-\x7f]+").sub(_folded_run, text)
    # A terminal does not show the marks of code and of bold text, so nobody types them.
    return text.encode().lower().replace(b"**", b"").replace(b"`", b"")


def tokens(text: str) -> list[bytes]:
    data = folded(text).translate(_CONTROLS_AS_SPACES)
    for sign in set(data.translate(None, _ALL_BUT_SIGNS)):
        data = data.replace(b"%c" % sign, b" %c " % sign)
    return data.split()


def spaced(text: str) -> bytes:
    """The tokens with a space on each side of each, in which a run of them can be looked for."""
    return b" %s " % b" ".join(tokens(text))


def _folded_run(run: re.Match[str]) -> str:
    return "".join(map(_folded_character, unicodedata.normalize("NFKC", run[0])))


@cache
def _folded_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":  # Soft hyphens, joiners and marks of direction cannot be seen.
        return ""
    if category[0] == "Z" or category in ("Cc", "Cs"):
        return " "
    if _is_in(_UNSPACED, character):
        return f" {character} "
    parts = unicodedata.normalize("NFD", character.casefold())
    plain = "".join(_PLAIN.get(part, part) for part in parts if not _is_in(_ACCENTS, part))
    return plain if category[0] in "LNM" or plain.isascii() else f" {plain} "


def _is_in(ranges: tuple[tuple[int, int], ...], character: str) -> bool:
    return any(first <= ord(character) <= last for first, last in ranges)
