"""When Gemini CLI deletes a session. It does so as it starts, in the project that it starts in."""

import json
import math
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from openloops.adapters import paths
from openloops.adapters.agents import Transcript
from openloops.adapters.agents.gemini import files
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.peeking import last_match
from openloops.core.nested import dig
from openloops.core.text import regex
from openloops.core.times import DAY, moment

DEFAULTS = {"enabled": True, "maxAge": "30d"}
SYSTEM_FOLDER = {
    "darwin": "/Library/Application Support/GeminiCli",
    "win32": r"C:\ProgramData\gemini-cli",
}.get(sys.platform, "/etc/gemini-cli")

_SECONDS = {"h": 3600, "d": DAY, "w": 7 * DAY, "m": 30 * DAY}
_LAST_UPDATED = r'"lastUpdated": ?"([^"]+)"'
_STRING_OR_COMMENT = r'(?s)("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/'


def deletions(transcripts: Iterable[Transcript]) -> Iterator[tuple[Transcript, float]]:
    """Each transcript that is ever deleted, with the earliest time at which that can be."""
    by_project: dict[str, list[Transcript]] = {}
    for transcript in transcripts:
        by_project.setdefault(os.path.dirname(transcript.path), []).append(transcript)
    for chats, in_project in by_project.items():
        retention = _retention(in_project[0])
        if retention["enabled"] is not True:
            continue
        lifetime, surplus = _seconds(retention["maxAge"]), _surplus(chats, retention)
        for transcript in in_project:
            is_due = transcript.path in surplus or files.has_nothing_to_resume(transcript)
            yield transcript, _last_updated(transcript.path) + (0 if is_due else lifetime)


def _retention(transcript: Transcript) -> dict[str, Any]:
    system = paths.named("GEMINI_CLI_SYSTEM_SETTINGS_PATH") or Path(SYSTEM_FOLDER, "settings.json")
    user = Path(transcript.root).parent / "settings.json"
    project = [Path(transcript.folder, ".gemini", "settings.json")] if transcript.folder else []
    retention: dict[str, Any] = dict(DEFAULTS)
    # Each of these overrules those before it.
    for path in (system.with_name("system-defaults.json"), user, *project, system):
        with suppress(OSError, ValueError, RecursionError):
            settings = json.loads(regex(_STRING_OR_COMMENT).sub(r"\1", path.read_text("utf-8-sig")))
            if isinstance(given := dig(settings, "general", "sessionRetention"), dict):
                retention.update(given)
    return retention


def _seconds(age: object) -> float:
    """The client deletes nothing by an age that it cannot read."""
    span = regex(r"([1-9]\d{0,8})([hdwm])").fullmatch(str(age))
    return int(span[1]) * _SECONDS[span[2]] if span else math.inf


def _surplus(chats: str, retention: dict[str, Any]) -> set[str]:
    """The files beyond `maxCount`, in which the session that is being started counts too."""
    most = retention.get("maxCount")
    if not isinstance(most, int) or most < 1:
        return set()
    found = [entry.path for entry in files.session_files(entries_or_note(chats, []))]
    return set(sorted(found, key=_last_updated, reverse=True)[most - 1 :])


def _last_updated(path: str) -> float:
    """The client goes by this field. The file's own time is later if a title was added since."""
    with suppress(OSError):
        if path.endswith(files.LOG):
            stamps = [last_match(path, _LAST_UPDATED)]
        else:
            stamps = regex(_LAST_UPDATED).findall(files.head_of(path))
        return max(map(moment, stamps), default=0) or os.path.getmtime(path)
    return math.inf
