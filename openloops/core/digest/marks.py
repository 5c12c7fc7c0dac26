"""The user's own word on a session: done, reopened or snoozed. It lapses at the next turn."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from openloops.core.digest.rows import Row, when
from openloops.core.ids import ARCHIVE, OPEN
from openloops.core.times import moment, stamp

FORMAT = 1
DONE, REOPENED, SNOOZED = MARKS = ("done", "reopened", "snoozed")


class Mark(NamedTuple):
    serial: int  # one more than the session's last mark, so that no clock decides which holds
    at: str
    session: str
    mark: str
    through: str  # the end of the session as it was marked
    turn_id: str
    until: str  # for a snooze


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
    """None for a line that is damaged, or from a later release."""
    try:
        fields = json.loads(line)
        mark = Mark(int(fields["serial"]), *(str(fields[name]) for name in Mark._fields[1:]))
        return mark if fields["format"] == FORMAT and mark.mark in MARKS else None
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        return None


def latest(marks: Iterable[Mark]) -> dict[str, Mark]:
    return {mark.session: mark for mark in sorted(marks)}


def apply(rows: Iterable[Row], marks: Mapping[str, Mark], now: float) -> None:
    """Give each row the state that its user last asked for."""
    for row in rows if marks else ():
        mark = marks.get(row["session"])
        if mark is None or _has_lapsed(mark, row):
            continue
        row["state"] = ARCHIVE if mark.mark == DONE else OPEN
        if mark.mark == SNOOZED and moment(mark.until) <= now:
            row["kind"] = row["kind"] or "unfinished"
            continue
        row["mark"], row["snoozed_until"] = mark.mark, mark.until
        row["kind"] = row["kind"] or ("" if mark.mark == DONE else "unfinished")


def _has_lapsed(mark: Mark, row: Row) -> bool:
    later = when(row) - moment(mark.through)
    turn_id = row.get("turn_id", "")
    return later > 0 or (later == 0 and bool(turn_id and mark.turn_id) and turn_id != mark.turn_id)
