"""`ol ls`: the stored digests as a list. It does not sync."""

from typing import Annotated

from openloops.adapters.store import Digests, store_of
from openloops.core.digest.filters import LISTS, choice
from openloops.core.digest.rows import Row
from openloops.core.ids import OPEN
from openloops.core.loops.index import with_standing
from openloops.tools import _catalog
from openloops.tools._listing import SessionIndex
from openloops.tools._options import Option, read_only
from openloops.tools._outgoing import mask_rows


@read_only
def ls(
    *,
    state: Annotated[str, Option(f"which list: {', '.join(LISTS)}")] = OPEN,
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    confidence: _catalog.Confidence = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    agent: _catalog.OfAgent = None,
    since: _catalog.Since = None,
    until: _catalog.Until = None,
    here: _catalog.Here = False,
    scripted: _catalog.Scripted = False,
    limit: _catalog.Limit = 20,
    digests_store: Digests | None = None,
) -> list[Row]:
    """List the digests, newest first, with what each session left open."""
    state = choice("state", state, LISTS) or OPEN
    filters = _catalog.filters_of(project, branch, kind, confidence, since, here, until, agent)
    store = store_of(digests_store)
    listing = SessionIndex(store, source)
    entries = with_standing(listing.in_places(filters, with_added=False), filters)
    shown = listing.listed(entries, state, scripted=scripted, limit=limit)
    _catalog.require_an_answer(shown, store, digests_read=listing.sessions)
    mask_rows(shown, store)
    return shown
