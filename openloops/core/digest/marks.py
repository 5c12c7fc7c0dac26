"""What the user decided about a session: done, reopened or snoozed.

A mark overrules the digest's verdict until the session gets a new turn.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from openloops.core.digest.rows import Row, when
from openloops.core.ids import ARCHIVE, OPEN
from openloops.core.times import moment, stamp

FORMAT = 1
DONE, REOPENED, SNOOZED = MARKS = ("done", "reopened", "snoozed")


class Mark(NamedTuple):
    serial: int  # One more than the session's last mark, so that no clock decides which holds.
    at: str
    session: str
    mark: str
    through: str  # The time of the session's last turn when it was marked.
    turn_id: str  # That turn, for when a new one has no later time.
    until: str  # When a snooze ends.


def new_mark(row: Row, mark: str, last: Mark | None, now: float, seconds: float = 0) -> Mark:
    return Mark(
        serial=last.serial + 1 if last else 1,
        at=stamp(now),
        session=row["session"],
        mark=mark,
        through=max(row["last_turn"], row["ended"], key=moment),
        turn_id=row.get("turn_id", ""),
        until=stamp(now + seconds) if mark == SNOOZED else "",
    )


def as_line(mark: Mark) -> str:
    return json.dumps({"format": FORMAT, **mark._asdict()}) + "\n"


def from_line(line: str) -> Mark | None:
    """The mark on a line, or None if the line is damaged or from a later release."""
    try:
        fields = json.loads(line)
        texts = {name: str(fields[name]) for name in Mark._fields if name != "serial"}
        mark = Mark(serial=int(fields["serial"]), **texts)
        return mark if fields["format"] == FORMAT and mark.mark in MARKS else None
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        return None


def latest(marks: Iterable[Mark]) -> dict[str, Mark]:
    """Each session's last mark. Between equal serials, from two machines, the later one."""
    return {mark.session: mark for mark in sorted(marks)}


def apply(rows: Sequence[Row], marks: Mapping[str, Mark], now: float) -> None:
    """Give each row the state that its user last asked for."""
    if not marks:
        return
    by_turn = {mark.turn_id: mark for mark in sorted(marks.values(), key=_at) if mark.turn_id}
    holding = {}
    for row in rows:
        mark = marks.get(row["session"])
        if mark is None and "copied_turns" in row:
            # A session that is sent to the background gets a new id, and takes its mark along.
            mark = by_turn.get(row.get("turn_id", ""))
        if mark and not _has_lapsed(mark, row):
            holding[row["session"]] = mark
    for row in rows:
        mark = holding.get(row["session"])
        # A mark that has passed to a background copy is counted there, and only there.
        if mark and mark is not holding.get(row["continued_in"]):
            _apply_one(mark, row, now)


def _at(mark: Mark) -> str:
    return mark.at


def _apply_one(mark: Mark, row: Row, now: float) -> None:
    if mark.mark == DONE:
        row["state"] = ARCHIVE
    else:
        row["state"] = OPEN
        row["kind"] = row["kind"] or "unfinished"
    snooze_is_over = mark.mark == SNOOZED and moment(mark.until) <= now
    if not snooze_is_over:
        row["mark"], row["snoozed_until"] = mark.mark, mark.until


def _has_lapsed(mark: Mark, row: Row) -> bool:
    """Whether the session has had a turn since it was marked."""
    last_turn, marked_turn = when(row), moment(mark.through)
    if last_turn != marked_turn:
        return last_turn > marked_turn
    # A turn may have no time, or one from a clock that was set back, so the ids are compared too.
    # `former_turn_id` is the id that release 1.0.0 gave the same ending, where that differs.
    if not mark.turn_id or not row.get("turn_id"):
        return False
    return mark.turn_id not in (row["turn_id"], row.get("former_turn_id"))
