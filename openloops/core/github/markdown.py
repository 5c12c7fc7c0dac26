"""Reads an issue's body as a list of lines, and notes which ones its author is only quoting."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from openloops.core.github import pasted

_BREAKS = ("softbreak", "hardbreak")
_QUOTE_MARK = re.compile(r"[-+*\d.)\s]*>")
_RAW_HTML = re.compile(r"<(?:!--|(?:pre|script|style|textarea)\b)", re.I)
_ENCLOSURES = re.compile(
    r"<!--|-->|<(/?)"
    r"(blockquote|code|del|details|pre|q|s|samp|script|strike|style|textarea|tt)(?=[\s>])",
    re.I,
)


class Line(NamedTuple):
    text: str  # Its source, without list or heading marks. A code block is one `Line`.
    kind: Literal["prose", "heading", "fence", "code"] = "prose"
    quoted: bool = (
        False  # It is in a quotation, a comment, pasted text, or HTML that sets it apart.
    )
    doubt: str = ""  # If the author may have meant it all the same, this says where it is.
    language: str = ""  # The language that a fence names.
    number: int = 0  # Where it starts in the source, counting from 0.


class SplitLine(NamedTuple):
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
    """The lines of the body that are not blank."""
    source = re.split(r"\r\n|\r|\n", body.removeprefix("\ufeff"))
    doubts = pasted.doubts_by_line(source)
    found = []
    for line in _parsed(source):
        if line.number in doubts and not line.text.lstrip().startswith("<!--"):
            # A fence's content is an example wherever it is, so it needs no further explanation.
            doubt = line.doubt if line.kind in ("fence", "code") else doubts[line.number]
            line = line._replace(quoted=True, doubt=doubt)
        if line.text.strip():
            found.append(line)
    return found


def _parsed(source: Sequence[str]) -> list[Line]:
    found: list[Line] = []
    enclosures = _Enclosures()
    outside = 0  # The lines before this index are in no enclosure that is still open.
    quotation_depth, in_heading = 0, False
    for block in _parser().parse("\n".join(source) + "\n"):
        if not enclosures:
            outside = len(found)
        in_quotation = quotation_depth > 0
        new: Iterable[Line] = ()
        if block.tag == "blockquote":
            quotation_depth += block.nesting
        elif block.type.startswith("heading"):
            in_heading = block.nesting > 0
        elif block.type == "inline":
            new = _prose(block, enclosures)
        elif block.type == "html_block":
            new = _html(block.content, enclosures, quoted=in_quotation)
        elif block.type in ("fence", "code_block"):
            new = [_code(block, enclosures)]
        for line in new:
            number = line.number + (block.map[0] if block.map else 0)
            line = line._replace(number=number, quoted=line.quoted or in_quotation)
            if in_heading:
                line = line._replace(kind="heading")
            if in_quotation and block.type == "inline" and not _QUOTE_MARK.match(source[number]):
                line = line._replace(doubt="runs on from a quotation")
            found.append(line)
    if enclosures:
        for index in range(outside, len(found)):
            if found[index].quoted:
                found[index] = found[index]._replace(doubt="is in HTML that is never closed")
    return found


def _code(block: Token, enclosures: _Enclosures) -> Line:
    line = Line(block.content, "code", quoted=bool(enclosures))
    if enclosures.comment:
        enclosures.read(block.content, tags=False)
    if block.type != "fence":
        return line
    start, end = block.map or (0, 0)
    # A closed fence takes two lines more than its content.
    unclosed = block.content.count("\n") > end - start - 2
    doubt = "is in a fence that is never closed" if unclosed else ""
    return line._replace(kind="fence", doubt=doubt, language=block.info.strip())


def first_span(text: str) -> SplitLine:
    before, code, after, stray_backtick = "", None, "", False
    for token in _parser().parseInline(text.strip())[0].children or ():
        shown = token.content
        if token.type == "code_inline" and code is None:
            code = token.content
            continue
        if token.type == "code_inline":
            shown = f"`{shown}`"
        elif token.type in ("link_open", "s_open"):
            shown = "["  # This keeps what is linked or struck out from being taken as the command.
        elif token.type == "html_inline":
            shown = " " if re.match(r"<!--|</?(?:b|br|em|i|strong)\b", shown) else shown
        elif "`" in shown:
            stray_backtick = True
        if code is None:
            before += shown
        else:
            after += shown
    return SplitLine(before, code, after, stray_backtick)


def _prose(block: Token, enclosures: _Enclosures) -> Iterator[Line]:
    """One `Line` for each line of a paragraph's source, numbered from the paragraph's start."""
    # Whether the line at each offset is enclosed. A line that starts inside a token has no entry.
    enclosed_at = {0: bool(enclosures)}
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
    for number, text in enumerate(block.content.split("\n")):
        indent = text[: len(text) - len(text.lstrip(" \t"))]
        enclosed = enclosed_at.get(offset + len(indent))
        doubt = ""
        if enclosed is None and not commented:
            doubt = "is inside a code span or link that began earlier"
        elif enclosed is False and len(indent.expandtabs(4)) >= 4:
            doubt = "is indented like an example"
        yield Line(text, quoted=bool(doubt) or enclosed is not False, doubt=doubt, number=number)
        commented.read(text, tags=False)
        offset += len(text) + 1


def _html(html: str, enclosures: _Enclosures, *, quoted: bool) -> Iterator[Line]:
    """The lines of a comment or a `<pre>`.

    Markdown takes the whole of the last line as HTML, even what follows the comment's end.
    """
    for number, text in enumerate(html.split("\n")):
        enclosures.read(text)
        inside, end, rest = text.rpartition("-->")
        if end and not enclosures:
            yield Line(inside + end, quoted=True, number=number)
            doubt = "" if quoted else "shares a line with a comment"
            yield Line(rest, quoted=True, doubt=doubt, number=number)
        else:
            yield Line(text, quoted=True, number=number)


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
    """Start a block of raw HTML only at a comment, a `<pre>` or the like.

    People write markdown straight after other tags, and CommonMark would not read it there.
    """
    raw = _RAW_HTML.match(state.src, state.bMarks[start] + state.tShift[start])
    return bool(raw) and html_block(state, start, end, silent)
