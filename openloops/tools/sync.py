"""`ol sync`: bring the digests up to date with the transcripts."""

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from itertools import chain
from time import monotonic
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypedDict

from openloops.adapters import drive, label
from openloops.adapters.cache import NOT_KEPT, Cache, Seen
from openloops.adapters.files import StrPath, explain
from openloops.adapters.kept import folder as conversations
from openloops.adapters.kept.bookmark import Bookmark, bookmark_from
from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.adapters.transcripts import unchecked
from openloops.adapters.transcripts.find import Found, remember_profiles, surviving_sessions
from openloops.core.errors import Problem, in_words, problem
from openloops.core.ids import STATES, is_digest_key, is_safe, split_key
from openloops.tools import _recheck
from openloops.tools._idle import IdleCheck, IdleCounts
from openloops.tools._options import Option
from openloops.tools._origins import OnDisk as OnDisk
from openloops.tools._origins import Origin, Sessions, origin_of
from openloops.tools._removal import apply_new_removals

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt

SAVE_EVERY = 5  # Seconds between saves of the cache. A sync that is killed loses no more work.
# Once `recheck` has read this many bytes it leaves the rest for the next run, to keep a job short.
RECHECK_BYTES = 2**30

Progress = Callable[[int, int], None]
SinceDays = Annotated[
    float | None, Option("only transcripts modified in the last DAYS days", metavar="DAYS")
]


class Synced(TypedDict):
    source: str
    scanned: int
    written: int
    unchanged: int  # Sessions that did not have to be read again.
    moved: int  # Digests that went from `open` to `archive`, or back.
    errors: list[Problem]
    warnings: list[str]  # What is wrong with the setup, though the sync did all its work.
    digests: int | None  # In the whole store; None if it could not be read.
    roots: list[str]


def sync(
    *,
    transcript_source: Sessions | None = None,
    digests_store: Digests | None = None,
    source: Annotated[str | None, Option("the label to write under", metavar="LABEL")] = None,
    since_days: SinceDays = None,
    state_dir: StrPath | None = None,
    force: Annotated[bool, Option("read every transcript again, whole", "-f")] = False,
    recheck: Annotated[
        bool, Option("read in full the idle transcripts of which only the new end was read")
    ] = False,
    progress: Progress | None = None,
) -> Synced:
    """Read the transcripts and write a digest of each session.

    `progress` is called with how many transcripts have been read, and how many are to be.
    """
    source = label.source_or_default(source)
    origin = origin_of(transcript_source, since_days)
    store, cache = store_of(digests_store), Cache(state_dir, source)
    return run_sync(origin, store, source, cache, force=force, recheck=recheck, progress=progress)


def run_sync(
    origin: Origin,
    store: DigestStore,
    source: str,
    cache: Cache,
    *,
    force: bool = False,
    recheck: bool = False,
    progress: Progress | None = None,
) -> Synced:
    """A whole sync, for callers that go on to use the origin or the store."""
    run = _SyncRun(origin, store, source, cache, force, recheck, progress)
    run.errors += apply_new_removals(store, source, cache)
    run.errors += origin.found.errors
    if store.is_default and origin.found.roots:
        remember_profiles()
    run.bring_up_to_date()
    if store.is_default and isinstance(origin, OnDisk):
        run.reread_those_gone()
    errors = sorted(run.errors + store.errors, key=lambda error: error["session"])
    errors += _recheck.recheck(store, source=source, state_dir=cache.folder)
    try:
        cache.note_sync(wrote=run.written > 0, errors=list(map(in_words, errors)))
    except OSError as error:
        errors.append(problem("could not record the sync", explain(error)))
    shared = label.sharing_problem(source) if store.is_default else None
    return Synced(
        source=run.source,
        scanned=run.scanned,
        written=run.written,
        unchanged=run.unchanged,
        moved=run.moved,
        errors=errors,
        warnings=[in_words(shared)] if shared else [],
        digests=None if store.errors and not run.digests else run.digests,
        roots=origin.found.roots,
    )


def catch_up(store: DigestStore, found: Found, sessions: Collection[str]) -> list[Problem]:
    """Sync only some sessions, and return what went wrong."""
    origin = OnDisk(found)
    origin.versions = {one: origin.versions[one] for one in sessions if one in origin.versions}
    if not origin.versions:
        return []
    source = label.default_source()
    run = _SyncRun(origin, store, source, Cache(None, source))
    run.bring_up_to_date()
    return run.errors


