"""What surrounds a loop: the reply that states it, the prompt before that, and pull requests."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypedDict

from openloops.adapters.store import DigestStore, store_of
from openloops.adapters.transcripts.find import Found, find_transcripts
from openloops.core.digest import header, sections
from openloops.core.digest.pulls import pull_requests_in
from openloops.core.errors import Failure
from openloops.core.ids import split_key
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.lists import LoopRow
from openloops.core.loops.passage import spans_of
from openloops.core.times import moment
from openloops.tools._conversation import KeptTurn, conversation_of, turn_at
from openloops.tools._outgoing import masked_digest


class LoopContext(TypedDict):
    reply: str  # It is "" where the reply is no longer known, or the loop comes from none.
    prompt: str
    earlier_reply: str  # Where the prompt got no reply, the one before it, which it may answer.
    turn: int  # The number of the turn in the kept conversation, or 0.
    pull_requests: list[str]  # The URLs of all that its session worked on, oldest first.
    has_transcript: bool | None  # None if not every folder of transcripts could be read.


def contexts_of(
    rows: Sequence[LoopRow], store: DigestStore | None = None, found: Found | None = None
) -> list[LoopContext]:
    """The context of each loop, masked. Asking for many at once is much cheaper than one by one.

    `found` are the transcripts, for a caller who has looked for them already.
    """
    store = store or store_of(None)
    sessions = {row["session"] for row in rows if row["rule"] != ADDED}
    if sessions and found is None:
        found = find_transcripts(min(sessions) if len(sessions) == 1 else "")
    digests = _digests_of(rows, store)

    @lru_cache(maxsize=1)  # A session's loops mostly come one after another.
    def turns_of(session: str) -> list[KeptTurn]:
        with suppress(Failure):  # The digest still has the last turn.
            return conversation_of(session, store) or []
        return []

    contexts = []
    for row in rows:
        digest = digests.get(row["session"], "")
        has_transcript: bool | None = found is not None and row["session"] in found.sessions
        if found and found.unreadable and not has_transcript:
            has_transcript = None
        turns = turns_of(row["session"]) if digest else []
        turn, prompt, reply = _turn_of(row, turns)
        last = _last_turn_in(digest, row)
        reply = "\n\n".join(filter(None, (reply or last.reply, last.question)))
        before = [one.reply for one in turns if one.number < turn and not one.undone]
        earlier = before[-1] if before else last.earlier_reply
        contexts.append(
            LoopContext(
                reply=reply,
                prompt=prompt or last.prompt,
                earlier_reply="" if reply else earlier,
                turn=turn,
                pull_requests=[url for url, _ in pull_requests_in(digest)],
                has_transcript=has_transcript,
            )
        )
    return contexts


def _digests_of(rows: Sequence[LoopRow], store: DigestStore) -> dict[str, str]:
    """Each row names its digest's source, so the store need not be listed."""
    # `read_many` also looks in the folder of the other state.
    keys = {f"{row['source']}/open/{row['session']}.md" for row in rows if row["rule"] != ADDED}
    return {
        split_key(key).session: masked_digest(data.decode(errors="replace").replace("\r\n", "\n"))
        for key, data in store.read_many(keys, whole=True).items()
    }


def _turn_of(row: LoopRow, turns: list[KeptTurn]) -> tuple[int, str, str]:
    turn = turn_at(turns, row["at"])
    if turn is None:
        return 0, "", ""
    own_replies = [reply.text for reply in turn.replies if reply.at == row["at"]]
    # A turn has several replies if a background task woke the agent, and a loop that is carried
    # from one of them is dated by the last.
    candidates = [*own_replies, *(reply.text for reply in reversed(turn.replies))]
    stating = (text for text in candidates if spans_of(row["text"], text))
    return turn.number, turn.prompt, next(chain(stating, own_replies), turn.reply)


class _LastTurn(NamedTuple):
    prompt: str = ""
    reply: str = ""
    earlier_reply: str = ""
    question: str = ""  # A question or a plan that was put through a tool, which no reply holds.


def _last_turn_in(digest: str, row: LoopRow) -> _LastTurn:
    """A digest holds only the last turn, so an earlier loop finds nothing in it."""
    body = header.split(digest)[1]
    asked_at, prompt = sections.dated_section(body, sections.LAST_PROMPT)
    if moment(row["at"]) < moment(asked_at):
        return _LastTurn()
    said_at, word = sections.dated_section(body, sections.LAST_WORD)
    is_earlier = 0 < moment(said_at) < moment(asked_at)
    is_asked = row["rule"] == "unanswered-ask"
    question = sections.dated_section(body, sections.QUESTION)[1] if is_asked else ""
    return _LastTurn(prompt, "" if is_earlier else word, word if is_earlier else "", question)
