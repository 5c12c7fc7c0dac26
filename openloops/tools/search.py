"""`ol search`: find words in the digests. It reads them all, so no index can go stale."""

from typing import Annotated

from openloops.adapters.store import Digests, store_of
from openloops.core.digest.filters import ALL, listed
from openloops.core.digest.rows import Row, Rows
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
    digests = store.read_many(_catalog.keys_of(store, source), whole=True)
    keys_by_session: dict[str, list[str]] = {}
    for key in digests:
        keys_by_session.setdefault(_catalog.session_of(key), []).append(key)

    def keys_that_match(session: str) -> list[str]:
        return [key for key in keys_by_session[session] if matches(digests[key], wanted)]

    # Making a row costs about as much as searching a digest, so each is done as seldom as it can
    # be. Filters need every row, and then spare the search; without them it is the other way round.
    if filters == _catalog.NO_FILTERS:
        sessions = set(filter(keys_that_match, keys_by_session))
        found = {key: digests[key] for session in sessions for key in keys_by_session[session]}
        hits = _catalog.rows_from(store, found)
    else:
        passing = _catalog.narrow(_catalog.rows_from(store, digests), filters)
        hits = Rows((row for row in passing if keys_that_match(row["session"])), passing.errors)
    _catalog.require_an_answer(hits, store, digests_read=digests)

    shown = listed(hits, ALL, scripted=True, limit=limit)
    _catalog.set_short_ids(shown, keys_by_session)
    for row in shown:
        keys = keys_that_match(row["session"])
        key = row["key"] if row["key"] in keys else max(keys)
        row["passage"] = passage(digests[key], wanted)
    return shown
