"""All that the inbox reads and writes, on threads of its own, so that no key waits for it."""

import shutil
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic, sleep
from typing import Any, TypeVar

import openloops
from openloops.adapters.files import explain
from openloops.core.errors import Failure, Problem, UsageError, problem
from openloops.core.loops.lists import LoopRow
from openloops.surfaces.inbox.cards import Card, cards_of, key_of
from openloops.surfaces.inbox.changes import Change
from openloops.tools.inbox import Inbox, inbox
from openloops.tools.resume import Resumed

_Result = TypeVar("_Result")

# On exit, a sync gets this many seconds to stop. It is safe to cut off, and the next one goes on.
_WAIT_FOR_SYNC = 1.0


# A job waits for this many seconds, so that the key that asked for it is drawn without a rival.
_HEAD_START = 0.03


class _Stopped(BaseException):
    """Ends a sync when the user leaves, in the way that Ctrl-C would."""


def _attempt(what: str, work: Callable[[], _Result]) -> tuple[_Result | None, Problem | None]:
    """A thread has no caller to raise to, so whatever goes wrong becomes a problem to show."""
    try:
        return work(), None
    except OSError as error:
        return None, problem(what, explain(error))
    except (Failure, UsageError) as error:
        return None, problem(what, str(error))
    except Exception as error:
        return None, problem(what, repr(error))


class _LatestOnly:
    """A thread that passes over every job that a later one has overtaken."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], object] | None) -> None:
        self._jobs.put(job)

    def stop(self, wait: float = 0) -> None:
        self.submit(None)
        self._thread.join(wait)

    def _work(self) -> None:
        while True:
            job = self._jobs.get()
            sleep(_HEAD_START)
            with suppress(Empty):
                while job:
                    job = self._jobs.get_nowait()
            if job is None:
                return
            job()


class Errands:
    """Each method returns at once. Its callback is later given to `deliver`, with its arguments."""

    def __init__(self, options: Mapping[str, Any], deliver: Callable[..., object]) -> None:
        self.problems: list[Problem] = []  # All that went wrong, to be printed on exit as well.
        self._options, self._deliver = {**options, "limit": 0}, deliver
        self._saver = ThreadPoolExecutor(1)  # One thread, so changes are saved in their order.
        self._loader, self._reader, self._searcher = _LatestOnly(), _LatestOnly(), _LatestOnly()
        self._ids_of_added: dict[str, str] = {}  # By the made-up key.
        self._is_closing = self._has_saved = False

    def close(self) -> None:
        """Wait until every change is saved."""
        self._is_closing = True
        self._saver.shutdown()
        self._reader.stop()
        self._searcher.stop()
        self._loader.stop(_WAIT_FOR_SYNC)
        if self._has_saved:
            # Marks put the index of all lists out of date. Updating it now spares the next first
            # screen.
            _attempt("could not read the loops", lambda: inbox(limit=1))

    def save(
        self,
        change: Change,
        saved: Callable[[Change, list[LoopRow], list[Problem]], None],
        failed: Callable[[Change, Problem], None],
    ) -> None:
        asked_at, self._has_saved = monotonic(), True

        def job() -> None:
            sleep(max(0, asked_at + _HEAD_START - monotonic()))
            ids = [self._ids_of_added.get(key, key) for key in change.expected]
            result, trouble = _attempt(f"not saved ({change.summary})", lambda: change.save(ids))
            if trouble:
                self.problems.append(trouble)
                self._deliver(failed, change, trouble)
                return
            result = {"action": "", "loops": [], "errors": [], **(result or {})}
            change.action = result["action"]
            if change.is_addition:
                ids = list(map(key_of, result["loops"]))
                self._ids_of_added.update(zip(change.expected, ids, strict=True))
            self._deliver(saved, change, result["loops"], self._new(result["errors"]))

        self._saver.submit(job)

    def resume(
        self, key: str, then: Callable[[Resumed | None, Problem | None], None], *, afresh: bool
    ) -> None:
        """Work out how to resume a loop's session, once all before it is saved."""

        def work() -> Resumed:
            result = openloops.resume(self._ids_of_added.get(key, key), from_digest=afresh)
            # The hand-over would find this out too, but only once the inbox has closed.
            if result["argv"] and not shutil.which(result["argv"][0]):
                raise Failure(f"`{result['argv'][0]}` is not on PATH")
            return result

        self._saver.submit(lambda: self._deliver(then, *_attempt("could not resume", work)))

    def load(
        self,
        loaded: Callable[[Inbox, dict[str, Card], float], None],
        progress: Callable[[str, list[Problem]], None],
        *,
        before_sync: bool,
    ) -> None:
        """Sync and read every loop. `progress` is told what goes on, and "" at the end."""

        def read() -> list[Problem]:
            begun_at = monotonic()
            result = inbox(**self._options)
            self._deliver(loaded, result, cards_of(result), begun_at)
            return result["errors"]

        def count(done: int, total: int) -> None:
            if self._is_closing:
                raise _Stopped
            # Each report redraws the screen, so there are only about a hundred.
            if done % (total // 100 + 1) == 0:
                self._deliver(progress, f"syncing {done}/{total}", [])

        def sync() -> list[Problem]:
            return openloops.sync(progress=count)["errors"]

        def job() -> None:
            reading = ("loading", "could not read the loops", read)
            steps = [("syncing", "could not sync", sync), reading]
            for doing, what, step in [reading, *steps] if before_sync else steps:
                if self._is_closing:
                    return
                self._deliver(progress, doing, [])
                try:
                    errors, trouble = _attempt(what, step)
                except _Stopped:
                    return
                self._deliver(progress, doing, self._new([trouble] if trouble else errors or []))
            self._deliver(progress, "", [])

        self._loader.submit(job)

    def read_contexts(self, rows: list[LoopRow], then: Callable[..., None]) -> None:
        def read() -> object:
            from openloops.tools._context import contexts_of

            return contexts_of(rows)

        what = "could not read its session"
        self._reader.submit(lambda: self._deliver(then, rows, *_attempt(what, read)))

    def search(self, text: str, then: Callable[..., None]) -> None:
        def find() -> object:
            from openloops.tools.search import sessions_matching

            return sessions_matching(text)

        what = "could not search the conversations"
        self._searcher.submit(lambda: self._deliver(then, text, *_attempt(what, find)))

    def _new(self, errors: list[Problem]) -> list[Problem]:
        """Record the problems that have not been met yet, and return them."""
        known = {(one["session"], one["problem"]) for one in self.problems}
        new = [one for one in errors if (one["session"], one["problem"]) not in known]
        self.problems += new
        return new
