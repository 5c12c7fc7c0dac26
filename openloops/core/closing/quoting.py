"""A loop's text: the reply's own words, with what they need to be understood alone."""

from openloops.core.closing import policy
from openloops.core.closing.outline import items_under, starts_line
from openloops.core.closing.reply import Reply
from openloops.core.closing.sentences import HEADING, ITEM, ROW, UNTICKED, VERBATIM, Sentence
from openloops.core.closing.words import CODE_SPAN
from openloops.core.text import regex, shorten

# About as much as a list shows. The words to act on have to come within it.
_SHOWN = 120
_SHORTEST_LABEL = 12  # "Option 1" and "Critical" say nothing alone.
_SHORT = 30  # So short a sentence is quoted with the next one.
_LONGEST_PREFIX = 40

_MARKUP = (
    rf"({CODE_SPAN})|\[([^\[\]]*)\]\([^()\s]*\)|\*\*+|(?<![\w*])\*([^\s*][^*]*)\*(?![\w*])"
    r"|(?<!\S)__?([^\W_][^_ ]* [^_]*)__?(?!\w)"
)
_CLAUSE_END = r"[;,:] | [—–-] |[，；、]"
_LABEL_END = r" [—–-] |: | \(|："
_ENDS = (":", "?", ".", "!", "：", "？", "。", "！")


def plain(sentence: Sentence) -> str:
    """The sentence on one line, without its markdown."""
    text = sentence.text
    if sentence.role == ROW:
        # A cell that holds only a number is an index or an id, which tells a reader nothing.
        cells = [cell.strip() for cell in text.split("|") if cell.strip(" -:")]
        text = ", ".join([cell for cell in cells if cell.strip("0123456789, ")] or cells)
    if sentence.role != VERBATIM and any(mark in text for mark in "`*_["):
        text = regex(_MARKUP).sub(lambda found: "".join(filter(None, found.groups())), text)
        text = text.replace("`", "")
    return " ".join(text.split())


def quote(reply: Reply, first: int, last: int, phrase: str = "", under: int | None = None) -> str:
    """Sentences `first` to `last` on one line, with their heading, list, command or context."""
    sentences = reply.sentences
    if under is not None:
        line = _joined("", sentences[first : last + 1])
        heading = plain(sentences[under]).rstrip(":： ")
        fits = len(heading) <= _LONGEST_PREFIX
        return shorten(f"{heading}: {line}" if fits else f"{line} ({heading})", policy.LONGEST_TEXT)
    return shorten(_with_context(reply, first, last, phrase), policy.LONGEST_TEXT)


def is_vague(reply: Reply, at: int) -> bool:
    sentence = reply.sentences[at]
    return bool(sentence.words) and reply.tables[at].language.is_vague(sentence)


def introduced(reply: Reply, at: int) -> list[range]:
    """The items that belong to a sentence: its list, its options or its command."""
    sentence = reply.sentences[at]
    items = items_under(reply.sentences, at)
    if not items or sentence.leads:
        return items
    role = reply.sentences[items[0].start].role
    if role == VERBATIM or (role == ITEM and (sentence.asks or is_vague(reply, at))):
        return items
    return []


def _with_context(reply: Reply, first: int, last: int, phrase: str) -> str:
    sentences = reply.sentences
    said = [at for at in range(first, last + 1) if sentences[at].line == sentences[first].line]
    line = " ".join(plain(sentences[at]) for at in said)
    if items := introduced(reply, said[-1]):
        return _listed(line if line.endswith(_ENDS) else f"{line}:", sentences, items)
    if sentences[first].role == UNTICKED:
        return f"To do: {line}"
    if last > said[-1] and sentences[last].asks and len(line) > _SHOWN:
        return _in_context(plain(sentences[last]), line)
    if last > said[-1]:
        return _joined(line, sentences[said[-1] + 1 : last + 1])
    if sentences[first].role == ITEM and not starts_line(sentences, first):
        return _with_start_of_item(sentences, first, line)
    if all(is_vague(reply, at) or _chooses(reply, at) for at in said):
        return _with_what_precedes(reply, first, line)
    slight = sentences[first].role == ITEM and sentences[first].size <= policy.SLIGHT_STEP
    if slight and (title := _title_over(sentences, first)):
        return f"{title}: {line}"
    following = sentences[last + 1 : last + 2]
    if len(line) < _SHORT and following and following[0].line == sentences[last].line:
        return _joined(line, following) if not following[0].asks else line
    return _cue_first(line, phrase)


def _with_start_of_item(sentences: list[Sentence], at: int, line: str) -> str:
    """A sentence from the middle of an item, with the first one, which names its subject."""
    start = at
    while start > at - policy.REACH and not starts_line(sentences, start):
        start -= 1
    return _in_context(line, plain(sentences[start]))


def _in_context(line: str, before: str) -> str:
    """The two in their own order if both will show, and otherwise the line first."""
    if len(before) + len(line) > _SHOWN:
        return f"{line.lstrip('—– ')} ({before.removesuffix('.')})"
    return f"{before} {line}" if before.endswith(_ENDS) else f"{before}. {line}"


