"""`ol search`: find words in the digests. It reads them all, so no index can go stale."""

from typing import Annotated

from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.core.digest.filters import ALL, Filters, first, listed
from openloops.core.digest.rows import Row, Rows, row_of, when
from openloops.core.digest.search import matches, passage, terms
from openloops.core.errors import UsageError
from openloops.core.ids import split_key
from openloops.tools import _catalog
from openloops.tools._options import Option, read_only
from openloops.tools._outgoing import mask_rows, masked_digest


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
    session_by_key = {key: _catalog.session_of(key) for key in digests}
    earlier = _set_aside_digests(store, session_by_key)
    hits = _matching_keys({**earlier, **digests}, wanted, filters, store)

    # Whole rows cost more than the search, so they are made only for the sessions that are shown.
    # But a session's kind depends on its mark, so that filter needs the rows of all the hits.
    sessions = set(hits if filters.kinds else first(list(hits), limit))
    rows = _catalog.rows_from(
        store, {key: data for key, data in digests.items() if session_by_key[key] in sessions}
    )
    _catalog.require_an_answer(rows, store, digests_read=digests)
    rows = _catalog.narrow(rows, Filters(kinds=filters.kinds))

    shown = listed(rows, ALL, scripted=True, limit=limit)
    shown.over_limit += len(hits) - len(sessions)
    _catalog.set_short_ids(shown, session_by_key.values())
    for row in shown:
        key = hits[row["session"]]
        if key in earlier:
            # `mask_rows` knows only the credentials of the row's own digest.
            text = masked_digest(earlier[key].decode(errors="replace"))
            row["passage"], row["found_in"] = passage(text.encode(), wanted), key
        else:
            row["passage"] = passage(digests[key], wanted)
    mask_rows(shown, store)
    return shown


def _set_aside_digests(store: DigestStore, session_by_key: dict[str, str]) -> dict[str, bytes]:
    """The earlier digests of these sessions, which hold work that their transcripts have lost."""
    keys = store.set_aside_keys()
    if not keys:
        return {}
    searched = {(split_key(key).source, session) for key, session in session_by_key.items()}
    wanted = [key for key in keys if (split_key(key).source, split_key(key).session) in searched]
    return store.read_many(wanted, whole=True)


def _matching_keys(
    digests: dict[str, bytes], wanted: list[bytes], filters: Filters, store: DigestStore
) -> dict[str, str]:
    """For each session, newest first, the key of its latest digest that holds the words."""
    fields = filters.header_fields()
    filters = filters._replace(kinds=None)
    # Filtering by header is cheaper than searching the text, so it comes first if there is any.
    if any(filters):
        rows = Rows((row_of(key, data, fields) for key, data in digests.items()), store.errors)
        passing = _catalog.narrow(rows, filters)
        hits = [row for row in passing if matches(digests[row["key"]], wanted)]
    else:
        hits = [row_of(key, data, fields) for key, data in digests.items() if matches(data, wanted)]
    newest: dict[str, str] = {}
    for row in sorted(hits, key=lambda row: (when(row), row["key"]), reverse=True):
        newest.setdefault(row["session"], row["key"])
    return newest
