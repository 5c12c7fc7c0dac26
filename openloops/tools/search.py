"""`ol search`: find words in the kept conversations and in the digests."""

from typing import Annotated

from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.core.digest.filters import NO_FILTERS, Filters, first
from openloops.core.digest.rows import Row, Rows, public
from openloops.core.errors import UsageError
from openloops.core.ids import is_digest_key
from openloops.core.loops.index import with_standing
from openloops.tools import _catalog
from openloops.tools._listing import SessionIndex
from openloops.tools._options import Option, read_only
from openloops.tools._outgoing import mask_rows

_WORDS = 'all must occur, in any case or accent; keep "double quotes" around an exact phrase'


@read_only
def search(
    *words: Annotated[str, Option(_WORDS, metavar="WORD")],
    source: _catalog.Source = None,
    project: _catalog.Project = None,
    kind: _catalog.Kind = None,
    branch: _catalog.Branch = None,
    agent: _catalog.OfAgent = None,
    since: _catalog.Since = None,
    until: _catalog.Until = None,
    here: _catalog.Here = False,
    limit: _catalog.Limit = 20,
    digests_store: Digests | None = None,
) -> list[Row]:
    """Find words in every session's conversation and digest, and show the best matches first."""
    from openloops.adapters.kept.searched import SearchedFiles, source_in
    from openloops.core.search.query import query_of
    from openloops.tools._searching import add_passages, ranking_of

    query = query_of(" ".join(words))
    if not query.terms:
        raise UsageError("give at least one word to search for")
    filters = _catalog.filters_of(project, branch, kind, None, since, here, until, agent)
    store = store_of(digests_store)
    sources = set(map(source_in, _catalog.keys_of(store, source))) if source else None
    searched = SearchedFiles(store, sources)
    hits, sessions = ranking_of(searched, query)
    if filters != NO_FILTERS and sessions:
        passing = _passing(filters, store, source)
        hits = [session for session in hits if session in passing]

    chosen = first(hits, limit)
    files = searched.names_of(chosen)
    keys = [name for session in chosen for name in files.get(session, ()) if is_digest_key(name)]
    rows = _catalog.rows_of(store, keys)
    by_session = {row["session"]: public(row) for row in rows}
    shown = Rows((by_session[one] for one in chosen if one in by_session), rows.errors)
    shown.over_limit = len(hits) - len(chosen)
    _catalog.set_short_ids(shown, sessions)
    mask_rows(shown, store)
    add_passages(shown, files, searched, query)
    shown.add_errors(searched.errors)
    _catalog.require_an_answer(shown, store, digests_read=sessions)
    return shown


def sessions_matching(words: str, store: DigestStore | None = None) -> set[str]:
    """The sessions that `search` would find. It makes no rows, so a filter can ask at each key."""
    from openloops.adapters.kept.searched import SearchedFiles
    from openloops.core.search.query import query_of
    from openloops.tools._searching import ranking_of

    query, searched = query_of(words), SearchedFiles(store or store_of(None))
    return set(ranking_of(searched, query).hits) if query.terms else set()


def _passing(filters: Filters, store: DigestStore, source: str | None) -> set[str]:
    """The sessions that `ol ls --state all` lists with the same filters."""
    entries = SessionIndex(store, source).in_places(filters, with_added=False)
    return {entry.session for entry in with_standing(entries, filters)}
