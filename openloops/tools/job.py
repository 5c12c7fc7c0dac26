"""`ol install-job`, `ol uninstall-job` and `ol job-status`: a sync on the system's timer."""

import os
import sys
import time
from typing import Annotated, TypedDict

from openloops.adapters.jobs import places
from openloops.adapters.jobs.job import DEFAULT_INTERVAL, Job, check_interval, from_this_shell
from openloops.core.errors import Failure, Problem, problem
from openloops.core.times import stamp
from openloops.tools._options import Option, read_only


class Installation(TypedDict):
    scheduler: str  # "launchd", "systemd", "cron" or "Task Scheduler"
    installed: bool
    replaced: bool
    interval: int
    checks: bool  # Each run also asks GitHub, as `ol check` does.
    command: list[str]
    environment: dict[str, str]
    data_dir: str
    roots: list[str]
    log: str
    files: dict[str, str]  # Each file's text by its path, for launchd and systemd.
    line: str  # The line to paste, for the other schedulers.
    warnings: list[str]
    error: str  # The first of `errors`, as one line.
    errors: list[Problem]


class Uninstallation(TypedDict):
    scheduler: str
    removed: list[str]
    warnings: list[str]


class JobStatus(TypedDict):
    """Times are UTC timestamps, and "" where none is on record."""

    label: str
    platform: str
    scheduler: str
    files: dict[str, bool]  # Whether each file is there, by its path.
    installed: bool
    loaded: bool | None  # None if the scheduler could not say, or was not asked.
    working: bool | None  # None if nothing is known to be wrong, but no run is on record.
    interval: int | None
    command: list[str]
    last_tick: str
    outcome: str  # How that run ended: "ok", "partial", "denied", "timed out", "failed" or ""
    last_write: str  # When a run last changed a digest.
    last_error: str
    last_error_at: str
    last_sync: str  # By the job or by hand.
    log: str
    problems: list[Problem]


def install_job(
    *,
    interval: Annotated[
        int, Option("seconds between syncs", short="-i", metavar="SECONDS")
    ] = DEFAULT_INTERVAL,
    check: Annotated[bool, Option("also run `ol check` after each sync (needs gh)")] = False,
    dry_run: Annotated[
        bool, Option("print the job's definition and change nothing", short="-d")
    ] = False,
) -> Installation:
    """Sync periodically in the background, with launchd or a systemd timer.

    With neither, nothing is installed: `error` says why, and `line` is for cron or Task Scheduler.
    """
    from openloops.adapters.jobs import cron, health, probe, record

    check_interval(interval)
    scheduler, manager = places.scheduler(), health.manager()
    if not manager:
        cause = f"openloops cannot drive {scheduler} itself"
        return _line_to_paste(scheduler, interval, check, "" if dry_run else cause)
    if not dry_run and (cause := manager.unavailable()):
        return _line_to_paste("cron", interval, check, cause)

    job = from_this_shell(scheduler, interval, check=check)
    result = _describe(scheduler, job)
    result["files"] = {str(path): text for path, text in manager.render(job).items()}
    if dry_run:
        return result
    try:
        probe.folders_seen_by(job)
    except Failure as error:
        raise Failure(f"{error}; install openloops with pip, pipx or uv, and try again") from None
    result["replaced"] = any(map(os.path.exists, result["files"]))
    if (earlier := health.find()) and (how := cron.HOW_TO_REMOVE.get(earlier.scheduler)):
        result["warnings"].append(f"{earlier.scheduler} has been running the job too; {how}")
    # The record is saved before the job is loaded, since its first run follows at once.
    file = places.record_file(job.environment)
    record.save(file, record.seen_now(record.load(file)))
    manager.install(job)
    result["installed"] = True
    return result


