"""What the user decided about loops: done, reopened or snoozed.

A mark names some loops of one session, or the whole session as it stood then. It holds for those
loops for good, so a new turn brings back only the loops that are new.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from openloops.core.digest.rows import Row, when
from openloops.core.loops.loop import Loop
from openloops.core.loops.session_lines import SessionLines
from openloops.core.loops.stored import WHOLE_SESSION
from openloops.core.times import moment, stamp

# The `format` of a line. Release 1.0.0 reads the first kind, and passes over its `loops`.
ON_A_SESSION, ON_LOOPS = 1, 2
DONE, REOPENED, SNOOZED = MARKS = ("done", "reopened", "snoozed")

_TEXTS = ("at", "session", "mark", "through", "turn_id", "until")
_OPTIONAL_TEXTS = ("action", "by", "reason")
BY_AGENT = "agent"


class Mark(NamedTuple):
    serial: int  # One more than the session's last mark, so that no clock decides which holds.
    at: str
    session: str
    mark: str
    through: str  # The time of the session's last turn when it was marked.
    turn_id: str  # That turn, for when a new one has no later time.
    until: str  # When a snooze ends.
    loops: tuple[str, ...] = ()  # The numbers of the loops that it was made for.
    whole_session: bool = True  # It also covers any loop that a later release finds in those turns.
    action: str = ""  # The command that made it. `ol undo` takes back all that one command made.
    by: str = ""  # `BY_AGENT`, or "" for the user.
    reason: str = ""  # Why an agent closed it.


def new_mark(
    row: Row,
    mark: str,
    earlier: Sequence[Mark],
    now: float,
    *,
    loops: Iterable[str],
    whole_session: bool,
    until: float = 0,
) -> Mark:
    return Mark(
        serial=max((one.serial for one in earlier), default=0) + 1,
        at=stamp(now),
        session=row["session"],
        mark=mark,
        through=max(row["last_turn"], row["ended"], key=moment),
        turn_id=row.get("turn_id", ""),
        until=stamp(until) if mark == SNOOZED else "",
        loops=tuple(number for number in loops if number != WHOLE_SESSION),
        whole_session=whole_session,
    )


def as_line(mark: Mark) -> str:
    fields = mark._asdict()
    for name in _OPTIONAL_TEXTS:
        if not fields[name]:
            del fields[name]
    line_format = ON_A_SESSION if fields.pop("whole_session") else ON_LOOPS
    return json.dumps({"format": line_format, **fields}) + "\n"


def from_line(line: str) -> Mark | None:
    """The mark on a line, or None if the line is damaged or from a later release."""
    try:
        fields = json.loads(line)
        mark = Mark(
            serial=int(fields["serial"]),
            loops=tuple(map(str, fields.get("loops", ()))),
            whole_session=fields["format"] == ON_A_SESSION,
            **{name: str(fields[name]) for name in _TEXTS},
            **{name: str(fields.get(name, "")) for name in _OPTIONAL_TEXTS},
        )
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        return None
    return mark if fields["format"] in (ON_A_SESSION, ON_LOOPS) and mark.mark in MARKS else None


class Marks:
    """All the marks in the texts of some files, arranged for looking up a session's."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.by_session = SessionLines(texts, from_line)

    @cached_property
    def _sessions_by_turn(self) -> dict[str, set[str]]:
        sessions: dict[str, set[str]] = {}
        for session, marks in self.by_session.items():
            for mark in marks:
                sessions.setdefault(mark.turn_id, set()).add(session)
        return sessions

    def _own(self, session: str) -> list[Mark]:
        # Between equal serials, which come from two machines, the later time decides.
        return sorted(self.by_session[session]) if session in self.by_session else []

    def on(self, row: Mapping[str, str]) -> list[Mark]:
        """A session's marks, oldest first.

        A session that is sent to the background gets a new id, and takes its marks along.
        """
        own = self._own(row["session"])
        if "copied_turns" not in row:
            return own
        turns = set(row["copied_turns"].split())
        originals = set().union(*(self._sessions_by_turn.get(turn, ()) for turn in turns))
        inherited = [
            mark
            for session in sorted(originals - {row["session"]})
            for mark in self._own(session)
            if mark.turn_id in turns
        ]
        return inherited + own


def mark_on_loop(marks: Sequence[Mark], loop: Loop, row: Row) -> Mark | None:
    """The last of a session's marks that covers one of its loops."""
    return next((mark for mark in reversed(marks) if _covers(mark, loop, row)), None)


def mark_on_session(marks: Sequence[Mark], row: Row) -> Mark | None:
    """The last mark on the whole session, unless the session has had a turn since."""
    current = (mark for mark in reversed(marks) if mark.whole_session and _is_current(mark, row))
    return next(current, None)


def _covers(mark: Mark, loop: Loop, row: Row) -> bool:
    # A question that a later turn asks again is being waited on again, whatever was decided before.
    if loop.kind == "question" and loop.first_at and moment(loop.at) > moment(mark.through):
        return False
    if loop.number in mark.loops:
        return True
    if not mark.whole_session:
        return False
    if _is_current(mark, row):
        return True
    # If the new turn has no later time, then times cannot tell an old loop from a new one.
    return 0 < moment(loop.first_at or loop.at) <= moment(mark.through) < when(row)


def _is_current(mark: Mark, row: Row) -> bool:
    """Whether the session has had no turn since it was marked."""
    last_turn, marked_turn = when(row), moment(mark.through)
    if last_turn != marked_turn:
        return last_turn < marked_turn
    # A turn may have no time, or one from a clock that was set back, so the ids are compared too.
    # `former_turn_id` is the id that release 1.0.0 gave the same ending, where that differs.
    if not mark.turn_id or not row.get("turn_id"):
        return True
    return mark.turn_id in (row["turn_id"], row.get("former_turn_id"))
