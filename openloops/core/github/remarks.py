"""Reads the words around a predicate, which can say that its exit status is not the whole answer.

They may name the output to look for, or add a second check. Either way, a status of 0 from the
first command alone must not be taken for "done".
"""

import re
from collections.abc import Sequence

from openloops.core.github import programs
from openloops.core.github.markdown import Line
from openloops.core.github.steps import Role, steps_of

SHELL_LANGUAGES = ("", "sh", "bash", "shell", "zsh", "console")
_LINES_READ = 30  # A field is a few lines long, so a second check is sought only in this many.
_CHARACTERS_READ = 2_000  # The search of one line is not linear, so it stops here.

# The punctuation, and the "it" or "which", that joins a remark to its command.
_ASIDE = r"[\s,:.(=>→–—-]*(?:(?:it|which|this)\s+)?"
_SHOULD = r"(?:should|must|will)\s+(?:now\s+|then\s+)?"
_SUCCEEDS = re.compile(
    rf"{_ASIDE}(?:{_SHOULD})?"
    r"(?:succeed|pass|expect(?:ed)?:? success"
    r"|(?:exit|return|expect)(?:s|ed)?(?::| with| to| exit| exits| code| status)* `?(?:0|zero)\b)",
    re.I,
)
# Words after a command that make its output, or its failure, the answer. In brackets or after a
# dash, a bare verb only explains the command, so there it takes a "should" as well.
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
    rf"|{_ASIDE}(?:look(?:ing)? (?:for|at)|check (?:for|that|if|whether)"
    r"|confirm|make sure|ensure)\b"
    rf"|{_ASIDE}[^.;]{{1,60}} (?:should|must) (?:now |no longer |not )?"
    r"(?:appear|show up|be (?:listed|in|there|present|gone))"
    rf"|{_ASIDE}(?:done|ok|fixed) (?:when|if|once) (?:it|the output) "
    r"(?:prints|shows|says|lists|is)"
    rf"|{_ASIDE}(?:the )?(?:output|result|response|list) {_SHOULD}",
    re.I,
)
# The next line may be about anything, so only these openings make it a remark on the command.
_REMARK = re.compile(
    rf"{_ASIDE}(?:{_SHOULD}(?:not )?(?:print|show|list|output|return|contain|include|say|fail|exit"
    r"|be [`\d]|be (?:true|false|empty))|expect(?:ed)?(?: output| result)?:|expect\b|prints"
    r"|(?:the )?output\b|look for)",
    re.I,
)

_CODE_SPAN = re.compile(r"(`+)([^`]+)\1")
_LIKE_A_COMMAND = re.compile(
    r"(?:[$!] )?(?:\w+=\S* )*(?:[a-z][\w.+-]*|\[\[?) \S|[.~]/\S+\.(?:sh|py)$|\./"
)
# Words that do nothing but join one more command to the field.
_JOINS = re.compile(
    r"(?:[\W\d_]|\b(?:and|or|then|also|plus|next|finally|as well as|followed by|along with|with"
    r"|together|after that|afterwards|run|check|verify|confirm|this|that|second|too)\b)*",
    re.I,
)
_CONJUNCTION = re.compile(r"[,;&+/]|\b(?:and|or|then|also|plus|as well as|followed by)\b", re.I)
# Words that present a command as the way to do the task, or as one that would not serve.
_NOT_A_CHECK = re.compile(
    r"\b(?:until|once|after(?! that)|re-?run|retry|fix|do|set|add|create|install|enable|needs?"
    r"|requires?|see|instead|not|unlike|because|since|ask|action|how|steps?"
    r"|to(?! (?:verify|check|confirm|be))|if|why|blocked|tried|failed|context|note)\b",
    re.I,
)
_ALSO_MUST_PASS = re.compile(
    r"\b(?:both|too|as well|succeeds?|pass(?:es)?|exits? 0"
    r"|(?:also|then) (?:check|verify|confirm))\b"
    r"|^\W*verify\b",
    re.I,
)
# A further condition in words, as in "`check` succeeds and the site loads".
_FURTHER_CONDITION = re.compile(
    r"[\s,]*(?:succeeds|passes|exits 0)?[\s,]*(?:and|plus)\b"
    r"(?! (?:it |that )?(?:should |must |will )?"
    r"(?:exit|succeed|pass|expect|return|close|you|we|is done))",
    re.I,
)


