"""The small language that cues are written in, and its matcher.

A pattern is a row of slots, each matched against one word:

    a|b     either word; an alternative may be @class, *suffix or # (a number)
    a|b?    either word, or none
    !a|b    any word but these
    _       any word, and _? any word or none
    ..      up to 3 words of the same clause
    ...     up to 12 words or marks

Regular expressions could say the same, but compiling hundreds of them would take longer than
reading every session. Here a pattern is filed under its rarest slot and is tried, outwards from
there, only where one of that slot's words stands. Gaps are bounded, so time is linear.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from openloops.core.closing.words import MARKS

T = TypeVar("T")

_GAPS = {"..": 3, "...": 12}
# The commonest words, most frequent first: poor ones to file a pattern under.
_COMMON = """
    ^ $ CODE , the : ( ) — to and a is in for it that now with of not on QUOTE i all this are so
    from as but no when was test tests you if we be by only have or ; will an which at has can
    does would added both new commit changes fix done what fixed still pass updated
"""
_COST = {word: 2000 // rank for rank, word in enumerate(_COMMON.split(), 4)}
_COMMON_WORDS = frozenset(_COST)
_NEVER = 10**6  # the cost of a slot that is more than a set of words


class _Slot:
    """One place in a pattern. A plain class, as a thousand are made before the first reading."""

    __slots__ = ("cost", "gap", "negated", "number", "optional", "suffixes", "words")

    def __init__(self, text: str, classes: Mapping[str, frozenset[str]]):
        self.gap = _GAPS.get(text, 0)
        wild = text in ("_", "_?") or text in _GAPS
        names = text.strip("!?").split("|")
        words = MARKS if wild else frozenset(names)
        if "@" in text:
            words = words.union(*[classes[name[1:]] for name in names if name[0] == "@"])
        self.words = words
        self.suffixes = tuple([name[1:] for name in names if name[0] == "*"]) if "*" in text else ()
        self.number = "#" in words
        self.negated = wild or text[0] == "!"
        self.optional = text[-1] == "?"
        # How often a sentence would hit it.
        if self.suffixes or self.number or self.negated or self.optional:
            self.cost = _NEVER
        else:
            self.cost = len(words) + sum(map(_COST.__getitem__, words & _COMMON_WORDS))


# The slots before and after the one that a pattern is filed under, nearest first.
_Reach = tuple[list[_Slot], list[_Slot]]
# Quick tests that spare most walks: the lowest level, words of which the sentence must hold
# one, and a side (or 0) with the words of which one must stand next on that side.
_Tests = tuple[int, frozenset[str], int, frozenset[str]]


class Matcher(Generic[T]):
    """Finds every pattern of a table in a sentence's words."""

    def __init__(self, table: Iterable[tuple[str, int, T]], classes: Mapping[str, frozenset[str]]):
        """Each row is a pattern, the lowest level at which it applies, and its value."""
        self._classes = classes
        self._slots: dict[str, _Slot] = {}
        self._filed: dict[str, list[tuple[_Tests, _Reach, T]]] = {}
        for pattern, floor, value in table:
            self._file(pattern, floor, value)

    def find(self, words: list[str], level: int = 0) -> Iterator[tuple[T, int, int]]:
        """Each match as its value, first index and last index."""
        filed = self._filed
        if filed.keys().isdisjoint(words):
            return
        present, padded = set(words), [*words, ""]
        for at, word in enumerate(words):
            if word not in filed:
                continue
            for (floor, needed, side, beside), reach, value in filed[word]:
                if level < floor or (side and padded[at + side] not in beside):
                    continue
                if needed.isdisjoint(present):
                    continue
                before, after = reach
                last = _walk(after, 0, words, at, 1) if after else at
                if last >= 0:
                    first = _walk(before, 0, words, at, -1) if before else at
                    if first >= 0:
                        yield value, first, last

    def _file(self, pattern: str, floor: int, value: T) -> None:
        slots = [self._slots.get(text) or self._parse(text) for text in pattern.split()]
        costs = [slot.cost for slot in slots]
        at = costs.index(min(costs))
        costs[at] = _NEVER - 1
        second = slots[costs.index(min(costs))]
        before, after = slots[:at][::-1], slots[at + 1 :]
        side, beside = 0, second.words
        if before and before[0].cost < _NEVER:
            side, beside = -1, before[0].words
        elif after and after[0].cost < _NEVER:
            side, beside = 1, after[0].words
        entry = ((floor, second.words, side, beside), (before, after), value)
        for word in slots[at].words:
            self._filed.setdefault(word, []).append(entry)

    def _parse(self, text: str) -> _Slot:
        slot = self._slots[text] = _Slot(text, self._classes)
        return slot


def _walk(slots: list[_Slot], index: int, words: list[str], at: int, step: int) -> int:
    """Match slots away from words[at]; the index of the farthest word matched, or -1."""
    size = len(words)
    while index < len(slots):
        slot = slots[index]
        index += 1
        if gap := slot.gap:
            for _ in range(gap + 1):
                reached = _walk(slots, index, words, at, step)
                if reached >= 0:
                    return reached
                at += step
                if not 0 <= at < size or (gap == _GAPS[".."] and words[at] in MARKS):
                    break
            return -1
        fits = False
        if 0 <= at + step < size:
            word = words[at + step]
            fits = slot.negated != (
                word in slot.words
                or (bool(slot.suffixes) and len(word) > 3 and word.endswith(slot.suffixes))
                or (slot.number and word[0].isdigit())
            )
        if slot.optional:
            if fits and (reached := _walk(slots, index, words, at + step, step)) >= 0:
                return reached
        elif fits:
            at += step
        else:
            return -1
    return at
