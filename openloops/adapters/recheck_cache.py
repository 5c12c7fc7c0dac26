"""What the last re-check of the loops saw, so that the next one can tell that nothing has changed.

Deleting it changes no result. It holds checksums, and folders as their scrubbed digests name them.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from openloops.adapters import evidence, files, marks
from openloops.adapters.code_version import code_version
from openloops.core.text import checksum

FILE_NAME = "recheck.json"


class RecheckCache:
    def __init__(self, folder: Path) -> None:
        self._file = folder / FILE_NAME
        # For each kind of check, the signature of the records with which it last ran.
        self.signatures: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            stored = json.loads(self._file.read_bytes())
            if stored["rules"] == code_version():
                self.signatures = dict(stored["signatures"])

    def save(self) -> None:
        stored = {"rules": code_version(), "signatures": self.signatures}
        with suppress(OSError):  # Without the cache, the next run is only slower.
            files.write_whole(self._file, json.dumps(stored).encode(), durable=False)


def records_signature() -> str:
    """A text that changes with the marks and the evidence, which decide what is still open."""
    versions = []
    for folder in (marks.folder(), evidence.folder()):
        with suppress(OSError):
            for entry in files.entries(folder):
                versions.append(f"{entry.name} {files.version(os.stat(entry.path))}")
    return str(checksum(" ".join(sorted(versions))))
