"""Re-checking the open loops against what has happened since, and storing the evidence.

It runs with every sync, so with nothing changed it reads no digest and starts no program. A checker
imports its rules when it is called.
"""

from collections.abc import Callable, Iterable
from pathlib import Path

from openloops.adapters import evidence, files, label, paths
from openloops.adapters.git_watch import GitWatch
from openloops.adapters.recheck_cache import RecheckCache, records_signature
from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import SENTENCE
from openloops.core.errors import Problem, problem
from openloops.core.loops.evidence import Evidence
from openloops.core.loops.index import SessionEntry, is_dealt_with
from openloops.core.text import checksum, shorten
from openloops.tools._listing import SessionIndex
from openloops.tools._outgoing import scrubbed
from openloops.tools._records import Records

_EVERYTHING = "everything"
_SESSIONS_AT_ONCE = 1000  # Rows are large, so a first check does not hold all of them at one time.


def recheck(
    store: DigestStore,
    *,
    source: str | None = None,
    state_dir: Path | None = None,
) -> list[Problem]:
    """Look for evidence on the open loops, and store it under `source`."""
    run = _Recheck(store, source, state_dir or paths.state_dir())
    return run.doing(run.check_sessions, run.check_git)


def recheck_git(store: DigestStore) -> list[Problem]:
    """For a list that does not sync. A commit changes no transcript, and still shows at once."""
    run = _Recheck(store, None, paths.state_dir())
    return run.doing(run.check_git)


class _Recheck:
    def __init__(self, store: DigestStore, source: str | None, state_dir: Path) -> None:
        self.store = store
        self.source = source
        self.state_dir = state_dir

    def doing(self, *checks: Callable[[], None]) -> list[Problem]:
        if not self.store.is_default:
            return []  # The evidence is the user's own record, and is only about their own digests.
        try:
            for check in checks:
                check()
        except OSError as error:
            what = "could not record the evidence, so settled loops may be listed as open"
            return [problem(what, files.explain(error), files.cure_for(error))]
        return []

    def check_sessions(self) -> None:
        """Sessions only bear on each other within a project, so only changed projects are read."""
        cache = RecheckCache(self.state_dir)
        if cache.signatures.get(_EVERYTHING) == self._signature():
            return
        from openloops.tools._later_sessions import check_in_later_sessions

        listing = SessionIndex(self.store)
        projects = _grouped(listing.sessions, "project")
        changed = [
            entry
            for project, entries in projects.items()
            if cache.signatures.get(_name(project)) != _signature_of(entries)
            for entry in entries
        ]
        found = check_in_later_sessions(
            listing.stored_rows(changed),
            {entry.session for entry in listing.sessions},
            self.store,
            listing.records,
            self.state_dir,
        )
        if record_news(found, listing.records, self.source):
            projects = _grouped(SessionIndex(self.store).sessions, "project")
        cache.signatures = {_name(one): _signature_of(projects[one]) for one in projects}
        cache.signatures[_EVERYTHING] = self._signature()
        cache.save()

    def check_git(self) -> None:
        watch = GitWatch(self.state_dir)
        if watch.signature == self._signature() and watch.is_all_unchanged():
            return
        listing = SessionIndex(self.store)
        by_folder = _for_git(listing)
        stale = [
            folder
            for folder, entries in by_folder.items()
            if not watch.is_current(folder, _signature_of(entries))
        ]
        has_news = bool(stale) and self._check_folders(stale, by_folder, listing, watch)
        if has_news:
            del listing, by_folder
            by_folder = _for_git(SessionIndex(self.store))
        signatures = {folder: _signature_of(entries) for folder, entries in by_folder.items()}
        watch.save(self._signature(), signatures)

    def _check_folders(
        self,
        folders: list[str],
        by_folder: dict[str, list[SessionEntry]],
        listing: SessionIndex,
        watch: GitWatch,
    ) -> bool:
        """Look in git for the loops of these folders, and return whether anything was new."""
        from openloops.tools._git_evidence import check_in_git

        # Sorted, a repository's folders mostly stay together.
        entries = [entry for folder in sorted(folders) for entry in by_folder[folder]]
        places = list({id(entry.place): entry.place for entry in listing.sessions}.values())
        found: list[Evidence] = []
        watched: dict[str, dict[str, str]] = {folder: {} for folder in folders}
        failed: set[str] = set()
        for start in range(0, len(entries), _SESSIONS_AT_ONCE):
            rows = listing.stored_rows(entries[start : start + _SESSIONS_AT_ONCE])
            loops = [one for one in listing.records.loops_of(rows) if not is_dealt_with(one)]
            checked = check_in_git(loops, places, self.store)
            found += checked.evidence
            failed |= checked.failed
            for folder, fingerprints in checked.watched.items():
                # The earliest counts, so that a commit made between two batches is a change.
                watched[folder] = fingerprints | watched.get(folder, {})
        for folder in folders:
            watch.note(folder, watched[folder], failed=folder in failed)
        return record_news(found, listing.records, self.source)

    def _signature(self) -> str:
        return f"{self.store.signature} {records_signature()}"


def _grouped(entries: Iterable[SessionEntry], field: str) -> dict[str, list[SessionEntry]]:
    groups: dict[str, list[SessionEntry]] = {}
    for entry in entries:
        groups.setdefault(entry.place[field], []).append(entry)
    return groups


def _for_git(listing: SessionIndex) -> dict[str, list[SessionEntry]]:
    """The sessions with loops to look for in git, by their folder.

    A loop that a later session continued counts, so that it ends up settled whichever was seen
    first.
    """
    waiting = (
        entry
        for entry in listing.sessions
        if not entry.standing["continued_in"] and not all(one.is_dealt_with for one in entry.loops)
    )
    return _grouped(waiting, "cwd")


def _signature_of(entries: list[SessionEntry]) -> str:
    """It changes with the stored evidence too, so that a note which was lost is written again."""
    return str(sum(entry.stamp for entry in entries))


def _name(project: str) -> str:
    return f"{checksum(project):08x}"


def record_news(found: list[Evidence], records: Records, source: str | None) -> bool:
    """Store what is new, and return whether anything was. Otherwise the scrubber need not load."""
    new = [one for one in found if _is_news(one, records.join.evidence.get(one.session, ()))]
    if not new:
        return False
    sentences = scrubbed([one.sentence for one in new])
    clean = [
        one._replace(sentence=shorten(sentence, SENTENCE))
        for one, sentence in zip(new, sentences, strict=True)
    ]
    evidence.record(source or label.default_source(), clean)
    return True


def _is_news(found: Evidence, stored: Iterable[Evidence]) -> bool:
    subject = (found.loop, found.said_at, found.rule)
    earlier = [one for one in stored if (one.loop, one.said_at, one.rule) == subject]
    if not found.sentence:  # It only takes a note back.
        return bool(earlier)
    return all((one.state, one.sentence) != (found.state, found.sentence) for one in earlier)
