"""The line that shows a verdict in the reply's own words."""

import re

from openloops.core.closing.sentences import HEADING, ITEM, PROSE, ROW, UNTICKED, VERBATIM, Sentence
from openloops.core.closing.words import CODE, CODE_SPAN, word_set

# Context is joined on, whole sentences at a time, while the line is shorter than this.
_ROOM = 260
# How many sentences away context is looked for.
_REACH = 40

_MARKUP = re.compile(
    rf"({CODE_SPAN})|\[([^\[\]]*)\]\([^()\s]*\)|\*\*+|(?<![\w*])\*([^\s*][^*]*)\*(?![\w*])"
    r"|(?<!\S)__?([^\W_][^_]* [^_]*)__?(?!\w)"
)
# Words that say nothing about what the work is.
_EMPTY = word_set("""
    ^ $ , ; : — ( ) a an the this that these those it them one ones any either both all some each
    i me we us you your my our is are am be do does did have has can could will would shall should
    may to of for with on in at as or and but so if then now not no yes ok okay please what which
    how when whenever whether where want like prefer rather think let know tell say word go ahead
    proceed continue sound sounds look looks good right work works make change changes fix fixes
    apply implement start try again option options approach way direction next step steps thoughts
    call ready happy up something else different first more here there need pick choose keep going
    add update give take handle address done out shot too instead get other two three
""")
_CHOICE = word_set("which option options either pick choose these those prefer approach")


def quote(sentences: list[Sentence], at: int, *, in_context: bool) -> str:
    """Sentence `at` on one line; in context, with whatever it needs to be understood alone."""
    sentence = sentences[at]
    line = _plain(sentence)
    if not in_context:
        return line
    if sentence.role == UNTICKED:
        boxes = [s for s in sentences[at : at + _REACH] if s.role == UNTICKED]
        return _joined("Not ticked:", boxes)
    vague = _is_vague(sentence)
    leads = line.endswith(":") or sentence.role == HEADING
    below = _below(sentences, at) if leads or vague or sentence.asks else []
    if below and (leads or below[0].role == ITEM or not sentence.asks):
        line = _joined(line if line.endswith((":", "?", ".")) else f"{line}:", below)
        if not vague or below[0].role != VERBATIM or len(sentence.words) > 5:
            return line
    return _with_what_precedes(sentences, at, line) if vague else line


def _plain(sentence: Sentence) -> str:
    text = sentence.text
    if sentence.role == ROW:
        text = ", ".join(cell.strip() for cell in text.split("|") if cell.strip(" -:"))
    if sentence.role != VERBATIM:
        text = _MARKUP.sub(_unmarked, text)
    return " ".join(text.split())


def _unmarked(found: re.Match[str]) -> str:
    return (found[1] or found[2] or found[3] or found[4] or "").replace("`", "")


def _is_vague(sentence: Sentence) -> bool:
    telling = [word for word in sentence.words if word not in _EMPTY]
    if not sentence.words or not sentence.text.isascii() and not "".join(telling).isascii():
        return False
    points_back = not {"that", "it", "this", "these", "those", "them"}.isdisjoint(sentence.words)
    return CODE not in telling and len(telling) <= points_back


def _below(sentences: list[Sentence], at: int) -> list[Sentence]:
    """The list, code or paragraph that a sentence introduces."""
    lead, rest = sentences[at], sentences[at + 1 : at + _REACH]
    if not rest or rest[0].line == lead.line:
        return []
    first = rest[0]
    if first.role == PROSE and not (lead.role == HEADING or lead.text.rstrip("*").endswith(":")):
        return []
    if first.role in (PROSE, HEADING):
        return rest[:2] if first.role == HEADING or first.text.endswith(":") else rest[:1]
    if first.role in (VERBATIM, ROW):
        run = [s for s in rest if s.block == first.block and s.role == first.role]
        return run[2:] if first.role == ROW else [s for s in run if not s.text.startswith("#")]
    if lead.role == ITEM and first.indent <= lead.indent:
        return []
    run = []
    for sentence in rest:
        if sentence.role in (PROSE, HEADING) or sentence.indent < first.indent:
            break
        run.append(sentence)
    return _heads(run)


def _heads(run: list[Sentence]) -> list[Sentence]:
    """The first sentence of each item of a list, and the next where that is only a label."""
    heads: list[Sentence] = []
    for before, sentence in zip([None, *run], run, strict=False):
        starts = before is None or before.line != sentence.line
        completes = bool(heads) and heads[-1] is before and before.text.rstrip("*").endswith(":")
        if completes or (starts and sentence.words and sentence.indent <= run[0].indent):
            heads.append(sentence)
    return heads


def _with_what_precedes(sentences: list[Sentence], at: int, line: str) -> str:
    earlier = [s for s in sentences[max(0, at - _REACH) : at] if s.words]
    if not earlier:
        after = [s for s in sentences[at + 1 : at + 2] if s.words]
        return _joined(line, after)
    options = [s for s in earlier if s.words[1] == "option" and len(s.words[2]) == 1]
    if len(options) > 1:
        return _joined(line, options)
    end = len(earlier)
    if not _CHOICE.isdisjoint(sentences[at].words):
        while end > max(1, len(earlier) - 3) and earlier[end - 1].role != ITEM:
            end -= 1
    start = end
    while start and earlier[start - 1].role == ITEM:
        start -= 1
    if start < end:
        return _joined(line, _heads(earlier[start:end]))
    telling = next((s for s in reversed(earlier) if not _is_vague(s)), earlier[-1])
    before = _plain(telling).rstrip(":")
    return f"{before}{'' if before.endswith(('.', '?', '!')) else '.'} {line}"


def _joined(line: str, parts: list[Sentence]) -> str:
    for number, part in enumerate(parts):
        text = _plain(part)
        if number and len(line) + len(text) > _ROOM:
            return f"{line} …"
        if number and not line.endswith((":", "?", ",", ";", "\\")):
            line = line.removesuffix(".") + ";"
        line = f"{line} {text}"
    return line
