"""The adapter for OpenCode, versions 1 and 2. Kilo is a fork of it, and shares all this."""

import io
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING

from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.registry import data_home

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader


class OpenCode(Agent):
    has_clock_ids = True
    erases_undone_turns = True

    def __init__(self, name: str, database_variable: str) -> None:
        self.name = name  # It also names the program, its folder and its database.
        self.database_variable = database_variable
        self.resume_command = (name, "--session")

    def roots(self) -> list[Path]:
        """A database that the variable names is a root by itself, unless the folder covers it."""
        folder = data_home() / self.name
        chosen = os.environ.get(self.database_variable, "")
        if chosen in ("", ":memory:"):
            return [folder]
        path = folder / os.path.expanduser(chosen)
        return [folder if str(path) in self._databases(folder, []) else path]

    def has_root(self, root: Path) -> bool:
        return super().has_root(root) or os.path.isfile(root)

    def app_roots(self) -> list[Path]:
        return [data_home() / self.name]

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        from openloops.adapters.agents.opencode import old_files, tables

        databases = self._databases(root, unreadable)
        for path in databases:
            try:
                yield from tables.find(self.name, path, str(root), unreadable, prefix)
            except OSError as error:
                unreadable.append(error)
        if not databases:  # The first release with a database moved these files' sessions into it.
            yield from old_files.find(self.name, root, unreadable, prefix)

    def _databases(self, root: Path, unreadable: list[OSError]) -> list[str]:
        if os.path.isfile(root):
            return [str(root)]
        # A build that is not a release adds its channel to the name, and Kilo's kept OpenCode's.
        starts = (f"{self.name}.db", f"{self.name}-", "opencode-")
        found = entries_or_note(str(root), unreadable)
        return [
            one.path for one in found if one.name.startswith(starts) and one.name.endswith(".db")
        ]

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.opencode.reader import OpenCodeReader

        return OpenCodeReader

    def open(self, transcript: Transcript, path: str) -> AbstractContextManager[IO[bytes]]:
        from openloops.adapters.agents.opencode import old_files, rows

        source = old_files if path.endswith(".json") else rows
        return io.BytesIO(source.lines_of(transcript))

    def only_grows(self, path: str) -> bool:
        return False

    def resume(self, transcript: Transcript) -> Launch:
        argv = [*self.resume_command, transcript.session]
        usual = data_home() / self.name / f"{self.name}.db"
        if transcript.path.endswith(".json"):
            return Launch(argv, {})
        if transcript.path != str(usual):
            return Launch(argv, {self.database_variable: transcript.path})
        is_misled = bool(os.environ.get(self.database_variable))
        return Launch(argv, {self.database_variable: ""} if is_misled else {})

    def resume_with(self, transcript: Transcript, prompt: str) -> Launch:
        from openloops.adapters.agents.opencode.tables import is_of_version_2

        if is_of_version_2(transcript):
            return super().resume_with(transcript, prompt)
        # Version 1 drops `--prompt` in silence when it resumes, so the prompt is run first.
        first = (self.name, "run", "--session", transcript.session, prompt)
        return self.resume(transcript)._replace(prepare=first)

    def start(self, prompt: str) -> list[str]:
        return [self.name, "--prompt", prompt]

    def running(self, root: Path) -> Iterator[tuple[str, bool]]:
        for path in self._databases(root, []):
            if os.path.exists(f"{path}-shm"):
                from openloops.adapters.agents.opencode.running import sessions_in_a_turn

                with suppress(OSError):  # `find` reports it.
                    for session in sessions_in_a_turn(path):
                        yield session, False  # It may wait for an approval, which is not recorded.


AGENT = OpenCode("opencode", "OPENCODE_DB")
