"""The one door for subprocesses: bounded in time and output, and nothing is left running."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_OUTPUT = 16 << 20  # bytes on each stream
_TICK = 0.05  # how soon a cancellation is noticed
_GRACE = 0.5  # a daemon that left the group may keep the pipes open for ever


class _Enclosing(threading.local):
    cancels: tuple[threading.Event, ...] = ()  # of the `side_by_side` blocks around this thread


_enclosing = _Enclosing()


class Finished(NamedTuple):
    status: int | None  # None if we ended it; negative if a signal did
    stdout: str
    stderr: str
    timed_out: bool = False
    overflowed: bool = False  # it printed more than `max_output`


def run(
    argv: Sequence[str | os.PathLike[str]],
    *,
    timeout: float,
    env: Mapping[str, str] | None = None,
    cwd: str | os.PathLike[str] | None = None,
    max_output: int = MAX_OUTPUT,
) -> Finished:
    """Run a program with no stdin, in a process group that ends when this returns or raises.

    `env` is the whole environment. A missing program raises `FileNotFoundError`.
    """
    process = subprocess.Popen(
        argv,
        bufsize=0,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=env,
        cwd=cwd,
        start_new_session=True,
    )
    over = threading.Event()
    outputs = bytearray(), bytearray()

    def wait() -> None:
        process.wait()  # with a timeout it would poll, and be up to 50 ms late
        over.set()

    def collect(pipe: IO[bytes], output: bytearray) -> None:
        with pipe:
            while chunk := pipe.read(1 << 16):
                output += chunk
                if len(output) > max_output:
                    over.set()
                    return

    threads = [threading.Thread(target=wait, daemon=True)] + [
        threading.Thread(target=collect, args=pair, daemon=True)
        for pair in zip((process.stdout, process.stderr), outputs, strict=True)
    ]
    deadline = time.monotonic() + timeout
    timed_out = False
    try:
        for thread in threads:
            thread.start()
        while not (over.wait(_TICK) or any(cancel.is_set() for cancel in _enclosing.cancels)):
            if timed_out := time.monotonic() >= deadline:
                break
        status = process.returncode
    finally:
        _end(process)
    deadline = time.monotonic() + _GRACE
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    overflowed = any(len(output) > max_output for output in outputs)
    stdout, stderr = (output[:max_output].decode(errors="replace") for output in outputs)
    return Finished(
        None if timed_out or overflowed else status, stdout, stderr, timed_out, overflowed
    )


@contextmanager
def side_by_side(at_once: int) -> Iterator["Executor"]:
    """Threads to `run` in.

    Leaving the block, by Ctrl-C or a signal too, ends whatever is running and starts nothing more.
    """
    from concurrent.futures import ThreadPoolExecutor

    cancel = threading.Event()
    cancels = (*_enclosing.cancels, cancel)
    pool = ThreadPoolExecutor(at_once, initializer=lambda: setattr(_enclosing, "cancels", cancels))
    # Dying at once would leave the children, each in its own session, with no time limit.
    fatal = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(number) == signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]
    try:
        for number in fatal:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
        yield pool
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):  # it has gone already
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
