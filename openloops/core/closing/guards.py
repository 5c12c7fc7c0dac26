"""What the words around a match do to it: deny it, suppose it, or put it in the past."""

from openloops.core.closing.cues import BYGONE, EXCUSED, NEGATED, SUPPOSED
from openloops.core.closing.lexicon import CLASSES
from openloops.core.closing.words import word_set

# How far to look from a match. The bound keeps a sentence of any length linear.
_NEAR, _CLAUSE, _SENTENCE = 5, 12, 40

_BREAKS = word_set("^ , ; : — ( ) but so because however though although")
_NO = CLASSES["no"]
_IF = word_set("""
    if when whenever unless whether once until where case ensure ensures ensuring verifies
    asserts instead rather prevent prevents avoid avoids why
""")
_RELATIVE = word_set("that which who")
_MODAL = word_set("would could might may should must")
_PAST = word_set("previously originally earlier formerly initially")
_PAST_LABELS = word_set("before problem bug cause issue was old symptom why")
_EXCUSES = word_set("pre-existing unrelated harmless benign")
_EXPECTED = word_set("expected intended intentional designed")


def voided(guard: str, words: list[str], first: int, last: int) -> bool:
    """Whether a guard that looks only at this sentence voids the match at first..last."""
    if guard == NEGATED:
        return _negated(words, first, last)
    if guard == SUPPOSED:
        return _supposed(words, first, last)
    if guard == BYGONE:
        return _bygone(words, first)
    return guard == EXCUSED and excuses(words[max(0, first - _SENTENCE) : last + _SENTENCE])


def excuses(words: list[str]) -> bool:
    """Whether the words call a failure old, unrelated or meant."""
    text = " ".join(words)
    if "not unrelated" in text or "not pre-existing" in text:
        return False
    return (
        not _EXCUSES.isdisjoint(words)
        or any(f"{lead} {word}" in text for word in _EXPECTED for lead in ("as", "is", "are"))
        or any(
            phrase in text
            for phrase in ("not related", "on main too", "before my change", "already fail")
        )
    )


def _clause_before(words: list[str], first: int, reach: int) -> list[str]:
    if words[first] in _BREAKS:
        return []
    start = first
    while start > 0 and first - start < reach and words[start - 1] not in _BREAKS:
        start -= 1
    return words[start:first]


def _negated(words: list[str], first: int, last: int) -> bool:
    before = _clause_before(words, first, _NEAR)
    if "and" in before:
        before = before[before.index("and") :]
    if not _NO.isdisjoint(before):
        return True
    # "Remaining: none", "No follow-ups"
    if words[last] in (":", "—") and words[last + 1] in ("none", "nothing", "n/a", "zero"):
        return words[last + 2] not in ("but", "except", "yet", "of")
    return words[first] in _BREAKS and words[min(first + 1, last)] in ("no", "zero")


def _supposed(words: list[str], first: int, last: int) -> bool:
    before = _clause_before(words, first, _CLAUSE)
    if not before:
        return False
    if not _IF.isdisjoint(before) or not _MODAL.isdisjoint(before[-2:]):
        return True
    return len(before) > 1 and before[-1] in _RELATIVE and words[first] not in ("i", "we", "still")


def _bygone(words: list[str], first: int) -> bool:
    before = words[max(0, first - _SENTENCE) : first + 1]
    for turn in ("but", "now", "still", ";"):
        if turn in before:
            before = before[before.index(turn) :]
    if not _PAST.isdisjoint(before):
        return True
    labelled = words[1] in _PAST_LABELS and words[2] in (":", ",") and before[0] == "^"
    text = " ".join(before)
    return (labelled and words[1] in ("before", "was", "old")) or any(
        phrase in text for phrase in ("used to", "was that", "before the fix", "without the fix")
    )
