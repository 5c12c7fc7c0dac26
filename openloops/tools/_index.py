"""Keeping the index of the sessions in step with the digests, the marks and the evidence.

Every list looks at every digest's size and times, so the index is never stale. Only the sessions
that have changed are read.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import islice

from openloops.adapters import index_cache
from openloops.adapters.index_cache import StoredIndex
from openloops.adapters.label import known_source
from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import Row, one_per_session, row_of
from openloops.core.digest.stored_text import is_as_written
from openloops.core.ids import split_key
from openloops.core.loops.index import (
    ID,
    NEVER,
    EntryMaker,
    SessionEntry,
    holds_until,
    key_pattern_of,
    sort_newest_first,
    with_long_ids,
)
from openloops.core.text import checksum
from openloops.tools._records import Records

_SESSIONS_AT_ONCE = 500  # Rows are large, so a first list does not hold all of them at one time.


def current_entries(store: DigestStore, records: Records) -> list[SessionEntry]:
    """An entry for each session of the user's own store, newest first."""
    own_source = known_source()
    signature = f"{checksum(store.place)} {store.signature} {records.signature}"
    stored = index_cache.load(own_source)
    is_current = stored and stored.signature == signature and stored.holds_until > records.join.now
    if stored and is_current and not records.errors:
        return stored.entries
    entries = stored.entries if stored else []
    _IndexUpdate(store, records, own_source, entries).bring_up_to_date(entries)
    sort_newest_first(entries)
    with_long_ids(entries)
    records.weights.save()
    # What could not be read has to be tried, and reported, by the next list too.
    if entries and not store.errors and not records.errors:
        until = min(map(holds_until, entries), default=NEVER)
        index_cache.save(StoredIndex(signature, until, entries), own_source)
    return entries


class _IndexUpdate:
    def __init__(
        self, store: DigestStore, records: Records, own_source: str, entries: list[SessionEntry]
    ) -> None:
        self._store, self._records, self._own_source = store, records, own_source
        # Both are by session. Two plain dictionaries take less memory than one of pairs.
        self._stamps: dict[str, int] = {}
        self._key_patterns: dict[str, tuple[str, ...]] = {}

        @cache  # Nearly all sessions have one digest, in one of two folders.
        def shared(*patterns: str) -> tuple[str, ...]:
            return patterns

        ids = {entry.session: entry.session for entry in entries}  # So that no id is held twice.
        for key, version in store.versions():
            session = split_key(key).session
            session = ids.get(session, session)
            stamp = self._stamps.get(session) or records.version_of(session)
            self._stamps[session] = stamp + (checksum(key) ^ version)
            others = self._key_patterns.get(session, ())
            self._key_patterns[session] = shared(*others, key_pattern_of(key, session))

    def bring_up_to_date(self, entries: list[SessionEntry]) -> None:
        maker = EntryMaker(entries)
        entries[:] = filter(self._still_holds, entries)
        copied_turns: set[int] = set()
        unread = iter(self._without(entries))
        while some := list(islice(unread, _SESSIONS_AT_ONCE)):
            rows = self._rows(some)
            entries += self._made(rows, maker)
            for row in rows:
                copied_turns.update(map(checksum, row.get("copied_turns", "").split()))
        # A background copy and its original stand as they do through each other.
        if copied_turns:
            linked = {one.session for one in entries if one.is_linked or one.turn in copied_turns}
            entries[:] = [entry for entry in entries if entry.session not in linked]
            entries += self._made(self._rows(linked), maker)

    def _without(self, entries: list[SessionEntry]) -> list[str]:
        """The stored sessions that have none of these entries."""
        unread = dict.fromkeys(self._stamps)
        for entry in entries:
            del unread[entry.session]
        return list(unread)

    def _still_holds(self, entry: SessionEntry) -> bool:
        if self._stamps.get(entry.session) != entry.stamp:
            return False
        return not entry.is_linked and holds_until(entry) > self._records.join.now

    def _rows(self, sessions: Collection[str]) -> list[Row]:
        keys = (
            pattern.replace(ID, session)
            for session in sessions
            for pattern in self._key_patterns[session]
        )
        digests = self._store.read_many(keys)
        return one_per_session(map(row_of, digests, digests.values()), self._own_source)

    def _made(self, rows: Iterable[Row], maker: EntryMaker) -> Iterator[SessionEntry]:
        join = self._records.join
        for row in rows:
            join.update(row)
            loops = join.loops_of(row)
            if not is_as_written(row):
                row = _with_places_masked(row)
            yield maker.entry(row, loops, self._stamps[row["session"]])


def _with_places_masked(row: Row) -> Row:
    """A digest that was edited, or that openloops 0.1 wrote, must put no credential in a cache."""
    from openloops.tools._outgoing import masked_name

    names = ("project", "cwd", "branches", "later_branches")
    return row | {name: masked_name(row[name]) for name in names if row[name]}
