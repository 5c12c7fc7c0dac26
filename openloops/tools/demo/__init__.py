"""`ol demo`: the real pipeline on a few bundled sessions, for someone who has none."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from openloops.adapters.agents import DEFAULT_AGENT, agent
from openloops.adapters.cache import Cache
from openloops.adapters.store import DigestStore, FolderStore
from openloops.adapters.transcripts.find import Found
from openloops.tools import _catalog
from openloops.tools._origins import OnDisk
from openloops.tools.brief import Brief, brief_of
from openloops.tools.sync import Synced, run_sync

SOURCE = "demo"


class Demo(Brief):
    digest: str  # The first row's digest, in full.


def demo() -> Demo:
    """Try it on a few bundled sessions. Nothing of yours is read or written."""
    with demo_store() as (store, synced):
        rows = _catalog.unmarked_rows(store, store.keys())
        listing = brief_of(rows, synced, limit=None, scripted=True)
        for row in listing["rows"]:
            del row["scrubbed"]  # `mask_rows` would do this, but it reads the user's redactions.
        return Demo(**listing, digest=store.read(rows[0]["key"]))


@contextmanager
def demo_store() -> Iterator[tuple[DigestStore, Synced]]:
    """A temporary store with the bundled sessions' digests."""
    from tempfile import TemporaryDirectory

    bundled = agent(DEFAULT_AGENT).find(Path(__file__).with_name("sessions"), [], "")
    found = Found({one.session: [one] for one in bundled}, [], [], [])
    with TemporaryDirectory() as folder:
        store = FolderStore(Path(folder, "digests"))
        yield store, run_sync(OnDisk(found), store, SOURCE, Cache(folder, SOURCE))