def _title_over(sentences: list[Sentence], at: int) -> str:
    """The short heading of the list that an item is in, or ""."""
    above = reversed(sentences[max(0, at - policy.REACH) : at])
    lead = next((sentence for sentence in above if sentence.role not in (ITEM, VERBATIM)), None)
    title = plain(lead).rstrip(":： ") if lead and lead.leads else ""
    return title if len(title) <= _LONGEST_PREFIX else ""


def _chooses(reply: Reply, at: int) -> bool:
    """Whether a short question asks for a choice among things that it does not name."""
    sentence = reply.sentences[at]
    return sentence.asks and sentence.size <= 7 and reply.has("choice", at)


def _cue_first(line: str, phrase: str) -> str:
    """A long sentence from the clause that holds its cue, with what led up to that behind it."""
    cue = line.lower().find(" ".join(phrase.split("…")[0].split()[:2]))
    if len(line) <= _SHOWN or cue < _SHOWN // 2 or phrase == "?":
        return line
    start = max((found.end() for found in regex(_CLAUSE_END).finditer(line, 0, cue)), default=0)
    before = line[:start]
    if start < _SHOWN // 2 or before.count("(") != before.count(")"):
        return line
    return f"… {line[start:]} ({before.rstrip(' ;,:—–-，；、')})"


def _with_what_precedes(reply: Reply, at: int, line: str) -> str:
    sentences = reply.sentences
    earlier = [n for n in range(max(0, at - policy.REACH), at) if sentences[n].words]
    if not earlier:
        return _joined(line, [s for s in sentences[at + 1 : at + 5] if s.words][:3])
    if reply.has("choice", at) and (options := _options(reply, earlier)):
        return _listed(line, sentences, options)
    if sentences[earlier[-1]].role == ITEM and starts_line(sentences, at):
        after = sentences[at + 1 : at + 2]
        if after and after[0].line == sentences[at].line and not sentences[at].asks:
            return _joined(line, after)
        start = earlier[-1]
        while start > earlier[0] and sentences[start - 1].role in (ITEM, VERBATIM):
            start -= 1
        if not start:
            return _appended(line, [plain(sentences[n]) for n in earlier])
        if items := items_under(sentences, start - 1):
            lead = sentences[start - 1]
            return _listed(f"{line} {plain(lead)}" if lead.leads else line, sentences, items)
    # A line that introduces a code block is a fragment without it.
    whole = (n for n in reversed(earlier) if not is_vague(reply, n) and not sentences[n].leads)
    return _in_context(line, plain(sentences[next(whole, earlier[-1])]).rstrip(":"))


def _options(reply: Reply, earlier: list[int]) -> list[range]:
    """The alternatives that a reply set out: under titles, or in a list introduced as such."""
    sentences = reply.sentences
    named = [n for n in earlier if starts_line(sentences, n) and reply.has("choice", n)]
    titled = [n for n in named if sentences[n].role == HEADING or sentences[n].text[:2] == "**"]
    if len(titled) > 1:
        return [range(n, n + 1) for n in titled]
    leads = [n for n in earlier if sentences[n].leads and reply.has("choice", n)]
    return items_under(sentences, leads[-1]) if leads else []


def _listed(line: str, sentences: list[Sentence], items: list[range]) -> str:
    """A line and its items. Each of several is cut to its head, so that more of them show."""
    if len(items) == 1:
        return _joined(line, sentences[items[0].start : items[0].stop])
    heads = [_head(sentences[item.start : item.stop]) for item in items]
    if len(line) + sum(map(len, heads)) > _SHOWN * 2:
        heads = [_label(head) for head in heads]
    return _appended(line, heads)


def _head(item: list[Sentence]) -> str:
    """An item's first sentence, and the next too where the first only introduces it."""
    commands = [sentence for sentence in item[1:3] if sentence.role == VERBATIM]
    return _joined("", item[:2] if item[0].leads and not commands else [item[0], *commands])


def _label(item: str) -> str:
    label = regex(_LABEL_END).split(item, maxsplit=1)[0]
    return label if len(label) >= _SHORTEST_LABEL and "`" not in label else item


def _joined(line: str, parts: list[Sentence]) -> str:
    """The line, followed by these sentences as they were written."""
    shown = [s for s in parts if s.role != VERBATIM or not s.text.startswith(("#", "//"))]
    previous = None
    for sentence in shown:
        if len(line) > policy.LONGEST_TEXT:
            break
        if (
            previous
            and previous.line != sentence.line
            and not line.endswith((*_ENDS, ",", "\\", "{", "[", "(", ";"))
        ):
            line += ":" if previous.role == HEADING else ";"
        line, previous = f"{line} {plain(sentence)}".strip(), sentence
    return line


def _appended(line: str, texts: list[str]) -> str:
    for number, text in enumerate(texts):
        if number and len(line) + len(text) + 4 > policy.LONGEST_TEXT:
            return f"{line} …"
        if number and not line.endswith((":", "?", ",", ";", "？")):
            line = line.rstrip(".。") + ";"
        line = f"{line} {text}"
    return line
