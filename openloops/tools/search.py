"""`ol search`: find words in the kept conversations and in the digests."""

from itertools import chain
from typing import TYPE_CHECKING, Annotated

from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.core.digest.filters import Filters, first
from openloops.core.digest.rows import Row, Rows, public, row_of
from openloops.core.errors import UsageError
from openloops.tools import _catalog
from openloops.tools._options import Option, read_only
from openloops.tools._outgoing import mask_rows

if TYPE_CHECKING:
    from openloops.adapters.kept.searched import SearchedFiles

_WORDS = 'all must occur, in any case or accent; keep "double quotes" around an exact phrase'


@read_only
def search(
    *words: Annotated[str, Option(_WORDS, metavar="WORD")],
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    since: _catalog.Since = None,
    here: _catalog.Here = False,
    limit: _catalog.Limit = 20,
    digests_store: Digests | None = None,
) -> list[Row]:
    """Find words in every session's conversation and digest, and show the best matches first."""
    from openloops.adapters.kept.searched import SearchedFiles, source_in
    from openloops.core.search.query import query_of
    from openloops.tools._searching import add_passages, ranked_sessions

    query = query_of(" ".join(words))
    if not query.terms:
        raise UsageError("give at least one word to search for")
    filters = _catalog.filters_of(project, branch, kind, None, since, here)
    store = store_of(digests_store)
    searched = SearchedFiles(store)
    if source:
        searched.sources = set(map(source_in, _catalog.keys_of(store, source)))

    hits = _passing(ranked_sessions(searched, query), filters, searched)
    chosen = first(hits, limit)
    rows = _rows_of(chosen, searched)
    rows.add_errors(searched.errors)
    readable = [key for key in searched.digests if key not in store.unreadable]
    _catalog.require_an_answer(rows, store, digests_read=readable)

    by_session = {row["session"]: public(row) for row in rows}
    shown = Rows((by_session[one] for one in chosen if one in by_session), rows.errors)
    shown.over_limit = len(hits) - len(chosen)
    _catalog.set_short_ids(shown, searched.sessions)
    mask_rows(shown, store)
    add_passages(shown, searched, query)
    return shown


def sessions_matching(words: str, store: DigestStore | None = None) -> set[str]:
    """The sessions that `search` would find. It makes no rows, so a filter can ask at each key."""
    from openloops.adapters.kept.searched import SearchedFiles
    from openloops.core.search.query import query_of
    from openloops.tools._searching import ranked_sessions

    query, searched = query_of(words), SearchedFiles(store or store_of(None))
    return set(ranked_sessions(searched, query)) if query.terms else set()


def _passing(hits: list[str], filters: Filters, searched: "SearchedFiles") -> list[str]:
    """Whole rows cost more than the search, so only the filter on kinds has them made."""
    by_header = filters._replace(kinds=None)
    if any(by_header):
        # Only all the digests can show that a project's name is mistyped.
        headers = searched.store.read_many(chain.from_iterable(searched.sessions.values()))
        fields = filters.header_fields()
        rows = Rows((row_of(*header, fields) for header in headers.items()), searched.store.errors)
        passing = {row["session"] for row in _catalog.narrow(rows, by_header)}
        hits = [session for session in hits if session in passing]
    if filters.kinds:
        rows = _catalog.narrow(_rows_of(hits, searched), Filters(kinds=filters.kinds))
        passing = {row["session"] for row in rows}
        hits = [session for session in hits if session in passing]
    return hits


def _rows_of(sessions: list[str], searched: "SearchedFiles") -> Rows:
    keys = [key for session in sessions for key in searched.sessions[session]]
    return _catalog.rows_of(searched.store, keys)
