"""Codex's files: `<home>/sessions/YYYY/MM/DD/rollout-<local time>-<thread id>.jsonl`.

Codex calls a session a thread, and its transcript a rollout. Archived rollouts lie directly in
`<home>/archived_sessions`, and old ones may be compressed.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EIO
from functools import lru_cache
from pathlib import Path
from typing import IO

from openloops.adapters.agents import Transcript
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.files import version
from openloops.adapters.transcripts.chunks import chunks
from openloops.core.nested import dig
from openloops.core.text import checksum, regex

LIVE = "sessions"
ARCHIVED = "archived_sessions"
COMPRESSED = ".zst"

# A reverted thread goes on in a new file, with `_<rollout id>` after the thread's id.
ROLLOUT_NAME = r"rollout-(\d{4}-\d\d-\d\d)T\d\d-\d\d-\d\d-([^_.]+)(?:_[^.]+)?\.jsonl(?:\.zst)?"
_DATE_LEVELS = 3  # There are folders for the year, the month and the day.


def find(root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
    threads: dict[str, list[os.DirEntry[str]]] = {}
    for listing in _listings(str(root), _DATE_LEVELS, unreadable):
        for thread, entry in rollouts_among(listing):
            if thread.startswith(prefix):
                threads.setdefault(thread, []).append(entry)
    names = _thread_names(root.parent, unreadable) if threads else {}
    for thread, files in threads.items():
        try:
            yield from _transcripts(thread, files, str(root), names.get(thread, ""))
        except FileNotFoundError:
            continue  # Codex archived or compressed it just now.
        except OSError as error:
            unreadable.append(error)


def _listings(
    folder: str, levels: int, unreadable: list[OSError]
) -> Iterator[list[os.DirEntry[str]]]:
    """What a folder holds, and what each folder of a date below it holds."""
    found = entries_or_note(folder, unreadable)
    yield found
    for entry in found:
        if levels and entry.name.isdigit():
            yield from _listings(entry.path, levels - 1, unreadable)


def rollouts_among(found: list[os.DirEntry[str]]) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """The rollouts in a folder, each with its thread's id. A compressed file that lies beside
    its plain one is left out, since it is either stale or still being written."""
    superseded = {entry.name + COMPRESSED for entry in found}
    for entry in found:
        if entry.name not in superseded and (named := regex(ROLLOUT_NAME).fullmatch(entry.name)):
            yield named[2], entry


def _transcripts(
    thread: str, files: list[os.DirEntry[str]], root: str, title: str
) -> Iterator[Transcript]:
    """The thread as of its latest revert. Rollout ids sort by time, and equal ones are copies."""
    path_by_id = {_rollout_id(entry): entry.path for entry in files}
    *earlier_ids, latest_id = sorted(path_by_id)
    for entry in files:
        if _rollout_id(entry) == latest_id and entry.is_file():
            status = entry.stat()
            yield Transcript(
                session=thread,
                agent="codex",
                path=entry.path,
                size=status.st_size,
                modified=status.st_mtime,
                version=f"{version(status)}.{checksum(title)}",  # A rename touches no rollout.
                earlier=tuple(path_by_id[one] for one in earlier_ids),
                root=root,
                title=title,
            )


def _rollout_id(entry: os.DirEntry[str]) -> str:
    return entry.name.partition(".")[0].partition("_")[2]


def _thread_names(home: Path, unreadable: list[OSError]) -> dict[str, str]:
    index = home / "session_index.jsonl"
    try:
        return _names_in(index, version(index.stat()))
    except FileNotFoundError:
        return {}
    except OSError as error:
        unreadable.append(error)
        return {}


@lru_cache(maxsize=8)
def _names_in(index: Path, index_version: str) -> dict[str, str]:
    """Each thread's name. Codex appends a line for each rename, so the last one counts."""
    names = {}
    for line in index.read_bytes().splitlines():
        with suppress(ValueError, RecursionError):
            record = json.loads(line)
            thread, name = dig(record, "id"), dig(record, "thread_name")
            if isinstance(thread, str) and isinstance(name, str):
                names[thread] = name.strip()
    return names


def first_line(path: str) -> bytes:
    """It is empty if the file cannot be read. That is reported when the session is digested."""
    with suppress(OSError, StopIteration), open_rollout(path) as file:
        return bytes(next(chunks(file)).lines or b"")
    return b""


@contextmanager
def open_rollout(path: str) -> Iterator[IO[bytes]]:
    with open(path, "rb", buffering=0) as file:
        if not path.endswith(COMPRESSED):
            yield file
            return
        import zstandard

        try:
            yield zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)
        except zstandard.ZstdError as error:
            raise OSError(EIO, "its compression is damaged", path) from error
