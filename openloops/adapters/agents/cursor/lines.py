"""A Cursor transcript, with what is known of its session elsewhere put before and after it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from msgspec import json

from openloops.adapters.agents import Transcript
from openloops.adapters.agents.cursor import files
from openloops.adapters.agents.editors import workspace_folder
from openloops.adapters.agents.listing import entries_or_note
from openloops.core.agents.cursor.plain_text import records_in
from openloops.core.agents.cursor.prompts import milliseconds_in
from openloops.core.agents.faults import DamagedStore, UnknownFormat
from openloops.core.nested import dig
from openloops.core.text import regex
from openloops.core.transcript.records import decode_json, text_at

_NO_TITLE = "New Agent"
_TITLE = "SELECT CAST(value AS BLOB) FROM meta WHERE key = '0'"
_PATH_IN_A_CALL = r'"(?:path|file_path|working_directory|target_directory)": ?("(?:[^"\\]|\\.)+")'
_MOST_PATHS_TRIED = 50
_LONGEST_TURN = 6 * 3600 * 1000  # In milliseconds.


def lines_of(transcript: Transcript, path: str) -> bytes:
    data = Path(path).read_bytes()
    if path.endswith(".txt"):
        data = b"\n".join(map(json.encode, records_in(data.decode(errors="replace"))))
    start: dict[str, Any] = {"type": "start", "modified": _last_written(path, data)}
    end: dict[str, Any] = {"type": "end"}
    bubbles = _add_from_editor(Path(path).stem, start, end)
    if path == transcript.path:
        if folder := files.command_line_folder(transcript):
            _add_from_command_line(folder, start, end)
        start["cwd"] = start.get("cwd") or _folder_by_slug(files.slug_in(transcript), data)
        start["created"] = start.get("created") or _first_written(path)
    return b"\n".join([json.encode(start), *bubbles, data, json.encode(end), b""])


def _add_from_editor(session: str, start: dict[str, Any], end: dict[str, Any]) -> list[bytes]:
    """Add the editor's facts to the first and the last line, and return a line for each bubble."""
    if not (database := files.editor_database()):
        return []
    from openloops.adapters.agents.cursor import editor

    try:
        composer = editor.composer(database, session)
    except (DamagedStore, UnknownFormat):
        return []  # `find` reports it, and the transcript still has the conversation.
    start["created"], end["title"], end["status"] = (
        composer.created,
        composer.title,
        composer.status,
    )
    if composer.workspace:
        storage = files.editor_folder() / "workspaceStorage" / composer.workspace
        start["cwd"] = workspace_folder(str(storage))
    return [b'{"type":"bubble","bubble":%b}' % one.replace(b"\n", b" ") for one in composer.bubbles]


def _add_from_command_line(folder: str, start: dict[str, Any], end: dict[str, Any]) -> None:
    """These files add only a folder, a time and a title, so an unreadable one is skipped."""
    from openloops.adapters.agents import database

    with suppress(OSError):
        start["cwd"] = text_at(decode_json(Path(folder, "meta.json").read_bytes()), "cwd")
    with suppress(OSError, ValueError, TypeError):
        store = os.path.join(folder, "store.db")
        [hexadecimal] = database.read(store, lambda opened: opened.execute(_TITLE).fetchone())
        meta = decode_json(bytes.fromhex(database.text(hexadecimal)))
        start["created"] = dig(meta, "createdAt")
        if text_at(meta, "name") != _NO_TITLE:
            end["title"] = text_at(meta, "name")


def _last_written(path: str, data: bytes) -> float:
    """The file's time in milliseconds, unless its last prompt shows that it was copied since."""
    modified = int(os.path.getmtime(path) * 1000)
    start = max(0, data.rfind(b"<timestamp>"))
    stamp = data[start : start + 100].decode(errors="replace").replace("\\u202f", " ")
    prompted = milliseconds_in(stamp)
    return prompted if prompted and modified > prompted + _LONGEST_TURN else modified


def _first_written(path: str) -> int:
    """When the session began, as nearly as its file and its folder tell, in milliseconds."""
    status, folder = os.stat(path), Path(path).parent
    times = [status.st_mtime, getattr(status, "st_birthtime", status.st_mtime)]
    if folder.name == Path(path).stem:
        times.append(folder.stat().st_mtime)
    return int(min(times) * 1000)


def _folder_by_slug(slug: str, data: bytes) -> str:
    """The folder with this slug: one that the session's calls lead through, or one that exists."""
    opening = data[: 2**20].decode(errors="replace")
    for match in islice(regex(_PATH_IN_A_CALL).finditer(opening), _MOST_PATHS_TRIED):
        named = text_at(decode_json(match[1].encode()))
        path = PurePosixPath(named) if named.startswith("/") else PureWindowsPath(named)
        for folder in map(str, (path, *path.parents)):
            if path.is_absolute() and files.slug_of(folder) == slug:
                return folder
    return _existing_folder(slug)


@lru_cache(maxsize=1024)
def _existing_folder(slug: str) -> str:
    top = f"{slug[:1]}:\\" if os.name == "nt" else "/"
    return next(_folders_below(top, slug), "")


def _folders_below(folder: str, slug: str) -> Iterator[str]:
    """Descend only into the folders whose own slug is a start of the wanted one."""
    for entry in sorted(entries_or_note(folder, []), key=lambda entry: entry.name):
        so_far = files.slug_of(entry.path)
        # A name with no letter of ASCII adds nothing to a slug, so a link could lead in a circle.
        is_on_the_way = f"{slug}-".startswith(f"{so_far}-")
        if is_on_the_way and os.path.isdir(entry.path):
            if so_far == slug:
                yield entry.path
            elif files.slug_of(entry.name) or not entry.is_symlink():
                yield from _folders_below(entry.path, slug)
