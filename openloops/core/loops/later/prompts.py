"""The prompt of a turn that never ended, sent again in a later session."""

from collections.abc import Iterator

from openloops.core.digest.title import says_something
from openloops.core.loops.evidence import CONTINUED
from openloops.core.loops.later.activity import APPROVED, ASKED
from openloops.core.loops.later.parts import (
    CUT_SHORT,
    IN_HAND,
    LeftLoop,
    Outcome,
    Rule,
    StoredSession,
    periods_after,
)
from openloops.core.loops.later.recording import lead_of
from openloops.core.loops.later.subjects import is_stock
from openloops.core.loops.likeness import names, terms
from openloops.core.text import regex

# "Run the tests" is the same request only this soon afterwards, and on the same branch. In seconds.
AT_ONCE = 3600

_CHECKSUM = r"… #[0-9a-f]{8}$"
_CLAUSE_END = r"[,;:!?，。；！？]|\.(?:\s|$)| - | and | but "


def _unfinished_prompt(left: LeftLoop) -> str:
    """The prompt that the loop leaves unanswered. A mere "go on" stands for the one before it."""
    loop = left.loop
    if loop.rule == "queued-prompt":
        return lead_of(loop.text)
    was_cut_short = any(one.rule in CUT_SHORT for one in left.session.loops)
    if loop.rule not in CUT_SHORT and not (loop.rule in IN_HAND and was_cut_short):
        return ""
    prompts = [act.text for act in left.session.acts(ASKED, APPROVED)[-2:]]
    telling = [one for one in prompts if says_something(one) or one.startswith(("/", "…"))]
    return telling[-1] if telling else ""


def _key(prompt: str) -> str:
    """The terms of the first clause that has any. A prompt that is sent again often says more."""
    clauses = map(terms, regex(_CLAUSE_END).split(prompt))
    return " ".join(sorted(next(filter(None, clauses), ())))


def _keys_of_loop(left: LeftLoop) -> Iterator[str]:
    prompt = _unfinished_prompt(left)
    if regex(_CHECKSUM).search(prompt):
        yield prompt
    elif not is_stock(prompt):
        yield _key(prompt)
    elif key := _key(prompt):
        yield from (f"{period} {key}" for period in periods_after(left.time, AT_ONCE))


def _keys_of_session(later: StoredSession) -> Iterator[str]:
    for act in later.acts(ASKED, APPROVED):
        key = _key(act.text)
        yield from (act.text, key, f"{int(act.time // AT_ONCE)} {key}")


def _sent_again(left: LeftLoop, later: StoredSession) -> Outcome | None:
    prompt = _unfinished_prompt(left)
    for act in left.acts_since(later, ASKED, APPROVED):
        is_at_once = act.time - left.time < AT_ONCE and act.branch == left.branch
        if _repeats(act.text, prompt) and (is_at_once or not is_stock(prompt)):
            return Outcome(CONTINUED, f"Its prompt was sent again in session {later.name}.")
    return None


def _repeats(again: str, prompt: str) -> bool:
    if regex(_CHECKSUM).search(prompt):
        return again == prompt  # Long prompts from one template differ only further on.
    if _key(again) != _key(prompt) or not terms(prompt) <= terms(again):
        return False
    return not names(prompt) or names(regex(_CHECKSUM).sub("", again)) == names(prompt)


SENT_AGAIN = Rule("sent-again", _keys_of_loop, _keys_of_session, _sent_again)
