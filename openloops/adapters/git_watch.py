"""A cache of what the last look at each repository saw, so that git runs only after a change.

Deleting it changes no result. It holds checksums, and paths that begin as those in digests do.
"""

import json
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from time import time
from typing import NamedTuple

from openloops.adapters import files, paths
from openloops.adapters.code_version import code_version
from openloops.adapters.git_files import fingerprint, with_home
from openloops.core.text import checksum

FILE_NAME = "git-checks.json"
# Seconds. A repository on which git hangs must not slow every run, or be given up for ever.
_RETRY_AFTER = 3600


class _Look(NamedTuple):
    """The last look for the loops of the sessions that started in one folder."""

    loops: str  # Their signature.
    fingerprints: dict[str, str]  # By path.
    expires: float  # It is 0 unless git failed.


class GitWatch:
    def __init__(self, state_dir: Path) -> None:
        self._file = state_dir / FILE_NAME
        self._looks: dict[str, _Look] = {}
        self._fingerprints: dict[str, str] = {}
        self.signature = ""  # That of all the records, when the loops were last gone through.
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads(self._file.read_bytes())
            if stored["rules"] == self._rules:
                self._looks = {
                    name: _Look(loops, dict(watched), float(expires))
                    for name, (loops, watched, expires) in stored["looks"].items()
                }
                self.signature = stored["signature"]

    @cached_property
    def _rules(self) -> list[object]:
        # Installing git must bring a new look. `shutil.which` would take 2 ms to import.
        programs = (
            f"{folder}/{name}" for folder in os.get_exec_path() for name in ("git", "git.exe")
        )
        return [code_version(), any(map(os.path.exists, programs))]

    def is_all_unchanged(self) -> bool:
        return all(map(self._is_unchanged, self._looks.values()))

    def is_current(self, folder: str, loops: str) -> bool:
        look = self._looks.get(_name(folder))
        return look is not None and look.loops == loops and self._is_unchanged(look)

    def _is_unchanged(self, look: _Look) -> bool:
        if 0 < look.expires < time():
            return False
        for path, before in look.fingerprints.items():
            if path not in self._fingerprints:
                self._fingerprints[path] = fingerprint(with_home(path))
            if self._fingerprints[path] != before:
                return False
        return True

    def note(self, folder: str, fingerprints: dict[str, str], *, failed: bool) -> None:
        as_stored = {_from_home(path): one for path, one in fingerprints.items()}
        self._looks[_name(folder)] = _Look("", as_stored, time() + _RETRY_AFTER if failed else 0)

    def save(self, signature: str, loops_by_folder: dict[str, str]) -> None:
        """A folder that has no loop left is no longer watched."""
        looks = {
            _name(folder): self._looks[_name(folder)]._replace(loops=loops)
            for folder, loops in loops_by_folder.items()
            if _name(folder) in self._looks
        }
        stored = {"rules": self._rules, "signature": signature, "looks": looks}
        with suppress(OSError):  # Without the cache, the next run is only slower.
            files.write_whole(self._file, json.dumps(stored).encode(), durable=False)


def _name(folder: str) -> str:
    return f"{checksum(folder):08x}"


def _from_home(path: str) -> str:
    for home in paths.home_aliases():
        if path == home or path.startswith(home + os.sep):
            return "~" + path.removeprefix(home)
    return path
