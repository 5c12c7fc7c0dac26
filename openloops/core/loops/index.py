"""The little that a list needs of every session, to filter, count and rank before it reads any.

An entry holds none of a session's words. Entries share their `place` and `standing`, so that a
filter is worked out once for each of those, and a hundred thousand entries fit in little memory.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openloops.core.digest.filters import Filters, narrowed
from openloops.core.digest.rows import Row, when
from openloops.core.ids import OPEN, SHORT_ID, short_ids
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.evidence import SETTLED
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.marks import DONE, REOPENED, SNOOZED
from openloops.core.text import checksum
from openloops.core.times import moment

NEVER = float("inf")

# The fields of a row that say where a session worked, and those that say how it stands.
_PLACE = ("project", "cwd", "later_cwds", "branches", "later_branches", "agent")
_STANDING = ("state", "mark", "kind", "rule", "confidence", "scripted", "running", "continued_in")


class LoopEntry(NamedTuple):
    number: str
    state: str
    weight: str
    at: float
    described: Row  # Its `kind`, `rule` and `confidence`.
    asked_for: float  # When its snooze ends or ended. It is `NEVER` if reopened or added, else 0.
    closed_at: float  # When evidence or an agent closed it, and else 0.
    is_dealt_with: bool  # It is done or settled, so git has nothing to add.


class SessionEntry(NamedTuple):
    session: str
    key: str
    when: float
    place: Row
    standing: Row
    turn: int  # The checksum of its last turn's id, by which a background copy names it.
    is_linked: bool  # It is a background copy, or has one.
    has_withheld: bool  # Its digest has a notice of a withheld credential.
    long_id: str  # Its short id, if that has to be longer than usual to name no other session.
    stamp: int  # This changes with its digests, its marks and its evidence.
    loops: tuple[LoopEntry, ...]


class EntryMaker:
    """Makes entries that share whatever they have in common."""

    def __init__(self, earlier: Iterable[SessionEntry] = ()) -> None:
        parts = {id(part): part for one in earlier for part in (one.place, one.standing)}
        self._shared = {tuple(part.items()): part for part in parts.values()}
        self._words: dict[str, str] = {}

    def entry(self, row: Row, loops: Sequence[JoinedLoop], stamp: int = 0) -> SessionEntry:
        """`row` has marks and evidence applied."""
        return SessionEntry(
            session=row["session"],
            key=row["key"],
            when=when(row),
            place=self._share({name: row.get(name, "") for name in _PLACE}),
            standing=self._share({name: row[name] for name in _STANDING}),
            loops=tuple(map(self._loop_entry, loops)),
            turn=checksum(row.get("turn_id", "")),
            is_linked="copied_turns" in row or bool(row["continued_in"]),
            has_withheld=bool(row["withheld"]),
            long_id="",
            stamp=stamp,
        )

    def _loop_entry(self, joined: JoinedLoop) -> LoopEntry:
        _, loop, state, mark, evidence, _ = joined
        asked_for = closed_at = 0.0
        if mark:
            asked_for = NEVER if mark.mark == REOPENED else moment(mark.until)
        elif loop.rule == ADDED:
            asked_for = NEVER
        if state == DONE:
            closed_at = moment(mark.at) if mark and mark.by else 0.0
        elif evidence and state not in (OPEN, SNOOZED):
            closed_at = moment(evidence.seen_at)
        confidence = "high" if loop.sure else "low"
        return LoopEntry(
            number=self._word(loop.number),
            state=self._word(state),
            weight=self._word(loop.weight),
            at=moment(loop.at),
            described=self._share({"kind": loop.kind, "rule": loop.rule, "confidence": confidence}),
            asked_for=asked_for,
            closed_at=closed_at,
            is_dealt_with=state == DONE or bool(evidence and evidence.state == SETTLED),
        )

    def _share(self, fields: Row) -> Row:
        return self._shared.setdefault(tuple(fields.items()), fields)

    def _word(self, word: str) -> str:
        return self._words.setdefault(word, word)


def holds_until(entry: SessionEntry) -> float:
    """The time at which the first of its snoozes ends, and the entry is out of date."""
    return min((loop.asked_for for loop in entry.loops if loop.state == SNOOZED), default=NEVER)


def with_long_ids(entries: list[SessionEntry]) -> None:
    """Bring `long_id` up to date, in place."""
    agents = {entry.session: entry.place["agent"] for entry in entries}
    shorts = short_ids(agents, agents)
    for place, entry in enumerate(entries):
        short = shorts[entry.session]
        long_id = short if len(short) > SHORT_ID else ""
        if long_id != entry.long_id:
            entries[place] = entry._replace(long_id=long_id)


def newest_first(entries: Iterable[SessionEntry]) -> list[SessionEntry]:
    return sorted(entries, key=lambda entry: (entry.when, entry.key), reverse=True)


def in_places(entries: list[SessionEntry], filters: Filters) -> list[SessionEntry]:
    """The entries that pass the filters on where a session worked. It may raise `Mistyped`."""
    filters = filters.of_places()
    if not any(filters):
        return entries
    passing = _passing((entry.place for entry in entries), filters)
    return [entry for entry in entries if id(entry.place) in passing]


def with_standing(entries: list[SessionEntry], filters: Filters) -> list[SessionEntry]:
    """The entries whose session passes the other filters: kind, confidence and time."""
    if filters.kinds or filters.confidence:
        wanted = Filters(kinds=filters.kinds, confidence=filters.confidence)
        passing = _passing((entry.standing for entry in entries), wanted)
        entries = [entry for entry in entries if id(entry.standing) in passing]
    if filters.has_times():
        entries = [entry for entry in entries if filters.covers(entry.when)]
    return entries


def _passing(parts: Iterable[Row], filters: Filters) -> set[int]:
    distinct = {id(part): part for part in parts}
    return set(map(id, narrowed(list(distinct.values()), filters)))
