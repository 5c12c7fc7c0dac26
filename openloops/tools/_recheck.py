"""Re-checking the open loops against what has happened since, and storing the evidence.

It runs with every sync, so with nothing changed it reads no digest and starts no program. A checker
imports its rules when it is called.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path

from openloops.adapters import evidence, files, label, paths
from openloops.adapters.git_watch import GitWatch
from openloops.adapters.recheck_cache import RecheckCache, digests_signature, records_signature
from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import SENTENCE, Row, one_per_session, row_of
from openloops.core.errors import Problem, problem
from openloops.core.loops.evidence import SETTLED, Evidence
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.marks import DONE
from openloops.core.text import checksum, shorten
from openloops.tools._outgoing import scrubbed
from openloops.tools._records import Records, load_records

_SESSIONS = "sessions"


def recheck(
    store: DigestStore,
    *,
    source: str | None = None,
    state_dir: Path | None = None,
    known_versions: Mapping[str, str] | None = None,
) -> list[Problem]:
    """Look for evidence on the open loops, and store it under `source`.

    `known_versions` has the version of each digest that the caller has just looked at.
    """
    run = _Recheck(store, source, state_dir or paths.state_dir(), known_versions or {})
    return run.doing(run.check_sessions, run.check_git)


def recheck_git(store: DigestStore) -> list[Problem]:
    """For a list that does not sync. A commit changes no transcript, and still shows at once."""
    run = _Recheck(store, None, paths.state_dir(), {})
    return run.doing(run.check_git)


class _Recheck:
    def __init__(
        self, store: DigestStore, source: str | None, state_dir: Path, versions: Mapping[str, str]
    ) -> None:
        self.store = store
        self.source = source
        self.state_dir = state_dir
        self._known_versions = versions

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
        cache = RecheckCache(self.state_dir)
        if cache.signatures.get(_SESSIONS) == self._signature():
            return
        from openloops.tools._later_sessions import check_in_later_sessions

        records = load_records()
        found = check_in_later_sessions(self._rows, self.store, records, self.state_dir)
        record_news(found, records, self.source)
        cache.signatures[_SESSIONS] = self._signature()
        cache.save()

    def check_git(self) -> None:
        watch = GitWatch(self.state_dir)
        if watch.signature == self._signature() and watch.is_all_unchanged():
            return
        records = load_records()
        by_folder = _for_git(self._rows, records)
        stale = [
            folder
            for folder, loops in by_folder.items()
            if not watch.is_current(folder, _signature_of(loops, records))
        ]
        if stale:
            from openloops.tools._git_evidence import check_in_git

            loops = [one for folder in stale for one in by_folder[folder]]
            checked = check_in_git(loops, self._rows, self.store)
            for folder in stale:
                watch.note(folder, checked.watched.get(folder, {}), failed=folder in checked.failed)
            if record_news(checked.evidence, records, self.source):
                records = load_records()
                by_folder = _for_git(self._rows, records)
        signatures = {folder: _signature_of(loops, records) for folder, loops in by_folder.items()}
        watch.save(self._signature(), signatures)

    def _signature(self) -> str:
        return f"{self._digests_signature} {records_signature()}"

    @cached_property
    def _digests_signature(self) -> str:
        return digests_signature(self.store, self._known_versions)

    @cached_property
    def _rows(self) -> list[Row]:
        digests = self.store.read_many(self.store.keys())
        return one_per_session(map(row_of, digests, digests.values()), label.known_source())


def _for_git(rows: list[Row], records: Records) -> dict[str, list[JoinedLoop]]:
    """The loops to look for in git, by their session's folder.

    One that a later session continued is among them, so that it ends up settled whichever was seen
    first.
    """
    by_folder: dict[str, list[JoinedLoop]] = {}
    for one in records.loops_of(row for row in rows if not row["continued_in"]):
        if one.state != DONE and not (one.evidence and one.evidence.state == SETTLED):
            by_folder.setdefault(one.session["cwd"], []).append(one)
    return by_folder


def _signature_of(loops: list[JoinedLoop], records: Records) -> str:
    """It counts the stored evidence too, so that a note which was lost is written again."""
    parts = [
        (row["key"], row.get("messages"), loop, len(records.join.evidence.get(row["session"], ())))
        for row, loop, *_ in loops
    ]
    return str(checksum(ascii(parts)))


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