def says_it_succeeds(words: str) -> bool:
    """Whether the words after a command say that exit status 0 means done."""
    return bool(_SUCCEEDS.match(words[:_CHARACTERS_READ]))


def expects_output(words: str) -> bool:
    """Whether the words after a command make its output, or its failure, the answer."""
    words = words[:_CHARACTERS_READ]
    return not says_it_succeeds(words) and bool(_EXPECTS.match(words) or _NAMES_OUTPUT.match(words))


def line_expects_output(line: str) -> bool:
    """The same, for the line under a command or a comment in its fence."""
    words = line[:_CHARACTERS_READ].replace("*", "").strip()
    return bool(_REMARK.match(words)) and expects_output(f" {words}")


def adds_a_check(words: str) -> bool:
    """Whether the words after a command, on its own line, name a second thing to check."""
    words = words[:_CHARACTERS_READ]
    return bool(_FURTHER_CONDITION.match(words)) or _names_a_check(words, adjoins=True)


def next_check(field: Line, below: Sequence[Line]) -> Line | None:
    """The line of the field's section, under its command, that holds a second check."""
    previous = field
    adjoins = True  # Nothing but the field, and words that join to it, has come so far.
    for line in below[:_LINES_READ]:
        if line.kind == "heading":
            break
        line = line._replace(text=line.text[:_CHARACTERS_READ])
        directly_below = adjoins and line.number <= previous.number + 1
        if line.quoted and not (directly_below and line.doubt):
            continue
        if re.match(r"\W*verify\W*:", line.text, re.I):
            continue  # Two fields are compared with each other elsewhere.
        if line.kind == "prose":
            if directly_below and line.text.lstrip().startswith(("$ ", "&& ", "|| ")):
                return line
            only_code = _JOINS.fullmatch(_CODE_SPAN.sub("", line.text))
            if _names_a_check(line.text, adjoins=directly_below or bool(adjoins and only_code)):
                return line
            adjoins = (adjoins and bool(only_code)) or _announces_a_check(line.text)
        elif line.language.lower() in SHELL_LANGUAGES:
            code = line.text.strip()
            # In a fence that names a shell, even a single word is a command.
            is_command = line.language or _LIKE_A_COMMAND.match(code)
            if (adjoins and is_command) or _is_a_check(code):
                return line
            adjoins = False
        previous = line
    return None


def _announces_a_check(text: str) -> bool:
    return text.rstrip("*_ ").endswith(":") and bool(_ALSO_MUST_PASS.search(text))


def _names_a_check(text: str, *, adjoins: bool) -> bool:
    """Whether a code span in `text` is a check. Next to the field, any command may be one."""
    text = re.sub("</?code>", "`", text)
    start = 0
    for span in _CODE_SPAN.finditer(text):
        before, code = text[start : span.start()], span[2].strip()
        is_first = start == 0
        start = span.end()
        if adjoins and is_first and _JOINS.fullmatch(before):
            # Even a single word is a command if it is joined on, or has the line to itself.
            is_alone = not re.search(r"\w", text[start:]) and not re.search(r"[(=→>]", before)
            if re.match(r"[a-z./\[!]|[A-Z][a-z]+-", code) and (
                _CONJUNCTION.search(before) or is_alone
            ):
                return True
        if not _LIKE_A_COMMAND.match(code):
            continue
        if _is_a_check(code) or (adjoins and _ALSO_MUST_PASS.search(text[start : start + 20])):
            return True
        must_pass = _ALSO_MUST_PASS.search(before + text[start : start + 20])
        if (adjoins or must_pass) and not _NOT_A_CHECK.search(text[: span.start()][-200:]):
            return True
    return False


def _is_a_check(code: str) -> bool:
    """Whether the code is a command that ends in a test, which nobody runs to get a task done."""
    if not _LIKE_A_COMMAND.match(code):
        return False
    try:
        deciding = steps_of(code).having(Role.MUST_PASS, Role.MUST_FAIL)
    except RecursionError:
        return False
    return bool(deciding) and programs.is_test(deciding[-1].command)
