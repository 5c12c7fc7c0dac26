"""The line that shows a verdict in the reply's own words."""

import re
from itertools import pairwise

from openloops.core.closing.sentences import HEADING, ITEM, PROSE, ROW, UNTICKED, VERBATIM, Sentence
from openloops.core.closing.words import CODE, CODE_SPAN, words_of
from openloops.core.text import word_set

# Context is joined on, whole sentences at a time, while the line is shorter than this.
_ROOM = 260
# About as much as a list shows. The words to act on have to come within it.
_SHOWN = 120
_SHORTEST_LABEL = 12  # "Option 1" and "Critical" say nothing alone
# How many sentences away context is looked for.
_REACH = 40

_MARKUP = re.compile(
    rf"({CODE_SPAN})|\[([^\[\]]*)\]\([^()\s]*\)|\*\*+|(?<![\w*])\*([^\s*][^*]*)\*(?![\w*])"
    r"|(?<!\S)__?([^\W_][^_ ]* [^_]*)__?(?!\w)"
)
_CLAUSE_END = re.compile(r"[;,:] | [—–-] ")
_LABEL_END = re.compile(r" [—–-] |: | \(")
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
    match thinking behavior behaviour feedback concerns adjustments before implementing about sense
    tackle continue go-ahead preference fine seem plan intent mind at from was were
    anything tweak
