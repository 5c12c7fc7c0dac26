"""`ol resume`: the way back into a session."""

import os
import re
import shlex
from contextlib import suppress
from typing import Annotated, TypedDict

from openloops.adapters.agents import AGENTS, DEFAULT_AGENT, Launch, agent
from openloops.adapters.handover import as_bytes
from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.adapters.transcripts.find import Found, find_transcripts
from openloops.core.digest.filters import choice
from openloops.core.digest.rows import Row, later_cwds
from openloops.core.errors import Failure, Problem, UsageError, problem
from openloops.core.ids import OPEN, named_by
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.lists import LoopRow
from openloops.core.projects import project_of
from openloops.core.text import plain
from openloops.tools import _actions, _catalog
from openloops.tools._options import Option
from openloops.tools._outgoing import loop_rows
from openloops.tools._records import Records, load_records


class Resumed(TypedDict):
    session: str
    agent: str
    resumable: bool  # Whether its transcript is on this machine, and its agent can read it.
    cwd: str  # The folder to start in. It is "" for the current one.
    env: dict[str, str]  # Variables to set. One with an empty value is to be unset.
    prepare: list[str]  # A command that has to succeed first, if there is one.
    argv: list[str]  # This is empty if there is nothing to run.
    command: str  # All of the above, quoted for a POSIX shell.
    loops: list[LoopRow]  # The loop that was named, or else the session's open ones.
    warnings: list[str]
    error: str
    errors: list[Problem]


def resume(
    session: _catalog.SessionId,
    *,
    message: Annotated[
        str | None, Option("send this as your next prompt", "-m", metavar="TEXT")
    ] = None,
    with_agent: Annotated[
        str | None,
        Option(f"hand it to a new session of: {', '.join(AGENTS)}", also="--with", metavar="AGENT"),
    ] = None,
    from_digest: Annotated[bool, Option("hand it to a new session of the same agent")] = False,
    digests_store: Digests | None = None,
) -> Resumed:
    """Start the agent on a loop's session again, in the right directory.

    Called from Python, it only gives the command.
    """
    from openloops.adapters.transcripts.folders import session_folders
    from openloops.tools._handover import first_prompt

    with_agent = _agent_named(with_agent) if with_agent is not None else None
    if message is not None and (not message.strip() or "\0" in message):
        raise UsageError("the message is empty or is not text; give it some words, or leave -m out")
    store, records = store_of(digests_store), load_records()
    stored = {*map(_catalog.session_of, store.keys()), *records.join.annotations.added}
    given, session = session, _catalog.session_named(session, stored)
    is_about_a_loop = given != session
    found = find_transcripts(session)
    if found.unreadable and not (found.sessions or named_by(session, stored)):
        raise _catalog.failure_of(found.errors[-1])
    session = _catalog.resolve(session, stored | found.sessions.keys(), store)
    transcript = found.largest(session) if session in found.sessions else None
    folders = session_folders(transcript) if transcript else []
    resumable = transcript is not None and agent(transcript.agent).can_resume(transcript)

    if transcript and resumable and not from_digest and not with_agent:
        adapter = agent(transcript.agent)
        launch = adapter.resume(transcript)
        if message:
            launch = adapter.resume_with(transcript, _as_prompt(message))
        result, row = _result(session, transcript.agent, resumable), None
        if session in stored:
            with suppress(Failure):  # The session can be resumed without its digest.
                row, result["loops"] = _row_and_loops(given, session, store, records)
        return _in_best_folder(result, launch, folders, row, store)

    if session not in stored:
        if store.errors:
            raise _catalog.failure_of(store.errors[0])
        raise Failure(f"{session} has no digest yet", cure="run `ol sync` first")
    row, loops = _row_and_loops(given, session, store, records)
    name = with_agent or (row["agent"] if row["agent"] in AGENTS else DEFAULT_AGENT)
    result = _result(session, name, resumable)
    result["loops"] = loops
    if not from_digest and not with_agent:
        missing = _why_not_resumable(row, found)
        result["cwd"] = os.path.expanduser(row["cwd"])
        result["error"], result["errors"] = missing["problem"], [missing]
        return result
    # The new session belongs to the old one's profile, where that is still known.
    is_same_agent = transcript and resumable and transcript.agent == name
    env = agent(name).resume(transcript).env if transcript and is_same_agent else {}
    is_about_a_loop = is_about_a_loop or row["rule"] == ADDED
    prompt = first_prompt(store, row, loops, message or "", about_a_loop=is_about_a_loop)
    return _in_best_folder(result, Launch(agent(name).start(prompt), env), folders, row, store)


