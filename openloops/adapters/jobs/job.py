"""The periodic job, described in a way that suits every scheduler."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from openloops.adapters import paths
from openloops.adapters.jobs import places
from openloops.core.errors import Failure, UsageError
from openloops.core.times import DAY

DEFAULT_INTERVAL = 900
MIN_INTERVAL = 10  # launchd starts no job more often than this.
MAX_INTERVAL = 7 * DAY  # This leaves several runs before a transcript is deleted, at 30 days.
TIME_LIMIT = 600  # Runs never overlap, so one that hung would stop all later ones.
HARD_LIMIT = TIME_LIMIT + 60  # The scheduler's limit, in case our own fails to end a run.

# This variable holds the scheduler and the interval, as in `systemd:900`. When it is set, `sync`
# runs as the job: within a time limit, with a log, and leaving a record of the run.
MARKER = "OPENLOOPS_JOB"
# With this variable set too, the job runs `ol check` after each sync.
CHECKS = "OPENLOOPS_JOB_CHECK"

# A plist cannot hold these controls, and a unit file cannot hold bytes that are not UTF-8.
_UNWRITABLE = "[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]"


class Job(NamedTuple):
    command: list[str]
    environment: dict[str, str]
    interval: int  # In seconds.

    @property
    def recorded(self) -> bool:
        """Whether its runs leave a record. A job that openloops 0.1 installed runs a plain sync."""
        return MARKER in self.environment

    @property
    def checks(self) -> bool:
        return bool(self.environment.get(CHECKS))


def check_interval(interval: int) -> None:
    if not MIN_INTERVAL <= interval <= MAX_INTERVAL:
        raise UsageError(
            f"--interval is in seconds, from {MIN_INTERVAL} to {MAX_INTERVAL} (a week); "
            f"got {interval}"
        )


def from_this_shell(scheduler: str, interval: int, *, check: bool = False) -> Job:
    """A job that reads and writes where this process does. No scheduler reads a shell profile."""
    if not sys.executable:
        raise Failure("this Python does not know its own path", cure="run `ol` from another")
    # Links are not resolved, since a virtual environment's leads to a Python without openloops.
    python = os.path.abspath(sys.executable)
    environment = {**_saved_variables(), MARKER: f"{scheduler}:{int(interval)}"}
    if check:
        environment |= _for_checking()
    for name, value in {"the path of Python": python, **environment}.items():
        if re.search(_UNWRITABLE, value):
            raise Failure(
                f"{name} holds a control character or a byte that is not UTF-8",
                f"a scheduler cannot be given {value!a}",
                "rename it, or use a link with a plain name",
            )
    return Job([python, "-m", "openloops", "sync"], environment, int(interval))


def read_marker(value: str) -> tuple[str, int]:
    """The scheduler and the interval in a value of `MARKER`. An odd value gets the defaults."""
    match = re.fullmatch(r"(.+):([0-9]{1,7})", value)
    return (match[1], int(match[2])) if match else ("cron", DEFAULT_INTERVAL)


def _saved_variables() -> dict[str, str]:
    folders = ["PYTHONUSERBASE", *places.variables()]
    saved = {
        "HOME": str(Path.home()),
        "PATH": os.pathsep.join(filter(os.path.isabs, _entries("PATH"))) or os.defpath,
        # PYTHONPATH or PYTHONUSERBASE may be how Python finds openloops itself.
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, _entries("PYTHONPATH"))),
        **{name: str(paths.named(name) or "") for name in folders},
        **places.variables_to_pass_as_they_are(),
        # These two are not paths.
        "OPENLOOPS_SOURCE": os.environ.get("OPENLOOPS_SOURCE", ""),
        "OPENLOOPS_KEEP_CONVERSATIONS": os.environ.get("OPENLOOPS_KEEP_CONVERSATIONS", ""),
        # This is always given, so that any shell can find the record of the job's runs.
        "OPENLOOPS_STATE_DIR": str(paths.state_dir()),
    }
    return {name: value for name, value in saved.items() if value}


def _for_checking() -> dict[str, str]:
    """gh is told where its login is. A token is never written into a job's definition."""
    saved = {
        CHECKS: "1",
        "GH_HOST": os.environ.get("GH_HOST", ""),
        "GH_CONFIG_DIR": str(paths.named("GH_CONFIG_DIR") or ""),
    }
    return {name: value for name, value in saved.items() if value}


def _entries(variable: str) -> list[str]:
    return list(dict.fromkeys(filter(None, os.environ.get(variable, "").split(os.pathsep))))
