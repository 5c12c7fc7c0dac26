"""The shape of a reply: which items stand under a heading, and which rows of a table are open."""

from collections.abc import Iterator

from openloops.core.closing import policy
from openloops.core.closing.reply import Reply
from openloops.core.closing.sentences import (
    HEADING,
    ITEM,
    PROSE,
    ROW,
    UNTICKED,
    VERBATIM,
    Sentence,
    sentence_of,
)
from openloops.core.text import regex

_LABEL = r"([^:：`—]{2,60}?)\** ?(?:[:：]| —)\**\s*(?!//)(\S.*)"
_LISTED = (ITEM, UNTICKED)
# How many sentences one heading can govern. The bound keeps time linear.
_LONGEST_SECTION = 120


def starts_line(sentences: list[Sentence], at: int) -> bool:
    return at == 0 or sentences[at - 1].line != sentences[at].line


def label_of(sentence: Sentence) -> tuple[str, str]:
    """A heading and "", or the two parts of "Label: text", or two empty strings."""
    text = sentence.text
    if sentence.leads and sentence.size <= policy.LONGEST_TITLE:
        return text.rstrip("*:： "), ""
    if (":" in text or "：" in text or "—" in text) and (found := regex(_LABEL).match(text)):
        return found[1], found[2]
    return "", ""


def items_under(sentences: list[Sentence], at: int) -> list[range]:
    """The items that sentence `at` introduces, each as the range of its sentences.

    An item is an entry of a list with all that is nested in it, a row of a table, a subsection,
    or else a paragraph.
    """
    lead, end = sentences[at], min(len(sentences), at + _LONGEST_SECTION)
    start = at + 1
    if start == end or sentences[start].line == lead.line:
        return []
    if lead.role == HEADING and sentences[start].role == PROSE:
        # A sentence or two may stand between a heading and its list.
        listed = (n for n in range(start, min(end, start + 3)) if sentences[n].role != PROSE)
        after = next(listed, start)
        if sentences[after].role in (*_LISTED, ROW) and sentences[after - 1].leads:
            start = after
    first = sentences[start]
    if first.role == HEADING:
        return _subsections(sentences, lead, start, end)
    if first.role == ROW:
        stop = next((n for n in range(start, end) if sentences[n].role != ROW), end)
        return [range(n, n + 1) for n in range(start + 2, stop)]
    if first.role in _LISTED:
        if lead.role in _LISTED and first.indent <= lead.indent:
            return []
        return _entries(sentences, start, end)
    if lead.role in _LISTED and first.role != VERBATIM:
        return []
    stop = start
    while stop < end and (sentences[stop].block == first.block or sentences[stop].role == VERBATIM):
        stop += 1
    return [range(start, stop)]


def _entries(sentences: list[Sentence], start: int, end: int) -> list[range]:
    indent, starts, stop = sentences[start].indent, [], start
    for stop in range(start, end + 1):
        if stop == end or sentences[stop].role in (PROSE, HEADING):
            break
        sentence = sentences[stop]
        if sentence.role in _LISTED and sentence.indent < indent:
            break
        # Bullets between numbered entries belong to them, even if they are not indented.
        sibling = sentence.indent == indent and (sentence.numbered or not sentences[start].numbered)
        if sentence.role in _LISTED and sibling and starts_line(sentences, stop):
            starts.append(stop)
    return _ranges(starts, stop)


def _subsections(sentences: list[Sentence], lead: Sentence, start: int, end: int) -> list[range]:
    depth = sentences[start].depth
    if lead.role == HEADING and depth <= lead.depth and not lead.text.rstrip("*").endswith(":"):
        return []
    titles = [n for n in range(start, end) if sentences[n].role == HEADING]
    stop = next((n for n in titles if sentences[n].depth < depth), end)
    starts = [n for n in titles if n < stop and sentences[n].depth == depth]
    starts = [n for n in starts if starts_line(sentences, n)]
    # The last subsection ends with its first paragraph, since the reply's parting words follow.
    last_block = sentences[min(starts[-1] + 1, stop - 1)].block
    while sentences[stop - 1].block > last_block:
        stop -= 1
    return _ranges(starts, stop)


def _ranges(starts: list[int], stop: int) -> list[range]:
    return [range(start, end) for start, end in zip(starts, [*starts[1:], stop], strict=False)]


def open_rows(reply: Reply) -> Iterator[tuple[int, str]]:
    """The rows of tables whose status says "not done", each with that status."""
    columns: list[int] | None = None
    for at, sentence in enumerate(reply.sentences):
        if sentence.role != ROW:
            columns = None
            continue
        table, cells = reply.tables[at], sentence.text.split("|", 12)[:12]
        if columns is None:
            heads = enumerate(map(sentence_of, cells))
            columns = [n for n, head in heads if table.has(table.language.status_column, head)]
            continue
        for cell in (cells[n] for n in columns if n < len(cells)):
            if table.has(table.language.open_status, sentence_of(cell)):
                yield at, cell.strip(" *")[:40]
                break
