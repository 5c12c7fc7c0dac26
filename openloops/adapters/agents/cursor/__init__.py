"""The adapter for Cursor, both the editor and its command line.

Both write `~/.cursor/projects/<slug>/agent-transcripts/<id>/<id>.jsonl`. That has no results and no
title, so those come from the editor's database or the command line's, where one has the session.
"""

import io
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.cursor import files
from openloops.adapters.agents.homes import SessionsFolder

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader

_PROGRAM = "cursor-agent"
_PROJECTS = SessionsFolder(".cursor/projects", {"CURSOR_CONFIG_DIR": "projects"})


class Cursor(Agent):
    # Only some of its sessions can be resumed by a command, and ours knows which.
    resume_command = ("ol", "resume")
    erases_undone_turns = True

    def roots(self) -> list[Path]:
        return _PROJECTS.roots()

    def app_roots(self) -> list[Path]:
        return [Path.home() / _PROJECTS.usual]

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        return files.find(root, unreadable, prefix)

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.cursor.reader import CursorReader

        return CursorReader

    def open(self, transcript: Transcript, path: str) -> AbstractContextManager[IO[bytes]]:
        from openloops.adapters.agents.cursor.lines import lines_of

        return io.BytesIO(lines_of(transcript, path))

    def only_grows(self, path: str) -> bool:
        return False

    def subagent_files(self, transcript: Transcript) -> list[str]:
        return [entry.path for entry in files.subagents_of(transcript.path, transcript.session)]

    def is_filed_under(self, transcript: Transcript, folder: str) -> bool:
        return files.slug_of(folder) == files.slug_in(transcript)

    def why_not_resumable(self, transcript: Transcript) -> str:
        if files.command_line_folder(transcript):
            return ""
        return (
            "it is a chat of Cursor's editor, so open its folder there and pick it in the history"
        )

    def resume(self, transcript: Transcript) -> Launch:
        env = _PROJECTS.environment_for(transcript.root)
        return Launch([_PROGRAM, "--resume", transcript.session], env)

    def start(self, prompt: str) -> list[str]:
        return [_PROGRAM, prompt]


AGENT = Cursor()
