"""Digesting many transcripts on all cores.

`multiprocessing` would run the caller's script again on macOS and Windows, and forking a program
with threads is unsafe, so the helpers are fresh interpreters that import only this package.
They work from the front of the list and this process from the back. It stops when every result
is in, so a helper that is slow, is dead or could not be started loses nothing.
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
from openloops.adapters.agents import Transcript
from openloops.adapters.kept.bookmark import Bookmark

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt

# Starting a helper costs about as much as digesting this many bytes.
BYTES_A_HELPER = 24 * 2**20
# Making a digest costs about as much as reading this many bytes, however short its transcript.
BYTES_LIKE_A_FILE = 2**18
# This process stores every digest itself, and could not keep up with more helpers.
MOST_HELPERS = 7

# The arguments of `digest_files`.
_Job = tuple[list[Transcript], str, Path, bool, Bookmark | None]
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
    program = Path(sys.executable or "").name.lower()
    if getattr(sys, "frozen", False) or not program.startswith("py"):
        return 0  # Python is embedded in some other program, which cannot be started as a helper.
    # A file's size is capped here: it cannot be split, and a checkpoint may cover most of it.
    sizes = [min(copies[0].size, BYTES_A_HELPER // 4) for copies, *_ in jobs]
    work = sum(sizes) + BYTES_LIKE_A_FILE * len(jobs)
    return min(_usable_cores() - 1, MOST_HELPERS, work // BYTES_A_HELPER)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _start(
    jobs: list[tuple[int, _Job]], results: "SimpleQueue[tuple[int, DigestAttempt]]"
) -> subprocess.Popen[bytes] | None:
    """Start a helper on some jobs. Returns None if the system allows no process or thread."""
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

    try:
        Thread(target=talk, daemon=True).start()
    except RuntimeError:
        helper.kill()
        helper.communicate()
        return None
    return helper


def serve() -> None:
    """Run as a helper: read jobs from stdin, and write each outcome to stdout.

    If the parent process dies, the next write fails, which ends the helper.
    """
    gc.set_threshold(COLLECT_AFTER)
    from openloops.adapters.transcripts.sessions import digest_files

    for number, job in pickle.load(sys.stdin.buffer):
        sys.stdout.buffer.write(pickle.dumps((number, digest_files(*job))))
        sys.stdout.buffer.flush()
