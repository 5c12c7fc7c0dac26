"""The roots that earlier runs have used, so that one shell knows of another shell's profile.

The list is a cache. If it is lost, no digest changes, and a profile is remembered again by the
next sync that runs with its variable set.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from openloops.adapters import paths
from openloops.adapters.files import write_whole


class KnownRoot(NamedTuple):
    agent: str
    root: str
    # The data folder whose syncs read this root. Someone who gives each profile a data folder of
    # its own wants them kept apart. It is "" for a root that is read only when it is asked for.
    data_dir: str


def known_roots() -> list[KnownRoot]:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        entries = json.loads(_file().read_bytes())
        return [KnownRoot(*map(os.path.expanduser, entry)) for entry in entries]
    return []


def remember(roots: Iterable[KnownRoot]) -> None:
    known = known_roots()
    new = [root for root in roots if root not in known]
    if new:
        lines = ",\n".join(_as_line(root) for root in known + new)
        with suppress(OSError):  # A sync reports it if the state folder cannot be written.
            write_whole(_file(), f"[\n{lines}\n]\n".encode(), durable=False)


def _as_line(known: KnownRoot) -> str:
    return json.dumps([known.agent, _with_tilde(known.root), _with_tilde(known.data_dir)])


def _with_tilde(path: str) -> str:
    """No file of ours holds the path of the home folder, which has the user's name in it."""
    home = str(Path.home()) + os.sep
    return "~" + os.sep + path.removeprefix(home) if path.startswith(home) else path


def _file() -> Path:
    return paths.state_dir() / "profiles.json"
