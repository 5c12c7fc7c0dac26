"""Claude Code's list of its running processes: `<profile>/sessions/<process id>.json`.

A client that is killed leaves its file behind, and its process id may then go to another program.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.peeking import read_object
from openloops.adapters.liveness import process_start

# The turn is over in these states. In "shell", a command is still running in the background. The
# others are "busy", and "waiting" for the user's answer or permission.
_BETWEEN_TURNS = ("idle", "shell")
# `ps` gives a process's age only in whole seconds, and takes a moment itself.
_CLOCK_SLACK = 3


def running_in(profile: Path) -> Iterator[tuple[str, bool]]:
    """Each session that may be in the middle of a turn, and whether it is known to be at work."""
    for file in entries_or_note(str(profile / "sessions"), []):
        # The folder also holds the keys with which clients talk to each other. We never open those.
        if not file.name.endswith(".json") or not file.is_file():
            continue
        entry = read_object(Path(file.path))
        session, status = entry.get("sessionId"), entry.get("status")
        if isinstance(session, str) and status not in _BETWEEN_TURNS and _is_alive(entry):
            yield session, status == "busy"


def _is_alive(entry: dict[str, Any]) -> bool:
    """Whether the process that wrote the entry still runs, and not merely one with its id."""
    pid, registered_ms = entry.get("pid"), entry.get("startedAt")
    start = process_start(pid) if isinstance(pid, int) else None
    if start is None:
        return False
    recorded_ticks = str(entry.get("procStart"))
    if start.ticks and recorded_ticks.isdigit():
        return start.ticks == recorded_ticks
    # A process that took over the id can only have started after the entry was written.
    if isinstance(registered_ms, int | float):
        return (start.time - _CLOCK_SLACK) * 1000 <= registered_ms
    return False
