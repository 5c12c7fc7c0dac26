"""What the last sync saw. Deleting it changes no digest, and it holds no text of a session's."""

import json
import shutil
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from time import time
from typing import NamedTuple

from openloops.adapters import paths
from openloops.adapters.code_version import code_version
from openloops.adapters.files import PART, StrPath, entries, write_whole


class Seen(NamedTuple):
    transcript: str  # its version
    key: str  # of its digest; "" if it has none
    digest: str  # its version
    note: str = ""  # a problem that has been reported, and still holds


class Cache:
    def __init__(self, state_dir: StrPath | None, source: str) -> None:
        self.folder = Path(state_dir).expanduser() if state_dir else paths.state_dir()
        self.file = self.folder / "cache" / f"{source}.json"
        self.checkpoints = self.folder / "checkpoints"
        self.lock = self.folder / "sync.lock"
        self.last_sync = self.folder / paths.last_sync_file().name

    def load(self) -> dict[str, Seen]:
        """Nothing, if it is missing, corrupt, or from other rules."""
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads(self.file.read_bytes())
            if stored["rules"] == code_version():
                return {session: Seen(*map(str, seen)) for session, seen in stored["seen"].items()}
        return {}

    def save(self, seen: dict[str, Seen]) -> None:
        write_whole(
            self.file, json.dumps({"rules": code_version(), "seen": seen}).encode(), durable=False
        )

    def tidy(self, sessions: Container[str]) -> None:
        """Forget sessions whose transcripts are gone, and what an interrupted write left."""
        for name in ("checkpoints", "live"):
            for entry in entries(self.folder / name):
                if entry.name not in sessions:
                    shutil.rmtree(entry.path, ignore_errors=True)
        for pattern in (f"cache/.*{PART}", f"checkpoints/*/.*{PART}"):
            for leftover in self.folder.glob(pattern):
                leftover.unlink(missing_ok=True)

    def synced(self) -> dict[str, object]:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            return dict(json.loads(self.last_sync.read_bytes()))
        return {}

    def note_sync(self, *, wrote: bool, errors: list[str]) -> None:
        now = time()
        wrote_at = now if wrote else self.synced().get("wrote_at")
        record = {"at": now, "wrote_at": wrote_at, "errors": errors[:20]}
        write_whole(self.last_sync, json.dumps(record).encode(), durable=False)
