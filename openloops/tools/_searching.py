"""Which sessions match a search, and where in each."""

from collections.abc import Iterator
from contextlib import suppress

from openloops.adapters import privacy
from openloops.adapters.kept.folder import fullest_first
from openloops.adapters.kept.searched import SearchedFiles, is_conversation, path_of_conversation
from openloops.core.digest.rows import Row
from openloops.core.digest.search import searched_text
from openloops.core.ids import EARLIER, split_key
from openloops.core.kept.message import PROMPT, KeptMessage
from openloops.core.search.passage import Mention, best_mention, fit_of, passage
from openloops.core.search.query import Query, Ranking
from openloops.core.search.tokens import spaced
from openloops.tools._outgoing import masked_digest, scrubbed


def ranking_of(searched: SearchedFiles, query: Query) -> Ranking:
    """Only a session that has a digest is searched, since a row is made from that."""
    # A caller's own store has no index: its text does not belong in this user's folders.
    if searched.store.is_default and any(searched.survey.names.values()):
        with suppress(ImportError):  # Python can be built without SQLite.
            from openloops.adapters.kept import index

            if ranking := index.ranked(searched, query):
                return ranking
    return _by_reading_all(searched, query)


def _by_reading_all(searched: SearchedFiles, query: Query) -> Ranking:
    ended: dict[str, int] = {}

    def texts_of(session: str, names: list[str]) -> Iterator[bytes]:
        for name in names:
            for text, time in searched.parts_of(name):
                if time is not None:
                    ended[session] = max(time, ended.get(session, time))
                yield spaced(text)

    files = searched.by_session(searched.names)
    fits = {session: query.fit(texts_of(session, names)) for session, names in files.items()}
    hits = [session for session in ended if query.is_met(fits[session])]
    hits.sort(key=lambda session: (fits[session], ended[session], session), reverse=True)
    return Ranking(hits, list(ended))


def add_passages(
    rows: list[Row], files: dict[str, list[str]], searched: SearchedFiles, query: Query
) -> None:
    """Say where each session matched. A text is masked first, since a cut could hide a value."""
    for row in rows:
        names = list(filter(is_conversation, files[row["session"]]))
        # Between equals the fullest wins, since that is the one whose turns `ol show` numbers.
        names.sort(key=lambda name: fullest_first(path_of_conversation(name)))
        keys = [name for name in files[row["session"]] if not is_conversation(name)]
        keys.sort(key=lambda key: (key != row["key"], split_key(key).state == EARLIER))
        mentions = (best_mention(searched.messages_of(name), query) for name in names)
        mention = max(filter(None, mentions), key=lambda one: one.fit, default=None)
        key, digest, terms = _best_digest(keys, mention, searched, query)
        if mention and mention.fit.terms >= terms:
            message = mention.message
            row["passage"] = passage(_masked(message), query)
            row["turn"], row["turn_at"] = str(mention.turn), message.at
            row["said_by"] = "user" if message.role == PROMPT else "agent"
        else:
            row["passage"] = passage(searched_text(masked_digest(digest)), query)
            row["turn"] = row["turn_at"] = row["said_by"] = ""
        if terms == len(query.terms) and split_key(key).state == EARLIER:
            row["found_in"] = key


def _masked(message: KeptMessage) -> str:
    """Loading the scrubber is slow, so a message as a sync wrote it is left alone."""
    with suppress(OSError):
        if message.is_as_written and not privacy.load().redactions:
            return message.text
    return scrubbed(message.text)


def _best_digest(
    keys: list[str], mention: Mention | None, searched: SearchedFiles, query: Query
) -> tuple[str, str, int]:
    """The key and text of the digest that holds most of the terms, and how many that is."""
    best = keys[0], "", 0
    if mention and query.is_met(mention.fit) and len(keys) == 1:
        return best  # No digest can have anything to add.
    for key, data in searched.store.read_many(keys, whole=True).items():
        text = data.decode(errors="replace")
        if (terms := fit_of(searched_text(text), query).terms) > best[2]:
            best = key, text, terms
    return best
