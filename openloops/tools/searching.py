"""Searching the digests. There is no index to go stale."""

from typing import Annotated

from openloops.adapters.store import Digests, shelf_of
from openloops.core.errors import UsageError
from openloops.core.filters import listed, narrowed
from openloops.core.rows import Row, one_per_session, row_of
from openloops.core.search import matches, passage, terms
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
    rows, hits = [], set()
    for key in catalog.keys_of(shelf, source):
        data = shelf.skim(key, whole=True)
        rows.append(row_of(key, data))
        if matches(data, wanted):
            hits.add(key)
    by_session = {catalog.session_of(key): key for key in sorted(hits)}
    rows = narrowed(catalog.marked(one_per_session(rows)), filters)
    rows = [row for row in rows if row["session"] in by_session]
    found = listed(rows, "all", scripted=True, limit=limit)
    for row in found:
        key = row["key"] if row["key"] in hits else by_session[row["session"]]
        row["passage"] = passage(shelf.skim(key, whole=True), wanted)
    return found
