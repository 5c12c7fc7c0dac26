"""What the last sync saw, so that the next one reads only what has changed.

Deleting it changes no digest, and it holds none of a session's text.
"""

import json
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from time import time
from typing import Any, NamedTuple

from openloops.adapters import paths
from openloops.adapters.code_version import code_version
from openloops.adapters.files import PART, StrPath, entries, write_whole
from openloops.core.errors import Problem, problem

MOST_ERRORS_KEPT = 20  # A full disk fails once for every session, and a few of those are enough.
NOT_KEPT = "off"  # The session was read while keeping was turned off.


class Seen(NamedTuple):
    """One session, as a sync left it."""

    transcript: str  # The version of its transcript.
    key: str  # The key of its digest, or "" if it has none.
    digest: str  # The version of that digest.
    note: Problem | None = None  # A problem that has been reported once, and still holds.
    # The bookmark of its kept conversation. It is "" if it has none, or `NOT_KEPT`.
    kept: str = ""


def _seen_from(transcript: object, key: object, digest: object, note: Any, kept: object) -> Seen:
    """Each value is made a string, since the file may hold any JSON."""
    if note is not None:
        what, cause, cure = (str(note[part]) for part in ("what", "cause", "cure"))
        note = problem(what, cause, cure, session=str(note["session"]))
    return Seen(str(transcript), str(key), str(digest), note, str(kept))


class Cache:
    """The files that a sync keeps in the state folder."""

    def __init__(self, state_dir: StrPath | None, source: str) -> None:
        self.folder = Path(state_dir).expanduser() if state_dir else paths.state_dir()
        self.file = self.folder / "cache" / f"{source}.json"
        self._reread = self.file.with_name(f"{source}.reread")
        self.idle = self.file.with_name(f"{source}.idle")
        self.checkpoints = self.folder / "checkpoints"
        self.lock = self.folder / "sync.lock"
        self.last_sync = self.folder / paths.last_sync_file().name

    def load(self) -> dict[str, Seen]:
        """What was seen, by session. A cache that is corrupt, or from other code, is empty."""
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads(self.file.read_bytes())
            if stored["rules"] == code_version():
                return {session: _seen_from(*seen) for session, seen in stored["seen"].items()}
        return {}

    def save(self, seen: dict[str, Seen]) -> None:
        stored = {"rules": code_version(), "seen": seen}
        write_whole(self.file, json.dumps(stored).encode(), durable=False)

    def reread_until(self) -> str | None:
        """The last session whose loops this code has read again from its kept conversation.

        Sessions are taken in the order of their ids. It is "" if none is done, and None if all are.
        """
        with suppress(OSError, ValueError, TypeError, RecursionError):
            rules, session = json.loads(self._reread.read_bytes())
            if rules == code_version():
                return None if session is None else str(session)
        return ""

    def note_reread(self, until: str | None) -> None:
        with suppress(OSError):  # Then the next sync only does the work again.
            write_whole(self._reread, json.dumps([code_version(), until]).encode(), durable=False)

    def tidy(self, sessions: Container[str]) -> None:
        """Delete what is kept for any session but these, and what an interrupted write left."""
        import shutil

        for name in ("checkpoints", "live"):
            for entry in entries(self.folder / name):
                if entry.name not in sessions:
                    shutil.rmtree(entry.path, ignore_errors=True)
        for pattern in (f"cache/.*{PART}", f"checkpoints/*/.*{PART}"):
            for leftover in self.folder.glob(pattern):
                leftover.unlink(missing_ok=True)

    def synced(self) -> dict[str, object]:
        """The record of the last sync, as `note_sync` wrote it. It is empty if there is none."""
        with suppress(OSError, ValueError, TypeError, RecursionError):
            return dict(json.loads(self.last_sync.read_bytes()))
        return {}

    def note_sync(self, *, wrote: bool, errors: list[str]) -> None:
        """Record that a sync has ended, for `ol status` and the job's health check."""
        now = time()
        wrote_at = now if wrote else self.synced().get("wrote_at")
        record = {"at": now, "wrote_at": wrote_at, "errors": errors[:MOST_ERRORS_KEPT]}
        write_whole(self.last_sync, json.dumps(record).encode(), durable=False)
