"""The adapter for Codex."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from openloops.adapters import paths
from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.codex import files
from openloops.adapters.agents.registry import XCODE
from openloops.core.nested import dig

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader


class Codex(Agent):
    resume_command = ("codex", "resume")
    has_clock_ids = True

    def roots(self) -> list[Path]:
        chosen = paths.named("CODEX_HOME")
        roots = _roots_in(chosen or _default_home())
        # Codex makes `sessions` with its first thread. Until then the chosen home itself counts as
        # a root, so that an empty home is no error and a mistyped one is.
        if chosen and not any(map(os.path.lexists, roots)):
            return [chosen]
        return roots

    def app_roots(self) -> list[Path]:
        return _roots_in(Path.home() / XCODE / "codex")

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        return files.find(root, unreadable, prefix)

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.codex.reader import CodexReader

        return CodexReader

    def open(self, transcript: Transcript, path: str) -> AbstractContextManager[IO[bytes]]:
        return files.open_rollout(path)

    def only_grows(self, path: str) -> bool:
        return not path.endswith(files.COMPRESSED)

    def subagent_files(self, transcript: Transcript) -> list[str]:
        from openloops.adapters.agents.codex.subagents import subagent_files

        return subagent_files(transcript)

    def parent_of(self, transcript: Transcript) -> str:
        from openloops.adapters.agents.codex.subagents import parent_of

        return parent_of(transcript.path)

    def folder_in(self, record: object) -> object:
        if dig(record, "type") in ("session_meta", "turn_context"):
            return dig(record, "payload", "cwd")
        content = dig(record, "content")  # Only the earliest rollouts have it at the top.
        if dig(record, "role") == "user" and isinstance(content, list) and content:
            from openloops.core.agents.codex.early import folder_in_context

            return folder_in_context(str(dig(content[0], "text")))
        return None

    def why_not_resumable(self, transcript: Transcript) -> str:
        from openloops.core.agents.codex.early import starts_early_rollout

        if starts_early_rollout(files.first_line(transcript.path)):
            return "codex no longer reads transcripts of that age"
        return ""

    def resume(self, transcript: Transcript) -> Launch:
        root = Path(transcript.root)
        env = {}
        if root.parent != _default_home() or paths.named("CODEX_HOME"):
            env["CODEX_HOME"] = str(root.parent)
        argv = [*self.resume_command, transcript.session]
        if root.name == files.ARCHIVED:  # Codex refuses to resume an archived thread.
            return Launch(argv, env, prepare=("codex", "unarchive", transcript.session))
        return Launch(argv, env)

    def running(self, root: Path) -> Iterator[tuple[str, bool]]:
        from openloops.adapters.agents.codex.running import threads_in_a_turn

        if root.name == files.LIVE:
            for thread in threads_in_a_turn(root):
                yield thread, False  # It may be waiting for an approval, which is never recorded.


def _default_home() -> Path:
    return Path.home() / ".codex"


def _roots_in(home: Path) -> list[Path]:
    return [home / files.LIVE, home / files.ARCHIVED]


AGENT = Codex()
