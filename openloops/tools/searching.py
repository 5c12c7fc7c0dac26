"""Searching the digests. There is no index to go stale."""

from heapq import nlargest
from typing import Annotated

from openloops.adapters.store import Digests, shelf_of
from openloops.core.errors import UsageError
from openloops.core.filters import Filters, listed, narrowed
from openloops.core.front_matter import value
from openloops.core.rows import Row
from openloops.core.search import matches, passage, terms
from openloops.core.times import moment
from openloops.tools import catalog
from openloops.tools.options import Option


def search(
    *words: Annotated[str, Option("all must occur; case and accents are ignored", metavar="WORD")],
    source: catalog.Source = None,
    project: catalog.Project = None,
    kind: catalog.Kind = None,
    branch: catalog.Branch = None,
    since: catalog.Since = None,
    here: catalog.Here = False,
    limit: catalog.Limit = 20,
    digests_store: Digests | None = None,
) -> list[Row]:
    """Find words in every digest, open or archived, and show the passage that holds them."""
    wanted = terms(" ".join(words))
    if not wanted:
        raise UsageError("give at least one word to search for")
    filters = catalog.filters_of(project, branch, kind, None, since, here)
    shelf = shelf_of(digests_store)
    texts = {key: shelf.skim(key, whole=True) for key in catalog.keys_of(shelf, source)}
    hits = {key: _when(data) for key, data in texts.items() if matches(data, wanted)}
    by_session = {catalog.session_of(key): key for key in sorted(hits, key=lambda k: (hits[k], k))}
    # Rows cost more than the search itself, so only those that can be shown are made.
    shown = set(by_session)
    if filters == Filters() and limit and limit > 0:
        shown = set(
            nlargest(limit, shown, key=lambda one: (hits[by_session[one]], by_session[one]))
        )
    rows = narrowed(
        catalog.rows_among(texts, shown, texts.__getitem__),
        filters,
        values=lambda field: {value(data, field) for data in texts.values()},
    )
    found = listed(rows, "all", scripted=True, limit=limit)
    found.over_limit += len(by_session) - len(shown)
    for row in found:
        key = row["key"] if row["key"] in hits else by_session[row["session"]]
        row["passage"] = passage(texts[key], wanted)
    return found


def _when(data: bytes) -> float:
    return moment(value(data, "last_turn") or value(data, "ended"))
