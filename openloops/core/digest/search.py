"""Finding words in a digest, whatever their case and accents. It works on bytes: going through
ten thousand digests as text would take longer than all the rest."""

import unicodedata
from functools import cache

from openloops.core.digest import header, sections
from openloops.core.text import one_line

PASSAGE = 160  # characters

_ASCII = bytes(range(128))
# Letters that Unicode does not take apart, and the quotes that a keyboard does not have.
_PLAIN = dict(zip("øłđıħ’‘“”", "oldih''\"\"", strict=True)) | {"æ": "ae", "œ": "oe"}
_SEARCHED_FIELDS = (
    *(b"\nsession:", b"\ntitle:", b"\nai_title:", b"\nleft_open:"),
    *(b"\nproject:", b"\ncwd:", b"\nbranches:", b"\nlater_branches:"),
)
# Lines that every digest has.
_FIXED = (
    *(f"## {heading}".lower().encode() for heading in sections.HEADINGS),
    *(b"- resume: `", b"- directory: ", b"rule: `", b"**open** ", b"**archive** ", b"*... clipped"),
    *(b"> **what this is.**", b"*no verify predicate", b"cues that decided it"),
)


@cache
def _folded(character: str) -> bytes | None:
    parts = unicodedata.normalize("NFKD", character).casefold()
    folded = "".join(_PLAIN.get(one, one) for one in parts if not "\u0300" <= one <= "\u036f")
    return None if folded == character else folded.encode()


def fold(data: bytes) -> bytes:
    """Lower case without accents, line for line."""
    data = data.lower()
    for character in set(data.translate(None, _ASCII).decode(errors="ignore")):
        if (folded := _folded(character)) is not None:
            data = data.replace(character.encode(), folded)
    return data


def terms(words: str) -> list[bytes]:
    return fold(words.encode(errors="replace")).split()


def matches(data: bytes, wanted: list[bytes]) -> bool:
    folded = fold(data)
    return all(_holds(folded, term) for term in wanted)


def _holds(folded: bytes, term: bytes) -> bool:
    body = folded.find(b"\n---", 8)
    position = len(folded)
    while (position := folded.rfind(term, 0, position)) >= 0:
        start = folded.rfind(b"\n", 0, position)
        if position > body:
            if not folded.startswith(_FIXED, start + 1):
                return True
        elif folded.startswith(_SEARCHED_FIELDS, start) and folded.find(b":", start) < position:
            return True
        position = max(start, 0)
    return False


def passage(data: bytes, wanted: list[bytes]) -> str:
    """The line that holds most of the words, from a little before the first of them."""
    if not header.is_enough(data):
        from openloops.core.scrub import mask

        data = mask(data.decode(errors="replace"), {}).encode()
    folded = fold(data)
    header_lines = folded.count(b"\n", 0, max(0, folded.find(b"\n---", 8))) + 1

    def worth(pair: tuple[int, bytes]) -> tuple[int, bool]:
        number, line = pair
        said = number > header_lines and not line.startswith(b"# ")
        searched = (b"\n" + line).startswith(_SEARCHED_FIELDS) or number > header_lines
        found = sum(term in line for term in wanted)
        return found * (searched and not line.startswith(_FIXED)), said

    number, _ = max(enumerate(folded.split(b"\n")), key=worth)
    words = one_line(data.split(b"\n")[number].decode(errors="replace")).lstrip("#>- ").split(" ")
    first = next((n for n, word in enumerate(words) if is_hit(word, wanted)), 0)
    start = first - 4 if len(" ".join(words[:first])) > PASSAGE // 4 and first > 4 else 0
    text = "… " * bool(start) + " ".join(words[start:])
    return text if len(text) <= PASSAGE else text[: PASSAGE - 1] + "…"


def is_hit(word: str, wanted: list[bytes]) -> bool:
    folded = fold(word.encode(errors="replace"))
    return any(term in folded for term in wanted)
