"""Asking the search index. It finds just what `Query.fit` would find by reading every file."""

import json
import marshal
import sqlite3
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain

from openloops.adapters.kept.index_file import IndexFile
from openloops.adapters.kept.index_update import is_mostly_out_of_date, update
from openloops.adapters.kept.searched import SearchedFiles
from openloops.core.search.query import Query, Ranking, Term
from openloops.core.search.tokens import tokens

# A term that is in more parts than this says little of any, and weighing it would be slow.
MOST_WEIGHED = 2000
# SQLite's time grows with the square of the alternatives in one expression.
MOST_ALTERNATIVES = 16
# With more values than this to look for, it is quicker to make the index again.
MOST_VALUES_CHECKED = 100

# The session of each part that is searched, and the sessions with a digest, latest first.
_Parts = tuple[dict[int, str], list[str]]


def ranked(searched: SearchedFiles, query: Query) -> Ranking | None:
    """None if no index can be had, as on a full disk."""
    file = IndexFile()
    with file.lock:
        for _attempt in range(2):
            try:
                with file.opened() as database:
                    is_wasteful = update(database, searched) and is_mostly_out_of_date(database)
                    ranking = _ranking(database, query, searched.sources)
                if is_wasteful:
                    file.delete()
                return ranking
            except (sqlite3.Error, OSError):
                with suppress(OSError):
                    file.delete()
    return None


def purge(session: str, values: Collection[str]) -> None:
    """Delete the index if it has ever been given one of these values from this session.

    Deleting rows would leave the value in SQLite's free pages and older segments.
    """
    file = IndexFile()
    with file.lock:
        if file.is_as_left() and len(values) <= MOST_VALUES_CHECKED:
            with suppress(sqlite3.Error), file.opened() as database:
                rows = database.execute("SELECT id FROM parts WHERE session = ?", (session,))
                parts = set(chain.from_iterable(rows))
                terms = [Term(tuple(found)) for found in map(tokens, values) if found]
                if all(parts.isdisjoint(_parts_holding(database, term)) for term in terms):
                    return
        file.delete()


def _ranking(
    database: sqlite3.Connection, query: Query, sources: Collection[str] | None
) -> Ranking:
    """The order is that of `Fit`, with BM25 as the weight, and then the latest first."""
    owners, latest_first = (
        _all_current_parts(database) if sources is None else _current_parts(database, sources)
    )

    def sessions_of(parts: Iterable[int]) -> set[str | None]:
        return set(map(owners.get, parts))

    matching: set[str | None] = set(latest_first)
    whole_terms: Counter[str | None] = Counter()
    weights: Counter[str | None] = Counter()
    for term in query.terms:
        parts = _parts(database, _phrase(term.tokens))
        whole = sessions_of(parts)
        if not matching <= whole:
            matching &= whole | sessions_of(set(_parts_holding(database, term, whole=False)))
        if not matching:
            return Ranking([], latest_first)
        whole_terms.update(whole)
        if len(parts) <= MOST_WEIGHED:
            # The parts come lightest first, so each session is left with its best one's weight.
            weights.update({owners.get(part): one for part, one in _weighed(database, term)})
    has_terms = len(query.terms) > 1
    with_phrase = sessions_of(_parts(database, _phrase(query.phrase.tokens)) if has_terms else ())

    # Sorting keeps the order of equals, so the criterion that counts most comes last.
    hits = [session for session in latest_first if session in matching]
    for scores in filter(None, (weights, whole_terms, Counter(with_phrase))):
        hits.sort(key=defaultdict(int, scores).__getitem__, reverse=True)
    return Ranking(hits, latest_first)


def _all_current_parts(database: sqlite3.Connection) -> _Parts:
    """Every search needs these, so they are kept beside the signature, which an update deletes."""
    if stored := database.execute("SELECT parts FROM signature WHERE parts NOT NULL").fetchone():
        with suppress(ValueError, EOFError, TypeError):
            owners, latest_first = marshal.loads(stored[0])
            return owners, latest_first
    parts = _current_parts(database, None)
    database.execute("UPDATE signature SET parts = ?", (marshal.dumps(parts),))
    return parts


def _current_parts(database: sqlite3.Connection, sources: Collection[str] | None) -> _Parts:
    condition = "file IS NOT NULL"
    if sources is not None:
        condition += f" AND source IN ({', '.join('?' * len(sources))})"
    # One long text crosses into Python several times faster than ten thousand rows do.
    columns = "group_concat(id), group_concat(session, '/'), group_concat(ifnull(ended, 'null'))"
    statement = f"SELECT {columns} FROM parts WHERE {condition}"
    parts, names, times = database.execute(statement, tuple(sources or ())).fetchone()
    sessions = list(map(sys.intern, names.split("/"))) if names else []
    dated = [one for one in zip(_numbers(times), sessions, strict=True) if one[0] is not None]
    latest_first = dict.fromkeys([session for _, session in sorted(dated, reverse=True)])
    return dict(zip(_numbers(parts), sessions, strict=True)), list(latest_first)


def _numbers(joined: str | None) -> list[int]:
    numbers: list[int] = json.loads(f"[{joined or ''}]")
    return numbers


def _parts(database: sqlite3.Connection, expression: str) -> list[int]:
    statement = "SELECT group_concat(rowid) FROM texts WHERE texts MATCH ?"
    return _numbers(database.execute(statement, (expression,)).fetchone()[0])


def _weighed(database: sqlite3.Connection, term: Term) -> Iterable[tuple[int, float]]:
    statement = (
        "SELECT rowid, -bm25(texts) AS weight FROM texts WHERE texts MATCH ? ORDER BY weight"
    )
    return database.execute(statement, (_phrase(term.tokens),))


def _parts_holding(database: sqlite3.Connection, term: Term, whole: bool = True) -> Iterator[int]:
    """Without `whole`, parts that hold the term only as whole words may be left out."""
    first, *rest = term.tokens
    words = set(_words_around(database, first)) if term.may_start_inside else set()
    if words and not rest:
        phrases = [_phrase([word]) for word in words if whole or word != first]
    else:
        starts = {first, *(word for word in words if word.endswith(first))}
        phrases = [f"{_phrase([start, *rest])}*" for start in starts]
    for start in range(0, len(phrases), MOST_ALTERNATIVES):
        yield from _parts(database, " OR ".join(phrases[start : start + MOST_ALTERNATIVES]))


def _words_around(database: sqlite3.Connection, token: bytes) -> Iterator[bytes]:
    for (words,) in database.execute("SELECT tokens FROM vocabulary"):
        end = 0
        while (found := words.find(token, end)) >= 0:
            end = words.find(b"\n", found)
            yield words[words.rfind(b"\n", 0, found) + 1 : end]


def _phrase(words: Iterable[bytes]) -> str:
    """Inside double quotes, nothing but the quote itself means anything to SQLite."""
    return '"{}"'.format(b" ".join(words).decode().replace('"', '""'))
