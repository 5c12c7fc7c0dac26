"""Markdown as a flat run of sentences, each knowing what sort of line it stood on.

A full markdown parser costs more to import than a whole sync spends here, and a reply needs
only its blocks told apart.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from openloops.core.closing.words import CODE_SPAN, MARKS, QUOTED_SPAN, words_of
from openloops.core.fences import opening_fence
from openloops.core.text import word_set

PROSE, HEADING, ITEM, UNTICKED = "prose", "heading", "item", "unticked"
# A table row; a line of code or quotation; the end of a code block that was never closed.
ROW, VERBATIM, UNCLOSED = "row", "verbatim", "unclosed"


class Sentence(NamedTuple):
    """One sentence, or one line of a table, code block or quotation."""

    text: str
    words: list[str]  # empty where the text is not the agent's own prose
    role: str
    line: int
    block: int  # a blank line starts a new one
    indent: int
    asks: bool
    depth: int = 0  # Of a heading: its number of hashes, or 7 for a line in bold.
    numbered: bool = False  # Whether its line starts with a number.

    @property
    def leads(self) -> bool:
        """Whether it introduces what follows, as a heading or with a colon."""
        colon = self.text.rstrip("* ").endswith((":", "："))
        return bool(self.words) and (self.role == HEADING or colon)

    @property
    def size(self) -> int:
        """Its length in words. In Chinese and Japanese, two characters count as one."""
        words = [word for word in self.words if word not in MARKS]
        if self.text.isascii():
            return len(words)
        unspaced = sum("ぁ" <= letter <= "鿿" for word in words for letter in word)
        return max(len(words), unspaced // 2)


_MARKER = re.compile(
    r"(?:(#{1,6})|[-*+•◦▪]|\d{1,3}[.)]|[a-z]\))[ \t]+(\[[ xX]\] +)?|・|\d{1,2}[、．）]"
    r"|[①-⑳]|\d{1,2}\.(?=[ぁ-鿿])"
)
_BREAK = re.compile(
    rf"{CODE_SPAN}|{QUOTED_SPAN}|(?P<end>[.!?؟…][*_)]{{0,3}}[ \t]+"
    r"|[。！？](?:\*\*(?=\s|[ぁ-鿿])|(?![*_)）」])))"
)
_MAY_BREAK = re.compile(r"[.!?؟…][*_)]{0,3}[ \t]|[。！？]")
_CALLOUT = re.compile(r"\W{0,8}(?:note|warning|important|caution|action|next|todo|heads)\b|\W*⚠")
_LONGEST_BARE_TITLE, _LONGEST_SENTENCE = 40, 1000  # In characters.
_ABBREVIATIONS = ("e.g.", "i.e.", " vs.", " cf.", "approx.", "incl.")
_QUESTION_MARKS = word_set("? ？ ؟ \u037e ፧ ⁇ ⁈ ⁉ ❓ ❔")
# Chinese, Japanese and Korean often ask with a particle and a full stop.
_QUESTION_PARTICLES = tuple(word_set("吗 嗎 ですか ますか ょうか せんか 까요 습니까 신가요 시나요"))


def split_sentences(text: str) -> list[Sentence]:
    """The sentences of a markdown reply, in order."""
    sentences = []
    lines = text.splitlines()
    for number, line, role, block, indent in _lines(lines):
        if role in (ROW, VERBATIM, UNCLOSED):
            sentences.append(Sentence(line, [], role, number, block, indent, False))
            continue
        if role == PROSE and _is_bare_title(line, lines[number + 1 : number + 3]):
            role = HEADING
        depth = (lines[number].lstrip()[:6].count("#") or 7) if role == HEADING else 0
        numbered = lines[number].lstrip()[:1].isdigit()
        parts = [line] if role == HEADING else _split_line(line)
        for part in _bounded(parts) if len(line) > _LONGEST_SENTENCE else parts:
            words = words_of(part)
            if not MARKS.issuperset(words):
                sentences.append(
                    Sentence(part, words, role, number, block, indent, _asks(part), depth, numbered)
                )
    return sentences


def sentence_of(text: str) -> Sentence:
    """A heading's label or a table's cell as a sentence, so that patterns can be matched in it."""
    return Sentence(text, words_of(text), PROSE, 0, 0, 0, False)


def _lines(lines: list[str]) -> Iterator[tuple[int, str, str, int, int]]:
    fence, depth, block, in_list, in_callout = "", 0, 0, False, False
    for number, raw in enumerate(lines):
        line = raw.strip()
        if not line:
            block += not fence
            in_callout = False
            continue
        indent = len(raw) - len(raw.lstrip())
        if fence:
            if not line.startswith(fence):
                yield number, line, VERBATIM, block, indent
            elif line.strip(fence[0]):
                depth += 1  # agents nest a code block in a markdown one with the same fence
            elif depth:
                depth -= 1
            else:
                fence = ""
            continue
        if line[0] == ">":
            line = line.lstrip("> ")
            in_callout = in_callout or bool(_CALLOUT.match(line[:24].lower()))
            yield number, line, PROSE if in_callout else VERBATIM, block, indent
            continue
        line, role = _strip_marker(line)
        if fence := opening_fence(line):
            continue
        if role == PROSE and indent >= 2 and in_list:
            role = ITEM
        elif role == PROSE and (indent >= 4 or raw[0] == "\t") and block:
            role = VERBATIM
        in_list = role in (ITEM, UNTICKED)
        yield number, line, role, block, indent
    if fence:
        yield len(lines) - 1, "", UNCLOSED, block, 0


def _strip_marker(line: str) -> tuple[str, str]:
    if line[0] in "|│┌├└":
        return line, ROW
    marker = _MARKER.match(line)
    if marker:
        unticked = marker[2] and marker[2][1] == " "
        if marker[2] and not unticked:
            return f"✅ {line[marker.end() :]}", ITEM
        return line[marker.end() :], HEADING if marker[1] else UNTICKED if unticked else ITEM
    if line.startswith("[ ] "):
        return line[4:], UNTICKED
    if line[0] == "【" and line.find("】") == len(line) - 1:
        return line[1:-1], HEADING
    bold = (
        line.startswith("**")
        and line.endswith(("**", "**:", "**：", "** :"))
        and line.count("**") == 2
    )
    return line, HEADING if bold and line.rstrip("*")[-1:] not in ".!?。！？" else PROSE


def _is_bare_title(line: str, following: list[str]) -> bool:
    """Whether a few words with no mark at their end stand over a list, as "Next steps" may."""
    if len(line) > _LONGEST_BARE_TITLE or not line.rstrip("*")[-1:].isalpha():
        return False
    below = next((text.strip() for text in following if text.strip()), "")
    return line.count(" ") < 5 and not _MAY_BREAK.search(line) and bool(_MARKER.match(below))


def _bounded(parts: list[str]) -> Iterator[str]:
    """The sentences, with any endless one cut up, so that the cost of reading one has a bound."""
    for part in parts:
        start = 0
        while len(part) - start > _LONGEST_SENTENCE:
            limit = start + _LONGEST_SENTENCE
            stop = part.rfind(" ", limit - _LONGEST_SENTENCE // 2, limit) + 1 or limit
            yield part[start:stop]
            start = stop
        yield part[start:]


def _split_line(line: str) -> list[str]:
    if not _MAY_BREAK.search(line):
        return [line]
    parts, start = [], 0
    for found in _BREAK.finditer(line):
        stop = found.start() + 1
        if not found["end"] or line.endswith(_ABBREVIATIONS, 0, stop):
            continue
        if line[stop - 2 : stop - 1] == " " and line[found.end() : found.end() + 1].islower():
            continue  # a mark named in passing, as in "the ? operator"
        if stop - start < 6 and line[start : stop - 1].lstrip("*").isdigit() and "*" in line[:2]:
            continue  # the number of a bold list item
        parts.append(line[start : found.end()].rstrip())
        start = found.end()
    return [*parts, line[start:]]


def _asks(sentence: str) -> bool:
    """Whether the sentence ends as a question does, in any script."""
    if sentence.isascii() and "?" not in sentence:
        return False
    for mark in reversed(sentence[-12:]):
        if mark in _QUESTION_MARKS:
            return True
        if mark.isalnum() or mark in '`"”':
            break
    if sentence.endswith(";"):
        return any("α" <= letter <= "ω" for letter in sentence[-4:])
    return (
        sentence.rstrip("。.*").endswith(_QUESTION_PARTICLES) or "¿" in sentence or "՞" in sentence
    )