def uninstall_job() -> Uninstallation:
    """Stop the periodic sync and remove its definition. The digests stay."""
    from openloops.adapters.jobs import cron, health

    installed, manager = health.find(), health.manager()
    scheduler = installed.scheduler if installed else places.scheduler()
    removed = [str(path) for path in places.definition_files() if os.path.lexists(path)]
    if manager:
        manager.uninstall()
    if installed:
        places.record_file(installed.job.environment).unlink(missing_ok=True)
    warnings = []
    if how := cron.HOW_TO_REMOVE.get(scheduler):
        warnings.append(f"a job that you added to {scheduler} runs until you {how}")
    return Uninstallation(scheduler=scheduler, removed=removed, warnings=warnings)


@read_only
def job_status() -> JobStatus:
    """Say whether the periodic sync is installed, loaded and actually working."""
    from openloops.adapters.jobs import health, probe, record

    installed, manager = health.find(), health.manager()
    loaded = manager.loaded() if manager else None
    job = installed.job if installed else Job([], {}, 0)
    runs = (installed and installed.runs) or record.JobRecord(0, 0)
    last_sync = record.read_object(places.last_sync_file(job.environment)).get("at", 0)

    faults = health.faults(installed, time.time()) if installed else []
    if installed and manager and job.command:
        faults += probe.faults(installed, manager, loaded)
    elif loaded and not installed:
        what = "the periodic job is still loaded, though its definition is gone"
        faults = [health.fault(what, "run `ol uninstall-job`, or `ol install-job` to keep it")]
    working = True if runs.outcome else None
    if not installed or any(fault.stops_it for fault in faults):
        working = False

    return JobStatus(
        label=places.LABEL,
        platform=sys.platform,
        scheduler=installed.scheduler if installed else places.scheduler(),
        files={str(path): os.path.exists(path) for path in places.definition_files()},
        installed=bool(installed),
        loaded=loaded,
        working=working,
        interval=job.interval or None,
        command=job.command,
        last_tick=_when(installed.last_tick if installed else 0),
        outcome=runs.outcome,
        last_write=_when(runs.wrote_at),
        last_error=runs.error,
        last_error_at=_when(runs.error_at),
        last_sync=_when(last_sync) if record.is_time(last_sync) else "",
        log=str(places.log_file(job.environment)),
        problems=[fault.problem for fault in faults],
    )


def _line_to_paste(scheduler: str, interval: int, check: bool, cause: str) -> Installation:
    from openloops.adapters.jobs import cron

    job, line = cron.for_pasting(scheduler, interval, check=check)
    result = _describe(scheduler, job)
    result["line"] = line
    if job.interval != interval:
        result["warnings"].append(
            f"{scheduler} cannot keep an interval of {interval} s, so the line uses {job.interval}"
        )
    if cause:
        trouble = problem("nothing was installed", cause, cron.HOW_TO_ADD[scheduler])
        result["error"], result["errors"] = trouble["problem"], [trouble]
    return result


def _describe(scheduler: str, job: Job) -> Installation:
    from openloops.adapters.jobs import probe

    data_dir, *roots = places.folders()
    return Installation(
        scheduler=scheduler,
        installed=False,
        replaced=False,
        interval=job.interval,
        checks=job.checks,
        command=job.command,
        environment=job.environment,
        data_dir=data_dir,
        roots=roots,
        log=str(places.log_file(job.environment)),
        files={},
        line="",
        warnings=[*probe.warnings(job), *_warnings_about_gh(job)],
        error="",
        errors=[],
    )


def _warnings_about_gh(job: Job) -> list[str]:
    from shutil import which

    if not job.checks:
        return []
    if not which("gh"):
        return ["gh is not on PATH, so the job cannot check GitHub; install it, then the job again"]
    tokens = ("GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")
    return [
        f"{name} is not saved for the job, which needs a login of gh's own (`gh auth login`)"
        for name in tokens
        if os.environ.get(name)
    ]


def _when(seconds: float) -> str:
    return stamp(seconds) if seconds else ""
