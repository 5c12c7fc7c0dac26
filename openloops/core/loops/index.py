"""The little that a list needs of every session, to filter, count and rank before it reads any.

An entry holds none of a session's words. Entries share their `place` and `standing`, so that a
filter is worked out once for each of those, and a hundred thousand entries fit in little memory.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from openloops.core.digest.filters import Filters, narrowed
from openloops.core.digest.rows import Row, when
from openloops.core.ids import OPEN, SHORT_ID, alias, short_ids
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.evidence import SETTLED
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.marks import DONE, REOPENED, SNOOZED
from openloops.core.text import checksum
from openloops.core.times import moment

NEVER = float("inf")
ID = "\0"  # No key holds this character.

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
    key_pattern: str  # Its digest's key with `ID` for the session's id, which entries can share.
    when: float
    standing: Row  # It also says whether a credential is `withheld`, and whether it is a `copy`.
    place: Row
    turn: int  # The checksum of its last turn's id, by which a background copy names it.
    long_id: str  # Its short id, if that has to be longer than usual to name no other session.
    stamp: int  # This changes with its digests, its marks and its evidence.
    loops: tuple[LoopEntry, ...]

    @property
    def key(self) -> str:
        return self.key_pattern.replace(ID, self.session)

    @property
    def is_linked(self) -> bool:
        """Whether it is a background copy, or has one."""
        return bool(self.standing["copy"] or self.standing["continued_in"])


def key_pattern_of(key: str, session: str) -> str:
    return key.replace(session, ID)


class EntryMaker:
    """Makes entries that share whatever they have in common."""

    def __init__(self, earlier: Iterable[SessionEntry] = ()) -> None:
        parts = {id(part): part for one in earlier for part in (one.place, one.standing)}
        self._shared = {tuple(part.values()): part for part in parts.values()}
        self._words: dict[str, str] = {}

    def entry(self, row: Row, loops: Sequence[JoinedLoop], stamp: int = 0) -> SessionEntry:
        """`row` has marks and evidence applied."""
        standing = {name: row[name] for name in _STANDING}
        standing["withheld"] = "true" if row["withheld"] else ""
        standing["copy"] = "true" if "copied_turns" in row else ""
        return SessionEntry(
            session=row["session"],
            key_pattern=self._word(key_pattern_of(row["key"], row["session"])),
            when=when(row),
            standing=self._share(standing),
            place=self._share({name: row.get(name, "") for name in _PLACE}),
            turn=checksum(row.get("turn_id", "")),
            long_id="",
            stamp=stamp,
            loops=tuple(map(self._loop_entry, loops)),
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
            is_dealt_with=is_dealt_with(joined),
        )

    def _share(self, fields: Row) -> Row:
        values = tuple(fields.values())
        if values not in self._shared:
            # Places that differ only in their branch still share their other texts.
            shared = {name: self._word(text) for name, text in fields.items()}
            self._shared[tuple(shared.values())] = shared
        return self._shared[values]

    def _word(self, word: str) -> str:
        return self._words.setdefault(word, word)


def is_dealt_with(joined: JoinedLoop) -> bool:
    return joined.state == DONE or bool(joined.evidence and joined.evidence.state == SETTLED)


def holds_until(entry: SessionEntry) -> float:
    """The time at which the first of its snoozes ends, and the entry is out of date."""
    return min((loop.asked_for for loop in entry.loops if loop.state == SNOOZED), default=NEVER)


def with_long_ids(entries: list[SessionEntry]) -> None:
    """Bring `long_id` up to date, in place."""
    names = [entry.session for entry in entries]
    names = sorted([*names, *filter(None, map(alias, names))])
    shared = {one[:SHORT_ID] for one, other in pairwise(names) if other.startswith(one[:SHORT_ID])}
    agents = {
        entry.session: entry.place["agent"]
        for entry in entries
        if shared
        and (entry.session[:SHORT_ID] in shared or alias(entry.session)[:SHORT_ID] in shared)
    }
    shorts = short_ids(agents, agents)
    for place, entry in enumerate(entries):
        short = shorts.get(entry.session, "")
        long_id = short if len(short) > SHORT_ID else ""
        if long_id != entry.long_id:
            entries[place] = entry._replace(long_id=long_id)


def sort_newest_first(entries: list[SessionEntry]) -> None:
    """Two stable sorts need far less memory than one with a pair for each key."""
    entries.sort(key=attrgetter("session"), reverse=True)
    entries.sort(key=attrgetter("when"), reverse=True)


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
