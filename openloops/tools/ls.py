"""Reading the stored digests. Neither operation syncs."""

from typing import Annotated

from openloops.adapters.store import Digests, store_of
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.digest import header
from openloops.core.digest.filters import LISTS, choice, listed, narrowed
from openloops.core.digest.rows import Row, without_internals
from openloops.core.ids import OPEN
from openloops.tools import _catalog
from openloops.tools._options import Option


def ls(
    *,
    state: Annotated[str, Option(f"which list: {', '.join(LISTS)}")] = OPEN,
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    confidence: _catalog.Confidence = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    since: _catalog.Since = None,
    here: _catalog.Here = False,
    scripted: _catalog.Scripted = False,
    limit: _catalog.Limit = 20,
    digests_store: Digests | None = None,
) -> list[Row]:
    """List the digests, newest first, with what each session left open."""
    state = choice("state", state, LISTS) or OPEN
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here)
    store = store_of(digests_store)
    rows = _catalog.rows_of(store, _catalog.keys_of(store, source))
    return listed(narrowed(rows, filters), state, scripted=scripted, limit=limit)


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
