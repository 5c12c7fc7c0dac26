"""Telling a job that is registered from one that is working, by what is on disk."""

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
from openloops.core.text import visible
from openloops.core.times import DAY, age

REINSTALL = "run `ol install-job` again"
_LONGEST_SLEEP = 7 * DAY  # beyond this, silence is worth a warning whatever its cause
_CRASH = r"No module named|^\w*Error\b|\[Errno "  # how Python's last words look in a log


class Fault(NamedTuple):
    problem: str
    cure: str
    stops_it: bool = True  # or the job runs, but not as it should


class Manager(Protocol):
    """A scheduler that openloops drives itself. Its module is the implementation."""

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
    job: Job  # with no command if it is a pasted line, or damaged
    ticks: JobRecord | None = None
    damage: str = ""

    @property
    def python_is_missing(self) -> bool:
        return bool(self.job.command) and not shutil.which(self.job.command[0])

    @property
    def last_tick(self) -> float:
        if self.job.recorded:
            return self.ticks.seen_at if self.ticks and self.ticks.outcome else 0.0
        return _modified(places.log_file(self.job.environment))  # each of its ticks prints a line


def find() -> Installed | None:
    """The job by its files or, for a pasted line, by the record that its ticks leave."""
    driver = manager()
    if driver and any(map(os.path.exists, places.definition_files())):
        try:
            job = driver.read()
        except (OSError, ValueError) as error:
            damage = explain(error) if isinstance(error, OSError) else str(error)
            return Installed(places.scheduler(), Job([], {}, 0), damage=damage)
        ticks = record.load(places.record_file(job.environment)) if job.recorded else None
        return Installed(places.scheduler(), job, ticks)
    if ticks := record.load(places.record_file({})):
        scheduler, interval = read_marker(ticks.marker)
        if ticks.outcome and scheduler in cron.HOW_TO_ADD:
            return Installed(scheduler, Job([], {MARKER: ticks.marker}, interval), ticks)
    return None


def warning(now: float) -> str:
    """The worst fault as one line, or ""."""
    if not (installed := find()):
        return ""
    if installed.job.recorded and not installed.ticks:
        # The record went with the cache. Silence counts from now, not from the installation.
        with suppress(OSError):
            record.save(places.record_file(installed.job.environment), record.seen_now(None))
    found = faults(installed, now)
    return visible(f"{found[0].problem}; {found[0].cure}") if found else ""


def faults(installed: Installed, now: float) -> list[Fault]:
    """Why the job is not working, worst first."""
    if installed.damage:
        problem = f"the periodic job's definition cannot be read ({installed.damage})"
        return [Fault(problem, REINSTALL)]
    if installed.python_is_missing:
        problem = f"the periodic job is overdue: its Python is missing ({installed.job.command[0]})"
        return [Fault(problem, REINSTALL)]
    return [fault for fault in (_silence(installed, now), _failure(installed)) if fault]


def _silence(installed: Installed, now: float) -> Fault | None:
    job, ticks = installed.job, installed.ticks
    allowed = 2 * job.interval + TIME_LIMIT
    if ticks:
        silence = now - ticks.seen_at
        late = silence - _asleep_since(ticks) > allowed or silence > allowed + _LONGEST_SLEEP
    elif job.recorded:
        return None  # with no record, there is no telling
    else:
        silence = now - max(installed.last_tick, *map(_modified, places.definition_files()))
        late = silence > allowed + DAY  # time asleep is unknown here, so allow for a night's
    if not (late and job.interval):
        return None
    problem = f"the periodic job is overdue: no tick on record for {age(silence)}"
    log = places.log_file(job.environment)
    if _modified(log) > now - silence + 1 and (last_words := record.last_logged(log)):
        problem += f" (its log ends: {last_words})"
    if installed.scheduler in cron.HOW_TO_ADD:
        cure = f"check that {installed.scheduler} runs it; if you removed it, `ol uninstall-job`"
        return Fault(problem, cure)
    if installed.scheduler == "systemd":
        cure = f"{REINSTALL}; to keep it going while you are logged out, `loginctl enable-linger`"
        return Fault(problem, cure)
    return Fault(problem, REINSTALL)


def _asleep_since(ticks: JobRecord) -> float:
    """Time spent asleep or switched off, when no tick can run. Overstated after some restarts."""
    clock = time.monotonic()
    awake = clock - ticks.seen_awake if clock >= ticks.seen_awake else clock
    return max(0.0, time.time() - ticks.seen_at - awake)


def _failure(installed: Installed) -> Fault | None:
    ticks = installed.ticks
    if not installed.job.recorded:
        last_words = record.last_logged(places.log_file(installed.job.environment))
        if re.search(_CRASH, last_words):
            return Fault(f"the periodic job's last tick failed ({last_words})", REINSTALL)
    if not ticks or ticks.outcome in ("", "ok", "partial"):
        return None
    if ticks.outcome == "timed out":
        cure = "run `ol sync` once, which has no time limit, and check for a disk that hangs"
    elif ticks.outcome != "denied":
        cure = f"see whether `ol sync` fails too; if it does not, {REINSTALL}"
    elif installed.scheduler == "launchd":
        cure = "move that folder, or give the job's Python Full Disk Access in System Settings"
    else:
        cure = "give your user access to that path"
    verb = "was denied" if ticks.outcome == "denied" else ticks.outcome
    return Fault(f"the periodic job's last tick {verb} ({ticks.error})", cure)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
