"""The adapter for Qwen Code: `~/.qwen/projects/<folder>/chats/<id>.jsonl`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.homes import SessionsFolder, file_transcript, noting
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.peeking import last_match, read_object, writer_is_alive
from openloops.core.text import regex

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader
    from openloops.core.transcript.session import Session

_SESSIONS = SessionsFolder(
    ".qwen/projects", {"QWEN_RUNTIME_DIR": "projects", "QWEN_HOME": "projects"}
)
_ARCHIVE = "archive"
# Other logs lie beside a session's, as `<id>.<kind>.jsonl`.
_FILE_NAME = r"([^.]+)\.jsonl"
_RUNTIME = ".runtime.json"
_STOPS = ("qwen-code.api_error", "cancelled")
_STEP = r'"(?:type|event\.name|status)":"(user|assistant|qwen-code\.api_error|cancelled)"'


class Qwen(Agent):
    resume_command = ("qwen", "--resume")

    def roots(self) -> list[Path]:
        return _SESSIONS.roots()

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        for project, entry in _chat_files(root, unreadable):
            named = regex(_FILE_NAME).fullmatch(entry.name)
            if named and named[1].startswith(prefix):
                subagents = os.path.join(project, "subagents", named[1])
                with noting(unreadable):
                    yield file_transcript(named[1], "qwen", root, entry.path, *_logs_in(subagents))

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.qwen import QwenReader

        return QwenReader

    def with_facts_beside(self, session: "Session", transcript: Transcript) -> "Session":
        from dataclasses import replace

        return replace(session, put_away=_is_archived(transcript))

    def subagent_files(self, transcript: Transcript) -> list[str]:
        return _logs_in(str(_project_of(transcript) / "subagents" / transcript.session))

    def subagent_name(self, path: str) -> str:
        kind = read_object(Path(path).with_suffix(".meta.json")).get("agentType")
        return kind if isinstance(kind, str) and kind else Path(path).stem

    def is_filed_under(self, transcript: Transcript, folder: str) -> bool:
        filed = regex("[^a-zA-Z0-9]").sub("-", folder)
        return filed.lower() == _project_of(transcript).name.lower()

    def why_not_resumable(self, transcript: Transcript) -> str:
        return "it is archived in Qwen Code" if _is_archived(transcript) else ""

    def resume(self, transcript: Transcript) -> Launch:
        argv = [*self.resume_command, transcript.session]
        return Launch(argv, _SESSIONS.environment_for(transcript.root))

    def start(self, prompt: str) -> list[str]:
        return ["qwen", "--prompt-interactive", prompt]

    def running(self, root: Path) -> Iterator[tuple[str, bool]]:
        for _, entry in _chat_files(root, []):
            if not entry.name.endswith(_RUNTIME):
                continue
            if writer_is_alive(read_object(Path(entry.path)).get("pid"), entry.path):
                log = entry.path.removesuffix(_RUNTIME) + ".jsonl"
                if last_match(log, _STEP) not in _STOPS:
                    yield entry.name.removesuffix(_RUNTIME), False


def _chat_files(root: Path, unreadable: list[OSError]) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """The files in each project's `chats` and in its archive, each with the project's folder."""
    for project in entries_or_note(str(root), unreadable):
        for entry in entries_or_note(os.path.join(project.path, "chats"), unreadable):
            inner = entries_or_note(entry.path, unreadable) if entry.name == _ARCHIVE else [entry]
            yield from ((project.path, file) for file in inner)


def _is_archived(transcript: Transcript) -> bool:
    return Path(transcript.path).parent.name == _ARCHIVE


def _project_of(transcript: Transcript) -> Path:
    return Path(transcript.root, Path(transcript.path).relative_to(transcript.root).parts[0])


def _logs_in(folder: str) -> list[str]:
    return sorted(one.path for one in entries_or_note(folder, []) if one.name.endswith(".jsonl"))


AGENT = Qwen()
