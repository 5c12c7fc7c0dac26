"""The roots that earlier runs have used, so that one shell knows of another shell's profile.

The list is a cache. If it is lost, no digest changes, and a profile is remembered again by the
next sync that runs with its variable set.
"""

import json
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
        return [KnownRoot(*map(str, entry)) for entry in json.loads(_file().read_bytes())]
    return []


def remember(roots: Iterable[KnownRoot]) -> None:
    known = known_roots()
    new = [root for root in roots if root not in known]
    if new:
        lines = ",\n".join(json.dumps(root) for root in known + new)
        with suppress(OSError):  # A sync reports it if the state folder cannot be written.
            write_whole(_file(), f"[\n{lines}\n]\n".encode(), durable=False)


def _file() -> Path:
    return paths.state_dir() / "profiles.json"
