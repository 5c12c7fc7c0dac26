"""Asking a service manager's command-line program."""

from openloops.adapters import processes
from openloops.adapters.files import explain
from openloops.adapters.processes import Finished
from openloops.core.text import shorten

_TIMEOUT = 30


def ask(*argv: str) -> Finished:
    """A program that is missing or hangs gives no status, and the cause as its stderr."""
    try:
        finished = processes.run(argv, timeout=_TIMEOUT)
    except OSError as error:
        return Finished(None, "", explain(error))
    if finished.timed_out:
        return finished._replace(stderr=f"{argv[0]} gave no answer in {_TIMEOUT} s")
    return finished


def complaint(finished: Finished) -> str:
    return shorten(finished.stderr or finished.stdout, 300) or f"exit {finished.status}"
