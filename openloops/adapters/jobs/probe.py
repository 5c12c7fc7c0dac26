"""Whether a job would work in the scheduler's environment, which differs from this shell's."""

import json
import os
from pathlib import Path

from openloops.adapters import processes
from openloops.adapters.agents import usual_variables
from openloops.adapters.files import explain
from openloops.adapters.jobs import places, record
from openloops.adapters.jobs.health import REINSTALL, Installed, JobFault, Manager, fault
from openloops.adapters.jobs.job import Job
from openloops.adapters.transcripts.find import looked_for
from openloops.core.errors import Failure

_TIMEOUT = 60  # Seconds. A first import on a busy machine can be slow.
_ASK_FOLDERS = (
    "import json, openloops.__main__, openloops.adapters.jobs.places as places;"
    "print(json.dumps(places.folders()))"
)
# macOS keeps background jobs out of these, though a terminal may be let in.
_PROTECTED = (
    "Desktop",
    "Documents",
    "Downloads",
    "Library/CloudStorage",
    "Library/Mobile Documents",
    "/Volumes",
)
# `uvx` and `pipx run` keep their environments in caches, whose paths hold one of these.
_THROWAWAY = ("/uv/archive-v", "/uv/builds-v", "/pipx/.cache/", "/.cache/pipx/", "/Caches/pipx/")


def folders_seen_by(job: Job) -> list[str]:
    """What `places.folders()` gives when the job's Python runs it in the job's environment."""
    argv = [job.command[0], "-c", _ASK_FOLDERS]
    try:
        answer = processes.run(argv, timeout=_TIMEOUT, env=job.environment, cwd="/")
        folders: list[str] = json.loads(answer.stdout.strip().rpartition("\n")[2])
        return folders
    except OSError as error:
        cause = explain(error)
    except ValueError:
        cause = record.fit_to_keep(answer.stderr.strip().rpartition("\n")[2]) or "no answer"
    raise Failure(f"{job.command[0]} cannot load openloops outside this shell", cause)


def faults(installed: Installed, manager: Manager, loaded: bool | None) -> list[JobFault]:
    """An installed job's faults that only the scheduler or the job's Python can tell of."""
    job, scheduler = installed.job, installed.scheduler
    found = []
    if loaded is False:
        found.append(fault(f"{scheduler} has not loaded the periodic job", manager.LOAD_CURE))
    elif loaded is None:
        what = f"{scheduler} could not be asked whether the periodic job is loaded"
        found.append(fault(what, "run `ol job-status` in a login session", stops_it=False))
    elif manager.enabled() is False:
        what = "the periodic job is disabled, so it will not start at the next login"
        found.append(fault(what, manager.LOAD_CURE, stops_it=False))
    if not job.recorded:
        what = "the periodic job is from an older openloops: it has no time limit and no record"
        found.append(fault(what, "run `ol install-job` to replace it", stops_it=False))
    elif not installed.python_is_missing:
        found += _python_faults(job)
    return found


def _python_faults(job: Job) -> list[JobFault]:
    try:
        theirs = folders_seen_by(job)
    except Failure as error:
        return [fault(f"the periodic job cannot start: {error}", REINSTALL)]
    missed = [path for path in places.folders() if path not in theirs and os.path.exists(path)]
    if missed:
        what = f"the periodic job does not use {', '.join(missed)}, as this shell does"
        return [fault(what, f"if this shell is right, {REINSTALL}", stops_it=False)]
    return []


def warnings(job: Job) -> list[str]:
    """What may stop a job made from this shell, though nothing fails today."""
    python = job.command[0]
    data, *roots = places.folders()
    found = []
    if not any(map(os.path.exists, roots)):
        found.append(
            f"no transcript folder exists yet ({looked_for(roots)}); if yours is "
            f"elsewhere, set {usual_variables()} and run `ol install-job` again"
        )
    if any(mark in Path(python).as_posix() for mark in _THROWAWAY):
        found.append(
            f"{python} is in a cache that may be emptied; install openloops for good "
            "(`uv tool install` or `pipx install`) and run `ol install-job` again"
        )
    if places.scheduler() == "launchd":
        package = str(Path(__file__).parents[2])
        used = [os.path.dirname(python), package, data, job.environment["OPENLOOPS_STATE_DIR"]]
        found += [
            f"macOS may deny a background job {path}; move it, or give {python} Full Disk Access"
            for path in (*used, *filter(os.path.exists, roots))
            if _protected(os.path.realpath(path))
        ]
    return found


def _protected(path: str) -> bool:
    home = Path.home().resolve()
    # Case is ignored, as macOS's file system ignores it.
    return any(f"{path}/".lower().startswith(f"{home / name}/".lower()) for name in _PROTECTED)
