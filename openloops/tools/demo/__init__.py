"""`ol demo`: the real pipeline on a few bundled sessions, for someone who has none."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import time
from typing import NamedTuple

from openloops.adapters.agents import DEFAULT_AGENT, agent
from openloops.adapters.cache import Cache
from openloops.adapters.store import DigestStore, FolderStore
from openloops.adapters.transcripts.find import Found
from openloops.core.digest.filters import NO_FILTERS, Filters
from openloops.core.digest.rows import Rows, one_per_session, row_of, when
from openloops.core.loops.evidence import SETTLED, Evidence
from openloops.core.loops.lists import LoopRow, Wanted
from openloops.core.times import stamp
from openloops.tools import _catalog
from openloops.tools._listing import SessionIndex
from openloops.tools._origins import OnDisk
from openloops.tools._records import Records, no_records
from openloops.tools.brief import Brief, brief_of
from openloops.tools.loops import list_loops
from openloops.tools.sync import Synced, run_sync

SOURCE = "demo"
_SEEN_AFTER = 2 * 3600  # The demo is seen from just after its last session, so it never ages.


class Demo(Brief):
    settled: list[LoopRow]  # The loops that a later session dealt with.
    digest: str  # The first row's digest, in full.
    at: str  # The time from which the sessions are seen.


class DemoSessions(NamedTuple):
    """The bundled sessions. They owe nothing to the user's marks or evidence."""

    listing: SessionIndex
    synced: Synced
    now: float

    def brief(self, filters: Filters = NO_FILTERS) -> Brief:
        wanted = Wanted(self.now, filters, scripted=True)
        return brief_of(self.listing, wanted, self.synced, limit=None, found=None)

    def settled(self, filters: Filters = NO_FILTERS) -> list[LoopRow]:
        entries = self.listing.in_places(filters, with_added=False)
        return list_loops(self.listing, Wanted(self.now, filters, SETTLED), None, entries)["rows"]


def demo() -> Demo:
    """Try it on a few bundled sessions. Nothing of yours is read or written."""
    with demo_sessions() as sessions:
        brief = sessions.brief()
        digest = sessions.listing.store.read(brief["rows"][0]["key"])
        return Demo(**brief, settled=sessions.settled(), digest=digest, at=stamp(sessions.now))


@contextmanager
def demo_sessions(source: str | None = None) -> Iterator[DemoSessions]:
    """The bundled sessions, synced into a temporary store."""
    from tempfile import TemporaryDirectory

    bundled = agent(DEFAULT_AGENT).find(Path(__file__).with_name("sessions"), [], "")
    found = Found({one.session: [one] for one in bundled}, [], [], [])
    with TemporaryDirectory() as folder:
        store = FolderStore(Path(folder, "digests"))
        synced = run_sync(OnDisk(found), store, SOURCE, Cache(folder, SOURCE))
        digests = store.read_many(_catalog.keys_of(store, source))
        rows = Rows(one_per_session(map(row_of, digests, digests.values())))
        now = max(map(when, rows), default=time()) + _SEEN_AFTER
        records = _with_later_sessions(no_records(now), rows, store, Path(folder))
        for row in rows:
            records.join.update(row)
        yield DemoSessions(SessionIndex(store, records=records, rows=rows), synced, now)


def _with_later_sessions(records: Records, rows: Rows, store: DigestStore, state: Path) -> Records:
    from openloops.tools._later_sessions import check_in_later_sessions

    evidence: dict[str, list[Evidence]] = {}
    for one in check_in_later_sessions(rows, (), store, records, state):
        evidence.setdefault(one.session, []).append(one._replace(seen_at=stamp(records.join.now)))
    return records._replace(join=records.join._replace(evidence=evidence))
