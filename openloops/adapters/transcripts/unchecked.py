"""The sessions whose digest rests on a checkpoint, and so on samples of the transcript.

Bytes that were overwritten between two samples go unnoticed until the file is read in full. The job
does that for these sessions when it has nothing else to do.
"""

from contextlib import suppress
from pathlib import Path

from openloops.adapters.files import entries, write_whole

_MARKER = "unchecked"


def sessions(checkpoints: Path) -> list[str]:
    folders = entries(checkpoints)
    return sorted(folder.name for folder in folders if Path(folder.path, _MARKER).exists())


def note(session_folder: Path, *, is_unchecked: bool) -> None:
    marker = session_folder / _MARKER
    with suppress(OSError):  # A lost marker costs only the later check, so the sync goes on.
        if not is_unchecked:
            marker.unlink(missing_ok=True)
        elif not marker.exists():
            write_whole(marker, b"", durable=False)
