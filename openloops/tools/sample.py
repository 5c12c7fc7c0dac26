"""The real pipeline on a few bundled sessions, for someone who has none."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from openloops.adapters import claude
from openloops.adapters.cache import Cache
from openloops.adapters.store import FolderShelf, Shelf
from openloops.adapters.transcripts import Found
from openloops.tools import catalog
from openloops.tools.briefing import Brief, brief_of
from openloops.tools.syncing import OnDisk, Synced, run_sync

SOURCE = "demo"


class Demo(Brief):
    digest: str  # the first row's, in full


def demo() -> Demo:
    """Try it on a few bundled sessions. Nothing of yours is read or written."""
    with demo_store() as (shelf, synced):
        rows = catalog.unmarked_rows(shelf, shelf.keys())
        listing = brief_of(rows, synced, limit=None, scripted=True)
        return Demo(**listing, digest=shelf.read(rows[0]["key"]))


@contextmanager
def demo_store() -> Iterator[tuple[Shelf, Synced]]:
    """A temporary store with the bundled sessions' digests."""
    from tempfile import TemporaryDirectory

    bundled = claude.find(Path(__file__).with_name("demo_sessions"), [], "")
    found = Found({one.session: [one] for one in bundled}, [], [], [])
    with TemporaryDirectory() as folder:
        shelf = FolderShelf(Path(folder, "digests"))
        yield shelf, run_sync(OnDisk(found), shelf, SOURCE, Cache(folder, SOURCE))
