"""When GitHub was last checked from this machine. Every list reads it, so it is one small file."""

from contextlib import suppress
from pathlib import Path

from openloops.adapters import files, paths
from openloops.core.times import moment, stamp


def checked_at() -> str:
    """The time of the last check that GitHub answered, or "" if there was none."""
    with suppress(OSError, ValueError):
        if seconds := moment(_file().read_text(encoding="ascii").strip()):
            return stamp(seconds)
    return ""


def note_check(now: float) -> None:
    with suppress(OSError):  # Lists then show an earlier check, which errs on the safe side.
        files.write_whole(_file(), f"{stamp(now)}\n".encode(), durable=False)


def _file() -> Path:
    return paths.state_dir() / "github-checked"
