"""Re-checking the open loops against what has happened since, and storing the evidence.

It runs with every sync, so with nothing changed it reads no digest and starts no program. A checker
imports its rules when it is called.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from openloops.adapters import evidence, files, label, paths
from openloops.adapters.recheck_cache import RecheckCache, digests_signature, records_signature
from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import SENTENCE, Row, one_per_session, row_of
from openloops.core.errors import Problem, problem
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import Evidence
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.marks import SNOOZED
from openloops.core.text import shorten
from openloops.tools._outgoing import scrubbed
from openloops.tools._records import Records, load_records


class ToCheck(NamedTuple):
    """What every checker is given."""

    rows: list[Row]  # Every session, newest first, as its digest has it and without its marks.
    loops: list[JoinedLoop]  # The loops that are open or snoozed.
    store: DigestStore


# A checker's sentences need not be scrubbed, and should not be cut: a cut can hide a credential.
Checker = Callable[[ToCheck], Iterable[Evidence]]

# These find their evidence in the digests alone, so they run whenever a digest has changed.
SESSION_CHECKERS: tuple[Checker, ...] = ()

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
    if not store.is_default:
        return []  # The evidence is the user's own record, and is only about their own digests.
    cache = RecheckCache(state_dir or paths.state_dir())
    digests = digests_signature(store, known_versions or {})
    if cache.signatures.get(_SESSIONS) == f"{digests} {records_signature()}":
        return []
    records = load_records()
    to_check = _load(store, records)
    found = [one for check in SESSION_CHECKERS if to_check.loops for one in check(to_check)]
    try:
        _record(found, records, source)
    except OSError as error:
        what = "could not record the evidence, so settled loops may be listed as open"
        return [problem(what, files.explain(error), files.cure_for(error))]
    cache.signatures[_SESSIONS] = f"{digests} {records_signature()}"
    cache.save()
    return []


def _load(store: DigestStore, records: Records) -> ToCheck:
    digests = store.read_many(store.keys())
    rows = one_per_session(map(row_of, digests, digests.values()), label.known_source())
    waiting = [one for one in records.loops_of(rows) if one.state in (OPEN, SNOOZED)]
    return ToCheck(rows, waiting, store)


def _record(found: list[Evidence], records: Records, source: str | None) -> None:
    """Most notes are on record already, and are left out so that the scrubber need not load."""
    new = [one for one in found if _is_news(one, records.join.evidence.get(one.session, ()))]
    if not new:
        return
    sentences = scrubbed([one.sentence for one in new])
    clean = [
        one._replace(sentence=shorten(sentence, SENTENCE))
        for one, sentence in zip(new, sentences, strict=True)
    ]
    evidence.record(source or label.default_source(), clean)


def _is_news(found: Evidence, stored: Iterable[Evidence]) -> bool:
    subject = (found.loop, found.said_at, found.rule)
    earlier = [one for one in stored if (one.loop, one.said_at, one.rule) == subject]
    if not found.sentence:  # It only takes a note back.
        return bool(earlier)
    return all((one.state, one.sentence) != (found.state, found.sentence) for one in earlier)