def _row_and_loops(
    given: str, session: str, store: DigestStore, records: Records
) -> tuple[Row, list[LoopRow]]:
    """The session's row, and the loop that was named, or else all that are open."""
    rows = _catalog.rows_named(store, [session], records=records)
    targets = _actions.targets_in(rows, given)
    loops = targets.loops_of(rows[0], records)
    if not targets.numbers and rows[0]["rule"] != ADDED:
        loops = [one for one in loops if one.state == OPEN]
    return rows[0], loop_rows(loops, store)


def _result(session: str, agent_name: str, resumable: bool) -> Resumed:
    """A result that has nothing to run yet."""
    return Resumed(
        session=session,
        agent=agent_name,
        resumable=resumable,
        cwd="",
        env={},
        prepare=[],
        argv=[],
        command="",
        loops=[],
        warnings=[],
        error="",
        errors=[],
    )


def _why_not_resumable(row: Row, found: Found) -> Problem:
    short_id = row["short_id"]
    if row["rule"] == ADDED:
        cure = f"`ol resume {short_id} --with AGENT` hands it to a new session"
        return problem(f"{short_id} was added by hand, and has no session", cure=cure)
    offer = f"`ol resume {short_id} --from-digest` starts a new session from its digest"
    if row["agent"] in AGENTS and not agent(row["agent"]).can_start:
        offer = f"`ol resume {short_id} --with AGENT` hands it to another agent"
    if row["session"] in found.sessions:
        transcript = found.largest(row["session"])
        cause = agent(transcript.agent).why_not_resumable(transcript)
        return problem(f"{short_id} cannot be resumed", cause, offer)
    if found.unreadable:
        error = found.errors[-1]
        cause = f"{error['what']} ({error['cause']})"
        return problem(f"the transcript of {short_id} was not found", cause, offer)
    return problem(f"the transcript of {short_id} is gone from here", cure=offer)


def _agent_named(name: str) -> str:
    return choice("known agent", name, list(AGENTS)) or DEFAULT_AGENT


def _as_prompt(message: str) -> str:
    """A space keeps the agent from taking a message for an option, or for one of its commands."""
    from openloops.tools._handover import as_argument

    if message.startswith("-"):
        return f" {as_argument(message)}"
    return f"{message} " if re.fullmatch("[a-z][a-z-]*", message) else as_argument(message)


def _in_best_folder(
    result: Resumed, launch: Launch, folders: list[str], row: Row | None, store: DigestStore
) -> Resumed:
    """Complete a result with its command. `folders` are those that the transcript names."""
    from openloops.adapters.transcripts.folders import best_existing, on_disk

    if row:
        folders = folders + _folders_in_digest(row)
    cwd = best_existing(folders, row["project"] if row else "")
    if row and not cwd:
        cwd = _repository_of_worktree(row, store)
    if folders and not on_disk(folders[0]):
        instead = cwd or "the current folder"
        result["warnings"].append(f"the session's folder {folders[0]} is gone; using {instead}")
    if cwd.startswith("-"):  # `cd` would take it for an option.
        cwd = os.path.join(".", cwd)
    result["cwd"] = cwd
    result["env"] = launch.env
    result["prepare"] = list(launch.prepare)
    result["argv"] = launch.argv
    result["command"] = _shell_command(launch, cwd)
    return result


def _folders_in_digest(row: Row) -> list[str]:
    folders = [row["cwd"], *reversed(later_cwds(row))]
    return [os.path.expanduser(folder) for folder in folders if folder]


def _repository_of_worktree(row: Row, store: DigestStore) -> str:
    """The repository of a removed worktree whose path does not lead to it, or "".

    Other sessions of the project may have worked there. If they name two repositories, we do not
    guess between them.
    """
    project = row["project"]
    if project == project_of(row["cwd"]):
        return ""
    rows = _catalog.select(store)
    folders = {os.path.expanduser(one["cwd"]) for one in rows if one["project"] == project}
    repositories = [folder for folder in folders if os.path.isdir(os.path.join(folder, ".git"))]
    return repositories[0] if len(repositories) == 1 else ""


def _shell_command(launch: Launch, cwd: str) -> str:
    unset = [f"env -u {name}" for name, value in launch.env.items() if not value]
    assigned = [f"{name}={_quoted(value)}" for name, value in launch.env.items() if value]
    steps = [f"cd {_quoted(cwd)}"] if cwd else []
    for argv in (launch.prepare, launch.argv):
        if argv:
            steps.append(" ".join([*assigned, *unset, *map(_quoted, argv)]))
    return " && ".join(steps)


def _quoted(word: str) -> str:
    """Control characters are spelled out, so that the command is safe to print as well as run."""
    # In a locale such as ASCII, a path's accented letters are held as escapes, but they are safe.
    text = as_bytes(word).decode("utf-8", "surrogateescape")
    if plain(text) == text or plain(word) == word:
        return shlex.quote(word)
    octal = "".join(f"\\{byte:03o}" for byte in as_bytes(word))
    return f"\"$(printf '{octal}')\""
