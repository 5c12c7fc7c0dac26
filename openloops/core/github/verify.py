"""Reads the `Verify:` field of an issue.

A field gives a command only if it can mean nothing else. One that may be an example, or that can
be read in two ways, gives a problem instead, and nothing runs.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openloops.core.github import remarks
from openloops.core.github.markdown import Line, SplitLine, first_span, lines
from openloops.core.text import one_line

MAX_BODY = 100_000  # In characters. GitHub's own limit is 65,536, so only a caller can exceed it.
MAX_COMMAND = 4_000  # In characters. A command is printed in full, for a person to read.
MAX_FIELDS = 20  # Each field costs a reading of the lines below it.

# The label may be wrapped in emphasis, and follow a checkbox, a bullet or an emoji.
_TAG = r"</?(?:b|em|i|strong)>"
_TRIM = rf"(?:[*_\s\u200b\ufeff•\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]|{_TAG})"
_NAME = rf"\s*(?:\[[ x]\])?{_TRIM}{{0,12}}verify(?:[*_ \xa0]|{_TAG}){{0,6}}"
_LABEL = re.compile(rf"{_NAME}[:：](?:[*_]|{_TAG}){{0,6}}", re.I)
_BARE_NAME = re.compile(_NAME, re.I)
# Near misses, such as a field in a table or one with a dash for its colon.
_MISTYPED = re.compile(
    rf"(?:\||<details>|<summary>|<p>|[*_]{{0,3}}(?:how )?to ){{0,2}}{_NAME}"
    rf"(?:(?:[-–—;=:]|command:|with:)?[*_| ]{{0,6}}(?:`|<code>)|:</summary>)",
    re.I,
)

_NONE = re.compile(r"\W*(?:none(?! of\b)|n/a|no predicate|not possible)\b", re.I)
# Words that may stand between the label and the command without changing its meaning.
_LEAD_IN = re.compile(
    r"(?:[\s:,.>=→–—-]|\b(?:just|simply|please|run|running|execute|check|checked|test|try|use|using"
    r"|with|via|by|it|this|the|see|below|following|shell|command|predicate)\b)*",
    re.I,
)
# Words before a command that negate it, or set it aside as an example, a link or a comment.
_DISOWNS = re.compile(
    r"\b(?:not|never|no longer|unless|until|example)\b|n['’]t\b|e\.g|[<\[~]", re.I
)
# What follows the closing backtick shows that the command was meant to go on past it.
_GOES_ON = re.compile(r"""[^\W_]|[$/'"\\]|\s*(?:&&|\|\|?|;)\s*`|\s*(?:&&|\|\s*(?:grep|jq)\b)""")
_NOT_BY_STATUS = (
    "ambiguous: the field does not say that exit status 0 means done; write it as Verify: `command`"
)
_SEVERAL_CHECKS = (
    "ambiguous: the field holds more than one check; join them with && in one pair of backticks"
)


class Verify(NamedTuple):
    command: str = ""
    text: str = ""  # The field as it was typed.
    problem: str = ""  # Why it cannot be told what to run.
    declined: bool = False  # The author says that no check is possible.


def parse_verify(body: str) -> tuple[str, str]:
    """The command in an issue's `Verify:` field, and the field's text; "" for what is absent."""
    field = read_verify(body or "")
    return field.command, field.text


def read_verify(body: str) -> Verify:
    if len(body) > MAX_BODY:
        return Verify(problem=f"the body is over {MAX_BODY:,} characters, so it was not read")
    if "verify" not in body.lower():
        return Verify()
    page = lines(body)
    starts = list(_labels(page)) or list(_headings(page))
    if len(starts) > MAX_FIELDS:
        return Verify(problem=f"ambiguous: there are over {MAX_FIELDS} Verify: fields")
    fields = [_field(text, page[index], page[index + 1 :]) for index, text in starts]
    telling = [field for field in fields if field.command or field.problem or field.declined]
    if len({field.command for field in telling}) > 1:
        return Verify("", telling[0].text, "ambiguous: the Verify: fields differ; keep one")
    candidates = telling or list(_near_misses(page)) or fields
    return candidates[0] if candidates else Verify()


def _is_meant(line: Line) -> bool:
    return line.kind in ("prose", "heading") and not line.quoted


def _labels(page: Sequence[Line]) -> Iterator[tuple[int, str]]:
    for index, line in enumerate(page):
        if _is_meant(line) and (label := _LABEL.match(line.text)):
            yield index, line.text[label.end() :].strip()


def _headings(page: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """An issue form writes its field as `### Verify`, with no colon."""
    for index, line in enumerate(page):
        if _is_meant(line) and _is_titled_verify(line):
            yield index, ""


def _is_titled_verify(line: Line) -> bool:
    is_title = line.kind == "heading" or line.text.startswith(("**", "__"))
    return is_title and bool(_BARE_NAME.fullmatch(line.text))


def _near_misses(page: Sequence[Line]) -> Iterator[Verify]:
    """Lines that may have been meant as the field, since a typo must not read as no predicate."""
    for line in page:
        is_field = any(map(_LABEL.match, line.text.split("\n"))) or _is_titled_verify(line)
        if line.doubt and is_field:
            mend = "if it is your own, move it clear of that"
            yield Verify(problem=f"not run: the Verify: line {line.doubt}; {mend}")
        elif _is_meant(line) and not _is_label(line) and _MISTYPED.match(line.text):
            yield Verify("", line.text.strip(), "malformed field: write it as Verify: `command`")


def _field(text: str, label: Line, below: Sequence[Line]) -> Verify:
    """Read one field. `text` is what follows the label on its line."""
    span = first_span(text)
    below = [line for line in below if not _is_filler(line)]
    if span.code is not None or span.stray_backtick or _NONE.match(span.before):
        return _with_lines_below(_inline(text, span), label, below)
    if not below or below[0].kind == "heading" or (_is_meant(below[0]) and _is_label(below[0])):
        return _inline(text, span)
    if _LEAD_IN.fullmatch(span.before):
        return _underneath(below[0], below[1:])
    if _is_command(below[0]) or (span.before.rstrip().endswith(":") and _has_code(below[0])):
        return Verify("", text, "ambiguous: prose stands between Verify: and the code below it")
    return _inline(text, span)


def _is_filler(line: Line) -> bool:
    """Whether the line is a comment, or only leads in, as "Run this:" does."""
    lead_in = _is_prose(line) and line.text.rstrip().endswith(":") and _LEAD_IN.fullmatch(line.text)
    return bool(lead_in) or line.text.lstrip().startswith("<!--")


def _is_prose(line: Line) -> bool:
    return line.kind == "prose" and not line.quoted


def _is_label(line: Line) -> bool:
    return bool(_LABEL.match(line.text))


def _has_code(line: Line) -> bool:
    return line.kind in ("fence", "code") or "`" in line.text


def _underneath(line: Line, below: Sequence[Line]) -> Verify:
    """A field whose command comes after the label's own line."""
    text = line.text.strip()
    if line.quoted or line.doubt or line.kind == "code" or _is_label(line):
        problem = "ambiguous: what follows Verify: may be an example; put the command on its line"
        return Verify("", one_line(text), problem if _has_code(line) else "")
    if line.kind == "fence":
        field = _fenced(text, line.language)
    else:
        field = _inline(text, first_span(text))
    return _with_lines_below(field, line, below)


def _with_lines_below(field: Verify, line: Line, below: Sequence[Line]) -> Verify:
    """What is written under a command can make its output the answer, or add a second check."""
    field = _with_remarks(field, [it.text for it in below[:1] if _is_prose(it)])
    if field.command and (second := remarks.next_check(line, below)):
        return Verify("", f"{field.text} {one_line(second.text)}", _SEVERAL_CHECKS)
    return field


def _with_remarks(field: Verify, remark_lines: Sequence[str]) -> Verify:
    for remark in remark_lines:
        if field.command and remarks.line_expects_output(remark):
            return Verify("", f"{field.text} {one_line(remark)}", _NOT_BY_STATUS)
    return field


def _is_command(line: Line) -> bool:
    return not line.quoted and (line.kind == "fence" or line.text.lstrip().startswith("`"))


def _fenced(text: str, language: str) -> Verify:
    rows = [row.strip() for row in text.replace("\\\n", "").split("\n")]
    script = "\n".join(row for row in rows if row and not row.startswith("#"))
    # A line that ends in && or a pipe goes on in the next, unless that is inside a comment.
    steps = re.sub(r"(?m)^([^#\n]*(?:&&|\|))\n", r"\1 ", script).split("\n") if script else []
    if language.lower() not in remarks.SHELL_LANGUAGES or len(steps) != 1:
        # Of several steps, only the last would decide the exit status.
        problem = "ambiguous: the block under Verify: is not a single shell command"
        return Verify("", one_line(text), problem)
    comments = re.findall(r"(?:^|\s)#(.*)", text)
    return _with_remarks(_command(steps[0], one_line(text)), comments)


def _inline(text: str, span: SplitLine) -> Verify:
    if _NONE.match(span.before):
        return Verify("", text, declined=True)
    if span.stray_backtick or _GOES_ON.match(span.after) or "<code>" in span.before:
        return Verify("", text, "malformed field: the command is not inside one pair of backticks")
    if span.code is None:
        return Verify("", text)
    succeeds = remarks.says_it_succeeds(span.after) and not _DISOWNS.search(span.before)
    is_plain = _LEAD_IN.fullmatch(span.before) and not remarks.expects_output(span.after)
    if not succeeds and not is_plain:
        return Verify("", text, _NOT_BY_STATUS)
    if remarks.adds_a_check(span.after):
        return Verify("", text, _SEVERAL_CHECKS)
    return _command(span.code, text)


def _command(code: str, text: str) -> Verify:
    command = code.strip().removeprefix("$ ").strip()
    if _NONE.fullmatch(command.replace("none possible", "none")):
        return Verify("", text, declined=True)
    if not command or command.startswith("#"):
        return Verify("", text, "malformed field: the command is empty")
    if len(command) > MAX_COMMAND:
        return Verify("", text, f"the command is over {MAX_COMMAND:,} characters; use a script")
    return Verify(command, text)
