"""The adapter for Gemini CLI."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from io import BytesIO
from pathlib import Path
from typing import IO, TYPE_CHECKING

from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.gemini import files
from openloops.adapters.agents.homes import SessionsFolder
from openloops.adapters.agents.peeking import last_match

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader

_SESSIONS = SessionsFolder(".gemini/tmp", {"GEMINI_CLI_HOME": ".gemini/tmp"})


class Gemini(Agent):
    resume_command = ("gemini", "--resume")

    def roots(self) -> list[Path]:
        return _SESSIONS.roots()

    def app_roots(self) -> list[Path]:
        return [_sandboxed_root()]

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        return files.find(root, unreadable, prefix)

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.gemini.reader import GeminiReader

        return GeminiReader

    def open(self, transcript: Transcript, path: str) -> AbstractContextManager[IO[bytes]]:
        if path in transcript.earlier:  # No record of the client's says where it worked.
            return BytesIO(json.dumps({"projectRoot": transcript.folder}).encode() + b"\n")
        if self.only_grows(path):
            return super().open(transcript, path)
        from openloops.core.agents.documents import as_lines

        return BytesIO(as_lines(Path(path).read_bytes()))

    def only_grows(self, path: str) -> bool:
        return path.endswith(files.LOG)

    def subagent_files(self, transcript: Transcript) -> list[str]:
        return files.subagents_in(os.path.dirname(transcript.path), transcript.session)

    def is_subagent(self, transcript: Transcript) -> bool:
        """Older releases kept a subagent's document among the others, with its kind at the end."""
        return last_match(transcript.path, r'\n  "kind": "(\w+)"') == "subagent"

    def why_not_resumable(self, transcript: Transcript) -> str:
        if files.has_nothing_to_resume(transcript):
            return "Gemini CLI took back its only prompt when the request failed"
        return ""

    def resume(self, transcript: Transcript) -> Launch:
        is_sandboxed = Path(transcript.root) == _sandboxed_root()
        env = {} if is_sandboxed else _SESSIONS.environment_for(transcript.root)
        argv = [*self.resume_command, transcript.session]
        return Launch([*argv, "--sandbox"] if is_sandboxed else argv, env)

    def resume_with(self, transcript: Transcript, prompt: str) -> Launch:
        """The client drops a first prompt in silence when it resumes, so that is run beforehand."""
        launch = self.resume(transcript)
        return launch._replace(prepare=(*launch.argv, "--prompt", prompt))

    def start(self, prompt: str) -> list[str]:
        return ["gemini", "--prompt-interactive", prompt]

    def deletions(
        self, transcripts: Iterable[Transcript], before: float
    ) -> Iterator[tuple[Transcript, float]]:
        from openloops.adapters.agents.gemini.retention import deletions

        return ((transcript, when) for transcript, when in deletions(transcripts) if when < before)


def _sandboxed_root() -> Path:
    """Where the client keeps its sessions when it runs in the sandbox of macOS."""
    return Path.home() / ".cache" / ".gemini" / "tmp"


AGENT = Gemini()
