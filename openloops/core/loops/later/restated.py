"""A loop that a later session states again. The newer one stands for both."""

from collections.abc import Iterator

from openloops.core.loops.evidence import CONTINUED
from openloops.core.loops.later import documents, subjects
from openloops.core.loops.later.parts import CUT_SHORT, LeftLoop, Outcome, Rule, StoredSession
from openloops.core.loops.likeness import names
from openloops.core.loops.loop import WEIGHTS, Loop
from openloops.core.text import regex

# The text of these is an error notice or a scrap of narration, and is not what is owed.
_NOT_STATED = (*CUT_SHORT, "damaged-end", "damaged-digest", "reopened")
# Every branch has its own commit, checks and go-ahead.
_OF_A_BRANCH = ("commit", "push", "pull-request", "merge", "ci", "tests", "try", "proceed")


def _keys(left: LeftLoop) -> Iterator[str]:
    loop = left.loop
    if loop.rule == "repeated-failure":
        yield f"{left.branch} {_failure(loop)}"
    elif loop.rule not in _NOT_STATED:
        yield from (f"{_scope(left)} {key}" for key in subjects.keys_of(loop.text))


def _scope(left: LeftLoop) -> str:
    """The branch that a loop is about, or "" if it holds for the whole project."""
    loop = left.loop
    is_of_branch = loop.topic in _OF_A_BRANCH or loop.kind == "failing"
    return left.branch if is_of_branch and not regex(r"#\d|/pull/\d").search(loop.text) else ""


def _failure(loop: Loop) -> str:
    return regex(r"` failed \d+ times").sub("`", loop.text, 1)


def _keys_of_session(later: StoredSession) -> Iterator[str]:
    for loop in later.loops:
        yield from _keys(LeftLoop(later, loop))


def _restated(left: LeftLoop, later: StoredSession) -> Outcome | None:
    if later.row["scripted"] and not left.session.row["scripted"]:
        return None
    for loop in later.loops:
        newer = LeftLoop(later, loop)
        is_as_heavy = WEIGHTS.index(loop.weight) <= WEIGHTS.index(left.loop.weight)
        if newer.time > left.time and is_as_heavy and _are_same(left, newer):
            newest = f"{later.name}.{loop.number}"
            return Outcome(CONTINUED, f"Session {later.name} says it again, as {newest}.")
    return None


def _are_same(older: LeftLoop, newer: LeftLoop) -> bool:
    if set(_keys(older)).isdisjoint(_keys(newer)):
        return False
    if older.loop.rule == "repeated-failure":
        return True
    # In a language whose stock phrases are not known, only a name shows what is to be committed.
    is_stock = older.loop.topic in _OF_A_BRANCH and not older.loop.text.isascii()
    if is_stock and not names(older.loop.text):
        return False
    if _are_of_different_plans(older, newer) and not subjects.names_something(older.loop.text):
        return False
    return subjects.is_restated(older.loop.text, newer.loop.text)


def _are_of_different_plans(older: LeftLoop, newer: LeftLoop) -> bool:
    """A template makes every piece of work end in the same words, however particular they look."""
    pairs = [(one, other) for one in older.own_plans for other in newer.own_plans]
    return bool(pairs) and not any(documents.are_same(*pair) for pair in pairs)


RESTATED = Rule("restated", _keys, _keys_of_session, _restated)
