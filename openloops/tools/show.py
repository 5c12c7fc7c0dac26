"""`ol show`: one session's loops and digest, or its whole conversation."""

from typing import Annotated, Any, TypedDict

from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.digest import header
from openloops.core.digest.rows import Row, without_internals
from openloops.core.errors import Failure, UsageError
from openloops.core.loops.annotations import ADDED
from openloops.core.text import counted
from openloops.tools import _actions, _catalog
from openloops.tools._options import Option, read_only
from openloops.tools._outgoing import drop_checked_fields, loop_rows, masked_digest
from openloops.tools._records import load_records


class ShownTurn(TypedDict):
    turn: int
    prompt: str
    prompt_at: str
    reply: str
    reply_at: str
    undone: bool  # The user rewound the session to before this turn.


@read_only
def show(
    session: _catalog.SessionId,
    *,
    full: Annotated[bool, Option("the whole conversation: every prompt and final reply")] = False,
    turn: Annotated[
        int | None, Option("only this turn; with --full, open at it", "-t", metavar="N")
    ] = None,
    source: Annotated[
        str | None, Option("the copy from this machine", "-s", metavar="LABEL")
    ] = None,
    digests_store: Digests | None = None,
) -> dict[str, Any]:
    """Show a loop in its context, or a session's loops and digest, or its conversation."""
    from openloops.tools._context import contexts_of

    store, records = store_of(digests_store), load_records()
    rows = _catalog.rows_named(store, [session], source, records)
    [row] = rows
    targets = _actions.targets_in(rows, session)
    loops = loop_rows(targets.loops_of(row, records), store)
    shown: dict[str, Any] = {"text": "", "resumable": "false"}
    if row["rule"] != ADDED:
        shown = _digest_of(row, store)
    shown.update(session=row["session"], loops=loops)
    if targets.numbers or row["rule"] == ADDED:
        [shown["context"]] = contexts_of(loops, store)
    if full or turn is not None:
        shown["conversation"] = _turns_of(row, store, turn, full=full)
    if rows.errors:
        shown["errors"] = rows.errors
    return shown


def _digest_of(row: Row, store: DigestStore) -> dict[str, Any]:
    text = masked_digest(store.read(row["key"]))
    shown: dict[str, Any] = without_internals(header.split(text)[0])
    drop_checked_fields(shown)
    # The row knows better than the header: it has the user's mark, and the digest's place.
    for name in ("state", "mark", "snoozed_until", "key"):
        if row[name]:
            shown[name] = row[name]
    return shown | {"resumable": _resumable(row["session"]), "text": text}


def _resumable(session: str) -> str:
    """Whether its transcript is on this machine: "true", "false", or "" if that is unknown."""
    found = find_transcripts(session)
    if session in found.sessions:
        return "true"
    return "" if found.unreadable else "false"


def _turns_of(row: Row, store: DigestStore, number: int | None, *, full: bool) -> list[ShownTurn]:
    from openloops.tools._conversation import conversation_of

    turns = conversation_of(row["session"], store)
    if turns is None:
        raise Failure(
            f"no conversation is kept for {row['short_id']}",
            "it ran on another machine, or was last read while keeping was off or did not exist",
            f"`ol show {row['short_id']}` has all that is known",
        )
    if number is not None and not 1 <= number <= len(turns):
        raise UsageError(f"there is no turn {number}; it has {counted(len(turns), 'turn')}")
    return [
        ShownTurn(
            turn=one.number,
            prompt=one.prompt,
            prompt_at=one.prompt_at,
            reply=one.reply,
            reply_at=one.reply_at,
            undone=one.undone,
        )
        for one in turns
        if full or one.number == number
    ]
