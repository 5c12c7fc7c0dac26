"""Runs other programs and captures their output, with limits on time and size.

Every program whose output openloops reads is started by `run`. Programs that take over the
terminal, detached background work and the workers of a sync are started elsewhere.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

MAX_OUTPUT = 16 << 20  # The bytes kept of each stream. A program that prints more is ended.

# No wait lasts longer than this many seconds at a time. A signal can be delivered to any thread,
# but Python handles it only in the main one, which would sleep through it in an endless wait.
_WAKE_EVERY = 0.05
# How long to wait for the last output. A daemon that left the group may hold the pipes for ever.
_LAST_OUTPUT_WAIT = 0.5

P = ParamSpec("P")
T = TypeVar("T")


class _ThreadState(threading.local):
    # One event for each `side_by_side` block that this thread works for, set when it is left.
    cancellations: tuple[threading.Event, ...] = ()


_this_thread = _ThreadState()


class Finished(NamedTuple):
    status: int | None  # This is None if we ended the program, and negative if a signal did.
    stdout: str
    stderr: str
    timed_out: bool = False
    overflowed: bool = False  # It printed more than `max_output`.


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
    if _is_cancelled():
        return Finished(None, "", "")
    process = subprocess.Popen(
        argv,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=env,
        cwd=cwd,
        start_new_session=True,
    )
    deadline = time.monotonic() + timeout
    try:
        while True:
            outputs = _output_so_far(process, _WAKE_EVERY)
            status = process.poll()
            timed_out = status is None and time.monotonic() >= deadline
            if status is not None or timed_out or _is_cancelled():
                break
            if max(map(len, outputs)) > max_output:
                break
    finally:
        _kill_group(process)
        outputs = _output_so_far(process, _LAST_OUTPUT_WAIT)
    overflowed = max(map(len, outputs)) > max_output
    stdout, stderr = (output[:max_output].decode(errors="replace") for output in outputs)
    return Finished(None if overflowed else status, stdout, stderr, timed_out, overflowed)


def _output_so_far(process: "subprocess.Popen[bytes]", seconds: float) -> tuple[bytes, bytes]:
    """All that the program has printed, after waiting up to `seconds` for it to end.

    On Windows, Python gives no output before the end, so only the time limit stops a flood there.
    """
    try:
        return process.communicate(timeout=seconds)
    except subprocess.TimeoutExpired as waiting:
        return waiting.stdout or b"", waiting.stderr or b""


def _kill_group(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):  # It may have gone already.
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _is_cancelled() -> bool:
    return any(cancellation.is_set() for cancellation in _this_thread.cancellations)


class Submitted(Generic[T]):
    """A call that was handed to a `Pool`. Ctrl-C interrupts any wait for it."""

    def __init__(self, call: Callable[[], T]) -> None:
        self._call = call
        self._ended = threading.Event()
        self._error: BaseException | None = None

    def execute(self) -> None:
        try:
            self._value = self._call()
        except Exception as error:
            self._error = error
        except BaseException as error:
            # Ctrl-C must not wait for `result`, in case the call is running in the main thread.
            self._error = error
            raise
        finally:
            self._ended.set()

    def drop(self) -> None:
        self._error = RuntimeError("the side_by_side block was left before this call could start")
        self._ended.set()

    def wait(self, seconds: float = float("inf")) -> bool:
        """Wait for the call to end, and return whether it did so in time."""
        deadline = time.monotonic() + seconds
        while not self._ended.is_set() and time.monotonic() < deadline:
            self._ended.wait(_WAKE_EVERY)
        return self._ended.is_set()

    def result(self) -> T:
        """Wait for the call, and return what it returned or raise what it raised."""
        self.wait()
        if self._error is not None:
            raise self._error
        return self._value


class Pool:
    """Makes calls in up to `at_once` threads. Get one from `side_by_side`.

    Python's own `ThreadPoolExecutor` fails when the system refuses it a thread. This pool makes do
    with the threads that it has, and with none it makes each call in the caller's thread.
    """

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._left = threading.Event()
        self._cancellations = (*_this_thread.cancellations, self._left)
        self._lock = threading.Lock()  # It guards the queue and the count of workers.
        self._queue: deque[Submitted[Any]] = deque()
        self._workers = 0
        self._threads: list[threading.Thread] = []

    def submit(
        self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Submitted[T]:
        pending = Submitted(partial(function, *args, **kwargs))
        with self._lock:
            if self._workers < self._at_once:
                self._start_worker()
            if self._workers:
                self._queue.append(pending)
                return pending
        pending.execute()
        return pending

    def close(self) -> None:
        """End the programs that are running, drop the calls that wait, and join the threads."""
        self._left.set()
        for thread in self._threads:
            while thread.is_alive():
                thread.join(_WAKE_EVERY)
        for pending in self._queue:
            pending.drop()

    def _start_worker(self) -> None:
        thread = threading.Thread(target=self._work)
        self._threads.append(thread)
        with suppress(RuntimeError):  # The system allows no more threads.
            thread.start()
            self._workers += 1

    def _work(self) -> None:
        _this_thread.cancellations = self._cancellations
        while True:
            with self._lock:
                if not self._queue or self._left.is_set():
                    self._workers -= 1
                    return
                pending = self._queue.popleft()
            with suppress(BaseException):  # `result` raises it again, in the thread that asks.
                pending.execute()


@contextmanager
def side_by_side(at_once: int) -> Iterator[Pool]:
    """Give a pool of threads in which to call `run`. Take each result inside the block.

    Leaving the block, by Ctrl-C or a signal too, ends whatever is running and starts nothing more.
    """
    pool = Pool(at_once)
    with _exiting_in_order_on_signals():
        try:
            yield pool
        finally:
            pool.close()


@contextmanager
def _exiting_in_order_on_signals() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into `SystemExit`, unless the program already handles them.

    Dying at once would leave the children, each in its own session, running with no time limit.
    """
    fatal = []
    if threading.current_thread() is threading.main_thread():
        for number in signal.Signals:
            if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
                fatal.append(number)
    try:
        for number in fatal:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
