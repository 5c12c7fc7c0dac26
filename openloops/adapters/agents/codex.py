"""Where Codex keeps its rollouts: `sessions/YYYY/MM/DD/rollout-<local time>-<thread id>.jsonl`.

A subagent's rollout is named like any other, so `find` lists it too. It holds no conversation of
its own, and so gets no digest.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from time import gmtime, strftime
from typing import TYPE_CHECKING

from openloops.adapters import paths
from openloops.adapters.files import entries, version
from openloops.adapters.transcripts.find import Transcript
from openloops.core.times import DAY, moment

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader

# A reverted thread goes on in a new file, with `_<rollout id>` after its id.
_NAME = re.compile(r"rollout-(\d{4}-\d\d-\d\d)T\d\d-\d\d-\d\d-([^_.]+)(?:_[^.]+)?\.jsonl(?:\.zst)?")


def roots() -> list[Path]:
    """Codex makes `sessions` with the first one. Until then a chosen home stands in, empty."""
    folders = paths.codex_roots()
    return (
        [paths.codex_dir()] if chosen_by() and not any(map(os.path.lexists, folders)) else folders
    )


def chosen_by() -> str:
    return "CODEX_HOME" if paths.named("CODEX_HOME") else ""


def find(root: Path, unreadable: list[OSError], session: str) -> Iterator[Transcript]:
    folders = [(str(root), 0)]
    threads: dict[str, list[os.DirEntry[str]]] = {}
    for folder, depth in folders:
        try:
            found = entries(folder)
        except OSError as error:
            unreadable.append(error)
            continue
        if depth < len(("year", "month", "day")):
            folders += ((entry.path, depth + 1) for entry in found if entry.name.isdigit())
        for thread, entry in _rollouts(found):
            if thread.startswith(session):
                threads.setdefault(thread, []).append(entry)
    for thread, files in threads.items():
        try:
            yield from _transcripts(thread, files)
        except FileNotFoundError:
            continue  # it was archived or compressed just now
        except OSError as error:
            unreadable.append(error)


def _transcripts(thread: str, files: list[os.DirEntry[str]]) -> Iterator[Transcript]:
    """The thread as of its latest revert. Rollout ids sort by time; equal ones are copies."""
    parts = {_rollout_id(entry): entry.path for entry in files}
    *earlier, latest = sorted(parts)
    for entry in files:
        if _rollout_id(entry) == latest and entry.is_file():
            status = entry.stat()
            facts = status.st_size, status.st_mtime, version(status)
            yield Transcript(
                thread, "codex", entry.path, *facts, tuple(map(parts.__getitem__, earlier))
            )


def _rollout_id(entry: os.DirEntry[str]) -> str:
    return entry.name.partition(".")[0].partition("_")[2]


def _rollouts(found: list[os.DirEntry[str]]) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """With their threads' ids. Beside its plain file, a compressed one is stale or half made."""
    superseded = {f"{entry.name}.zst" for entry in found}
    for entry in found:
        if entry.name not in superseded and (named := _NAME.fullmatch(entry.name)):
            yield named[2], entry


def is_subagent(transcript: Transcript) -> bool:
    return bool(_parent(transcript.path))


def subagent_files(transcript: Transcript) -> list[str]:
    """Those of its subagents, and of theirs."""
    listings = []
    for folder in _folders_in_use(transcript):
        with suppress(OSError):
            listings.append(_spawned(folder, version(os.stat(folder))))
    threads, files = [transcript.session], []
    for parent in threads:
        for thread, path in (one for listing in listings for one in listing.get(parent, ())):
            if thread not in threads:
                threads.append(thread)
                files.append(path)
    return sorted(files, key=os.path.basename)


def _folders_in_use(transcript: Transcript) -> Iterator[str]:
    """The archive, and the days on which the thread was live. Those are local, hence the margin."""
    sessions, archive = map(str, paths.codex_roots())
    yield from dict.fromkeys([archive, os.path.dirname(transcript.path)])
    named = _NAME.fullmatch(os.path.basename((*transcript.earlier, transcript.path)[0]))
    began = moment(named[1]) if named else 0
    first, last = (
        strftime("%Y%m%d", gmtime(max(0, at)))
        for at in (began - DAY, max(began, transcript.modified) + DAY)
    )
    yield from _days(sessions, "", first, last)


def _days(folder: str, date: str, first: str, last: str) -> Iterator[str]:
    if len(date) >= len(first):
        yield folder
        return
    with suppress(OSError):
        for name in os.listdir(folder):
            longer = date + name
            if name.isdigit() and first[: len(longer)] <= longer <= last[: len(longer)]:
                yield from _days(os.path.join(folder, name), longer, first, last)


@lru_cache(maxsize=4096)
def _spawned(folder: str, folder_version: str) -> dict[str, list[tuple[str, str]]]:
    """By parent, the id and path of each subagent in a folder. Only a first line says whose."""
    spawned: dict[str, list[tuple[str, str]]] = {}
    for thread, entry in _rollouts(entries(folder)):
        if entry.is_file() and (parent := _parent(entry.path)):
            spawned.setdefault(parent, []).append((thread, entry.path))
    return spawned


def _parent(path: str) -> str:
    from openloops.adapters.transcripts.chunks import chunks, open_transcript
    from openloops.core.agents.codex.threads import parent_named_in

    # Whatever is wrong with the file is reported when it is read for its own sake.
    with suppress(OSError, StopIteration), open_transcript(path) as file:
        return parent_named_in(bytes(next(chunks(file)).lines or b""))
    return ""


def reader() -> "type[Reader]":
    from openloops.core.agents.codex.reader import CodexReader

    return CodexReader
