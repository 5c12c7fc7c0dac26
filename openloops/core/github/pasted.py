"""Finds the parts of an issue's body that may be someone else's text.

People paste reports, comments and logs into their own issues, and a command in such a text must
not run with their trust. A pasted text can close the fence or the tag that was put around it. So
this reads the body's source, not its markdown, and takes the widest span that could be meant.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from openloops.core.fences import closes, opening_fence
from openloops.core.text import word_set

# These tags only format the author's own words. What any other tag encloses is set apart.
_FORMATTING = word_set("b strong i em u p br span font center ul ol li h1 h2 h3 h4 h5 h6")
_TAG = re.compile(r"<(/?)([a-z][\w-]{0,40})(?=[\s>]|$)", re.I)
_OPEN_ATTRIBUTE = re.compile(r"""<[a-z][^<>]{0,300}?=\s?(?:("[^"\n]*)|('[^'\n]*))$""", re.I | re.M)
# Pairs of marks that are not tags. Each is a pattern for a line that opens, and one that closes.
_OTHER_PAIRS = (
    (r"^\s*<!\[CDATA\[", r"\]\]>"),
    (r"^\s*<\?(?!php|xml)", r"\?>"),
    (r'^\s*"""', r'"""\s*$'),
)
# GitHub and the tools that move issues write such a line under the text that they copied.
_CREDIT = re.compile(
    r"(?:<\w+>|[^\w>]|_)*"
    r"(?:originally (?:posted|reported|created|filed|opened|written) (?:by|in|on|at)"
    r"|(?:copied|migrated|imported) from:? (?:original|\S*(?:#\d|https?:|@\w))"
    r"|(?:posted|reported|submitted) by \W{0,3}@)",
    re.I,
)
# A line that says that someone else's words come next.
_OUTSIDER = (
    r"(?:@|(?:an? |the |our )?(?:user|customer|reporter|contributor|vendor|client|stranger))"
)
_INTRODUCTION = re.compile(
    r"(?:\b(?:wrote|said|replied|commented|reported|pasted|verbatim|forwarded)\b"
    r"|\b(?:writes|says|reports)(?=[*_]*:)|\bsent (?:us|me|this|the following)\b"
    rf"|\b(?:report|comment|message|e-?mail|ticket|text|request|feedback|note|issue) (?:from|by) "
    rf"(?:{_OUTSIDER}|(?-i:[A-Z][a-z]))|^[\W_]*from {_OUTSIDER}"
    r"|(?:\b(?:original|their|his|her|(?:user|customer|reporter)(?:'s)?)|@[\w-]+'s) "
    r"(?:bug )?(?:report|comment|message|e-?mail|issue|text|words)\b"
    r").{0,60}:[*_\s]*$"
    r"|^[\W_]*(?:(?:begin )?forwarded message|original (?:message|report|issue|comment|post))"
    r"[\W_]*$"
    r"|^[\W_]*(?:from|issue by|comment by) \W{0,3}@\w|^\W*discussed in https?:|^from: .*@",
    re.I,
)
# What a program "says" is its output, which an author reports as a matter of course.
_OF_A_PROGRAM = re.compile(
    r"\b(?:it|logs?|error|output|ci|build|docs?|run|job) (?:says|said|report)", re.I
)
_TEXT_LANGUAGES = ("", "text", "txt", "plain", "plaintext", "markdown", "md", "log", "quote")
_MAX_LINE = 300  # A credit or an introduction is no longer than this, which bounds the search.


class _Span(NamedTuple):
    first: int
    last: int
    doubt: str


class _Fence(NamedTuple):
    first: int
    last: int | None  # None if it is never closed.
    marks: str
    language: str


def doubts_by_line(source: Sequence[str]) -> dict[int, str]:
    """For each line that may be pasted text, the words that say why, by the line's number."""
    fences = list(_fences(source))
    spans = [
        *_credited(source),
        *_introduced(source, fences),
        *_in_tags(source),
        *_in_attributes(source),
        *_in_other_pairs(source),
        *_between_fences(source, fences),
    ]
    doubts: dict[int, str] = {}
    reached = 0
    for first, last, doubt in sorted(spans):
        doubts.update(dict.fromkeys(range(max(first, reached), last + 1), doubt))
        reached = max(reached, last + 1)
    return doubts


def _lines_with(pattern: str, source: Sequence[str]) -> list[int]:
    return [number for number, line in enumerate(source) if re.search(pattern, line, re.I)]


def _credited(source: Sequence[str]) -> Iterator[_Span]:
    doubt = "is in text that is credited to another post"
    first_line = next((number for number, line in enumerate(source) if line.strip()), 0)
    for number, line in enumerate(source):
        if _CREDIT.match(line[:_MAX_LINE]):
            # A credit can also head the text, as in an issue that was made from a discussion.
            heads = number == first_line or "<sup>" in line or line.rstrip("*_ ").endswith(":")
            yield _Span(0, len(source) if heads else number, doubt)


