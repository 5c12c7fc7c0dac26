"""`ol show`: one stored digest in full."""

from typing import Annotated

from openloops.adapters.store import Digests, store_of
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.digest import header
from openloops.core.digest.rows import without_internals
from openloops.tools import _catalog
from openloops.tools._options import Option, read_only


@read_only
def show(
    session: _catalog.SessionId,
    *,
    source: Annotated[
        str | None, Option("the copy from this machine", "-s", metavar="LABEL")
    ] = None,
    digests_store: Digests | None = None,
) -> dict[str, str]:
    """Show one session's digest in full."""
    store = store_of(digests_store)
    [row] = _catalog.rows_named(store, [session], source)
    text = store.read(row["key"])
    found = find_transcripts(row["session"])
    resumable = "true" if row["session"] in found.sessions else "" if found.unreadable else "false"
    return {
        **without_internals(header.split(text)[0]),
        **{name: row[name] for name in ("state", "mark", "snoozed_until", "key") if row[name]},
        "resumable": resumable,
        "text": text,
    }
