"""The adapter for Cline: `~/.cline/data/sessions/<id>/`, with a manifest and a file of messages.

Its older extension for editors keeps `tasks/<id>/ui_messages.json` instead. Every one of these
files is a JSON document, and is written anew for each change.
"""

import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from io import BytesIO
from pathlib import Path
from typing import IO, TYPE_CHECKING

from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.homes import SessionsFolder, file_transcript, noting
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.peeking import read_object, writer_is_alive
from openloops.adapters.agents.registry import CLINE_EXTENSION, VSCODE_BUILDS, apps_home
from openloops.core.errors import Failure
from openloops.core.nested import dig

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader

_SESSIONS = SessionsFolder(
    ".cline/data/sessions",
    {"CLINE_SESSION_DATA_DIR": "", "CLINE_DATA_DIR": "sessions", "CLINE_DIR": "data/sessions"},
)
_MESSAGES = ".messages.json"
_TASKS, _CHAT = "tasks", "ui_messages.json"
_EDITORS = (*VSCODE_BUILDS, "Cursor", "Windsurf")


class Cline(Agent):
    resume_command = ("cline", "--id")
    has_clock_ids = True
    erases_undone_turns = True

    def roots(self) -> list[Path]:
        return _SESSIONS.roots()

    def app_roots(self) -> list[Path]:
        editors = [apps_home() / editor for editor in _EDITORS]
        editors.append(Path.home() / ".vscode-server" / "data")
        folders = [editor / CLINE_EXTENSION for editor in editors]
        return [folder / _TASKS for folder in (Path.home() / ".cline" / "data", *folders)]

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        task_folders = _task_folders(root) if root.name == _TASKS else {}
        for entry in entries_or_note(str(root), unreadable):
            session = entry.name
            if not session.startswith(prefix) or "__" in session:  # That is a subagent's id.
                continue
            with noting(unreadable):
                if root.name == _TASKS and session.isdecimal():
                    task = file_transcript(session, "cline", root, os.path.join(entry.path, _CHAT))
                    yield task._replace(folder=task_folders.get(session, ""))
                else:
                    messages = os.path.join(entry.path, session + _MESSAGES)
                    beside = (_manifest_of(messages), *_subagents_beside(messages))
                    yield file_transcript(session, "cline", root, messages, *beside)

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.cline.reader import ClineReader

        return ClineReader

    def open(self, transcript: Transcript, path: str) -> AbstractContextManager[IO[bytes]]:
        from openloops.core.agents.documents import as_lines

        manifest = {"cwd": transcript.folder}
        if path == transcript.path and path.endswith(_MESSAGES):
            manifest = read_object(Path(_manifest_of(path)))
        first, last = json.dumps(manifest), json.dumps({"status": manifest.get("status")})
        messages = as_lines(Path(path).read_bytes())
        return BytesIO(f"{first}\n".encode() + messages + f"{last}\n".encode())

    def only_grows(self, path: str) -> bool:
        return False

    def subagent_files(self, transcript: Transcript) -> list[str]:
        return _subagents_beside(transcript.path)

    def subagent_name(self, path: str) -> str:
        return os.path.basename(path).removesuffix(_MESSAGES).partition("__")[0]

    def why_not_resumable(self, transcript: Transcript) -> str:
        is_task = transcript.path.endswith(_CHAT)
        return "it reopens only in the editor, from Cline's history" if is_task else ""

    def resume(self, transcript: Transcript) -> Launch:
        env = {} if transcript.path.endswith(_CHAT) else _SESSIONS.environment_for(transcript.root)
        return Launch([*self.resume_command, transcript.session], env)

    def resume_with(self, transcript: Transcript, prompt: str) -> Launch:
        """The client would drop the prompt in silence."""
        cure = "resume it without a message, and type that there"
        raise Failure("Cline takes no prompt when it resumes a session", cure=cure)

    def start(self, prompt: str) -> list[str]:
        return ["cline", "--tui", prompt]

    def running(self, root: Path) -> Iterator[tuple[str, bool]]:
        for entry in entries_or_note(str(root), []):
            path = os.path.join(entry.path, f"{entry.name}.json")
            manifest = read_object(Path(path))
            if manifest.get("status") == "running" and writer_is_alive(manifest.get("pid"), path):
                yield entry.name, False


def _manifest_of(messages: str) -> str:
    return messages.removesuffix(_MESSAGES) + ".json"


def _subagents_beside(messages: str) -> list[str]:
    files = (entry.path for entry in entries_or_note(os.path.dirname(messages), []))
    return sorted(path for path in files if path.endswith(_MESSAGES) and path != messages)


def _task_folders(root: Path) -> dict[str, str]:
    """The folder in which each of the extension's tasks began, by the task's id."""
    folders = {}
    with suppress(OSError, ValueError, RecursionError):
        history = json.loads((root.parent / "state" / "taskHistory.json").read_bytes())
        for task in history if isinstance(history, list) else ():
            if isinstance(folder := dig(task, "cwdOnTaskInitialization"), str):
                folders[str(dig(task, "id"))] = folder
    return folders


AGENT = Cline()
