"""Finding words in a digest, whatever their case and accents.

It works on bytes, since decoding ten thousand digests would take longer than searching them.
"""

import unicodedata
from functools import cache

from openloops.core.digest import header, sections
from openloops.core.text import one_line

PASSAGE = 160  # The characters shown of a match, which is about two lines of a terminal.
_WORDS_BEFORE = 4  # A match that is far into its line is shown from this many words before it.

_ASCII = bytes(range(128))
# Letters that Unicode does not take apart, and the quotes that a keyboard does not have.
_PLAIN = dict(zip("øłđıħ’‘“”", "oldih''\"\"", strict=True)) | {"æ": "ae", "œ": "oe"}
# Only these fields of the header are searched, and only their values.
_FIELDS = "session title ai_title left_open project cwd branches later_branches"
_SEARCHED_FIELDS = tuple(f"{name}:".encode() for name in _FIELDS.split())
# Lines that start like this are ours and not the session's. They would match in every digest.
_BOILERPLATE = (
    *(f"## {heading}".lower().encode() for heading in sections.HEADINGS),
    b"- resume: `",
    b"- directory: ",
    b"rule: `",
    b"**open** ",
    b"**archive** ",
    b"*... clipped",
    b"> **what this is.**",
    b"*no verify predicate",
    b"cues that decided it",
)


@cache
def _folded(character: str) -> bytes | None:
    """A character in lower case and without accents, or None if it is so already."""
    parts = unicodedata.normalize("NFKD", character).casefold()
    folded = "".join(_PLAIN.get(one, one) for one in parts if not "\u0300" <= one <= "\u036f")
    return None if folded == character else folded.encode()


def fold(data: bytes) -> bytes:
    """A text in lower case and without accents. Its lines keep their numbers."""
    data = data.lower()
    not_ascii = data.translate(None, _ASCII).decode(errors="ignore")
    for character in set(not_ascii):
        if (folded := _folded(character)) is not None:
            data = data.replace(character.encode(), folded)
    return data


def terms(words: str) -> list[bytes]:
    """The words of a query, in the form that the other functions take as `wanted`."""
    return fold(words.encode(errors="replace")).split()


def matches(data: bytes, wanted: list[bytes]) -> bool:
    folded = fold(_without_activity(data))
    return all(_holds(folded, term) for term in wanted)


def _without_activity(data: bytes) -> bytes:
    """The last section is for the rules. Its times and its words would match in most digests."""
    start = data.rfind(f"\n## {sections.ACTIVITY}".encode())
    return data[:start] if start > data.rfind(f"\n## {sections.POINTERS}".encode()) else data


def _holds(folded: bytes, term: bytes) -> bool:
    """Whether a term occurs in a line that is searched. The body is tried first."""
    header_end = header.end_of(folded)
    position = len(folded)
    while (position := folded.rfind(term, 0, position)) >= 0:
        line = folded.rfind(b"\n", 0, position) + 1
        if position > header_end:
            if not folded.startswith(_BOILERPLATE, line):
                return True
        elif folded.startswith(_SEARCHED_FIELDS, line) and folded.find(b":", line) < position:
            return True
        position = line
    return False


def passage(data: bytes, wanted: list[bytes]) -> str:
    """The line that holds most of the words, from a little before the first of them."""
    if not header.is_enough(data):
        # openloops 0.1 missed some credentials. They must be masked before the text is cut.
        from openloops.core.scrub import mask

        data = mask(data.decode(errors="replace"), {}).encode()
    line = data.split(b"\n")[_best_line(fold(_without_activity(data)), wanted)].decode(
        errors="replace"
    )
    words = one_line(line).lstrip("#>- ").split(" ")
    first_hit = next((n for n, word in enumerate(words) if is_hit(word, wanted)), 0)
    if first_hit > _WORDS_BEFORE and len(" ".join(words[:first_hit])) > PASSAGE // 4:
        words = ["…", *words[first_hit - _WORDS_BEFORE :]]
    text = " ".join(words)
    return text if len(text) <= PASSAGE else text[: PASSAGE - 1] + "…"


def _best_line(folded: bytes, wanted: list[bytes]) -> int:
    """The number of the line with the most words. A line of the body wins over the title."""
    last_header_line = folded.count(b"\n", 0, max(0, header.end_of(folded))) + 1
    scores = []
    for number, line in enumerate(folded.split(b"\n")):
        in_body = number > last_header_line
        if in_body:
            is_searched = not line.startswith(_BOILERPLATE)
        else:
            is_searched = line.startswith(_SEARCHED_FIELDS)
        found = sum(term in line for term in wanted) if is_searched else 0
        scores.append((found, in_body and not line.startswith(b"# ")))
    return scores.index(max(scores))


def is_hit(word: str, wanted: list[bytes]) -> bool:
    folded = fold(word.encode(errors="replace"))
    return any(term in folded for term in wanted)
