"""`ol demo`: the real pipeline on a few bundled sessions, for someone who has none."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import time

from openloops.adapters.agents import DEFAULT_AGENT, agent
from openloops.adapters.cache import Cache
from openloops.adapters.store import DigestStore, FolderStore
from openloops.adapters.transcripts.find import Found
from openloops.core.digest.filters import Filters
from openloops.core.digest.rows import Rows, when
from openloops.core.loops.lists import as_row
from openloops.tools import _catalog
from openloops.tools._origins import OnDisk
from openloops.tools._outgoing import drop_checked_fields
from openloops.tools._records import no_records
from openloops.tools.brief import Brief, brief_of
from openloops.tools.loops import list_loops, of_sessions, wanted_by
from openloops.tools.sync import Synced, run_sync

SOURCE = "demo"


class Demo(Brief):
    digest: str  # The first row's digest, in full.


def demo() -> Demo:
    """Try it on a few bundled sessions. Nothing of yours is read or written."""
    with demo_store() as (store, synced):
        rows = _catalog.unmarked_rows(store, store.keys())
        return Demo(**demo_brief(rows, synced), digest=store.read(rows[0]["key"]))


def seen_at(rows: Rows) -> float:
    """The demo is seen from just after its last session, so that it never ages."""
    return max(map(when, rows), default=time()) + 2 * 3600


def demo_brief(rows: Rows, synced: Synced, filters: Filters = _catalog.NO_FILTERS) -> Brief:
    """Like `brief`, but it reads neither the user's marks nor their redactions."""
    records = no_records(seen_at(rows))
    loops = list_loops(
        _catalog.narrow(rows, of_sessions(filters)),
        records,
        wanted_by(filters, records, scripted=True),
        limit=None,
        as_rows=lambda chosen: list(map(as_row, chosen)),
    )
    listing = brief_of(_catalog.narrow(rows, filters), loops, synced, limit=None, scripted=True)
    for row in listing["rows"]:
        drop_checked_fields(row)
    return listing


@contextmanager
def demo_store() -> Iterator[tuple[DigestStore, Synced]]:
    """A temporary store with the bundled sessions' digests."""
    from tempfile import TemporaryDirectory

    bundled = agent(DEFAULT_AGENT).find(Path(__file__).with_name("sessions"), [], "")
    found = Found({one.session: [one] for one in bundled}, [], [], [])
    with TemporaryDirectory() as folder:
        store = FolderStore(Path(folder, "digests"))
        yield store, run_sync(OnDisk(found), store, SOURCE, Cache(folder, SOURCE))
