"""Reads an issue's `Verify:` field. What may be an example, or mean two things, is no command."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openloops.core.github.markdown import Line, Span, first_span, lines
from openloops.core.text import one_line

MAX_BODY = 100_000  # characters; GitHub itself stops at 65,536
MAX_COMMAND = 4_000  # characters; it must be read by a person, since it is printed in full
MAX_FIELDS = 20

_TAG = r"</?(?:b|em|i|strong)>"
_TRIM = rf"(?:[*_\s\u200b\ufeff•\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]|{_TAG})"
_NAME = rf"\s*(?:\[[ x]\])?{_TRIM}{{0,12}}verify(?:[*_ \xa0]|{_TAG}){{0,6}}"
_LABEL = re.compile(rf"{_NAME}[:：](?:[*_]|{_TAG}){{0,6}}", re.I)
_BARE_NAME = re.compile(_NAME, re.I)
_MISTYPED = re.compile(
    rf"(?:\||<details>|<summary>|<p>|[*_]{{0,3}}(?:how )?to ){{0,2}}{_NAME}"
    rf"(?:(?:[-–—;=:]|command:|with:)?[*_| ]{{0,6}}(?:`|<code>)|:</summary>)",
    re.I,
)

_NONE = re.compile(r"\W*(?:none(?! of\b)|n/a|no predicate|not possible)\b", re.I)
_LEAD_IN = re.compile(
    r"(?:[\s:,.>=→–—-]|\b(?:just|simply|please|run|running|execute|check|checked|test|try|use|using"
    r"|with|via|by|it|this|the|see|below|following|shell|command|predicate)\b)*",
    re.I,
)
# Words before a command that negate it, or set it aside as an example, a link or a comment.
_DISOWNS = re.compile(
    r"\b(?:not|never|no longer|unless|until|example)\b|n['’]t\b|e\.g|[<\[~]", re.I
)
_ASIDE = r"[\s,:.(=>→–—-]*(?:(?:it|which|this)\s+)?"
_SHOULD = r"(?:should|must|will)\s+(?:now\s+|then\s+)?"
_SUCCEEDS = re.compile(
    rf"{_ASIDE}(?:{_SHOULD})?"
    r"(?:succeed|pass|expect(?:ed)?:? success"
    r"|(?:exit|return|expect)(?:s|ed)?(?::| with| to| exit| exits| code| status)* `?(?:0|zero)\b)",
    re.I,
)
# Words after a command that make its output, or its failure, the answer. An aside only explains.
_EXPECTS = re.compile(
    rf"(?:\s+|{_ASIDE}(?:{_SHOULD}|(?=expect)))"
    r"(?:no longer|not|(?:does|should|must) ?n.?t|fail|error|exit|return|print|show|list|output"
    r"|contain|include|report|say|display|give|equal|match|be|is|expect)(?:e?s|ed)?\b"
    r"(?!.*\buntil\b)",
    re.I,
)
# A remark that names the output to look for, however it is joined to the command.
_NAMES_OUTPUT = re.compile(
    r"\s*(?:→|[-=]>|==?)\s*(?:`|\d|(?:true|false)\b)"
    rf"|{_ASIDE}(?:prints|returns|outputs|shows|gives|says|output:)\s+(?:[`\"\d]|(?:true|false)\b)"
    r"(?!.*\b(?:until|now|today)\b)"
    rf"|{_ASIDE}(?:(?:and|then) ){{1,2}}(?:look|check|confirm|make sure|ensure|see|verify)\b"
    rf"|{_ASIDE}(?:the )?(?:output|result|response|list) {_SHOULD}",
    re.I,
)
# The next line may be about anything, so only these openings make it a remark on the command.
_REMARK = re.compile(
    rf"{_ASIDE}(?:{_SHOULD}(?:not )?(?:print|show|list|output|return|contain|include|say|fail|exit"
    r"|be [`\d]|be (?:true|false|empty))|expect(?:ed)?(?: output| result)?:|expect\b|prints"
    r"|(?:the )?output\b)",
    re.I,
)
_GOES_ON = re.compile(r"""[^\W_]|[$/'"\\]|\s*(?:&&|\|\|?|;)\s*`|\s*(?:&&|\|\s*(?:grep|jq)\b)""")
_NOT_BY_STATUS = (
    "ambiguous: the field does not say that exit status 0 means done; write it as Verify: `command`"
)
_SHELLS = ("", "sh", "bash", "shell", "zsh", "console")


class Verify(NamedTuple):
    command: str = ""
    text: str = ""  # the field as it was typed
    problem: str = ""  # why it cannot be told what to run
    declined: bool = False  # the author says that no check is possible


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
    fields = [_field(text, page[index + 1 :]) for index, text in starts]
    telling = [field for field in fields if field.command or field.problem or field.declined]
    if len({field.command for field in telling}) > 1:
        return Verify("", telling[0].text, "ambiguous: the Verify: fields differ; keep one")
    return next(iter([*telling, *_near_misses(page), *fields]), Verify())


def _is_meant(line: Line) -> bool:
    return line.kind in ("prose", "heading") and not line.quoted


def _labels(page: Sequence[Line]) -> Iterator[tuple[int, str]]:
    for index, line in enumerate(page):
        if _is_meant(line) and (label := _LABEL.match(line.text)):
            yield index, line.text[label.end() :].strip()


def _headings(page: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """An issue form writes its field as `### Verify`, with no colon."""
    for index, line in enumerate(page):
        titled = line.kind == "heading" or line.text.startswith(("**", "__"))
        if _is_meant(line) and titled and _BARE_NAME.fullmatch(line.text):
            yield index, ""


def _near_misses(page: Sequence[Line]) -> Iterator[Verify]:
    """What may have been meant as the field. A typo must not read as "no predicate"."""
    for line in page:
        if line.doubt and any(map(_LABEL.match, line.text.split("\n"))):
            yield Verify(problem=f"ambiguous: the Verify: line {line.doubt}, so it was not run")
        elif _is_meant(line) and not _is_label(line) and _MISTYPED.match(line.text):
            yield Verify("", line.text.strip(), "malformed field: write it as Verify: `command`")


def _field(text: str, below: Sequence[Line]) -> Verify:
    span = first_span(text)
    below = [line for line in below if not _is_filler(line)]
    if span.code is not None or span.stray_backtick or _NONE.match(span.before):
        return _with_remarks(_inline(text, span), [it.text for it in below[:1] if _is_prose(it)])
    if not below or below[0].kind == "heading" or (_is_meant(below[0]) and _is_label(below[0])):
        return _inline(text, span)
    if _LEAD_IN.fullmatch(span.before):
        return _underneath(*below[:2])
    if _is_command(below[0]) or (span.before.rstrip().endswith(":") and _has_code(below[0])):
        return Verify("", text, "ambiguous: prose stands between Verify: and the code below it")
    return _inline(text, span)


def _is_filler(line: Line) -> bool:
    """A comment, or a line such as "Run this:"."""
    lead_in = _is_prose(line) and line.text.rstrip().endswith(":") and _LEAD_IN.fullmatch(line.text)
    return bool(lead_in) or line.text.lstrip().startswith("<!--")


def _is_prose(line: Line) -> bool:
    return line.kind == "prose" and not line.quoted


def _is_label(line: Line) -> bool:
    return bool(_LABEL.match(line.text))


def _has_code(line: Line) -> bool:
    return line.kind in ("fence", "code") or "`" in line.text


def _underneath(line: Line, following: Line | None = None) -> Verify:
    """A field whose command comes after the label's own line."""
    text = line.text.strip()
    if line.quoted or line.doubt or line.kind == "code" or _is_label(line):
        problem = "ambiguous: what follows Verify: may be an example; put the command on its line"
        return Verify("", one_line(text), problem if _has_code(line) else "")
    if line.kind == "fence":
        field = _fenced(text, line.language)
    else:
        field = _inline(text, first_span(text))
    if following and not (field.problem or field.declined) and _is_command(following):
        return Verify("", field.text, "ambiguous: more than a single command follows Verify:")
    return _with_remarks(field, [following.text] if following and _is_prose(following) else [])


def _with_remarks(field: Verify, remarks: Sequence[str]) -> Verify:
    """What is written under a command can also make its output the answer."""
    for remark in remarks if field.command else ():
        words = remark.replace("*", "").strip()
        if _REMARK.match(words) and _is_expectation(f" {words}"):
            return Verify("", f"{field.text} {one_line(remark)}", _NOT_BY_STATUS)
    return field


def _is_expectation(words: str) -> bool:
    return not _SUCCEEDS.match(words) and bool(_EXPECTS.match(words) or _NAMES_OUTPUT.match(words))


def _is_command(line: Line) -> bool:
    return not line.quoted and (line.kind == "fence" or line.text.lstrip().startswith("`"))


def _fenced(text: str, language: str) -> Verify:
    rows = [row.strip() for row in text.replace("\\\n", "").split("\n")]
    script = "\n".join(row for row in rows if row and not row.startswith("#"))
    steps = re.sub(r"(?m)^([^#\n]*(?:&&|\|))\n", r"\1 ", script).split("\n") if script else []
    if language.lower() not in _SHELLS or len(steps) != 1:
        # Of several steps, only the last would decide the exit status.
        problem = "ambiguous: the block under Verify: is not a single shell command"
        return Verify("", one_line(text), problem)
    comments = re.findall(r"(?:^|\s)#(.*)", text)
    return _with_remarks(_command(steps[0], one_line(text)), comments)


def _inline(text: str, span: Span) -> Verify:
    if _NONE.match(span.before):
        return Verify("", text, declined=True)
    if span.stray_backtick or _GOES_ON.match(span.after) or "<code>" in span.before:
        return Verify("", text, "malformed field: the command is not inside one pair of backticks")
    if span.code is None:
        return Verify("", text)
    succeeds = _SUCCEEDS.match(span.after) and not _DISOWNS.search(span.before)
    if not succeeds and (not _LEAD_IN.fullmatch(span.before) or _is_expectation(span.after)):
        return Verify("", text, _NOT_BY_STATUS)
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
