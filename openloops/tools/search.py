"""Searching the digests. There is no index to go stale."""

from itertools import islice
from typing import Annotated

from openloops.adapters.store import Digests, store_of
from openloops.core.digest.filters import listed, narrowed
from openloops.core.digest.rows import Row, glance_at, when
from openloops.core.digest.search import matches, passage, terms
from openloops.core.errors import UsageError
from openloops.tools import _catalog
from openloops.tools._options import Option, read_only


@read_only
def search(
    *words: Annotated[str, Option("all must occur; case and accents are ignored", metavar="WORD")],
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    since: _catalog.Since = None,
    here: _catalog.Here = False,
    limit: _catalog.Limit = 20,
    digests_store: Digests | None = None,
) -> list[Row]:
    """Find words in every digest, open or archived, and show the passage that holds them."""
    wanted = terms(" ".join(words))
    if not wanted:
        raise UsageError("give at least one word to search for")
    filters = _catalog.filters_of(project, branch, kind, None, since, here)
    store = store_of(digests_store)
    texts = {key: store.skim(key, whole=True) for key in _catalog.keys_of(store, source)}
    passing = narrowed([glance_at(key, data) for key, data in texts.items()], filters)
    hits = [row for row in passing if matches(texts[row["key"]], wanted)]
    newest: dict[str, str] = {}  # for each session, the key of its latest hit
    for row in sorted(hits, key=lambda row: (when(row), row["key"]), reverse=True):
        newest.setdefault(_catalog.session_of(row["key"]), row["key"])
    # Whole rows cost more than the search itself, so only those that are shown are made.
    shown = set(islice(newest, limit if limit and limit > 0 else None))
    rows = _catalog.rows_among(texts, shown, texts.__getitem__)
    found = listed(rows, "all", scripted=True, limit=None)
    found.over_limit = len(newest) - len(shown)
    for row in found:
        row["passage"] = passage(texts[newest[row["session"]]], wanted)
    return found
