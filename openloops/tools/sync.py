"""Bringing the digests up to date with the transcripts."""

from collections.abc import Callable, Iterator, Mapping
from time import monotonic, time
from typing import TYPE_CHECKING, Annotated, TypedDict

from openloops.adapters.cache import Cache, Seen
from openloops.adapters.files import StrPath, explain
from openloops.adapters.label import source_or_default
from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.adapters.transcripts.find import Found, find_transcripts
from openloops.core.errors import Problem, in_words, problem
from openloops.core.ids import STATES, is_digest_key, split_key
from openloops.core.times import DAY
from openloops.tools._options import Option

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt
    from openloops.core.transcript.session import Session

SAVE_EVERY = 5  # seconds; what a killed sync has to do again

Progress = Callable[[int, int], None]
Sessions = Mapping[str, "Session"]
SinceDays = Annotated[
    float | None, Option("only transcripts modified in the last DAYS days", metavar="DAYS")
]


class Synced(TypedDict):
    source: str
    scanned: int
    written: int
    unchanged: int
    moved: int
    errors: list[Problem]
    digests: int
    roots: list[str]


def sync(
    *,
    transcript_source: Sessions | None = None,
    digests_store: Digests | None = None,
    source: Annotated[str | None, Option("the label to write under", metavar="LABEL")] = None,
    since_days: SinceDays = None,
    state_dir: StrPath | None = None,
    force: Annotated[bool, Option("read every transcript again, whole", "-f")] = False,
    progress: Progress | None = None,
) -> Synced:
    """Read the transcripts and write a digest of each session.

    `progress` is called with how many transcripts have been read, and how many are to be.
    """
    source = source_or_default(source)
    origin = origin_of(transcript_source, since_days)
    return run_sync(
        origin, store_of(digests_store), source, Cache(state_dir, source), force, progress
    )


class OnDisk:
    """The transcript files as the origin of sessions."""

    def __init__(self, found: Found, since_days: float | None = None) -> None:
        self.found = found
        oldest = time() - since_days * DAY if since_days and since_days > 0 else float("-inf")
        self.versions = {
            session: " ".join(sorted(copy.version for copy in copies))
            for session, copies in found.sessions.items()
            if any(copy.modified >= oldest for copy in copies)
        }

    def digest(
        self, sessions: list[str], source: str, cache: Cache, afresh: bool
    ) -> Iterator[tuple[str, "DigestAttempt"]]:
        from openloops.adapters.transcripts.workers import digest_all

        jobs = [(self.found.sessions[one], source, cache.checkpoints, afresh) for one in sessions]
        return ((sessions[number], outcome) for number, outcome in digest_all(jobs))


class Given:
    """A caller's mapping as the origin of sessions."""

    def __init__(self, sessions: Sessions) -> None:
        self.found = Found({}, [], [], [])
        self._sessions = sessions
        self.versions = {session: self._version(session) for session in list(sessions)}

    def _version(self, session: str) -> str:
        from hashlib import sha256

        revision = getattr(self._sessions, "revision", self._sessions.__getitem__)
        try:
            return sha256(ascii(revision(session)).encode()).hexdigest()[:24]
        except Exception:  # it is met again, and reported, when the session is read
            return str(time())

    def digest(
        self, sessions: list[str], source: str, cache: Cache, afresh: bool
    ) -> Iterator[tuple[str, "DigestAttempt"]]:
        from openloops.adapters.transcripts.sessions import digest_given

        return ((one, digest_given(self._sessions, one, source)) for one in sessions)


def origin_of(sessions: Sessions | None, since_days: float | None = None) -> OnDisk | Given:
    return OnDisk(find_transcripts(), since_days) if sessions is None else Given(sessions)


