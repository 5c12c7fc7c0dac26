"""When the user last looked at their list, so that the next one can say what has closed since."""

from contextlib import suppress
from pathlib import Path
from time import time

from openloops.adapters import files, paths
from openloops.core.times import moment, stamp


def last_look() -> float:
    """It is 0 before the first look."""
    with suppress(OSError, ValueError):
        return moment(_file().read_text("ascii"))
    return 0.0


def note_look() -> None:
    with suppress(OSError):  # Then the next list counts the same news again.
        files.write_whole(_file(), stamp(time()).encode(), durable=False)


def _file() -> Path:
    return paths.state_dir() / "last-look"
