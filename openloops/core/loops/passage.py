"""Where a loop's words stand in the reply that stated it.

A loop's text is not a slice of its reply. It has lost its markdown, and its sentences may be cut
or in another order. So the two are compared by runs of words.
"""

from itertools import groupby
from typing import NamedTuple

from openloops.core.text import regex

Span = tuple[int, int]

_RUN = 3  # Fewer words in a row than this are often shared by chance.
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+"
_CLOSING_MARKS = "`*_)\"'”.?!。？！"


class Excerpt(NamedTuple):
    text: str
    spans: list[Span]  # Where the loop's words stand in `text`, in order.
    is_whole: bool


def spans_of(text: str, reply: str) -> list[Span]:
    """The parts of `reply` that a loop's `text` was made from, in the order of the text."""
    wanted = regex(_WORD).findall(text)
    size = min(_RUN, len(wanted))
    if not size:
        return []
    words = list(regex(_WORD).finditer(reply))
    places = {run: place for place, run in enumerate(_runs(wanted, size))}
    # For each word of the reply, the place in the text of the run that it begins, or None.
    found = [places.get(run) for run in _runs([word[0] for word in words], size)]
    stretches = [
        list(stretch)
        for is_shared, stretch in groupby(range(len(found)), lambda at: found[at] is not None)
        if is_shared
    ]
    # A reply may say some words twice. The longer stretch is the source, and of equals the later.
    explained: set[int | None] = set()
    spans = []
    for stretch in sorted(stretches, key=lambda one: (len(one), one[0]), reverse=True):
        covered = {found[at] for at in stretch}
        if explained.isdisjoint(covered):
            explained |= covered
            start, end = words[stretch[0]].start(), words[stretch[-1] + size - 1].end()
            while end < len(reply) and reply[end] in _CLOSING_MARKS:
                end += 1
            spans.append((found[stretch[0]], (start, end)))
    return [span for _, span in sorted(spans)]


def _runs(words: list[str], size: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[offset:] for offset in range(size)), strict=False))


def excerpt_of(text: str, reply: str, before: int, length: int) -> Excerpt:
    """About `length` characters of `reply`, from at most `before` ahead of the loop's words.

    If those are not found, it is the reply's end, where most loops are stated.
    """
    spans = spans_of(text, reply)
    start = _tidy_start(reply, spans[0][0], before) if spans else _tidy_end(reply, length)
    end = min(len(reply), start + length)
    lead, tail = "… " if start else "", " …" if end < len(reply) else ""
    shift = len(lead) - start
    shown = []
    reached = start
    for first, last in sorted(spans):
        first, last = max(first, reached), min(last, end)
        if first < last:
            shown.append((first + shift, last + shift))
            reached = last
    return Excerpt(lead + reply[start:end] + tail, shown, not (lead or tail))


def _tidy_start(reply: str, place: int, before: int) -> int:
    """The earliest start of a line, or else of a word, at most `before` ahead of `place`."""
    earliest = place - before
    if earliest <= 0:
        return 0
    for gap in (r"\n\s*", r"\s+"):
        if match := regex(gap).search(reply, earliest, place):
            return match.end()
    return earliest


def _tidy_end(reply: str, length: int) -> int:
    if len(reply) <= length:
        return 0
    return _tidy_start(reply, len(reply) - length // 2, length // 2)
