"""What a scheduler is asked to run, in terms that no scheduler owns."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from openloops.adapters import paths
from openloops.core.errors import Failure, UsageError
from openloops.core.times import DAY

DEFAULT_INTERVAL = 900
MIN_INTERVAL = 10  # launchd starts nothing more often
MAX_INTERVAL = 7 * DAY  # leaves several ticks before a transcript is collected, at 30 days
TIME_LIMIT = 600  # runs never overlap, so one that hung would stop all later ones
HARD_LIMIT = TIME_LIMIT + 60  # for the process that enforces the time limit

# `systemd:900`. Its presence makes `sync` a tick: limited in time, logged and recorded.
MARKER = "OPENLOOPS_JOB"

# A plist cannot hold these controls, and a unit file cannot hold bytes that are not UTF-8.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Job(NamedTuple):
    command: list[str]
    environment: dict[str, str]
    interval: int  # seconds

    @property
    def recorded(self) -> bool:
        """False for a job that 0.1 installed, which runs a plain sync."""
        return MARKER in self.environment


def check_interval(interval: int) -> None:
    if not MIN_INTERVAL <= interval <= MAX_INTERVAL:
        raise UsageError(
            f"--interval is in seconds, from {MIN_INTERVAL} to {MAX_INTERVAL} (a week); "
            f"got {interval}"
        )


def from_this_shell(scheduler: str, interval: int) -> Job:
    """A job that reads and writes where this process does. No scheduler reads a shell profile."""
    if not sys.executable:
        raise Failure("this Python does not know its own path; run `ol` from an ordinary one")
    # Links stay unresolved: behind a virtual environment's is a Python without openloops.
    python = os.path.abspath(sys.executable)
    environment = {**_saved_variables(), MARKER: f"{scheduler}:{int(interval)}"}
    for name, value in {"the path of Python": python, **environment}.items():
        if _UNWRITABLE.search(value):
            raise Failure(
                f"{name} holds a control character or a byte that is not UTF-8, which a "
                f"scheduler cannot be given: {value!a}. Rename it, or use a link with a plain name"
            )
    return Job([python, "-m", "openloops", "sync"], environment, int(interval))


def read_marker(value: str) -> tuple[str, int]:
    """The scheduler and the interval."""
    match = re.fullmatch(r"(.+):([0-9]{1,7})", value)
    return (match[1], int(match[2])) if match else ("cron", DEFAULT_INTERVAL)


def _saved_variables() -> dict[str, str]:
    saved = {
        "HOME": str(Path.home()),
        "PATH": os.pathsep.join(filter(os.path.isabs, _entries("PATH"))) or os.defpath,
        # These two may be how openloops itself is found.
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, _entries("PYTHONPATH"))),
        **{name: str(paths.named(name) or "") for name in ("PYTHONUSERBASE", *paths.VARIABLES)},
        "OPENLOOPS_SOURCE": os.environ.get("OPENLOOPS_SOURCE", ""),  # a label, not a folder
        # Always spelled out, so that any shell can find the record of the ticks.
        "OPENLOOPS_STATE_DIR": str(paths.state_dir()),
    }
    return {name: value for name, value in saved.items() if value}


def _entries(variable: str) -> list[str]:
    return list(dict.fromkeys(filter(None, os.environ.get(variable, "").split(os.pathsep))))
