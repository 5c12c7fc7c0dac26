"""An issue body as a flat list of lines, each knowing whether the author means it or quotes it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_BREAKS = ("softbreak", "hardbreak")
_RAW_HTML = re.compile(r"<(?:!--|(?:pre|script|style|textarea)\b)", re.I)
_ENCLOSURES = re.compile(
    r"<!--|-->|<(/?)(blockquote|code|del|pre|q|s|samp|script|strike|style|textarea|tt)(?=[\s>])",
    re.I,
)


class Line(NamedTuple):
    text: str  # its source, without list or heading marks; all the lines of a code block
    kind: Literal["prose", "heading", "fence", "code"] = "prose"
    quoted: bool = False  # in a quotation, a comment, or HTML that shows text as an example
    doubt: str = ""  # why it is unclear whether it is quoted
    language: str = ""  # of a fence


class Span(NamedTuple):
    """A line of prose, split at its first code span. Later spans are kept in backticks."""

    before: str
    code: str | None
    after: str
    stray_backtick: bool


class _Enclosures:
    """The comments and quoting tags that are open. They can reach across markdown's blocks."""

    def __init__(self) -> None:
        self.comment = False
        self.tags: Counter[str] = Counter()

    def __bool__(self) -> bool:
        return self.comment or any(self.tags.values())

    def read(self, html: str, *, tags: bool = True) -> None:
        for mark in _ENCLOSURES.finditer(html):
            if not mark[2]:
                self.comment = mark[0] == "<!--"
            elif tags and not self.comment:
                name = mark[2].lower()
                self.tags[name] = max(0, self.tags[name] + (-1 if mark[1] else 1))


def lines(body: str) -> list[Line]:
    source = re.split(r"\r\n|\r|\n", body.removeprefix("\ufeff"))
    found: list[Line] = []
    enclosures = _Enclosures()
    settled = 0  # the lines before this are in no enclosure that is still open
    quotes, heading = 0, False
    for block in _parser().parse("\n".join(source) + "\n"):
        start, end = block.map or (0, 0)
        if not enclosures:
            settled = len(found)
        if block.tag == "blockquote":
            quotes += block.nesting
        elif block.type.startswith("heading"):
            heading = block.nesting > 0
        elif block.type == "inline":
            for number, line in enumerate(_prose(block, enclosures), start):
                if quotes and not re.match(r"[-+*\d.)\s]*>", source[number]):
                    line = line._replace(doubt="runs on from a quotation")
                kind: Literal["heading", "prose"] = "heading" if heading else "prose"
                found.append(line._replace(kind=kind, quoted=line.quoted or quotes > 0))
        elif block.type == "html_block":
            found.extend(_html(block.content, enclosures, quoted=quotes > 0))
        elif block.type in ("fence", "code_block"):
            fence = block.type == "fence"
            unclosed = fence and block.content.count("\n") > end - start - 2
            doubt = "is in a fence that is never closed" if unclosed else ""
            quoted = bool(quotes or enclosures)
            found.append(
                Line(block.content, "fence" if fence else "code", quoted, doubt, block.info.strip())
            )
            if enclosures.comment:
                enclosures.read(block.content, tags=False)
    if enclosures:
        found[settled:] = [
            line._replace(doubt="is in HTML that is never closed") if line.quoted else line
            for line in found[settled:]
        ]
    return [line for line in found if line.text.strip()]


def first_span(text: str) -> Span:
    parts, code, stray = ["", ""], None, False
    for token in _parser().parseInline(text.strip())[0].children or ():
        shown = token.content
        if token.type == "code_inline" and code is None:
            code = token.content
            continue
        if token.type == "code_inline":
            shown = f"`{shown}`"
        elif token.type in ("link_open", "s_open"):
            shown = "["  # what is linked or struck out is not offered as a command
        elif token.type == "html_inline":
            shown = " " if re.match(r"<!--|</?(?:b|br|em|i|strong)\b", shown) else shown
        else:
            stray |= "`" in shown
        parts[code is not None] += shown
    return Span(parts[0], code, parts[1], stray)


def _prose(block: Token, enclosures: _Enclosures) -> Iterator[Line]:
    """One `Line` for each line of a paragraph's source."""
    enclosed_at = {0: bool(enclosures)}  # by offset; a line that starts inside a token is absent
    struck = 0
    for token in block.children or ():
        if token.type == "html_inline":
            enclosures.read(token.content)
        elif token.type == "text":
            enclosures.read(token.content, tags=False)
        elif token.tag == "s":
            struck += token.nesting
        elif "next" in token.meta:
            enclosed_at[token.meta["next"]] = bool(enclosures or struck)
    offset, commented = 0, _Enclosures()
    for text in block.content.split("\n"):
        indent = text[: len(text) - len(text.lstrip(" \t"))]
        enclosed = enclosed_at.get(offset + len(indent))
        if enclosed is None and not commented:
            yield Line(text, quoted=True, doubt="is inside a code span or link that began earlier")
        elif enclosed is False and len(indent.expandtabs(4)) >= 4:
            yield Line(text, quoted=True, doubt="is indented like an example")
        else:
            yield Line(text, quoted=enclosed is not False)
        commented.read(text, tags=False)
        offset += len(text) + 1


def _html(html: str, enclosures: _Enclosures, *, quoted: bool) -> Iterator[Line]:
    """The lines of a comment or a `<pre>`. Markdown is not read in what follows on its last."""
    for text in html.split("\n"):
        enclosures.read(text)
        inside, end, rest = text.rpartition("-->")
        if end and not enclosures:
            yield Line(inside + end, quoted=True)
            yield Line(rest, quoted=True, doubt="" if quoted else "shares a line with a comment")
        else:
            yield Line(text, quoted=True)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.inline.ruler.before("text", "line_start", _note_line_start)
    parser.block.ruler.at(
        "html_block", _raw_html, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    return parser


def _note_line_start(state: StateInline, silent: bool) -> bool:
    """Tokens carry no position, so tell each line break where the next line starts."""
    if not silent and state.tokens and state.tokens[-1].type in _BREAKS:
        state.tokens[-1].meta.setdefault("next", state.pos)
    return False


def _raw_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """People write markdown straight after `<details>` and the like, so go on reading it there."""
    raw = _RAW_HTML.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(raw) and html_block(state, start, end, silent)