def _introduced(source: Sequence[str], fences: Sequence[_Fence]) -> Iterator[_Span]:
    """Introduced text runs to the last mark that could close it, or else to the body's end."""
    filled = [number for number, line in enumerate(source) if line.strip()]
    last_details = max(_lines_with("</details>", source), default=len(source))
    fenced = {number for it in fences for number in range(it.first, it.last or len(source))}
    for number, next_number in pairwise(filled):
        line, next_line = source[number].strip()[-_MAX_LINE:], source[next_number].strip()
        if number in fenced or line.startswith(">") or next_line.startswith(">"):
            continue  # A quotation marks each of its lines, so nothing can break out of it.
        if not _INTRODUCTION.search(line) or _OF_A_PROGRAM.search(line):
            continue
        last = len(source)
        if opening_fence(next_line) and fences:
            last = fences[-1].last or len(source)
        elif next_line.startswith("<details"):
            last = last_details
        yield _Span(number + 1, last, "follows words that introduce someone else's text")


def _in_tags(source: Sequence[str]) -> Iterator[_Span]:
    still_open: dict[str, list[int]] = {}
    first_opened: dict[str, int] = {}
    for number, line in enumerate(source):
        for slash, typed in _TAG.findall(line):
            name = typed.lower()
            if name in _FORMATTING:
                continue
            first = None
            if not slash:
                still_open.setdefault(name, []).append(number)
                first_opened.setdefault(name, number)
                # Text that closed its <details> opens another, to use up the author's closing tag.
                if name == "details" and "<summary" not in "".join(source[number : number + 3]):
                    first = first_opened[name]
            elif still_open.get(name):
                first = still_open[name].pop()
            else:  # The text inside closed this tag too early.
                first = first_opened.get(name)
            if first is not None and first < number:
                yield _Span(first + 1, number, f"is inside <{name}>")
    for number in _lines_with(r"^\s*-->", source)[-1:]:
        before = "\n".join(source[:number])
        if "<!--" in before and before.rfind("-->") > before.rfind("<!--"):
            first = before.count("\n", 0, before.index("<!--"))
            yield _Span(first, number, "is inside a comment that was closed twice")


def _in_attributes(source: Sequence[str]) -> Iterator[_Span]:
    """A quoted attribute that goes on past its line may end at any later quote that ends a tag."""
    body = "\n".join(source)
    if found := _OPEN_ATTRIBUTE.search(body):
        quote = (found[1] or found[2])[0]
        first = body.count("\n", 0, found.end()) + 1
        ends = _lines_with(rf"{quote}[^<>{quote}]{{0,100}}>", source)
        last = ends[-1] if ends and ends[-1] >= first else len(source)
        yield _Span(first, last, "is inside an HTML attribute")


def _in_other_pairs(source: Sequence[str]) -> Iterator[_Span]:
    for opening, closing in _OTHER_PAIRS:
        starts = _lines_with(opening, source)
        if starts and (ends := _lines_with(closing, source)):
            yield _Span(starts[0], ends[-1], "is between marks that set text apart")


def _fences(source: Sequence[str]) -> Iterator[_Fence]:
    fence = None
    for number, line in enumerate(map(str.strip, source)):
        if fence is None:
            if marks := opening_fence(line):
                fence = _Fence(number, None, marks, line.removeprefix(marks).strip().lower())
        elif closes(fence.marks, line):
            yield fence._replace(last=number)
            fence = None
    if fence:
        yield fence


def _between_fences(source: Sequence[str], fences: Sequence[_Fence]) -> Iterator[_Span]:
    """What seems to lie between two fenced blocks may be inside one, which held fences itself."""
    doubt = "may be inside a fenced text that holds a fence of its own"
    for mark in "`~":
        alike = [fence for fence in fences if fence.marks[0] == mark]
        if len(alike) < 2:
            continue
        end = alike[-1].last or len(source)
        # A block that is empty or never closed shows that the fences pair up in another way.
        if any(_is_empty(fence, source) or fence.last is None for fence in alike):
            yield _Span(alike[0].first, end, doubt)
        for fence in alike[:-1]:
            content = source[fence.first + 1 : fence.last]
            if any(line.strip().startswith(fence.marks) for line in content):
                yield _Span(fence.first, end, doubt)
        texts = [fence for fence in alike if fence.language in _TEXT_LANGUAGES]
        for fence in texts[1:]:
            # With no language, an opening fence could as well be a closing one. The block that
            # holds the field's own command is let through, since that is how people write it.
            could_close = not fence.language and len(fence.marks) >= len(texts[0].marks)
            if could_close and not _follows_a_bare_label(fence, source):
                yield _Span(texts[0].first, fence.first, doubt)


def _is_empty(fence: _Fence, source: Sequence[str]) -> bool:
    return not any(line.strip() for line in source[fence.first + 1 : fence.last])


def _follows_a_bare_label(fence: _Fence, source: Sequence[str]) -> bool:
    above = " ".join(source[max(0, fence.first - 2) : fence.first]).rstrip()
    return bool(re.search(r"verify[^`]{0,30}$", above, re.I))
