"""The word that leads a row's sentence, such as `asks`. `--kind` takes these words too."""

from openloops.core.digest.rows import Row
from openloops.core.errors import UsageError
from openloops.core.ids import KINDS

UNSURE = "unsure"
_BY_KIND = {
    "question": "asks",
    "handoff": "for you",
    "deferred": "left",
    "waiting": "waits",
    "failing": "failing",
    "cut-off": "cut off",
}
# Where a verdict's rule says more than its kind, it chooses the word.
_BY_RULE = {
    "unanswered-prompt": "no reply to",
    "queued-prompt": "never sent",
    "unfinished-tasks": "to do",
    "interrupted": "interrupted",
    "mid-turn": "stopped at",
}


def label_of(row: Row) -> str:
    if row["confidence"] != "high":
        return UNSURE
    return _BY_RULE.get(row["rule"]) or _BY_KIND.get(row["kind"], "unfinished")


def lead_in_of(row: Row) -> str:
    """What a loop's text needs before it, where its kind alone does not say what the text is."""
    return UNSURE if row["confidence"] != "high" else _BY_RULE.get(row["rule"], "")


def kinds_named(text: str) -> frozenset[str]:
    """The kinds and labels that a value of `--kind` names, such as `asks,handoff`."""
    meanings = {_spelling(label): kind for kind, label in _BY_KIND.items()}
    meanings |= {_spelling(word): word for word in (*_BY_RULE.values(), UNSURE, *KINDS)}
    named = set()
    for word in text.split(","):
        if _spelling(word) not in meanings:
            raise UsageError(f"{word!r} is not a kind; use one of: {', '.join(KINDS)}")
        named.add(meanings[_spelling(word)])
    return frozenset(named)


def is_of_kind(row: Row, kinds: frozenset[str]) -> bool:
    """Whether a row has one of the kinds or labels that `kinds_named` gave."""
    return bool(row["kind"]) and (row["kind"] in kinds or label_of(row) in kinds)


def _spelling(word: str) -> str:
    return "".join(filter(str.isalpha, word.lower()))
