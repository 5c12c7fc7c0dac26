"""Learning one thing from an agent's file, without a reader."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from openloops.adapters.liveness import process_start
from openloops.core.text import regex

# This holds the last few records, unless one has a long result.
_TAIL_BYTES = 2**17
# A process's start is known only roughly, and a file's time may be rounded.
_CLOCK_SLACK = 3


def read_object(path: Path) -> dict[str, Any]:
    """The JSON object in one of the client's files. It is empty if the file holds no such thing."""
    with suppress(OSError, ValueError, RecursionError):
        value = json.loads(path.read_bytes())
        if isinstance(value, dict):
            return value
    return {}


def last_match(path: str, pattern: str) -> str:
    """The last match near the end of a file, or its group if it has one. It is "" for none."""
    with suppress(OSError), open(path, "rb") as file:
        file.seek(max(0, os.fstat(file.fileno()).st_size - _TAIL_BYTES))
        if matches := regex(pattern).findall(file.read().decode("latin-1")):
            return str(matches[-1])
    return ""


def writer_is_alive(pid: object, path: str) -> bool:
    """Whether the process that wrote a file still runs, and not merely a later one with its id."""
    with suppress(OSError):
        start = process_start(pid) if isinstance(pid, int) else None
        return start is not None and start.time - _CLOCK_SLACK <= os.path.getmtime(path)
    return False
