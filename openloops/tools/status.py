"""`ol status`: where the digests are, and how they stand to the transcripts."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, TypedDict

from openloops.adapters import paths
from openloops.adapters.cache import Cache
from openloops.adapters.files import StrPath
from openloops.adapters.label import default_source
from openloops.adapters.store import Digests, store_of
from openloops.core.digest.rows import DAMAGED, NO_SESSION, Row
from openloops.core.errors import Problem
from openloops.core.ids import STATES, as_label
from openloops.core.loops.index import SessionEntry
from openloops.core.loops.marks import MARKS
from openloops.tools import _catalog
from openloops.tools._listing import SessionIndex
from openloops.tools._options import Option, read_only
from openloops.tools._origins import Sessions, origin_of
from openloops.tools.dismiss import undismissed
from openloops.tools.sync import SinceDays, count_sessions


class Status(TypedDict):
    """A count is None where none were found, but not everything could be read."""

    source: str
    data_dir: str
    state_dir: str
    store: str
    digests: dict[str, int | None]  # By state, with marks applied.
    marks: dict[str, int | None]
    scripted: int | None
    withheld: int | None  # How many digests have a notice that is not yet dismissed.
    withheld_sessions: list[str]
    damaged_digests: list[str]
    cached_sessions: int
    cache_file: str
    cache_mtime: float | None  # When a sync last ended.
    roots: list[str]
    sessions_on_disk: int
    retained: int | None  # How many digests have outlived their transcripts.
    notes: list[Problem]  # What a sync reported once, and still holds.
    complete: bool  # False if a digest or a marks file could not be read.
    errors: list[Problem]


@read_only
def status(
    *,
    source: Annotated[str | None, Option("count this label's digests", metavar="LABEL")] = None,
    since_days: SinceDays = None,
    digests_store: Digests | None = None,
    transcript_source: Sessions | None = None,
    state_dir: StrPath | None = None,
) -> Status:
    """Say where this machine's digests are, how many there are, and how fresh."""
    store = store_of(digests_store)
    # A label that the user gave must exist. This machine's own may have no digests yet.
    keys = _catalog.keys_of(store, source)
    source = as_label(source) if source else default_source()
    cache = Cache(state_dir, source)
    own_keys = [key for key in keys if key.partition("/")[0].lower() == source]
    # The index is of all sources together, so it serves only if there is no other.
    own_rows = None if own_keys == keys else _catalog.rows_of(store, own_keys)
    stored = SessionIndex(store, rows=own_rows)
    entries = [entry for entry in stored.sessions if entry.standing["rule"] != NO_SESSION]
    origin, seen = origin_of(transcript_source, since_days), cache.load()
    found = origin.found
    surviving = found.sessions.keys() | origin.versions.keys()
    states = Counter(entry.standing["state"] for entry in entries)
    marks = Counter(entry.standing["mark"] for entry in entries)
    withheld = list(undismissed(_notices_of(entries, stored)))
    synced_at = cache.synced().get("at")
    retained = sum(entry.session not in surviving for entry in entries)

    def known(count: int) -> int | None:
        return None if stored.errors and not count else count

    return Status(
        source=source,
        data_dir=str(paths.data_dir()),
        state_dir=str(cache.folder),
        store=store.place,
        digests={state: known(states[state]) for state in STATES},
        marks={mark: known(marks[mark]) for mark in MARKS},
        scripted=known(sum(bool(entry.standing["scripted"]) for entry in entries)),
        withheld=known(len(withheld)),
        withheld_sessions=withheld,
        damaged_digests=[entry.key for entry in entries if entry.standing["rule"] == DAMAGED],
        cached_sessions=len(seen),
        cache_file=str(cache.file),
        cache_mtime=synced_at if isinstance(synced_at, float) else None,
        roots=found.roots,
        sessions_on_disk=count_sessions(origin, seen),
        retained=None if found.unreadable else known(retained),
        notes=[one.note for session, one in seen.items() if one.note and session in surviving],
        complete=not stored.errors,
        errors=found.errors + stored.errors,
    )


def _notices_of(entries: list[SessionEntry], stored: SessionIndex) -> Iterator[Row]:
    """Each session's id and `withheld` field. Only the digests that have one are read."""
    rows = stored.rows([entry for entry in entries if entry.standing["withheld"]])
    notices = {row["session"]: row["withheld"] for row in rows}
    return ({"session": one.session, "withheld": notices.get(one.session, "")} for one in entries)
