"""The folders that a session worked in, read from the two ends of its transcript.

A digest holds them only scrubbed, and reading a whole transcript can take many seconds.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from openloops.adapters.agents import Transcript, agent
from openloops.adapters.handover import as_bytes
from openloops.adapters.transcripts.chunks import chunks
from openloops.adapters.worktrees import top_of_checkout
from openloops.core.projects import comparable, repository_of

# The first prompt names the folder. We stop looking for it after this many bytes of whole lines.
_HEAD_BYTES = 8 * 2**20
# This much holds the last few turns, even where one of them has a long result.
_TAIL_BYTES = 2**20


def first_folder(transcript: Transcript) -> str:
    """The folder in which the session began, or "" if that cannot be read."""
    if transcript.folder:
        return transcript.folder
    path = transcript.earlier[0] if transcript.earlier else transcript.path
    with suppress(OSError), agent(transcript.agent).open(transcript, path) as file:
        bytes_read = 0
        for chunk in chunks(file):
            for folder in _folders_in(transcript, bytes(chunk.lines or b"")):
                return folder
            bytes_read += chunk.size
            if bytes_read > _HEAD_BYTES:
                break
    return ""


def session_folders(transcript: Transcript) -> list[str]:
    """The folders in which to resume a session, the best first. They may not exist any more."""
    first, latest = first_folder(transcript), _latest_folders(transcript)
    # The shell's directory wanders into subfolders, so the outer ones come first.
    outer = [folder for folder in latest if not _is_below_any(folder, latest)]
    folders = [folder for folder in (first, *outer, *latest) if folder]
    # If the user moved the session, the agent has filed it under the new folder.
    adapter = agent(transcript.agent)
    for folder in folders:
        for candidate in (folder, *map(str, Path(folder).parents)):
            if adapter.is_filed_under(transcript, candidate):
                return list(dict.fromkeys([candidate, *folders]))
    return list(dict.fromkeys(folders))


def best_existing(folders: list[str], project: str) -> str:
    """The first of a session's folders that exists, or else its repository, or else ""."""
    candidates = list(folders)
    for folder in filter(os.path.isabs, folders):
        candidates.append(repository_of(folder))
        beside = Path(folder).parent / project  # As after `git worktree add ../refunds`.
        if project and os.path.exists(beside / ".git"):
            candidates.append(str(beside))
        # A home folder that is kept in git is no project's repository.
        if (top := top_of_checkout(folder)) and top != Path.home():
            candidates.append(str(top))
    return next(filter(None, map(on_disk, candidates)), "")


def on_disk(folder: str) -> str:
    """The folder's path in the Unicode form in which it exists, or "" if it does not."""
    from unicodedata import normalize

    for spelling in (folder, normalize("NFC", folder), normalize("NFD", folder)):
        path = os.fsdecode(as_bytes(spelling))  # This changes it only in a locale such as ASCII.
        if os.path.isdir(path):
            return path
    return ""


def latest_in(folder: str, transcripts: list[Transcript]) -> Transcript | None:
    """The most recently written of the sessions that began in `folder`, or were moved there."""
    folder = os.path.realpath(folder)
    in_use = [transcript for transcript in transcripts if not transcript.set_aside]
    in_use.sort(key=lambda transcript: transcript.modified, reverse=True)
    is_filed = {one: agent(one.agent).is_filed_under(one, folder) for one in in_use}
    filed_here = [transcript for transcript in in_use if is_filed[transcript]]
    for transcript in in_use:
        if filed_here and is_filed[transcript] is False:
            continue  # This saves opening most files.
        # Two folders can be filed under one name, so the records decide.
        first = first_folder(transcript)
        began_here = first and comparable(first) == comparable(folder)
        if began_here and not agent(transcript.agent).is_subagent(transcript):
            return transcript
    return filed_here[0] if filed_here else None


def _latest_folders(transcript: Transcript) -> list[str]:
    """The folders that the last records name, the latest first."""
    adapter = agent(transcript.agent)
    if adapter.only_grows(transcript.path):
        with suppress(OSError), adapter.open(transcript, transcript.path) as file:
            file.seek(max(0, transcript.size - _TAIL_BYTES))
            folders = list(_folders_in(transcript, file.read(_TAIL_BYTES)))
            return list(dict.fromkeys(reversed(folders)))
    return []


def _folders_in(transcript: Transcript, lines: bytes) -> Iterator[str]:
    adapter = agent(transcript.agent)
    for line in lines.split(b"\n"):
        try:
            folder = adapter.folder_in(json.loads(line.decode("utf-8-sig", "replace")))
        except (ValueError, RecursionError):
            continue  # The line is damaged, or we began to read in the middle of it.
        if isinstance(folder, str) and folder and "\0" not in folder:
            yield folder


def _is_below_any(folder: str, others: list[str]) -> bool:
    outer = tuple(comparable(other) for other in others if other != folder)
    return comparable(folder).startswith(outer)
