"""`ol resume`: the way back into a session."""

import os
import shlex
import sys
from contextlib import suppress
from typing import Annotated, TypedDict

from openloops.adapters.agents import AGENTS, DEFAULT_AGENT, Launch, agent
from openloops.adapters.handover import as_bytes
from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.adapters.transcripts.find import Found, find_transcripts
from openloops.core.digest import header
from openloops.core.digest.rows import Row, later_cwds
from openloops.core.errors import Failure, Problem, problem
from openloops.core.projects import project_of
from openloops.core.text import plain
from openloops.tools import _catalog
from openloops.tools._options import Option

# In characters. With four bytes to a character, this still fits Linux's limit on one argument.
LONGEST_PROMPT = 30_000
# On Windows, npm installs an agent as a batch file, whose command line takes 8,191 characters.
LONGEST_PROMPT_ON_WINDOWS = 7_500
# A batch file cuts an argument at a newline, and obeys these characters even inside quotes.
_FOR_A_BATCH_FILE = str.maketrans({"\n": " ¶ ", '"': "'", "%": "％", "!": "！"})

_FROM_DIGEST = (
    "Below is the digest of an earlier session. It records what was said then, so check what is "
    "true now. Tell me what it left open before you do anything.\n"
)
_CUT_SHORT = "\n[The digest is cut short here. `ol show {session}` prints all of it.]"


class Resumed(TypedDict):
    session: str
    agent: str
    resumable: bool  # Whether its transcript is on this machine, and its agent can read it.
    cwd: str  # The folder to start in. It is "" for the current one.
    env: dict[str, str]  # Variables to set. One with an empty value is to be unset.
    prepare: list[str]  # A command that has to succeed first, if there is one.
    argv: list[str]  # This is empty if there is nothing to run.
    command: str  # All of the above, quoted for a POSIX shell.
    warnings: list[str]
    error: str
    errors: list[Problem]


def resume(
    session: _catalog.SessionId,
    *,
    from_digest: Annotated[bool, Option("start a new session from its digest instead")] = False,
    digests_store: Digests | None = None,
) -> Resumed:
    """Start the agent on a session again, in the right directory.

    Called from Python, it only gives the command.
    """
    from openloops.adapters.transcripts.folders import session_folders

    store = store_of(digests_store)
    stored = set(map(_catalog.session_of, store.keys()))
    session = _catalog.session_named(session, stored)
    found = find_transcripts(session)
    is_known = found.sessions or any(one.startswith(session) for one in stored)
    if found.unreadable and not is_known:
        raise _catalog.failure_of(found.errors[-1])
    session = _catalog.resolve(session, stored | found.sessions.keys(), store)
    transcript = found.largest(session) if session in found.sessions else None
    folders = session_folders(transcript) if transcript else []
    resumable = transcript is not None and agent(transcript.agent).can_resume(transcript)

    if transcript and resumable and not from_digest:
        launch = agent(transcript.agent).resume(transcript)
        row = None
        if session in stored and not (folders and os.path.isdir(folders[0])):
            with suppress(Failure):  # The digest would only help to choose another folder.
                [row] = _catalog.rows_named(store, [session])
        result = _result(session, transcript.agent, resumable)
        return _in_best_folder(result, launch, folders, row, store)

    if session not in stored:
        if store.errors:
            raise _catalog.failure_of(store.errors[0])
        raise Failure(f"{session} has no digest yet", cure="run `ol sync` first")
    [row] = _catalog.rows_named(store, [session])
    name = row["agent"] if row["agent"] in AGENTS else DEFAULT_AGENT
    result = _result(session, name, resumable)
    if not from_digest:
        missing = _why_not_resumable(row, found)
        result["cwd"] = os.path.expanduser(row["cwd"])
        result["error"], result["errors"] = missing["problem"], [missing]
        return result
    # The new session belongs to the old one's profile, where that is still known.
    env = agent(name).resume(transcript).env if transcript else {}
    launch = Launch(agent(name).start(_prompt(store, row)), env)
    return _in_best_folder(result, launch, folders, row, store)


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
        warnings=[],
        error="",
        errors=[],
    )


def _why_not_resumable(row: Row, found: Found) -> Problem:
    short_id = row["short_id"]
    offer = f"`ol resume {short_id} --from-digest` starts a new session from its digest"
    if row["session"] in found.sessions:
        cause = f"{row['agent']} no longer reads transcripts of that age"
        return problem(f"{short_id} cannot be resumed", cause, offer)
    if found.unreadable:
        error = found.errors[-1]
        cause = f"{error['what']} ({error['cause']})"
        return problem(f"the transcript of {short_id} was not found", cause, offer)
    return problem(f"the transcript of {short_id} is gone from here", cure=offer)


def _prompt(store: DigestStore, row: Row) -> str:
    from openloops.tools._outgoing import masked_digest

    # It is masked before it is cut, since a cut can hide a credential's shape.
    _, body = header.split(masked_digest(store.read(row["key"])))
    prompt, limit = _FROM_DIGEST + plain(body), LONGEST_PROMPT
    notice = _CUT_SHORT.format(session=row["session"])
    if sys.platform == "win32":
        prompt, notice = prompt.translate(_FOR_A_BATCH_FILE), notice.translate(_FOR_A_BATCH_FILE)
        limit = LONGEST_PROMPT_ON_WINDOWS
    return prompt if len(prompt) <= limit else prompt[: limit - len(notice)] + notice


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
