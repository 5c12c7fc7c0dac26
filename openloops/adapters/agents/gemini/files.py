"""Gemini CLI's files: `~/.gemini/tmp/<project>/chats/session-<minute>-<start of the id>.jsonl`.

Older releases wrote one `.json` document instead, and named a project's folder by a hash.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from openloops.adapters.agents import Transcript
from openloops.adapters.agents.homes import file_transcript, noting
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.peeking import read_object
from openloops.core.text import checksum, regex

LOG = ".jsonl"

_FILE_NAME = r"session-.*-([^-.]+)\.jsonl?"
_ID = r'"sessionId": ?"([\w.-]+)"'
_HEAD_BYTES = 512  # The id is the first field in both formats.
# A session whose one prompt was taken back holds little more than a listing of its folder.
_LARGEST_WITHOUT_REPLY = 2**18


def find(root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
    projects = entries_or_note(str(root), unreadable)
    known: dict[str, str] | None = None
    for project in projects:
        chats = os.path.join(project.path, "chats")
        found = entries_or_note(chats, unreadable)
        if not (sessions := session_files(found, prefix)):
            continue
        if not (folder := _marked_folder(project.path)):
            known = _known_folders(root, projects) if known is None else known
            folder = known.get(project.name, "")
        names = {entry.name for entry in found}
        for entry in sessions:
            with noting(unreadable):
                session = _id_in(entry)
                if session.startswith(prefix):
                    subagents = subagents_in(chats, session) if session in names else []
                    file = file_transcript(session, "gemini", root, entry.path, *subagents)
                    changed = f"{file.version} {checksum(folder)}"
                    yield file._replace(version=changed, earlier=(project.path,), folder=folder)


def session_files(found: list[os.DirEntry[str]], prefix: str = "") -> list[os.DirEntry[str]]:
    """A document is left out if it was resumed, since a log of the same name then goes on."""
    names = {entry.name for entry in found}
    return [
        entry
        for entry in found
        if (named := regex(_FILE_NAME).fullmatch(entry.name))
        and f"{entry.name}l" not in names
        and (named[1].startswith(prefix) or prefix.startswith(named[1]) or "-" in prefix[:8])
    ]


def _id_in(entry: os.DirEntry[str]) -> str:
    """A file whose start is damaged goes by its name, so that it is still read and reported."""
    named = regex(_ID).search(head_of(entry.path))
    return named[1] if named else entry.name.partition(".")[0]


def head_of(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return file.read(_HEAD_BYTES).decode("latin-1")


def subagents_in(chats: str, session: str) -> list[str]:
    found = entries_or_note(os.path.join(chats, session), [])
    return sorted(entry.path for entry in found if entry.name.endswith((LOG, ".json")))


def _marked_folder(project: str) -> str:
    with suppress(OSError):
        return Path(project, ".project_root").read_text("utf-8", "replace").strip()
    return ""


def _known_folders(root: Path, projects: list[os.DirEntry[str]]) -> dict[str, str]:
    """Every folder that the client names anywhere, by each name that its project may have."""
    from hashlib import sha256

    short_names = read_object(root.parent / "projects.json").get("projects")
    short_names = short_names if isinstance(short_names, dict) else {}
    folders = [*short_names, *read_object(root.parent / "trustedFolders.json")]
    folders += [_marked_folder(project.path) for project in projects]
    known = {sha256(one.encode(errors="replace")).hexdigest(): one for one in folders}
    return known | {str(name): folder for folder, name in short_names.items()}


def has_nothing_to_resume(transcript: Transcript) -> bool:
    """Whether the model never answered, and the client then took the prompt back."""
    if transcript.size <= _LARGEST_WITHOUT_REPLY:
        with suppress(OSError):
            log = Path(transcript.path).read_bytes()
            is_taken_back = log.rfind(b'{"$rewindTo"') > log.rfind(b'"type":"user"')
            return is_taken_back and b'"type":"gemini"' not in log
    return False
