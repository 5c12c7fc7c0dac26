"""The adapter for Pi: `~/.pi/agent/sessions/--<folder>--/<time>_<id>.jsonl`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from openloops.adapters import paths
from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.homes import SessionsFolder, file_transcript, noting
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.peeking import read_object
from openloops.core.text import regex

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader

_SESSIONS = SessionsFolder(".pi/agent/sessions", {"PI_CODING_AGENT_DIR": "sessions"})
_FILE_NAME = r"\d{4}-\d\d-\d\dT[\d-]+Z_(.+)\.jsonl"


class Pi(Agent):
    resume_command = ("pi", "--session")
    has_clock_ids = True

    def roots(self) -> list[Path]:
        """A folder that is chosen for sessions holds them directly, with no folder per project."""
        if chosen := paths.named("PI_CODING_AGENT_SESSION_DIR"):
            return [chosen]
        profile = paths.named("PI_CODING_AGENT_DIR") or Path.home() / ".pi" / "agent"
        setting = os.path.expanduser(str(read_object(profile / "settings.json").get("sessionDir")))
        # A relative one lies in each project, where we do not look.
        return [*_SESSIONS.roots(), *([Path(setting)] if os.path.isabs(setting) else [])]

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        found = entries_or_note(str(root), unreadable)
        for project in [entry for entry in found if entry.name.startswith("--")]:
            found += entries_or_note(project.path, unreadable)
        for entry in found:
            named = regex(_FILE_NAME).fullmatch(entry.name)
            if named and named[1].startswith(prefix):
                with noting(unreadable):
                    yield file_transcript(named[1], "pi", root, entry.path)

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.pi import PiReader

        return PiReader

    def resume(self, transcript: Transcript) -> Launch:
        """Pi finds an id only in the sessions of the current folder, and a path from anywhere."""
        is_in_profile = os.path.dirname(transcript.path) != transcript.root
        env = _SESSIONS.environment_for(transcript.root) if is_in_profile else {}
        if is_in_profile and self.roots() == _SESSIONS.roots():
            return Launch([*self.resume_command, transcript.session], env)
        return Launch([*self.resume_command, transcript.path], env)


AGENT = Pi()
