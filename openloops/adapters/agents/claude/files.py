"""Claude Code's files: `<profile>/projects/<project folder>/<session>.jsonl`, and what is beside.

A profile is a configuration folder: `~/.claude`, or the one that CLAUDE_CONFIG_DIR names.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from openloops.adapters import paths
from openloops.adapters.agents import Transcript
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.registry import XCODE
from openloops.adapters.files import version
from openloops.core.ids import UUID_LENGTH, without_copy_suffix
from openloops.core.projects import composed
from openloops.core.text import checksum, regex

SUBAGENT_PREFIX = "agent-"
COWORK = "local-agent-mode-sessions"

# The way from an app's root down to its `projects` folders, where "*" is any name. Cowork makes a
# profile for each session, under the user's organisation and account.
_WAY_TO_PROJECTS = {
    COWORK: ("*", "*", "*", ".claude", "projects"),
    os.path.basename(XCODE): ("*", "projects"),
}
# Sessions that an agent starts in the client's own scratch folder, /private/tmp/claude-<uid>.
_SCRATCH_FOLDER = r"-private-tmp-claude-\d+(?:-|$)"
# The client cuts the name of a project folder at this length, and adds a hash.
_LONGEST_FOLDER_NAME = 200
# A subagent's first record names its session within this many bytes.
_OWNER_WITHIN = 4096


def default_profile() -> Path:
    return Path.home() / ".claude"


def current_profile() -> Path:
    """The profile that the client would use if it were started from this shell."""
    return paths.named("CLAUDE_CONFIG_DIR") or default_profile()


def is_app_root(root: str) -> bool:
    return os.path.basename(root) in _WAY_TO_PROJECTS


def projects_folders(root: Path, unreadable: list[OSError]) -> list[str]:
    """The `projects` folders under a root. Any root but an app's is one itself."""
    folders = [str(root)]
    for step in _WAY_TO_PROJECTS.get(root.name, ()):
        parents, folders = folders, []
        for parent in parents:
            if step == "*":
                folders += [entry.path for entry in entries_or_note(parent, unreadable)]
            else:
                folders.append(os.path.join(parent, step))
    return folders


def find(root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
    for projects in projects_folders(root, unreadable):
        for folder in entries_or_note(projects, unreadable):
            if not _is_scratch(folder.name):
                yield from _transcripts_in(folder.path, str(root), unreadable, prefix)


def _is_scratch(name: str) -> bool:
    return name.startswith("-private-") and regex(_SCRATCH_FOLDER).match(name) is not None


def _transcripts_in(
    folder: str, root: str, unreadable: list[OSError], prefix: str
) -> Iterator[Transcript]:
    found = entries_or_note(folder, unreadable)
    names = {entry.name for entry in found}
    for entry in found:
        name = entry.name
        if not name.endswith(".jsonl") or name.startswith((SUBAGENT_PREFIX, ".")):
            continue
        try:
            if name.startswith(prefix) and entry.is_file():
                yield _transcript(entry, root, names)
        except FileNotFoundError:
            continue  # The client moved or deleted it just now.
        except OSError as error:
            unreadable.append(error)


def _transcript(entry: os.DirEntry[str], root: str, names_beside: set[str]) -> Transcript:
    stem = entry.name.removesuffix(".jsonl")
    session = _session_named(stem)
    status = entry.stat()
    token = version(status)
    if stem in names_beside:  # The session has a folder of its own, for its subagents.
        with suppress(OSError):  # Reading the session will meet the same error.
            versions = [version(os.stat(path)) for path in _subagents_below(entry.path)]
            token += f".{checksum(' '.join(versions))}"
    return Transcript(
        session=session,
        agent="claude",
        path=entry.path,
        size=status.st_size,
        modified=status.st_mtime,
        version=token,
        root=root,
        set_aside=session != stem,
    )


def _session_named(stem: str) -> str:
    """The client renames a file that is in its way to `<session>.orphaned-<time>-<suffix>`, and a
    program that syncs the folder makes conflict copies. Neither is a session of its own."""
    original = without_copy_suffix(stem)
    return original if len(original) == UUID_LENGTH else stem.partition(".orphaned-")[0]


def subagent_files(transcript: Transcript) -> list[str]:
    folder = os.path.dirname(transcript.path)
    beside = _subagents_beside(folder, version(os.stat(folder))).get(transcript.session, [])
    return beside + _subagents_below(transcript.path)


def _is_subagent_file(name: str) -> bool:
    return name.startswith(SUBAGENT_PREFIX) and name.endswith(".jsonl")


def _subagents_below(path: str) -> list[str]:
    files = []
    for folder, _, names in os.walk(os.path.join(path.removesuffix(".jsonl"), "subagents")):
        files += [os.path.join(folder, name) for name in names if _is_subagent_file(name)]
    return sorted(files)


@lru_cache(maxsize=1024)
def _subagents_beside(folder: str, folder_version: str) -> dict[str, list[str]]:
    """The subagents' files in a project folder, by session. Version 2.0 of the client put them
    there, and only their records say which session they belong to."""
    by_session: dict[str, list[str]] = {}
    for name in sorted(filter(_is_subagent_file, os.listdir(folder))):
        path = os.path.join(folder, name)
        with suppress(OSError), open(path, "rb") as file:
            start = file.read(_OWNER_WITHIN).decode(errors="replace")
            if owner := regex(r'"sessionId": ?"([\w.-]+)"').search(start):
                by_session.setdefault(owner[1], []).append(path)
    return by_session


def is_filed_under(transcript: Transcript, folder: str) -> bool:
    """The client names a project folder for the working directory, with a dash for each UTF-16
    unit that is no ASCII letter or digit. Two directories can therefore share one."""
    name = regex("[\U00010000-\U0010ffff]").sub("--", composed(folder))
    name = regex("[^A-Za-z0-9]").sub("-", name)
    filed_under = os.path.basename(os.path.dirname(transcript.path))
    return filed_under[:_LONGEST_FOLDER_NAME] == name[:_LONGEST_FOLDER_NAME]
