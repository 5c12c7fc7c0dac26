"""Asking the search index. It finds just what `Query.fit` would find by reading every file."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from openloops.adapters.kept.index_file import IndexFile
from openloops.adapters.kept.index_update import is_mostly_out_of_date, update
from openloops.adapters.kept.searched import SearchedFiles
from openloops.core.search.query import Query, Term
from openloops.core.search.tokens import tokens

# SQLite's time grows with the square of the alternatives in one expression.
MOST_ALTERNATIVES = 100
# With more values than this to look for, it is quicker to make the index again.
MOST_VALUES_CHECKED = 100

_MATCHING = "FROM texts JOIN parts ON parts.id = texts.rowid WHERE texts MATCH ?"


def ranked(searched: SearchedFiles, query: Query) -> list[str] | None:
    """The sessions that match, best first, or None if no index can be had, as on a full disk."""
    file = IndexFile()
    with file.lock:
        for _attempt in range(2):
            try:
                with file.opened() as database:
                    is_wasteful = update(database, searched) and is_mostly_out_of_date(database)
                    sessions = _Asker(database, searched.sources or ()).ranked(query)
                if is_wasteful:
                    file.delete()
                return sessions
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
                terms = [Term(tuple(found)) for found in map(tokens, values) if found]
                if not any(_Asker(database, ()).ever_held(session, term) for term in terms):
                    return
        file.delete()


class _Asker:
    def __init__(self, database: sqlite3.Connection, sources: Collection[str]) -> None:
        self._database, self._sources = database, tuple(sources)
        self._current = f"{_MATCHING} AND file IS NOT NULL"
        if sources:
            self._current += f" AND source IN ({', '.join('?' * len(sources))})"

    def _ask(self, columns: str, expression: str) -> sqlite3.Cursor:
        statement = f"SELECT {columns} {self._current}"
        return self._database.execute(statement, (expression, *self._sources))

    def ranked(self, query: Query) -> list[str]:
        """The order is that of `Fit`, with BM25 as the weight, and then the latest first."""
        weights = []
        sessions: set[str] | None = None
        for term in query.terms:
            weights.append(self._weights(term))
            holding = self._holding(term)
            sessions = holding if sessions is None else sessions & holding
            if not sessions:
                return []
        with_phrase = self._holding(query.phrase) if len(query.terms) > 1 else set()
        ended = dict(
            self._database.execute(
                "SELECT session, ended FROM parts WHERE ended > 0 AND file IS NOT NULL"
            )
        )

        def rank(session: str) -> tuple[object, ...]:
            whole = [one[session] for one in weights if session in one]
            return session in with_phrase, len(whole), sum(whole), ended.get(session, 0), session

        return sorted(sessions or (), key=rank, reverse=True)

    def _weights(self, term: Term) -> dict[str, float]:
        """For each session that holds the term as whole words, the weight of its best part."""
        best: dict[str, float] = {}
        for session, weight in self._ask("session, -bm25(texts)", _phrase(term.tokens)):
            if weight > best.get(session, 0):
                best[session] = weight
        return best

    def _holding(self, term: Term) -> set[str]:
        expressions = self._expressions(term)
        return {session for one in expressions for (session,) in self._ask("session", one)}

    def ever_held(self, session: str, term: Term) -> bool:
        statement = f"SELECT 1 {_MATCHING} AND session = ?"
        answers = (
            self._database.execute(statement, (one, session)) for one in self._expressions(term)
        )
        return any(answer.fetchone() for answer in answers)

    def _expressions(self, term: Term) -> Iterator[str]:
        """Expressions that together match wherever the term is."""
        first, *rest = term.tokens
        phrases = [_phrase(term.tokens) + "*"]
        for word in self._words_around(first) if term.may_start_inside else ():
            if not rest and not word.startswith(first):
                phrases.append(_phrase([word]))
            elif rest and word != first and word.endswith(first):
                phrases.append(_phrase([word, *rest]) + "*")
        for start in range(0, len(phrases), MOST_ALTERNATIVES):
            yield " OR ".join(phrases[start : start + MOST_ALTERNATIVES])

    def _words_around(self, token: bytes) -> Iterator[bytes]:
        for (words,) in self._database.execute("SELECT tokens FROM vocabulary"):
            end = 0
            while (found := words.find(token, end)) >= 0:
                end = words.find(b"\n", found)
                yield words[words.rfind(b"\n", 0, found) + 1 : end]


def _phrase(words: Iterable[bytes]) -> str:
    """Inside double quotes, nothing but the quote itself means anything to SQLite."""
    return '"{}"'.format(b" ".join(words).decode().replace('"', '""'))
