"""Choosing the message, the line and the stretch of it that show why a session matched."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from openloops.core.kept.message import KeptMessage
from openloops.core.kept.turns import numbered
from openloops.core.search.query import Fit, Query
from openloops.core.search.tokens import folded, spaced
from openloops.core.text import one_line

PASSAGE = 160  # The characters shown of a match, which is about two lines of a terminal.
# A match that is far into its line is shown from this many words before it, or characters.
_WORDS_BEFORE = 4
_CHARACTERS_BEFORE = PASSAGE // 4


class Mention(NamedTuple):
    fit: Fit
    turn: int
    message: KeptMessage


def fit_of(text: str, query: Query) -> Fit:
    """The fit of one text, without its weight: the first that fits is as good as any."""
    quick = folded(text)
    if not any(max(term.tokens, key=len) in quick for term in query.terms):
        return Fit()
    return query.fit([spaced(text)])._replace(weight=0)


def best_mention(messages: Iterable[KeptMessage], query: Query) -> Mention | None:
    best = None
    for turn, message in numbered(messages):
        fit = fit_of(message.text, query)
        if fit > (best.fit if best else Fit()):
            best = Mention(fit, turn, message)
            if query.is_perfect(fit):
                break
    return best


def passage(text: str, query: Query) -> str:
    """The line that holds most of the words, from a little before the first of them."""
    best_line, best = text, Fit()
    for line in text.split("\n"):
        if (fit := fit_of(line, query)) > best:
            best_line, best = line, fit
            if query.is_perfect(fit):
                break
    if not best.has_phrase and len(query.terms) > 1 and fit_of(text, query).has_phrase:
        best_line = text  # The phrase runs over the end of a line.
    line = one_line(best_line).lstrip("#>- ") or one_line(best_line)
    start = _start_of_match(line, query)
    if start > _CHARACTERS_BEFORE:
        before = line[start - _CHARACTERS_BEFORE : start]
        # The first piece is a part of a word, and the last is the start of the matching word.
        words = before.split(" ")[1:][-_WORDS_BEFORE - 1 :] or [before[len(before) // 2 :]]
        line = f"… {' '.join(words)}{line[start:]}"
    return line if len(line) <= PASSAGE else line[: PASSAGE - 1] + "…"


def _start_of_match(line: str, query: Query) -> int:
    """Folding changes a text's length, so the line is narrowed from each end to find the match."""
    whole = spaced(line)
    wanted = [query.phrase] if query.phrase.is_in(whole) else query.terms

    def holds(start: int, end: int) -> bool:
        text = spaced(line[start:end])
        return any(term.is_in(text) for term in wanted)

    if len(line) <= _CHARACTERS_BEFORE or not holds(0, len(line)):
        return 0
    end = bisect_left(range(len(line)), True, key=lambda end: holds(0, end))
    return bisect_left(range(end), True, key=lambda start: not holds(start, end)) - 1
