"""The JSON files in which OpenCode kept the records of version 1 before it had a database.

They are `storage/session/<project>/<session>.json`, `storage/message/<session>/<message>.json`
and `storage/part/<message>/<part>.json`.
"""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from openloops.adapters.agents import Transcript
from openloops.adapters.agents.homes import noting
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.files import entries, version
from openloops.core.nested import dig
from openloops.core.text import checksum


def find(agent: str, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
    storage = root / "storage"
    for project in entries_or_note(str(storage / "session"), unreadable):
        for entry in entries_or_note(project.path, unreadable):
            if entry.name.startswith(prefix) and entry.name.endswith(".json"):
                with noting(unreadable):
                    if not dig(_session_in(entry.path), "parentID"):
                        yield _transcript(agent, root, entry)


def _transcript(agent: str, root: Path, entry: os.DirEntry[str]) -> Transcript:
    """Only the last message and its parts are written to, as in the database."""
    session, storage = entry.name.removesuffix(".json"), root / "storage"
    messages = _records(storage / "message" / session)
    last = [Path(entry.path), *messages[-1:]]
    if messages:
        last += _records(storage / "part" / messages[-1].stem)
    statuses = [path.stat() for path in last]
    state = f"{len(messages)}.{checksum(' '.join(map(version, statuses)))}"
    modified = max(status.st_mtime for status in statuses)
    return Transcript(session, agent, entry.path, 0, modified, state, root=str(root))


def lines_of(transcript: Transcript) -> bytes:
    from openloops.adapters.agents.opencode.lines import Stored, session_lines

    storage, own = Path(transcript.root, "storage"), _session_in(transcript.path)

    def messages_of(session: str) -> list[Stored]:
        stored = []
        for path in _records(storage / "message" / session):
            data = path.read_bytes()
            created = dig(_decoded(data), "time", "created")
            parts = [part.read_bytes() for part in _records(storage / "part" / path.stem)]
            stored.append(
                Stored(created if type(created) is int else 0, path.stem, "", data, parts)
            )
        return sorted(stored)

    project = Path(transcript.path).parent
    children = _children_in(project, version(project.stat())).get(transcript.session, [])
    start = {
        "cwd": dig(own, "directory"),
        "permission": dig(own, "permission"),
        "revert": dig(own, "revert"),
    }
    end = {"title": dig(own, "title"), "archived": dig(own, "time", "archived")}
    subagents = {child: messages_of(child) for child in children}
    return session_lines(start, end, messages_of(transcript.session), subagents)


@lru_cache(maxsize=64)
def _children_in(project: Path, project_version: str) -> dict[str, list[str]]:
    children: dict[str, list[str]] = {}
    for path in _records(project):
        if isinstance(parent := dig(_session_in(str(path)), "parentID"), str):
            children.setdefault(parent, []).append(path.stem)
    return children


def _records(folder: Path) -> list[Path]:
    return sorted(Path(entry.path) for entry in entries(folder) if entry.name.endswith(".json"))


def _session_in(path: str) -> Any:
    return _decoded(Path(path).read_bytes())


def _decoded(data: bytes) -> Any:
    from openloops.core.transcript.records import decode_json

    return decode_json(data)
