"""What the plugin keeps and starts on behalf of a running session."""

import json
import os
import subprocess
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from openloops.adapters.files import write_whole


def first_seen(memory: Path, keys: Collection[str]) -> set[str]:
    """Those of `keys` that were never passed before. Raises `OSError` if it cannot note them."""
    known: set[str] = set()
    with suppress(OSError, ValueError, TypeError):
        known = set(map(str, json.loads(memory.read_bytes())))
    if fresh := set(keys) - known:
        write_whole(memory, json.dumps(sorted(known | fresh)).encode(), durable=False)
    return fresh


def detach(words: list[str]) -> None:
    """Start an `ol` that outlives this one, the client and its terminal."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    subprocess.Popen(
        [sys.executable, "-m", "openloops", *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=os.path.abspath(os.sep),  # There it holds no project's folder open.
        start_new_session=True,
        creationflags=flags,
    )