def run_sync(
    origin: OnDisk | Given,
    store: DigestStore,
    source: str,
    cache: Cache,
    force: bool = False,
    progress: Progress | None = None,
) -> Synced:
    run = _Run(origin, store, source, cache)
    errors = [problem(one) for one in origin.found.problems]
    try:
        if run.plan(force):
            from openloops.adapters.locks import locked

            with locked(cache.lock):
                # Another sync may have done the work while this one waited.
                run.update(run.plan(force), force, progress, errors)
        errors += store.errors
        cache.note_sync(wrote=run.written > 0, errors=list(map(in_words, errors)))
    except OSError as error:
        errors.append(problem("could not finish", explain(error)))
    return Synced(
        source=source,
        scanned=sum(1 for one in origin.versions if one not in run.seen or run.seen[one].key),
        written=run.written,
        unchanged=run.unchanged,
        moved=run.moved,
        errors=sorted(errors, key=lambda one: one["session"]),
        digests=run.digests,
        roots=origin.found.roots,
    )


class _Run:
    def __init__(
        self, origin: OnDisk | Given, store: DigestStore, source: str, cache: Cache
    ) -> None:
        self.origin, self.store, self.source, self.cache = origin, store, source, cache
        self.seen: dict[str, Seen] = {}
        self.keys: dict[str, list[str]] = {}  # this source's digests, by session
        self.written = self.unchanged = self.moved = self.digests = 0

    def plan(self, force: bool) -> list[str]:
        """The sessions whose transcript or digest is not as the last sync left it."""
        self.seen, self.keys = self.cache.load(), {}
        keys = self.store.keys()
        for key in keys:
            parts = split_key(key)
            if parts.source == self.source and not parts.is_copy:
                self.keys.setdefault(parts.session, []).append(key)
        self.digests = len(keys)
        if self._own_folder_is_unreadable():
            return []
        versions = self.origin.versions
        stale = [one for one in versions if force or not self._is_current(one)]
        current = versions.keys() - stale
        self.unchanged = sum(1 for one in current if self.seen[one].key)
        return sorted(set(stale) - self._out_of_reach())

    def _own_folder_is_unreadable(self) -> bool:
        """If so, nothing may be written: it could replace a fuller digest that we cannot see."""
        own_folders = ("", *(f"{self.source}/{state}" for state in STATES))
        return any(folder in self.store.unreadable for folder in own_folders)

    def _out_of_reach(self) -> set[str]:
        """The sessions whose digests exist but cannot be read, and so must not be replaced."""
        digests = map(split_key, filter(is_digest_key, self.store.unreadable))
        return {parts.session for parts in digests if parts.source == self.source}

    def _is_current(self, session: str) -> bool:
        seen, keys = self.seen.get(session), self.keys.get(session, [])
        if seen is None or seen.transcript != self.origin.versions[session]:
            return False
        if not keys:
            return not seen.key
        return keys == [seen.key] and seen.digest == self.store.version(seen.key)

    def update(
        self, stale: list[str], force: bool, progress: Progress | None, errors: list[Problem]
    ) -> None:
        from openloops.tools._save_digest import file_digest, sort_out

        self.store.tidy(self.source)
        readable, refused = sort_out(stale)
        for session, line in refused:
            errors.append(problem(line))
            self.seen[session] = Seen(self.origin.versions[session], "", "", line)
        saved_at = monotonic()
        outcomes = self.origin.digest(readable, self.source, self.cache, force)
        for count, (session, outcome) in enumerate(outcomes, 1):
            keys = self.keys.get(session, [])
            filed = file_digest(self.store, outcome, keys)
            before = self.seen.pop(session, None)
            if filed.problem and not (before and before.note == filed.problem and not force):
                errors.append(problem(filed.problem, session=session))
            if filed.settled:
                digest = self.store.version(filed.key) if filed.key else ""
                self.seen[session] = Seen(
                    self.origin.versions[session], filed.key, digest, filed.note
                )
                self.digests += bool(filed.key) - len(keys)
            self.written += filed.written
            self.moved += filed.moved
            if progress:
                progress(count, len(readable))
            if monotonic() - saved_at > SAVE_EVERY:
                self._save(errors=[])
                saved_at = monotonic()
        self._save(errors)

    def _save(self, errors: list[Problem]) -> None:
        found = self.origin.found
        if found.roots and not found.problems:
            self.seen = {one: seen for one, seen in self.seen.items() if one in found.sessions}
        try:
            self.cache.save(self.seen)
            if found.roots and not found.problems:
                self.cache.tidy(found.sessions)
        except OSError as error:
            errors.append(problem("could not save the cache", explain(error)))