""")
_CHOICE = word_set("which option options either pick choose these those prefer approach way")
_ALTERNATIVES = word_set("options choices approaches alternatives either ways paths could")
_LABELS = word_set("b c d 1 2 3 4")
_ASKING = ["want", "shall", "should", "you"]
_POINTERS = word_set("that it this these those them both which")


def quote(sentences: list[Sentence], at: int, phrase: str = "") -> str:
    """Sentence `at` on one line, its `phrase` early, with what it needs to be understood alone."""
    at = _lead_of_choice(sentences, at)
    sentence = sentences[at]
    line = plain(sentence)
    if sentence.role == UNTICKED:
        return _joined("To do:", [s for s in sentences[at : at + _REACH] if s.role == UNTICKED])
    vague = _is_vague(sentence)
    leads = _leads(sentence)
    if sentence.words[1:2] == ["or"] and at and sentences[at - 1].asks:
        return f"{plain(sentences[at - 1])} {line}"
    below = _below(sentences, at) if leads or vague or sentence.asks else []
    if below and (leads or below[0].role == ITEM or not sentence.asks):
        return _joined(line if line.endswith((":", "?", ".")) else f"{line}:", below)
    if vague:
        return _with_what_precedes(sentences, at, line)
    if at and sentences[at - 1].line == sentence.line and _points_back(sentence):
        return _with_context(line, plain(sentences[at - 1]))
    return _cue_first(line, phrase)


def _points_back(sentence: Sentence) -> bool:
    return not sentence.asks and sentence.words[1:2] in (["it"], ["they"], ["those"], ["both"])


def _with_context(line: str, before: str) -> str:
    """The two in their own order if both will show, and otherwise the line first."""
    if len(before) + len(line) > _SHOWN:
        return _context_after(line, before)
    return f"{before}{'' if before.endswith(('.', '?', '!')) else '.'} {line}"


def _cue_first(line: str, phrase: str) -> str:
    """A long sentence from the clause that holds its cue, with what led up to that behind."""
    if len(line) <= _SHOWN or not phrase:
        return line
    cue = _ASKING if phrase == "?" else phrase.split()[:2]
    start = 0
    for found in _CLAUSE_END.finditer(line, 0, _ROOM * 2):
        if _holds(line[start : found.start()], cue, phrase):
            break
        start = found.end()
    before, rest = line[:start], line[start:]
    if start < _SHOWN // 2 or before.count("(") != before.count(")"):
        return line
    if not _holds(rest, cue, phrase):
        return line
    return _context_after(f"… {rest}", before.rstrip(" ;,:—–-"))


def _holds(text: str, cue: list[str], phrase: str) -> bool:
    words = set(words_of(text))
    return not words.isdisjoint(cue) if phrase == "?" else words.issuperset(set(cue) - {"…"})


def _context_after(line: str, context: str) -> str:
    return f"{line} ({context.removesuffix('.')})"


def _leads(sentence: Sentence) -> bool:
    return sentence.role == HEADING or sentence.text.rstrip("*").endswith(":")


def _lead_of_choice(sentences: list[Sentence], at: int) -> int:
    """For the last of a list of questions, the line that introduces them all."""
    if not sentences[at].asks or sentences[at].role != ITEM:
        return at
    for before in range(at - 1, max(-1, at - _REACH), -1):
        if sentences[before].role != ITEM:
            return before if _leads(sentences[before]) or sentences[before].asks else at
    return at


def plain(sentence: Sentence) -> str:
    """The sentence on one line, without its markdown."""
    text = sentence.text
    if sentence.role == ROW:
        text = ", ".join(cell.strip() for cell in text.split("|") if cell.strip(" -:"))
    if sentence.role != VERBATIM:
        text = _MARKUP.sub(_unmarked, text)
    return " ".join(text.split())


def _unmarked(found: re.Match[str]) -> str:
    return (found[1] or found[2] or found[3] or found[4] or "").replace("`", "")


def _is_vague(sentence: Sentence) -> bool:
    telling = [word for word in sentence.words if word not in _EMPTY and word not in _LABELS]
    if not sentence.words or not "".join(telling).isascii():
        return False
    if sentence.words[1] == "or":
        return True
    if CODE in telling:
        return sentence.asks and len(sentence.words) == 3
    return len(telling) <= (0 if _POINTERS.isdisjoint(sentence.words) else 2)


def _below(sentences: list[Sentence], at: int) -> list[Sentence]:
    """The list, code or paragraph that a sentence introduces."""
    lead, rest = sentences[at], sentences[at + 1 : at + _REACH]
    if not rest or rest[0].line == lead.line:
        return []
    first = rest[0]
    if first.role in (PROSE, HEADING) and not _leads(lead):
        return []
    if first.role in (PROSE, HEADING):
        return rest[:2] if first.role == HEADING or first.text.endswith(":") else rest[:1]
    if first.role in (VERBATIM, ROW):
        run = [s for s in rest if s.block == first.block and s.role == first.role]
        return (
            run[2:] if first.role == ROW else [s for s in run if not s.text.startswith(("#", "//"))]
        )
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
        completes = bool(heads) and heads[-1] is before and _leads(heads[-1])
        if completes or (starts and sentence.words and sentence.indent <= run[0].indent):
            heads.append(sentence)
    return heads


def _with_what_precedes(sentences: list[Sentence], at: int, line: str) -> str:
    earlier = [s for s in sentences[max(0, at - _REACH) : at] if s.words]
    if not earlier:
        return _joined(line, [s for s in sentences[at + 1 : at + 2] if s.words])
    options = (
        _options(earlier, sentences[at]) if not _CHOICE.isdisjoint(sentences[at].words) else []
    )
    if options:
        return _joined(line, options)
    start = len(earlier)
    while start and earlier[start - 1].role == ITEM:
        start -= 1
    if start < len(earlier) and earlier[-1].words[1] == "✅":
        before = plain(next(s for s in sentences if s.words))  # a tally of checks explains nothing
    elif start == len(earlier):
        # A line that introduces a code block is a fragment without it.
        whole = (s for s in reversed(earlier) if not _is_vague(s) and not _leads(s))
        before = plain(next(whole, earlier[-1]))
    elif start and _leads(earlier[start - 1]) and _CHOICE.isdisjoint(sentences[at].words):
        lead = plain(earlier[start - 1]).rstrip(":")
        return _joined(f"{line} {lead}:", _heads(earlier[start:]))
    elif earlier[start].words[1] in ("pros", "cons"):
        return line
    else:
        return _joined(line, _heads(earlier[start:]))
    return _with_context(line, before.rstrip(":"))


def _options(earlier: list[Sentence], asked: Sentence) -> list[Sentence]:
    """The alternatives that a reply set out: by name, or as a list introduced as such."""
    named: dict[str, Sentence] = {}
    for sentence in earlier:
        if sentence.words[1] in ("option", "approach") and len(sentence.words[2]) == 1:
            named.setdefault(sentence.words[2], sentence)
    if len(named) > 1:
        meant = [following for word, following in pairwise(asked.words) if word == "option"]
        return [named[name] for name in meant[:3] if name in named] or list(named.values())
    for at in reversed(range(len(earlier))):
        if _leads(earlier[at]) and not _ALTERNATIVES.isdisjoint(earlier[at].words):
            return _below(earlier, at)
    return []


def _label(item: str) -> str:
    """An item of a list less its gloss, so that more of the items show."""
    label = _LABEL_END.split(item, maxsplit=1)[0]
    return label if len(label) >= _SHORTEST_LABEL else item


def _joined(line: str, parts: list[Sentence]) -> str:
    texts = [plain(part) for part in parts]
    if len(texts) > 1 and len(line) + len(texts[0]) + len(texts[1]) > _SHOWN:
        texts = [_label(text) if s.words else text for s, text in zip(parts, texts, strict=True)]
    for number, text in enumerate(texts):
        if number and len(line) + len(text) > _ROOM:
            return f"{line} …"
        if number and not line.endswith((":", "?", ",", ";", "\\")):
            line = line.removesuffix(".") + ";"
        line = f"{line} {text}"
    return line
