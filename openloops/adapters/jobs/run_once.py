"""One run of the job: a sync in a child process, so that a hang or a crash is recorded too."""

import json
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from openloops.adapters import processes
from openloops.adapters.files import explain
from openloops.adapters.jobs import places, record
from openloops.adapters.jobs.job import CHECKS, HARD_LIMIT, MARKER, TIME_LIMIT
from openloops.core.errors import Failure, in_words
from openloops.core.text import counted
from openloops.core.times import age, stamp

_SYNC = ["-m", "openloops", "sync", "--json", "--recheck"]
_CHECK = ["-m", "openloops", "check", "--json", "--no-sync"]
_LEAST_TIME_TO_CHECK = 30  # In seconds. Even after the longest sync, this is within `HARD_LIMIT`.
_LOGGED_ERRORS = 10
_DENIALS = ("Operation not permitted", "Permission denied", "Access is denied")


class SyncReport(NamedTuple):
    outcome: str  # "ok", "partial", "denied", "timed out" or "failed"
    errors: list[str]
    wrote: bool = False
    counts: str = "the sync did not finish"


def run() -> int:
    """Sync, log and record. It prints nothing unless that fails, since cron mails all output."""
    with _stoppable():
        deadline = time.monotonic() + TIME_LIMIT
        report = _sync()
        if os.environ.get(CHECKS):
            report = _with_check(report, max(deadline - time.monotonic(), _LEAST_TIME_TO_CHECK))
        errors = [record.fit_to_keep(error) for error in report.errors[:_LOGGED_ERRORS]]
        _keep(report._replace(errors=errors))
    return int(report.outcome != "ok")


def _sync() -> SyncReport:
    try:
        child = processes.run([sys.executable, *_SYNC], timeout=TIME_LIMIT)
    except OSError as error:
        return _trouble("failed", [explain(error)])
    if child.timed_out:
        return SyncReport("timed out", [f"the sync was stopped after {age(TIME_LIMIT)}"])
    try:
        result = json.loads(child.stdout)
    except ValueError:
        return _trouble("failed", [_last_words(child, "the sync")])
    errors = list(map(in_words, result["errors"]))
    report = SyncReport("ok", [])
    if errors:
        # An error of no one session, such as a missing folder, is the whole sync's.
        isolated = all(error["session"] for error in result["errors"])
        report = _trouble("partial" if isolated else "failed", errors)
    counts = f"{counted(result['scanned'], 'session')} scanned, {result['written']} written"
    return report._replace(
        wrote=bool(result["written"] or result["moved"]),
        counts=f"{counts}, {counted(len(errors), 'error')}" if errors else counts,
    )


def _with_check(report: SyncReport, seconds: float) -> SyncReport:
    """A laptop is often offline, and the digests are safe all the same, so the run is `partial`."""
    settled, errors = _check(seconds)
    return report._replace(
        outcome="partial" if errors and report.outcome == "ok" else report.outcome,
        errors=list(dict.fromkeys([*report.errors, *errors])),
        counts=f"{report.counts}; GitHub settled {counted(settled, 'loop')}",
    )


def _check(seconds: float) -> tuple[int, list[str]]:
    """How many loops `ol check` settled, and its errors."""
    try:
        child = processes.run([sys.executable, *_CHECK], timeout=seconds)
    except OSError as error:
        return 0, [explain(error)]
    if child.timed_out:
        return 0, [f"the check of GitHub was stopped after {age(seconds)}"]
    try:
        result = json.loads(child.stdout)
    except ValueError:
        return 0, [_last_words(child, "the check of GitHub")]
    return result["counts"]["settled"], list(map(in_words, result["errors"]))


def _last_words(child: processes.Finished, name: str) -> str:
    said = child.stderr.strip().rpartition("\n")[2].removeprefix("ol: ")
    return said or f"{name} ended with status {child.status}"


def _trouble(outcome: str, errors: list[str]) -> SyncReport:
    """A denial comes first: it may happen to the job alone, so that nothing else will show it."""
    denials = [error for error in errors if any(words in error for words in _DENIALS)]
    if denials:
        return SyncReport("denied", list(dict.fromkeys(denials + errors)))
    return SyncReport(outcome, errors)


def _keep(report: SyncReport) -> None:
    file = places.record_file(os.environ)
    latest = record.seen_now(record.load(file))
    latest = latest._replace(marker=os.environ.get(MARKER, ""), outcome=report.outcome)
    if report.wrote:
        latest = latest._replace(wrote_at=latest.seen_at)
    if report.errors:
        latest = latest._replace(error=report.errors[0], error_at=latest.seen_at)
    lines = [f"{stamp(latest.seen_at)} {report.outcome}: {report.counts}"]
    lines += [f"  {error}" for error in report.errors]
    try:
        try:
            record.log(places.log_file(os.environ), lines)
        finally:
            record.save(file, latest)
    except OSError as error:
        raise Failure(f"could not record the run: {record.fit_to_keep(explain(error))}") from error


@contextmanager
def _stoppable() -> Iterator[None]:
    """Make SIGTERM end the child too, and end this process even if a disk hangs."""
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    alarm = getattr(signal, "alarm", lambda seconds: 0)  # Windows has no alarm.
    alarm(HARD_LIMIT)
    try:
        yield
    finally:
        alarm(0)
        signal.signal(signal.SIGTERM, before)
