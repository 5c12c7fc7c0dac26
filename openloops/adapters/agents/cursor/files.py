"""Cursor's transcripts, and the folders in which its command line keeps the same sessions."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from openloops.adapters.agents import Transcript
from openloops.adapters.agents.homes import noting
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.registry import apps_home
from openloops.adapters.files import version
from openloops.core.text import checksum, regex

_FORMATS = (".jsonl", ".txt")  # The newer comes first.


def editor_folder() -> Path:
    return apps_home() / "Cursor" / "User"


def editor_database() -> str:
    """The path of the editor's database, or "" if there is none."""
    path = editor_folder() / "globalStorage" / "state.vscdb"
    return str(path) if os.path.exists(path) else ""


def find(root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
    found: list[Transcript] = []
    for project in entries_or_note(str(root), unreadable):
        found += _found_in(
            os.path.join(project.path, "agent-transcripts"), root, unreadable, prefix
        )
    in_editor: dict[str, str | None] = {}
    if found and (database := editor_database()):
        from openloops.adapters.agents.cursor import editor

        try:
            in_editor = editor.versions(database, {one.session: one.modified for one in found})
        except OSError as error:
            unreadable.append(error)
    command_line = _command_line_folders(root.parent) if found else {}
    for one in found:
        elsewhere = in_editor.get(one.session, "")
        if elsewhere is None:
            continue  # It is a subagent's.
        if one.session in command_line:
            elsewhere += _store_version(command_line[one.session])
        yield one._replace(version=f"{one.version}.{checksum(elsewhere)}")


def _found_in(folder: str, root: Path, unreadable: list[OSError], prefix: str) -> list[Transcript]:
    sessions = {entry.name.partition(".")[0] for entry in entries_or_note(folder, unreadable)}
    found: list[Transcript] = []
    children: set[str] = set()
    for session in sorted(one for one in sessions if one and one.startswith(prefix)):
        with noting(unreadable):
            if file := _file_of(folder, session):
                path, status = file
                subagents = subagents_of(path, session)
                children.update(Path(entry.name).stem for entry in subagents)
                state = " ".join(map(version, [status, *(entry.stat() for entry in subagents)]))
                size, modified = status.st_size, status.st_mtime
                state = f"{size}.{checksum(state)}"
                found.append(
                    Transcript(session, "cursor", path, size, modified, state, (), str(root))
                )
    return [one for one in found if one.session not in children]


def _file_of(folder: str, session: str) -> tuple[str, os.stat_result] | None:
    """A session's file is in a folder of its own. Older ones lie side by side."""
    for extension in _FORMATS:
        for parent in (os.path.join(folder, session), folder):
            path = os.path.join(parent, session + extension)
            with suppress(FileNotFoundError, NotADirectoryError):
                return path, os.stat(path)
    return None


def subagents_of(path: str, session: str) -> list[os.DirEntry[str]]:
    folder = os.path.dirname(path)
    if os.path.basename(folder) != session:
        folder = os.path.join(folder, session)
    found = entries_or_note(os.path.join(folder, "subagents"), [])
    return sorted((one for one in found if one.name.endswith(_FORMATS)), key=lambda one: one.name)


def slug_of(folder: str) -> str:
    """What Cursor calls a project's folder. It cannot be reversed."""
    return regex("[^A-Za-z0-9]+").sub("-", folder).strip("-").lower()


def slug_in(transcript: Transcript) -> str:
    return slug_of(Path(transcript.path).relative_to(transcript.root).parts[0])


def command_line_folder(transcript: Transcript) -> str:
    """The folder `chats/<hash of the directory>/<id>`, or "" if the session has none."""
    chats = Path(transcript.root).parent / "chats"
    folders = (
        os.path.join(one.path, transcript.session) for one in entries_or_note(str(chats), [])
    )
    return next(filter(os.path.isdir, folders), "")


def _command_line_folders(home: Path) -> dict[str, str]:
    folders = {}
    for project in entries_or_note(str(home / "chats"), []):
        folders.update({entry.name: entry.path for entry in entries_or_note(project.path, [])})
    return folders


def _store_version(folder: str) -> str:
    """A new title touches only the store, or its log. An empty log holds no change."""
    versions = ["stored"]
    for name in ("store.db", "store.db-wal"):
        with suppress(OSError):
            if (status := os.stat(os.path.join(folder, name))).st_size:
                versions.append(f"{status.st_size}.{status.st_mtime_ns}")
    return " ".join(versions)
