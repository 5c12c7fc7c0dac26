"""Digesting many transcripts on all cores.

`multiprocessing` would run the caller's script again on macOS and Windows, and forking a program
with threads is unsafe, so the helpers are fresh interpreters that import only this package.
They work from the front of the list and this process from the back. It stops when every result
is in, so a helper that is slow, or dead, loses nothing.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING

from openloops.adapters import COLLECT_AFTER
from openloops.adapters.transcripts.find import Transcript

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt

# Starting a helper costs about as much as digesting this much.
BYTES_A_HELPER = 24 * 2**20
BYTES_LIKE_A_FILE = 2**18  # what a digest costs, however short its transcript
MOST_HELPERS = 7

_Job = tuple[list[Transcript], str, Path, bool]
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def digest_all(jobs: list[_Job]) -> Iterator[tuple[int, "DigestAttempt"]]:
    """The outcome of each job, with its place in the list, in no set order."""
    results: SimpleQueue[tuple[int, DigestAttempt]] = SimpleQueue()
    numbered = list(enumerate(jobs))
    count = _helpers_for(jobs)
    helpers = [_start(numbered[first::count], results) for first in range(count)]
    try:
        from openloops.adapters.transcripts.sessions import digest_files

        waiting = dict(numbered)
        while waiting:
            if results.empty():
                number, job = waiting.popitem()
                yield number, digest_files(*job)
            else:
                number, outcome = results.get()
                if waiting.pop(number, None):
                    yield number, outcome
    finally:
        for helper in filter(None, helpers):
            helper.kill()
            helper.wait()


def _helpers_for(jobs: list[_Job]) -> int:
    if getattr(sys, "frozen", False) or not Path(sys.executable or "").name.lower().startswith(
        "py"
    ):
        return 0  # embedded in a program that is no interpreter
    usable = getattr(os, "sched_getaffinity", None)
    cores = len(usable(0)) if usable else os.cpu_count() or 1
    # One large file is one process's work, and most of it may be behind a checkpoint.
    work = sum(min(job[0][0].size, BYTES_A_HELPER // 4) + BYTES_LIKE_A_FILE for job in jobs)
    return min(cores - 1, MOST_HELPERS, work // BYTES_A_HELPER)


def _start(
    jobs: list[tuple[int, _Job]], results: "SimpleQueue[tuple[int, DigestAttempt]]"
) -> subprocess.Popen[bytes] | None:
    search_path = [os.path.abspath(folder) for folder in sys.path]
    try:
        helper = subprocess.Popen(
            [sys.executable, "-c", _START, *search_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError:
        return None

    def talk() -> None:
        assert helper.stdin and helper.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), helper.stdout:
            with helper.stdin:
                pickle.dump(jobs, helper.stdin)
            while True:
                results.put(pickle.load(helper.stdout))

    Thread(target=talk, daemon=True).start()
    return helper


def serve() -> None:
    """A helper's whole life. If its parent dies, the next write ends it."""
    gc.set_threshold(COLLECT_AFTER)
    from openloops.adapters.transcripts.sessions import digest_files

    for number, job in pickle.load(sys.stdin.buffer):
        sys.stdout.buffer.write(pickle.dumps((number, digest_files(*job))))
        sys.stdout.buffer.flush()