def count_sessions(origin: Origin, seen: dict[str, Seen]) -> int:
    """How many transcripts there are, without those that are known to hold no conversation."""
    return sum(1 for one in origin.versions if one not in seen or seen[one].key)


class _Plan(NamedTuple):
    stale: list[str]  # Sessions whose transcript or digest is not as the last sync left it.
    to_recheck: list[str]  # Sessions that look current, but that are to be read in full.


class _SyncRun:
    """One sync: it finds the sessions that have changed, and stores a new digest of each."""

    def __init__(
        self,
        origin: Origin,
        store: DigestStore,
        source: str,
        cache: Cache,
        force: bool = False,
        recheck: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self.origin = origin
        self.store = store
        self.source = source
        self.cache = cache
        self.force = force
        self.recheck = recheck
        self.progress = progress
        self.seen: dict[str, Seen] = {}
        self.own_keys: dict[str, list[str]] = {}  # This source's digests, by session.
        # A caller who brings a store does not expect text to be written to the data folder.
        self.is_keeping = store.is_default and conversations.is_keeping()
        self.kept_names: set[str] = set()  # The files of this source's kept conversations.
        self.bookmarks: dict[str, Bookmark] = {}  # For the sessions that are being read.
        self.errors: list[Problem] = []
        self.scanned = self.written = self.unchanged = self.moved = self.digests = 0

    def bring_up_to_date(self) -> None:
        idle = IdleCheck(self.origin, self.store, self.source, self.cache, self.is_keeping)
        if not (self.force or self.recheck) and (counts := idle.counts()):
            self.scanned, self.unchanged, self.digests = counts
            return
        had_work = True
        try:
            had_work = self._update_alone()
        except OSError as error:
            self.errors.append(problem("could not finish", explain(error)))
        self.scanned = count_sessions(self.origin, self.seen)
        was_idle = not had_work and not self.store.errors and idle.source == self.source
        idle.note(IdleCounts(self.scanned, self.unchanged, self.digests) if was_idle else None)

    def _update_alone(self) -> bool:
        """Return whether there was any work. Without any, it does not wait for another sync."""
        from openloops.adapters.locks import Busy, locked

        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self.cache.lock, wait=0))
            except Busy:
                if not any(self._plan()):
                    return False
                stack.enter_context(locked(self.cache.lock))
            plan = self._plan()
            if any(plan):
                self.store.note_change()
                self._update(plan)
            return any(plan)

    def reread_those_gone(self) -> None:
        """The rules may have improved since a digest was made from a transcript that is gone."""
        if not self.digests or (self.cache.reread_until() is None and not self.force):
            return
        from openloops.adapters.locks import locked
        from openloops.tools._reread import Rereading

        rereading = Rereading(self.store, self.source, self.cache)
        with locked(self.cache.lock):
            # Another sync may have done the work while this one waited.
            after = "" if self.force else self.cache.reread_until()
            self._list_store()
            if after is not None and not self.store.unreadable:
                rereading.run(self.own_keys, self.origin.found.sessions, after, self.progress)
        self.store.note_change()
        self.errors += rereading.errors
        self.written += rereading.written
        self.moved += rereading.moved

    def _plan(self) -> _Plan:
        self.seen = self.cache.load()
        self._list_store()
        if self.is_keeping:
            self.kept_names = conversations.names_in(self.source)
        # A digest that cannot be seen may be fuller than the one that would replace it.
        unreadable = self.store.unreadable
        own_folders = ["", *(f"{self.source}/{state}" for state in STATES)]
        if any(folder in unreadable for folder in own_folders):
            return _Plan([], [])
        out_of_reach = self._own_by_session(list(filter(is_digest_key, unreadable)))

        sessions = self.origin.versions.keys() - out_of_reach.keys()
        current = set() if self.force else set(filter(self._is_current, sessions))
        if current:
            current -= self.origin.parents_of(sessions - current)
        to_recheck = self._choose_rechecks(current) if self.recheck else []
        self.unchanged = sum(1 for one in current.difference(to_recheck) if self.seen[one].key)
        return _Plan(sorted(sessions - current), to_recheck)

    def _choose_rechecks(self, current: set[str]) -> list[str]:
        """After an append, a large file's old bytes are only sampled, so a change can be missed."""
        chosen, size = [], 0
        transcripts = self.origin.found.sessions
        for session in unchecked.sessions(self.cache.checkpoints):
            if session in current and session in transcripts and size < RECHECK_BYTES:
                chosen.append(session)
                size += sum(copy.size for copy in transcripts[session])
        return chosen

    def _list_store(self) -> None:
        keys = self.store.keys()
        self.digests = len(keys)
        self.own_keys = self._own_by_session(keys)
        if not self.own_keys:
            # Release 1.0.0 kept the capitals of `--source Work`. That folder stays in use, since
            # on macOS a folder `work` would be the same one, and we would delete what we wrote.
            sources = sorted({split_key(key).source for key in keys})
            self.source = next((one for one in sources if one.lower() == self.source), self.source)
            self.own_keys = self._own_by_session(keys)

    def _own_by_session(self, keys: list[str]) -> dict[str, list[str]]:
        """Conflict copies are left out, so that a sync never replaces or deletes one."""
        own: dict[str, list[str]] = {}
        for key in keys:
            parts = split_key(key)
            if parts.source == self.source and not parts.is_copy:
                own.setdefault(parts.session, []).append(key)
        return own

    def _is_current(self, session: str) -> bool:
        seen, keys = self.seen.get(session), self.own_keys.get(session, [])
        if seen is None or seen.transcript != self.origin.versions[session]:
            return False
        if self.is_keeping and seen.kept and session + conversations.SUFFIX not in self.kept_names:
            return False
        if self.is_keeping and seen.kept == NOT_KEPT:
            return False
        if not keys:
            return not seen.key
        return keys == [seen.key] and seen.digest == self.store.version(seen.key)

    def _update(self, plan: _Plan) -> None:
        from openloops.tools._save_digest import bad_name

        self.store.tidy(self.source)
        stale = []
        for session in plan.stale:
            if is_safe(session):
                stale.append(session)
            else:
                self.errors.append(bad_name(session))
                self.seen[session] = Seen(self.origin.versions[session], "", "", self.errors[-1])
        attempts = self._read(stale, afresh=self.force)
        if plan.to_recheck:
            attempts = chain(attempts, self._read(plan.to_recheck, afresh=True))
        saved_at = monotonic()
        for count, (session, attempt) in enumerate(attempts, 1):
            self._save(session, attempt)
            if self.progress:
                self.progress(count, len(stale) + len(plan.to_recheck))
            if monotonic() - saved_at > SAVE_EVERY:
                self._save_cache()  # If this fails, so will the last save, which reports it.
                saved_at = monotonic()
        self.errors += self._save_cache()
        if self.store.is_default:
            conversations.tidy(self.source)
        if self.store.is_default and self.digests:
            label.claim(self.source.lower())
            drive.remember(self.store.place)

    def _read(self, sessions: list[str], afresh: bool) -> Iterator[tuple[str, "DigestAttempt"]]:
        for session in sessions if self.is_keeping else ():
            text = self.seen[session].kept if session in self.seen else ""
            self.bookmarks[session] = bookmark_from(text, self.source, session)
        return self.origin.digest(sessions, self.source, self.cache, afresh, self.bookmarks)

    def _save(self, session: str, attempt: "DigestAttempt") -> None:
        from openloops.tools._save_conversation import Keeping
        from openloops.tools._save_digest import file_digest

        keeping = Keeping(attempt, self.source, self.bookmarks.get(session, Bookmark()))
        if self.store.is_default:
            keeping.save()
        keys = self.own_keys.get(session, [])
        filed = file_digest(self.store, attempt, keys)
        before = self.seen.pop(session, None)
        note = filed.errors[0] if filed.lasting else None
        # A problem that lasts is reported once. After that, `status` and `doctor` show it.
        was_reported = note and before and before.note == note and not self.force
        self.errors += filed.errors[1:] if was_reported else filed.errors
        if self.store.is_default:
            self.errors += keeping.finish()
        self.written += filed.written
        self.moved += filed.moved
        if not filed.settled:
            return
        self.digests += bool(filed.key) - len(keys)
        if keeping.failure:
            self.errors.append(keeping.failure)
            return
        version = self.store.version(filed.key) if filed.key else ""
        kept = keeping.bookmark.as_text() if self.is_keeping else NOT_KEPT
        self.seen[session] = Seen(self.origin.versions[session], filed.key, version, note, kept)

    def _save_cache(self) -> list[Problem]:
        surviving = surviving_sessions(self.origin.found)
        if surviving is not None:
            self.seen = {one: seen for one, seen in self.seen.items() if one in surviving}
        try:
            self.cache.save(self.seen)
            if surviving is not None:
                self.cache.tidy(surviving)
        except OSError as error:
            return [problem("could not save the cache", explain(error))]
        return []
