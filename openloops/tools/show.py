"""`ol show`: one stored digest in full."""

from typing import Annotated, Any

from openloops.adapters.store import Digests, store_of
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.digest import header
from openloops.core.digest.rows import without_internals
from openloops.tools import _catalog
from openloops.tools._options import Option, read_only
from openloops.tools._outgoing import drop_checked_fields, masked_digest


@read_only
def show(
    session: _catalog.SessionId,
    *,
    source: Annotated[
        str | None, Option("the copy from this machine", "-s", metavar="LABEL")
    ] = None,
    digests_store: Digests | None = None,
) -> dict[str, Any]:
    """Show one session's digest in full."""
    store = store_of(digests_store)
    rows = _catalog.rows_named(store, [session], source)
    [row] = rows
    text = masked_digest(store.read(row["key"]))
    shown: dict[str, Any] = without_internals(header.split(text)[0])
    drop_checked_fields(shown)
    # The row knows better than the header: it has the user's mark, and the digest's place.
    for name in ("state", "mark", "snoozed_until", "key"):
        if row[name]:
            shown[name] = row[name]
    shown.update(resumable=_resumable(row["session"]), text=text)
    if rows.errors:
        shown["errors"] = rows.errors
    return shown


def _resumable(session: str) -> str:
    """Whether its transcript is on this machine: "true", "false", or "" if that is unknown."""
    found = find_transcripts(session)
    if session in found.sessions:
        return "true"
    return "" if found.unreadable else "false"
