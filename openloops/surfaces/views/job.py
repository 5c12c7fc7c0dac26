"""The periodic job on the command line."""

import os
import shlex
import sys
import time

from openloops.core.times import age, moment
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen, Styled, local_time
from openloops.tools.job import Installation, JobStatus, Uninstallation

_LABEL_WIDTH = 11
_WORKING = {
    True: Styled("yes", "green"),
    False: Styled("NO", "red"),
    None: Styled("unknown: no run's result is on record", "yellow"),
}


def install_job(result: Installation, call: Call) -> None:
    screen = call.screen
    if result["installed"]:
        verb = "Replaced" if result["replaced"] else "Installed"
        work = "a sync and a check of GitHub" if result["checks"] else "a sync"
        screen.line(f"{verb} the {result['scheduler']} job: {work} {_every(result['interval'])}.")
        for path in result["files"]:
            _row(screen, _kind(path), path)
        _row(screen, "runs", shlex.join(result["command"]))
        for root in result["roots"]:
            _row(screen, "reads", root, Styled("" if os.path.isdir(root) else " (absent)", "dim"))
        _row(screen, "writes", result["data_dir"])
        _row(screen, "log", result["log"])
        screen.line("The first run starts now; `ol job-status` says how it went.")
    else:
        _write_definition(result)
    for message in result["warnings"]:
        screen.note(message)


def uninstall_job(result: Uninstallation, call: Call) -> None:
    for path in result["removed"]:
        call.screen.line(f"Removed {path}")
    if not (result["removed"] or result["warnings"]):
        call.screen.line("No job was installed.")
    for message in result["warnings"]:
        call.screen.note(message)


def job_status(result: JobStatus, call: Call) -> None:
    screen = call.screen
    _row(screen, "label", result["label"])
    _row(screen, "platform", f"{result['platform']} ({result['scheduler']})")
    for path, present in result["files"].items():
        _row(screen, _kind(path), f"{path} ({'present' if present else 'ABSENT'})")
    _row(screen, "loaded", _loaded(result))
    if result["installed"]:
        _row(screen, "working", _WORKING[result["working"]])
        if result["interval"]:
            _row(screen, "schedule", _every(result["interval"]))
        if result["command"]:
            _row(screen, "runs", shlex.join(result["command"]))
        _row(screen, "last run", _ago(result["last_tick"], result["outcome"]))
        _row(screen, "last error", _ago(result["last_error_at"], result["last_error"]))
    _row(screen, "last write", _ago(result["last_write"]))
    _row(screen, "last sync", _ago(result["last_sync"], "by the job or by hand"))
    _row(screen, "log", result["log"])
    for problem in result["problems"]:
        screen.line()
        _row(screen, "problem", Styled(problem["what"], "red"))
        _row(screen, "cure", problem["cure"])
    if not (result["installed"] or result["problems"]):
        screen.line()
        screen.line("No job was found. `ol install-job` sets one up.")


def _loaded(result: JobStatus) -> str:
    if result["loaded"] is not None:
        return "yes" if result["loaded"] else "no"
    return "unknown: the scheduler could not say" if result["installed"] else "no"


def _write_definition(result: Installation) -> None:
    """It is written as UTF-8 whatever the locale, since it is meant to be saved or pasted."""
    texts = list(result["files"].values()) or [result["line"] + "\n"]
    if len(texts) > 1:
        texts = [f"# {os.path.basename(path)}\n{text}" for path, text in result["files"].items()]
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        sys.stdout.buffer.write("\n".join(texts).encode())
    else:
        sys.stdout.write("\n".join(texts))


def _row(screen: Screen, label: str, *value: str | Styled) -> None:
    screen.line(Styled(label.ljust(_LABEL_WIDTH), "dim"), *value)


def _kind(path: str) -> str:
    """`plist`, `service` or `timer`."""
    return path.rpartition(".")[2]


def _every(seconds: int) -> str:
    """In the largest unit that is exact."""
    units = ((86_400, "d"), (3600, "h"), (60, "m"), (1, "s"))
    return next(f"every {seconds // size}{unit}" for size, unit in units if seconds % size == 0)


def _ago(stamp: str, detail: str = "") -> str:
    if not stamp:
        return "none on record"
    when = f"{age(time.time() - moment(stamp))} ago ({local_time(stamp)})"
    return f"{when}: {detail}" if detail else when
