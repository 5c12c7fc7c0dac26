"""Which sessions match a search, and where in each."""

from collections.abc import Iterator
from contextlib import suppress

from openloops.adapters.kept.searched import SearchedFiles
from openloops.core.digest.rows import Row
from openloops.core.digest.search import searched_text
from openloops.core.ids import EARLIER, split_key
from openloops.core.kept.message import PROMPT
from openloops.core.search.passage import Mention, best_mention, fit_of, passage
from openloops.core.search.query import Query
from openloops.core.search.tokens import spaced
from openloops.tools._outgoing import masked_digest, scrubbed


def ranked_sessions(searched: SearchedFiles, query: Query) -> list[str]:
    """The sessions that have a digest and hold every term, best first."""
    sessions = None
    # A caller's own store has no index: its text does not belong in this user's folders.
    if searched.store.is_default and searched.sessions:
        with suppress(ImportError):  # Python can be built without SQLite.
            from openloops.adapters.kept import index

            sessions = index.ranked(searched, query)
    if sessions is None:
        sessions = _by_reading_all(searched, query)
    return [session for session in sessions if session in searched.sessions]


def _by_reading_all(searched: SearchedFiles, query: Query) -> list[str]:
    ended: dict[str, float] = {}

    def texts_of(session: str) -> Iterator[bytes]:
        for name in (*searched.digests_of(session), *searched.conversations_of(session)):
            for text, time in searched.parts_of(name):
                ended[session] = max(time, ended.get(session, 0))
                yield spaced(text)

    fits = {session: query.fit(texts_of(session)) for session in searched.sessions}
    matching = [session for session, fit in fits.items() if query.is_met(fit)]
    return sorted(matching, key=lambda one: (fits[one], ended[one], one), reverse=True)


def add_passages(rows: list[Row], searched: SearchedFiles, query: Query) -> None:
    """Say where each session matched. A text is masked first, since a cut could hide a value."""
    for row in rows:
        names = searched.conversations_of(row["session"])
        mentions = (best_mention(searched.messages_of(name), query) for name in names)
        mention = max(filter(None, mentions), key=lambda one: one.fit, default=None)
        key, digest, terms = _best_digest(row, mention, searched, query)
        if mention and mention.fit.terms >= terms:
            message = mention.message
            row["passage"] = passage(scrubbed(message.text), query)
            row["turn"], row["turn_at"] = str(mention.turn), message.at
            row["said_by"] = "user" if message.role == PROMPT else "agent"
        else:
            row["passage"] = passage(searched_text(masked_digest(digest)), query)
            row["turn"] = row["turn_at"] = row["said_by"] = ""
        if terms == len(query.terms) and split_key(key).state == EARLIER:
            row["found_in"] = key


def _best_digest(
    row: Row, mention: Mention | None, searched: SearchedFiles, query: Query
) -> tuple[str, str, int]:
    """The key and text of the digest that holds most of the terms, and how many that is."""
    keys = searched.digests_of(row["session"])
    best = row["key"], "", 0
    if mention and query.is_met(mention.fit) and len(keys) == 1:
        return best  # No digest can have anything to add.
    keys.sort(key=lambda key: key != row["key"])
    for key, data in searched.store.read_many(keys, whole=True).items():
        text = data.decode(errors="replace")
        if (terms := fit_of(searched_text(text), query).terms) > best[2]:
            best = key, text, terms
    return best
