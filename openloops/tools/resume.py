"""The way back into a session."""

import os
import shlex
from typing import Annotated, TypedDict

from openloops.adapters.store import Digests, store_of
from openloops.adapters.transcripts.find import Transcript, find_transcripts
from openloops.core.digest import header
from openloops.core.errors import Failure
from openloops.core.ids import RESUME_COMMANDS
from openloops.core.text import plain
from openloops.tools import _catalog
from openloops.tools._options import Option

LONGEST_PROMPT = 30_000  # characters; Windows takes no longer command line

_FROM_DIGEST = (
    "Below is the digest of an earlier session whose transcript is gone. It records what was "
    "said then, so check what is true now. Tell me what it left open before you do anything.\n"
)


class Resumed(TypedDict):
    session: str
    agent: str
    resumable: bool  # whether its transcript is on this machine
    cwd: str
    argv: list[str]  # empty if there is nothing to run
    command: str  # the same, quoted for a shell
    error: str


def resume(
    session: _catalog.SessionId,
    *,
    from_digest: Annotated[bool, Option("start a new session from its digest instead")] = False,
    digests_store: Digests | None = None,
) -> Resumed:
    """Start the agent on a session again, in the right directory.

    Called from Python, it only gives the command.
    """
    store, found = store_of(digests_store), find_transcripts(session)
    stored = set(map(_catalog.session_of, store.keys()))
    session = _catalog.resolve(session, stored | found.sessions.keys())
    copies = found.sessions.get(session, [])
    if from_digest and session not in stored:
        raise Failure(f"{session} has no digest yet; run `ol sync` first")
    if copies and not from_digest:
        transcript = found.largest(session)
        argv = [*RESUME_COMMANDS[transcript.agent], session]
        return _resumed(session, transcript.agent, True, _directory(transcript), argv)

    [row] = _catalog.rows_named(store, [session])
    agent = row["agent"] if row["agent"] in RESUME_COMMANDS else "claude"
    cwd = os.path.expanduser(row["cwd"])
    if from_digest:
        body = plain(header.split(store.read(row["key"]))[1])[:LONGEST_PROMPT]
        argv = [RESUME_COMMANDS[agent][0], _FROM_DIGEST + body]
        return _resumed(session, agent, bool(copies), cwd if os.path.isdir(cwd) else "", argv)
    short = row["short_id"]
    lost = f"was not found ({found.problems[-1]})" if found.unreadable else "is gone from here"
    offer = f"`ol resume {short} --from-digest` starts a new session from its digest"
    error = f"the transcript of {short} {lost}; {offer}"
    return Resumed(
        session=session, agent=agent, resumable=False, cwd=cwd, argv=[], command="", error=error
    )


def _directory(transcript: Transcript) -> str:
    """From the transcript, since the digest holds the path scrubbed."""
    from openloops.adapters.transcripts.read import Plan
    from openloops.adapters.transcripts.sessions import read_session

    return read_session(transcript, Plan()).cwd


def _resumed(session: str, agent: str, resumable: bool, cwd: str, argv: list[str]) -> Resumed:
    cwd = os.path.join(".", cwd) if cwd.startswith("-") else cwd
    command = f"cd {_quoted(cwd)} && " * bool(cwd) + " ".join(map(_quoted, argv))
    return Resumed(
        session=session,
        agent=agent,
        resumable=resumable,
        cwd=cwd,
        argv=argv,
        command=command,
        error="",
    )


def _quoted(word: str) -> str:
    """Control characters are spelled out, so that printing the command is safe too."""
    if plain(word) == word:
        return shlex.quote(word)
    octal = "".join(f"\\{byte:03o}" for byte in os.fsencode(word))
    return f"\"$(printf '{octal}')\""
