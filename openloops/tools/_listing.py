"""The sessions as one list sees them: an entry for each, and whole rows for the few it shows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from openloops.adapters.store import DigestStore
from openloops.adapters.transcripts.running import Running, running_sessions
from openloops.core.digest.filters import RUNNING, SCRIPTED, Filters, first, is_in_list, list_of
from openloops.core.digest.pulls import PullRequests, pull_requests_of_file
from openloops.core.digest.rows import Row, Rows, public, row_of
from openloops.core.errors import Mistyped, Problem
from openloops.core.ids import OPEN, short_id
from openloops.core.loops.annotations import row_of_added
from openloops.core.loops.index import EntryMaker, LoopEntry, SessionEntry, in_places
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.lists import LoopRow
from openloops.tools import _catalog
from openloops.tools._index import current_entries
from openloops.tools._outgoing import loop_rows
from openloops.tools._records import Records, load_records

_DIGESTS_AT_ONCE = 500  # A long list does not hold the text of all its digests at one time.


class SessionIndex:
    def __init__(
        self,
        store: DigestStore,
        source: str | None = None,
        records: Records | None = None,
        rows: Rows | None = None,
    ) -> None:
        """With `rows`, it lists just those. Otherwise it lists the store, or one source in it."""
        self.store, self.records = store, records or load_records()
        self._maker = EntryMaker()
        self._whole: dict[str, Row] = {}  # The rows that have been read, by session.
        self._pulls: dict[str, PullRequests] = {}  # By key, for the digests that were read whole.
        self.added: list[SessionEntry] = []  # The loops that were added by hand.
        if rows is None and store.is_default:
            added = self.records.join.annotations.added.values()
            self.added = self._entries_of(
                row_of_added(one) for one in added if (source or "").lower() in ("", one.source)
            )
        # Only the user's own store has an index, and it is of all sources together.
        if rows is None and (source or not store.is_default):
            rows = _catalog.rows_of(store, _catalog.keys_of(store, source), self.records)
        if rows is None:
            self.sessions = current_entries(store, self.records)
            self._note_running()
        else:
            self.sessions = self._entries_of(rows)

    @property
    def errors(self) -> list[Problem]:
        """With any, there may be more sessions than these, or they may stand otherwise."""
        return _catalog.errors_of(self.store, self.records)

    def _entries_of(self, rows: Iterable[Row]) -> list[SessionEntry]:
        entries = []
        for row in rows:
            self._whole[row["session"]] = row
            entries.append(self._maker.entry(row, self.records.join.loops_of(row)))
        self.records.weights.save()
        return entries

    @cached_property
    def _running(self) -> Running:
        return running_sessions()

    def _note_running(self) -> None:
        """Which sessions are at work changes from one moment to the next, so no index holds it."""
        if live := self._running.at_work | self._running.attended:
            rows = self.rows([entry for entry in self.sessions if entry.session in live])
            current = {entry.session: entry for entry in self._entries_of(rows)}
            self.sessions = [current.get(entry.session, entry) for entry in self.sessions]

    def in_places(self, filters: Filters, *, with_added: bool) -> list[SessionEntry]:
        """The entries that pass the filters on project, branch, folder and agent."""
        try:
            return in_places(self.sessions + self.added if with_added else self.sessions, filters)
        except Mistyped as mistake:
            _catalog.warn_of(mistake, self.errors)
            return []

    def rows(self, entries: Sequence[SessionEntry], with_pulls: bool = False) -> list[Row]:
        """The rows of some entries, in their order. One whose digest has just gone is left out."""
        unread = {entry.session: entry for entry in entries if entry.session not in self._whole}
        read = self.stored_rows(list(unread.values()), with_pulls)
        for row in read:
            self.records.join.update(row)
            self._whole[row["session"]] = row
        if read:
            _catalog.note_running(read, self.records.join, self._running)
        return [self._whole[entry.session] for entry in entries if entry.session in self._whole]

    def short_id_of(self, entry: SessionEntry) -> str:
        if entry.session in self._whole:
            return self._whole[entry.session]["short_id"]
        return entry.long_id or short_id(entry.session, entry.place["agent"])

    def stored_rows(self, entries: Sequence[SessionEntry], with_pulls: bool = False) -> list[Row]:
        """The rows as the digests have them, without marks or evidence."""
        by_session = {entry.session: entry for entry in entries}
        rows: list[Row] = []
        for start in range(0, len(entries), _DIGESTS_AT_ONCE):
            keys = [entry.key for entry in entries[start : start + _DIGESTS_AT_ONCE]]
            digests = self.store.read_many(keys, whole=with_pulls)
            rows += map(row_of, digests, digests.values())
            if with_pulls:
                self._pulls.update((key, pull_requests_of_file(digests[key])) for key in digests)
        for row in rows:
            entry = by_session[row["session"]]
            row["continued_in"] = entry.standing["continued_in"]
            row["short_id"] = self.short_id_of(entry)
        return rows

    def loop_rows(self, chosen: Sequence[tuple[SessionEntry, LoopEntry]]) -> list[LoopRow]:
        return loop_rows(self.loops(chosen), self.store, self._pulls)

    def loops(self, chosen: Sequence[tuple[SessionEntry, LoopEntry]]) -> list[JoinedLoop]:
        entries = {entry.session: entry for entry, _ in chosen}
        joined = self.records.loops_of(self.rows(list(entries.values()), with_pulls=True))
        by_id = {(one.session["session"], one.loop.number): one for one in joined}
        ids = ((entry.session, loop.number) for entry, loop in chosen)
        return [by_id[one] for one in ids if one in by_id]

    def listed(
        self, entries: list[SessionEntry], state: str, *, scripted: bool, limit: int | None
    ) -> Rows:
        """One list of sessions, cut to its limit, with counts of what it leaves out."""
        chosen = of_list(entries, state, scripted=scripted)
        shown = first(chosen, limit)
        result = Rows(map(public, self.rows(shown)))
        result.errors = self.errors
        result.over_limit = len(chosen) - len(shown)
        if state == OPEN:
            headings: Counter[str] = Counter()
            for standing, count in standings_of(entries):
                headings[list_of(standing)] += count
            result.scripted = 0 if scripted else headings[SCRIPTED]
            result.running = headings[RUNNING]
        return result


def standings_of(entries: Sequence[SessionEntry]) -> list[tuple[Row, int]]:
    """Each way in which some sessions stand, with how many of them do."""
    standings = [entry.standing for entry in entries]
    distinct = dict(zip(map(id, standings), standings, strict=True))
    return [(distinct[one], count) for one, count in Counter(map(id, standings)).items()]


def of_list(entries: list[SessionEntry], state: str, *, scripted: bool) -> list[SessionEntry]:
    wanted = {
        id(standing)
        for standing, _ in standings_of(entries)
        if is_in_list(standing, state, scripted=scripted)
    }
    return [entry for entry in entries if id(entry.standing) in wanted]
