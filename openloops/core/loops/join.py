"""Joining what a session said with what was seen since and what the user decided.

A mark overrules evidence, and evidence overrules the session's words. A loop with neither is open.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openloops.core.digest.rows import NO_SESSION, Row
from openloops.core.digest.stored_text import header_checksum, is_as_written
from openloops.core.ids import ARCHIVE, OPEN, SHORT_ID, split_key
from openloops.core.loops.annotations import Annotations
from openloops.core.loops.evidence import CONTINUED, SETTLED, Evidence, strongest
from openloops.core.loops.loop import Loop, heaviest_first
from openloops.core.loops.lost import lost_loops
from openloops.core.loops.marks import (
    DONE,
    REOPENED,
    SNOOZED,
    Mark,
    Marks,
    mark_on_loop,
    mark_on_session,
)
from openloops.core.loops.seen import (
    KIND_BY_RULE,
    evidence_on_seen,
    is_seen,
    marks_on_seen,
    seen_loops,
)
from openloops.core.loops.stored import FIELD, Weigh, as_field, loops_of_row, whole_session_loop
from openloops.core.times import moment

STATES = (OPEN, SETTLED, CONTINUED, DONE, SNOOZED)


class JoinedLoop(NamedTuple):
    """A loop as it stands now."""

    session: Row
    loop: Loop
    state: str
    mark: Mark | None = None
    evidence: Evidence | None = None
    notes: Sequence[str] = ()


class Join(NamedTuple):
    """Everything besides the digests that decides how a loop stands."""

    marks: Marks
    evidence: Mapping[str, Sequence[Evidence]]  # By session.
    weigh: Weigh
    now: float
    set_aside: Mapping[str, Sequence[Loop]] = {}  # The loops of set-aside digests, by session.
    annotations: Annotations = Annotations()

    def loops_of(self, row: Row) -> list[JoinedLoop]:
        """One session's loops, heaviest first."""
        marks = self.marks.on(row)
        stored = self.evidence.get(row["session"], ())
        if not stored or not (seen := seen_loops(stored)):
            return [self._joined(row, loop, marks) for loop in self._said_or_reopened(row, marks)]
        # A mark that was made for a loop from GitHub does not reopen a finished session.
        numbers = {loop.number for loop in seen}
        said = self._said_or_reopened(row, [one for one in marks if numbers.isdisjoint(one.loops)])
        return [
            self._joined(row, loop, marks_on_seen(loop, stored, marks) if is_seen(loop) else marks)
            for loop in heaviest_first([*said, *seen])
        ]

    def _said(self, row: Row) -> list[Loop]:
        said = []
        # The row's own `state` may have marks applied already, so the digest's key is asked.
        if split_key(row["key"]).state == OPEN and row["rule"] != NO_SESSION:
            said = loops_of_row(row, self.weigh)
        if set_aside := self.set_aside.get(row["session"]):
            return heaviest_first([*said, *lost_loops(row, said, set_aside)])
        return said

    def _said_or_reopened(self, row: Row, marks: Sequence[Mark]) -> list[Loop]:
        if said := self._said(row):
            return said
        # The session said that all was finished, but the user has said otherwise.
        if mark_on_session([mark for mark in marks if mark.mark != DONE], row):
            loop = whole_session_loop(row)._replace(kind="unfinished", rule="reopened", sure=True)
            # `update` may have given the row the text of a loop from GitHub.
            return [loop._replace(text=row["title"]) if row["rule"] in KIND_BY_RULE else loop]
        return []

    def _joined(self, row: Row, loop: Loop, marks: Sequence[Mark]) -> JoinedLoop:
        evidence = self._evidence_on(row, loop)
        mark = mark_on_loop(marks, loop, row) if marks else None
        if mark and row["continued_in"] and self._passed_to_copy(mark, row):
            mark = None
        notes = [one.text for one in self.annotations.notes.get((row["session"], loop.number), ())]
        if mark is None:
            state = evidence.state if evidence else OPEN
            return JoinedLoop(row, loop, state, None, evidence, notes)
        if mark.mark == DONE:
            state = DONE
        elif mark.mark == SNOOZED and moment(mark.until) > self.now:
            state = SNOOZED
        elif mark_on_loop([one for one in marks if one.mark == REOPENED], loop, row):
            state = OPEN  # The user has overruled the evidence, and a snooze does not undo that.
        else:
            state = evidence.state if evidence else OPEN
        return JoinedLoop(row, loop, state, mark, evidence, notes)

    def _passed_to_copy(self, mark: Mark, row: Row) -> bool:
        """A mark that the session's background copy inherits is counted there, and only there."""
        return bool(mark.turn_id) and row["continued_in"] not in self.marks.by_session

    def _evidence_on(self, row: Row, loop: Loop) -> Evidence | None:
        if is_seen(loop):
            return strongest(evidence_on_seen(loop, self.evidence[row["session"]]))
        if copy := row["continued_in"]:
            sentence = f"The session was sent to the background, as {copy[:SHORT_ID]}."
            return Evidence(row["session"], loop.number, loop.at, CONTINUED, sentence, "background")
        seen = self.evidence.get(row["session"], ())
        return strongest(one for one in seen if (one.loop, one.said_at) == (loop.number, loop.at))

    def update(self, row: Row) -> None:
        """Make a session's row say how its loops stand. It is open while any of them is."""
        marks = self.marks.on(row)
        session = row["session"]
        if not marks and session not in self.evidence and session not in self.set_aside:
            return
        loops = self.loops_of(row)
        by_state = {state: [one for one in loops if one.state == state] for state in STATES}
        if waiting := by_state[OPEN] or by_state[SNOOZED]:
            said = [one.loop for one in loops if not is_seen(one.loop)]
            if said and FIELD not in row and is_seen(waiting[0].loop):
                # An older digest's one loop is made of fields that are about to change.
                row[FIELD] = as_field(said)
            _show_as_open(row, waiting)
        elif by_state[DONE] or (not loops and mark_on_session(marks, row)):
            row.update(state=ARCHIVE, mark=DONE, snoozed_until="")
        elif loops and not row["continued_in"]:
            row.update(state=ARCHIVE, mark="", snoozed_until="")


def _show_as_open(row: Row, waiting: list[JoinedLoop]) -> None:
    """`waiting` are the session's open loops, or if it has none, its snoozed ones."""
    loop = waiting[0].loop
    row.update(state=OPEN, mark="", snoozed_until="", kind=loop.kind)
    if FIELD in row or is_seen(loop) or not row["left_open"]:
        row.update(rule=loop.rule, confidence="high" if loop.sure else "low")
        _set_sentence(row, loop.text)
    marks = [one.mark for one in waiting if one.mark]
    if waiting[0].state == SNOOZED:
        row.update(mark=SNOOZED, snoozed_until=min(mark.until for mark in marks))
    elif reopened := [mark for mark in marks if mark.mark != SNOOZED]:
        row["mark"] = reopened[0].mark


def _set_sentence(row: Row, text: str) -> None:
    """The text comes from the same header, so a row that was as a sync scrubbed it stays so."""
    if text != row["left_open"]:
        was_as_written = is_as_written(row)
        row["left_open"] = text
        if was_as_written:
            row["scrubbed"] = header_checksum(row)
