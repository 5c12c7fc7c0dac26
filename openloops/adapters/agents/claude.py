"""Where Claude Code keeps its transcripts: `<root>/<project folder>/<session>.jsonl`."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from openloops.adapters import paths
from openloops.adapters.files import entries, version
from openloops.adapters.transcripts.find import Transcript

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader

DEFAULT_RETENTION_DAYS = 30

_SUBAGENT = "agent-"
_SCRATCH_FOLDER = "-private-tmp"  # sessions that agents start in macOS's temporary folder

roots = paths.claude_roots


def chosen_by() -> str:
    return next(filter(paths.named, ("CLAUDE_PROJECTS_DIR", "CLAUDE_CONFIG_DIR")), "")


def find(root: Path, unreadable: list[OSError], session: str) -> Iterator[Transcript]:
    for folder in _listed(str(root), unreadable):
        if folder.name.startswith(_SCRATCH_FOLDER):
            continue
        found = _listed(folder.path, unreadable)
        names = {entry.name for entry in found}
        for entry in found:
            name = entry.name
            if not name.endswith(".jsonl") or name.startswith((_SUBAGENT, ".")):
                continue
            try:
                if name.startswith(session) and entry.is_file():
                    yield _transcript(entry, has_side_folder=name[:-6] in names)
            except FileNotFoundError:
                continue  # it moved, or was collected, just now
            except OSError as error:
                unreadable.append(error)


def _listed(folder: str, unreadable: list[OSError]) -> list[os.DirEntry[str]]:
    try:
        return entries(folder)
    except OSError as error:
        unreadable.append(error)
        return []


def _transcript(entry: os.DirEntry[str], *, has_side_folder: bool) -> Transcript:
    status = entry.stat()
    token = version(status)
    if has_side_folder:
        with suppress(OSError):  # reading the session will meet it again
            subagents = " ".join(version(os.stat(path)) for path in _side_files(entry.path))
            token += f".{crc32(subagents.encode())}"
    return Transcript(entry.name[:-6], "claude", entry.path, status.st_size, status.st_mtime, token)


def subagent_files(transcript: Transcript) -> list[str]:
    folder = os.path.dirname(transcript.path)
    beside = _files_beside(folder, version(os.stat(folder))).get(transcript.session, [])
    return beside + _side_files(transcript.path)


def is_subagent(transcript: Transcript) -> bool:
    return False


def _side_files(path: str) -> list[str]:
    return sorted(
        os.path.join(folder, name)
        for folder, _, names in os.walk(os.path.join(path[:-6], "subagents"))
        for name in names
        if name.startswith(_SUBAGENT) and name.endswith(".jsonl")
    )


@lru_cache(maxsize=1024)
def _files_beside(folder: str, folder_version: str) -> dict[str, list[str]]:
    """Clients of 2.0 put subagents' files beside the sessions; only a record says whose."""
    owned: dict[str, list[str]] = {}
    for name in sorted(os.listdir(folder)):
        if name.startswith(_SUBAGENT) and name.endswith(".jsonl"):
            path = os.path.join(folder, name)
            with suppress(OSError), open(path, "rb") as file:
                if owner := re.search(rb'"sessionId": ?"([\w.-]+)"', file.read(4096)):
                    owned.setdefault(owner[1].decode(), []).append(path)
    return owned


def reader() -> "type[Reader]":
    from openloops.core.agents.claude.reader import ClaudeReader

    return ClaudeReader


def retention_days() -> float:
    """How long the client leaves an untouched transcript, by the user's settings."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        days = json.loads((paths.claude_dir() / "settings.json").read_bytes())["cleanupPeriodDays"]
        if days > 0:
            return float(days)
    return DEFAULT_RETENTION_DAYS
