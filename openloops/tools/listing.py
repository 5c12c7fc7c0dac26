"""Reading the stored digests. Neither operation syncs."""

from typing import Annotated

from openloops.adapters.store import Digests, shelf_of
from openloops.adapters.transcripts import find_transcripts
from openloops.core import front_matter
from openloops.core.filters import LISTS, choice, listed, narrowed
from openloops.core.names import OPEN
from openloops.core.rows import Row, without_internals
from openloops.tools import catalog
from openloops.tools.options import Option


def ls(
    *,
    state: Annotated[str, Option(f"which list: {', '.join(LISTS)}")] = OPEN,
    source: catalog.Source = None,
    project: catalog.Project = None,
    confidence: catalog.Confidence = None,
    kind: catalog.Kind = None,
    branch: catalog.Branch = None,
    since: catalog.Since = None,
    here: catalog.Here = False,
    scripted: catalog.Scripted = False,
    limit: catalog.Limit = 20,
    digests_store: Digests | None = None,
) -> list[Row]:
    """List the digests, newest first, with what each session left open."""
    state = choice("state", state, LISTS) or OPEN
    filters = catalog.filters_of(project, branch, kind, confidence, since, here)
    shelf = shelf_of(digests_store)
    rows = catalog.rows_of(shelf, catalog.keys_of(shelf, source))
    return listed(narrowed(rows, filters), state, scripted=scripted, limit=limit)


def show(
    session: catalog.SessionId,
    *,
    source: Annotated[
        str | None, Option("the copy from this machine", "-s", metavar="LABEL")
    ] = None,
    digests_store: Digests | None = None,
) -> dict[str, str]:
    """Show one session's digest in full."""
    shelf = shelf_of(digests_store)
    [row] = catalog.rows_named(shelf, [session], source)
    text = shelf.read(row["key"])
    found = find_transcripts(row["session"])
    resumable = "true" if row["session"] in found.sessions else "" if found.unreadable else "false"
    return {
        **without_internals(front_matter.split(text)[0]),
        **{name: row[name] for name in ("state", "mark", "snoozed_until", "key") if row[name]},
        "resumable": resumable,
        "text": text,
    }
