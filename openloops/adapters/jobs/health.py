"""Whether an installed job is really working, judged by the files that it leaves."""

import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from openloops.adapters.files import explain
from openloops.adapters.jobs import cron, places, record
from openloops.adapters.jobs.job import MARKER, TIME_LIMIT, Job, read_marker
from openloops.adapters.jobs.record import JobRecord
from openloops.core.errors import Problem, problem
from openloops.core.text import visible
from openloops.core.times import DAY, age

REINSTALL = "run `ol install-job` again"
_LONGEST_SLEEP = 7 * DAY  # A longer silence gets a warning even if the machine slept.
_CRASH = r"No module named|^\w*Error\b|\[Errno "  # A log ends like this when Python crashed.


class JobFault(NamedTuple):
    problem: Problem
    stops_it: bool  # If False, the job runs, but not as it should.


def fault(what: str, cure: str, *, stops_it: bool = True) -> JobFault:
    return JobFault(problem(what, cure=cure), stops_it)


class Manager(Protocol):
    """A scheduler that openloops drives itself. The launchd and systemd modules each are one."""

    LOAD_CURE: str

    def unavailable(self) -> str: ...
    def render(self, job: Job) -> dict[Path, str]: ...
    def read(self) -> Job: ...
    def install(self, job: Job) -> None: ...
    def uninstall(self) -> None: ...
    def loaded(self) -> bool | None: ...
    def enabled(self) -> bool | None: ...


def manager() -> Manager | None:
    if places.scheduler() == "launchd":
        from openloops.adapters.jobs import launchd

        return launchd
    if places.scheduler() == "systemd":
        from openloops.adapters.jobs import systemd

        return systemd
    return None


class Installed(NamedTuple):
    scheduler: str
    job: Job  # It has no command if it is a pasted line, or is damaged.
    runs: JobRecord | None = None
    damage: str = ""

    @property
    def python_is_missing(self) -> bool:
        return bool(self.job.command) and not shutil.which(self.job.command[0])

    @property
    def last_tick(self) -> float:
        if self.job.recorded:
            return self.runs.seen_at if self.runs and self.runs.outcome else 0.0
        return _modified(places.log_file(self.job.environment))  # Each run prints a line.


def find() -> Installed | None:
    """The job by its files or, for a pasted line, by the record that its runs leave."""
    driver = manager()
    if driver and any(map(os.path.exists, places.definition_files())):
        try:
            job = driver.read()
        except (OSError, ValueError) as error:
            damage = explain(error) if isinstance(error, OSError) else str(error)
            return Installed(places.scheduler(), Job([], {}, 0), damage=damage)
        runs = record.load(places.record_file(job.environment)) if job.recorded else None
        return Installed(places.scheduler(), job, runs)
    if runs := record.load(places.record_file({})):
        scheduler, interval = read_marker(runs.marker)
        if runs.outcome and scheduler in cron.HOW_TO_ADD:
            return Installed(scheduler, Job([], {MARKER: runs.marker}, interval), runs)
    return None


def warning(now: float) -> str:
    """The worst fault as one line, or ""."""
    if not (installed := find()):
        return ""
    if installed.job.recorded and not installed.runs:
        # The record went with the cache. Silence counts from now, not from the installation.
        with suppress(OSError):
            record.save(places.record_file(installed.job.environment), record.seen_now(None))
    found = faults(installed, now)
    return visible(found[0].problem["problem"]) if found else ""


def faults(installed: Installed, now: float) -> list[JobFault]:
    """Why the job is not working, worst first."""
    if installed.damage:
        what = f"the periodic job's definition cannot be read ({installed.damage})"
        return [fault(what, REINSTALL)]
    if installed.python_is_missing:
        what = f"the periodic job is overdue: its Python is missing ({installed.job.command[0]})"
        return [fault(what, REINSTALL)]
    return list(filter(None, (_silence(installed, now), _failure(installed))))


def _silence(installed: Installed, now: float) -> JobFault | None:
    job, runs = installed.job, installed.runs
    allowed = 2 * job.interval + TIME_LIMIT
    if runs:
        silence = now - runs.seen_at
        late = silence - _asleep_since(runs) > allowed or silence > allowed + _LONGEST_SLEEP
    elif job.recorded:
        return None  # With no record, nothing is known.
    else:
        silence = now - max(installed.last_tick, *map(_modified, places.definition_files()))
        late = silence > allowed + DAY  # Time asleep is unknown here, so a day is allowed.
    if not (late and job.interval):
        return None
    what = f"the periodic job is overdue: no run on record for {age(silence)}"
    log = places.log_file(job.environment)
    if _modified(log) > now - silence + 1 and (last_words := record.last_logged(log)):
        what += f" (its log ends: {last_words})"
    if installed.scheduler in cron.HOW_TO_ADD:
        cure = f"check that {installed.scheduler} runs it; if you removed it, `ol uninstall-job`"
        return fault(what, cure)
    if installed.scheduler == "systemd":
        cure = f"{REINSTALL}; to keep it going while you are logged out, `loginctl enable-linger`"
        return fault(what, cure)
    return fault(what, REINSTALL)


def _asleep_since(runs: JobRecord) -> float:
    """How long the machine was asleep or off since the record. A restart can overstate it."""
    clock = time.monotonic()
    awake = clock - runs.seen_awake if clock >= runs.seen_awake else clock
    return max(0.0, time.time() - runs.seen_at - awake)


def _failure(installed: Installed) -> JobFault | None:
    runs = installed.runs
    if not installed.job.recorded:
        last_words = record.last_logged(places.log_file(installed.job.environment))
        if re.search(_CRASH, last_words):
            return fault(f"the periodic job's last run failed ({last_words})", REINSTALL)
    if not runs or runs.outcome in ("", "ok", "partial"):
        return None
    if runs.outcome == "timed out":
        cure = "run `ol sync` once, which has no time limit, and check for a disk that hangs"
    elif runs.outcome != "denied":
        cure = f"see whether `ol sync` fails too; if it does not, {REINSTALL}"
    elif installed.scheduler == "launchd":
        cure = "move that folder, or give the job's Python Full Disk Access in System Settings"
    else:
        cure = "give your user access to that path"
    verb = "was denied" if runs.outcome == "denied" else runs.outcome
    return fault(f"the periodic job's last run {verb} ({runs.error})", cure)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
