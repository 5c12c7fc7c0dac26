"""What each key changes: how the loops are expected to look, and the operation that saves it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from time import time
from typing import Any, cast

import openloops
from openloops.core import days
from openloops.core.digest.rows import SENTENCE
from openloops.core.errors import UsageError
from openloops.core.ids import OPEN
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.lists import LoopRow
from openloops.core.loops.loop import MUST, OPTIONAL
from openloops.core.loops.marks import DONE, REOPENED, SNOOZED
from openloops.core.text import counted, shorten
from openloops.core.times import stamp
from openloops.surfaces.inbox.cards import Card, Cards, card_of
from openloops.surfaces.screen import local_time
from openloops.tools.notes import LONGEST_NOTE

# An operation's result, which has `action` and `errors`, and `loops` if it concerns any.
Saved = Mapping[str, Any]

_LONGEST_NAME = 40  # In a message, a loop is named by this much of its text.
_new_keys = (f"new.{number}" for number in count(1))


@dataclass(eq=False)
class Change:
    summary: str  # What the user is told, such as `Done: 3 loops`.
    before: Cards
    expected: Cards
    save: Callable[[Sequence[str]], Saved | None]  # It is given the ids of the expected loops.
    action: str = field(default="", init=False)  # Once it is saved, the id by which it is undone.
    undoes: "Change | None" = None
    is_addition: bool = False  # Its one loop has a made-up key, until saving gives it an id.


def done(cards: Mapping[str, Card]) -> Change:
    expected = _marked(cards, DONE, DONE)
    summary = f"Done: {_named(cards)}"
    return Change(summary, dict(cards), expected, lambda ids: openloops.done(*ids, sync=False))


def reopen(cards: Mapping[str, Card]) -> Change:
    expected = _marked(cards, OPEN, REOPENED)
    summary = f"Reopened: {_named(cards)}"
    return Change(summary, dict(cards), expected, lambda ids: openloops.reopen(*ids, sync=False))


def snooze(cards: Mapping[str, Card], duration: str) -> Change:
    """It raises `UsageError` if `duration` names no time to come."""
    end = days.end_of_snooze(duration, datetime.now()).timestamp()
    if end <= time():
        raise UsageError(f"{duration!r} is not in the future")
    return Change(
        f"Snoozed until {local_time(stamp(end))}: {_named(cards)}",
        dict(cards),
        _marked(cards, SNOOZED, SNOOZED, stamp(end)),
        lambda ids: openloops.snooze(*ids, duration=duration, sync=False),
    )


def note(key: str, card: Card, text: str) -> Change:
    _check_length(text, LONGEST_NOTE)
    row = card.row.copy()
    row["notes"] = [*row["notes"], text]
    expected: Cards = {key: card_of(row, card.tray)}
    summary = f"Noted: {_named({key: card})}"
    return Change(summary, {key: card}, expected, lambda ids: openloops.note(ids[0], text))


def add(text: str) -> Change:
    _check_length(text, SENTENCE)
    blank = dict.fromkeys(LoopRow.__annotations__, "")
    known = {"text": text, "at": stamp(time()), "state": OPEN, "weight": MUST, "rule": ADDED}
    known |= {"kind": "deferred", "confidence": "high", "title": "Added by you"}
    card = card_of(cast(LoopRow, {**blank, **known, "notes": []}), OPEN)
    key = next(_new_keys)
    summary = f"Added: {_named({key: card})}"
    return Change(
        summary, {key: None}, {key: card}, lambda _: openloops.add(text), is_addition=True
    )


def mute(project: str, cards: Mapping[str, Card]) -> Change:
    leaving: Cards = {
        key: card
        for key, card in cards.items()
        if card.row["project"] == project and card.tray in (OPEN, OPTIONAL)
        # What the user added or reopened stays listed, even in a muted project.
        if card.row["rule"] != ADDED and card.row["mark"] != REOPENED
    }
    summary = f"Muted {project}"
    return Change(summary, leaving, dict.fromkeys(leaving), lambda _: openloops.mute(project))


def undo(change: Change) -> Change:
    def save(_: Sequence[str]) -> Saved | None:
        # Saves run in order, so a change that has no id by now was never saved.
        return openloops.undo(action=change.action) if change.action else None

    summary = f"Took back “{change.summary}”"
    return Change(summary, change.expected, change.before, save, undoes=change)


def _check_length(text: str, longest: int) -> None:
    """Saving would refuse it too, but by then the words would be lost."""
    if len(text) > longest:
        raise UsageError(f"That is {len(text)} characters; keep it to {longest}.")


def _marked(cards: Mapping[str, Card], state: str, mark: str, until: str = "") -> Cards:
    """Each state that a mark gives has a tray of the same name."""
    fields = {"state": state, "mark": mark, "snoozed_until": until, "by": "", "reason": ""}
    fields["marked_at"] = stamp(time())
    return {
        key: Card(cast(LoopRow, {**card.row, **fields}), state, card.words)
        for key, card in cards.items()
    }


def _named(cards: Mapping[str, Card]) -> str:
    if len(cards) > 1:
        return counted(len(cards), "loop")
    [card] = cards.values()
    return shorten(card.row["text"], _LONGEST_NAME)
