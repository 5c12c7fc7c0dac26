"""The adapter for Claude Code."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from openloops.adapters import paths
from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.claude import files
from openloops.adapters.agents.registry import XCODE
from openloops.core.nested import dig

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader


class ClaudeCode(Agent):
    resume_command = ("claude", "--resume")

    def roots(self) -> list[Path]:
        if chosen := paths.named("CLAUDE_PROJECTS_DIR"):
            return [chosen]
        profiles = [files.current_profile()]
        if not paths.named("CLAUDE_CONFIG_DIR"):
            profiles.append(paths.config_home() / "claude")  # Some releases of 1.0 used this.
        return [profile / "projects" for profile in profiles]

    def app_roots(self) -> list[Path]:
        home = Path.home()
        return [
            home / "Library/Application Support/Claude" / files.COWORK,
            paths.config_home() / "Claude" / files.COWORK,
            home / "AppData/Roaming/Claude" / files.COWORK,
            home / XCODE,
        ]

    def reads_only_roots(self) -> bool:
        return paths.named("CLAUDE_PROJECTS_DIR") is not None

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        return files.find(root, unreadable, prefix)

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.claude.reader import ClaudeReader

        return ClaudeReader

    def subagent_files(self, transcript: Transcript) -> list[str]:
        return files.subagent_files(transcript)

    def subagent_name(self, path: str) -> str:
        return Path(path).stem.removeprefix(files.SUBAGENT_PREFIX)

    def folder_in(self, record: object) -> object:
        return dig(record, "relocatedCwd") or dig(record, "cwd")

    def is_filed_under(self, transcript: Transcript, folder: str) -> bool:
        return files.is_filed_under(transcript, folder)

    def resume(self, transcript: Transcript) -> Launch:
        # The client looks for an id only in its own profile, but it also takes a file's path. An
        # app's profile is of no use in a terminal, since the app holds the login.
        if files.is_app_root(transcript.root):
            return Launch([*self.resume_command, transcript.path], {})
        target = transcript.path if transcript.set_aside else transcript.session
        argv = [*self.resume_command, target]
        profile = self._profile_of(transcript)
        if os.path.realpath(profile) != os.path.realpath(files.default_profile()):
            return Launch(argv, {"CLAUDE_CONFIG_DIR": str(profile)})
        # Setting the variable to ~/.claude is not the same as leaving it unset: the client would
        # look for its login in another file.
        if files.current_profile() != files.default_profile():
            return Launch(argv, {"CLAUDE_CONFIG_DIR": ""})
        return Launch(argv, {})

    def running(self, root: Path) -> Iterator[tuple[str, bool]]:
        from openloops.adapters.agents.claude import registry

        for projects in files.projects_folders(root, []):
            yield from registry.running_in(Path(projects).parent)

    def deletions(
        self, transcripts: Iterable[Transcript], before: float
    ) -> Iterator[tuple[Transcript, float]]:
        from openloops.adapters.agents.claude.retention import Retention

        retention_by_root: dict[str, Retention] = {}
        for transcript in transcripts:
            if transcript.root not in retention_by_root:
                retention_by_root[transcript.root] = Retention.of(self._profile_of(transcript))
            when = retention_by_root[transcript.root].deletion(transcript, before)
            if when is not None:
                yield transcript, when

    def _profile_of(self, transcript: Transcript) -> Path:
        if files.is_app_root(transcript.root):
            return Path(transcript.path).parents[2]
        root = Path(transcript.root)
        # CLAUDE_PROJECTS_DIR can name any folder. A real profile has this file from its first run.
        is_profile = root.name == "projects" and os.path.exists(root.parent / ".claude.json")
        if self.reads_only_roots() and not is_profile:
            return files.current_profile()
        return root.parent


AGENT = ClaudeCode()
