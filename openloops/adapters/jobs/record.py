"""What the job's runs leave behind: a record of the latest one, and a short log."""

import json
import os
import time
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

from openloops.adapters import paths
from openloops.adapters.files import make_private_dir, write_whole
from openloops.core.text import shorten, visible

_VERSION = 1
_LINE_LIMIT = 400
LOG_LIMIT = 64 << 10  # A log with more bytes than this loses its older half.


class JobRecord(NamedTuple):
    """Times are seconds since the epoch, and 0 for never."""

    seen_at: float  # The time of the last run or, before the first, of the installation.
    seen_awake: float  # The same moment, on a clock that stops while the machine sleeps.
    marker: str = ""  # What the job said of its scheduler and interval.
    outcome: str = ""  # How the last run ended, or "" if there has been none since `seen_at`.
    wrote_at: float = 0.0
    error: str = ""  # The latest error. It is kept through later runs that went well.
    error_at: float = 0.0


def seen_now(earlier: JobRecord | None) -> JobRecord:
    """A record by which silence is counted from now. It keeps the last write and error."""
    clocks = time.time(), time.monotonic()
    if not earlier:
        return JobRecord(*clocks)
    return earlier._replace(seen_at=clocks[0], seen_awake=clocks[1], marker="", outcome="")


def load(path: Path) -> JobRecord | None:
    """None if it is missing, damaged or in another version's format."""
    stored = read_object(path)
    values: list[Any] = [stored.get(name) for name in JobRecord._fields]
    kinds = get_type_hints(JobRecord).values()
    sound = all(
        is_time(value) if kind is float else isinstance(value, kind)
        for value, kind in zip(values, kinds, strict=True)
    )
    return JobRecord(*values) if sound and stored.get("version") == _VERSION else None


def save(path: Path, record: JobRecord) -> None:
    text = json.dumps({"version": _VERSION, **record._asdict()}, indent=1)
    write_whole(path, text.encode(), durable=False)


def read_object(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return stored if isinstance(stored, dict) else {}


def is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < 2e11


def fit_to_keep(text: str) -> str:
    """One short, scrubbed line."""
    from openloops.core.scrub import mask

    return visible(shorten(mask(text, paths.home_aliases()), _LINE_LIMIT))


def log(path: Path, lines: list[str]) -> None:
    make_private_dir(path.parent)
    with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
        size = file.tell()
    if size > LOG_LIMIT:
        write_whole(path, _tail(path).partition(b"\n")[2], durable=False)


def last_logged(path: Path) -> str:
    """The last line of the log. Python itself may have written it, so it is scrubbed here."""
    try:
        return fit_to_keep(_tail(path).decode(errors="replace").strip().rpartition("\n")[2])
    except OSError:
        return ""


def _tail(path: Path) -> bytes:
    with open(path, "rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - LOG_LIMIT // 2))
        return file.read()
