"""The adapter for GitHub Copilot CLI: `~/.copilot/session-state/<id>/events.jsonl`.

Beside the log, `workspace.yaml` has the session's name, and `session.db` has its todos.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.homes import SessionsFolder, file_transcript, noting
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.peeking import last_match, writer_is_alive
from openloops.core.nested import dig
from openloops.core.text import one_line, regex

if TYPE_CHECKING:
    from openloops.adapters.agents.database import Database
    from openloops.core.transcript.one_pass import Reader
    from openloops.core.transcript.session import Session

_SESSIONS = SessionsFolder(".copilot/session-state", {"COPILOT_HOME": "session-state"})
_LOG, _WORKSPACE, _TODOS = "events.jsonl", "workspace.yaml", "session.db"
_FLAT_LOG = r"([0-9a-f-]{36})\.jsonl"  # Early releases kept no folder for a session.
_STOPS = ("abort", "session.error")
_STEP = r'"type":"(user\.message|assistant\.turn_start|abort|session\.error)"'
_UNFINISHED = """
    SELECT CAST(title AS BLOB) FROM todos WHERE status IS NOT 'done' ORDER BY rowid LIMIT 500
"""


class Copilot(Agent):
    resume_command = ("copilot", "--resume")
    erases_undone_turns = True

    def roots(self) -> list[Path]:
        return _SESSIONS.roots()

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        for entry in entries_or_note(str(root), unreadable):
            if not entry.name.startswith(prefix) or entry.name.startswith("."):
                continue
            with noting(unreadable):
                if flat := regex(_FLAT_LOG).fullmatch(entry.name):
                    yield file_transcript(flat[1], "copilot", root, entry.path)
                else:
                    files = (os.path.join(entry.path, name) for name in (_LOG, _WORKSPACE, _TODOS))
                    yield file_transcript(entry.name, "copilot", root, *files)

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.copilot.reader import CopilotReader

        return CopilotReader

    def with_facts_beside(self, session: "Session", transcript: Transcript) -> "Session":
        folder = Path(transcript.root, transcript.session)
        return _with_todos(_with_name(session, folder / _WORKSPACE), folder / _TODOS)

    def folder_in(self, record: object) -> object:
        if dig(record, "type") == "session.context_changed":
            return dig(record, "data", "cwd")
        return dig(record, "data", "context", "cwd")

    def resume(self, transcript: Transcript) -> Launch:
        argv = [*self.resume_command, transcript.session]
        return Launch(argv, _SESSIONS.environment_for(transcript.root))

    def start(self, prompt: str) -> list[str]:
        return ["copilot", "--interactive", prompt]

    def running(self, root: Path) -> Iterator[tuple[str, bool]]:
        for folder in entries_or_note(str(root), []):
            is_open = any(map(_is_live_lock, entries_or_note(folder.path, [])))
            if is_open and last_match(os.path.join(folder.path, _LOG), _STEP) not in _STOPS:
                yield folder.name, False


def _is_live_lock(entry: os.DirEntry[str]) -> bool:
    lock = regex(r"inuse\.(\d{1,10})\.lock").fullmatch(entry.name)
    return lock is not None and writer_is_alive(int(lock[1]), entry.path)


def _with_name(session: "Session", path: Path) -> "Session":
    from dataclasses import replace

    workspace = _read_workspace(path)
    name = one_line(str(workspace.get("name") or workspace.get("summary") or ""))
    if workspace.get("user_named") == "true":
        return replace(session, title=name)
    # Until a model has named it, its name is the start of its first prompt.
    is_the_prompt = one_line(session.first_user_prompt).startswith(name.rstrip(".…"))
    return session if is_the_prompt else replace(session, ai_title=name)


def _read_workspace(path: Path) -> dict[str, Any]:
    import yaml

    with suppress(OSError, yaml.YAMLError, RecursionError):
        # This loader leaves every value as text, so that a name such as `1.10` stays as it is.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        fields = yaml.load(path.read_bytes(), loader)
        return fields if isinstance(fields, dict) else {}
    return {}


def _with_todos(session: "Session", path: Path) -> "Session":
    from dataclasses import replace

    from openloops.core.agents.faults import DamagedStore, UnknownFormat

    if not path.exists():
        return session
    from openloops.adapters.agents import database

    try:
        todos = database.read(str(path), _unfinished_todos)
    except (DamagedStore, UnknownFormat):
        # The conversation is still worth its digest, but the session may not count as finished.
        return replace(session, damaged=session.damaged + 1, damaged_at_end=True)
    return replace(session, unfinished_tasks=session.unfinished_tasks + todos)


def _unfinished_todos(todos: "Database") -> tuple[str, ...]:
    from openloops.adapters.agents import database

    if "todos" not in database.tables(todos):  # The model has the run of this database.
        return ()
    return tuple(database.text(title) for (title,) in todos.execute(_UNFINISHED))


AGENT = Copilot()
