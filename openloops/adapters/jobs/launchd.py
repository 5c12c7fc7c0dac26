"""The job as a launchd user agent."""

import os
import plistlib
import re
import time
from pathlib import Path
from xml.parsers.expat import ExpatError

from openloops.adapters.files import make_private_dir, write_whole
from openloops.adapters.jobs import places
from openloops.adapters.jobs.control import ask, complaint
from openloops.adapters.jobs.job import Job
from openloops.adapters.jobs.places import LABEL
from openloops.core.errors import Failure

_PAUSE = 0.5
_POLLS = 50  # launchd gives a running job 20 s to stop.
_ATTEMPTS = 5

# These are launchctl's exit statuses.
_BUSY = 5  # It gives this for any error, and often the old job is only still stopping.
_NO_DESKTOP = (112, 125)
_NOT_LOADED = (3, 113, *_NO_DESKTOP)
_LOG_IN = "with no desktop login (over SSH, say) it cannot load, and will at the next one"
_SWITCH_ON = "if it is switched off in System Settings > Login Items, as python, switch it on"
_CURES: dict[int | None, str] = {
    **dict.fromkeys(_NO_DESKTOP, _LOG_IN),
    119: _SWITCH_ON,
    122: "launchd refuses a plist that you do not own, or that others can write to",
}
LOAD_CURE = f"run `ol install-job`; {_SWITCH_ON}"


def unavailable() -> str:
    """It is always available, since a plist that cannot be loaded now is at the next login."""
    return ""


def render(job: Job) -> dict[Path, str]:
    log = str(places.log_file(job.environment))
    agent = {
        "Label": LABEL,
        "ProgramArguments": job.command,
        "EnvironmentVariables": job.environment,
        "StartInterval": job.interval,
        "RunAtLoad": True,
        "StandardOutPath": log,
        "StandardErrorPath": log,
        "WorkingDirectory": "/",
    }
    return {_plist(): plistlib.dumps(agent, sort_keys=False).decode()}


def read() -> Job:
    """The installed job. Raises `OSError` or `ValueError`."""
    try:
        agent = plistlib.loads(_plist().read_bytes())
        variables = agent.get("EnvironmentVariables", {})
        program, *arguments = map(str, agent["ProgramArguments"])
        environment = {name: str(value) for name, value in variables.items()}
        return Job([program, *arguments], environment, int(agent.get("StartInterval", 0)))
    except (ExpatError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError("not a launchd agent") from error


def install(job: Job) -> None:
    # A log that launchd cannot open ends the job before it starts.
    make_private_dir(places.log_file(job.environment).parent)
    for path, text in render(job).items():
        write_whole(path, text.encode())
    _unload()
    ask("launchctl", "enable", _service())  # launchd remembers a disabled job without its plist.
    for attempt in range(_ATTEMPTS):
        time.sleep(_PAUSE * attempt)
        answer = ask("launchctl", "bootstrap", _domain(), str(_plist()))
        if answer.status != _BUSY:
            break
    if answer.status != 0:
        cure = _CURES.get(answer.status, f"{_LOG_IN}; {_SWITCH_ON}; or run `ol install-job` again")
        raise Failure(
            f"wrote {_plist()}, but launchd did not load it: {complaint(answer)}\n"
            f"No job is running: {cure}"
        )


def uninstall() -> None:
    stopped = _unload()
    _plist().unlink(missing_ok=True)
    if not stopped:
        raise Failure(
            "the plist is gone, but launchd may still hold the job; "
            f"run `launchctl bootout {_service()}`, or log out"
        )


def loaded() -> bool | None:
    """None if launchd could not say. Only the exit status of `print` is stable, not its text."""
    status = ask("launchctl", "print", _service()).status
    if status in _NOT_LOADED:
        return False
    return True if status == 0 else None


def enabled() -> bool | None:
    """Whether it will be loaded at the next login."""
    answer = ask("launchctl", "print-disabled", _domain())
    if answer.status != 0:
        return None
    return not re.search(rf'"{re.escape(LABEL)}" => (disabled|true)', answer.stdout)


def _unload() -> bool:
    """Whether the job is known to be gone. `bootout` returns before it is."""
    if ask("launchctl", "bootout", _service()).status in _NOT_LOADED:
        return True
    for _ in range(_POLLS):
        if not (state := loaded()):
            return state is False
        time.sleep(_PAUSE)
    return False


def _plist() -> Path:
    return places.definition_files()[0]


def _domain() -> str:
    return f"gui/{os.getuid()}"


def _service() -> str:
    return f"{_domain()}/{LABEL}"
