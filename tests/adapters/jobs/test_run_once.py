import json
import os
import signal
import subprocess
import sys

import pytest

from openloops.adapters.jobs import places, record, run_once
from openloops.core.errors import Failure
from tests.adapters.jobs.rig import posix_only


@pytest.fixture
def run(monkeypatch):
    """Run a tick whose sync is the given Python code; give its status and record."""

    def run(code):
        monkeypatch.setenv("OPENLOOPS_JOB", "cron:900")
        monkeypatch.setattr(run_once, "_SYNC", ["-S", "-c", code])
        return run_once.run(), record.load(places.record_file({}))

    return run


def prints(*problems, session="", written=0):
    errors = [{"session": session, "problem": problem} for problem in problems]
    result = {"scanned": 3, "written": written, "moved": 0, "errors": errors}
    return f"print({json.dumps(result)!r})"


def log():
    return places.log_file({}).read_text("utf-8")


def test_a_good_tick_is_silent_and_recorded(run, capfd):
    status, latest = run(prints(written=2))
    assert (status, latest.outcome, latest.marker) == (0, "ok", "cron:900")
    assert latest.wrote_at == latest.seen_at
    assert log().endswith("Z ok: 3 sessions scanned, 2 written\n")
    assert capfd.readouterr() == ("", "")


def test_the_last_write_and_error_outlive_quiet_ticks(run):
    _, first = run(prints("torn file", session="0a1b", written=1))
    _, latest = run(prints())
    assert (first.outcome, latest.outcome) == ("partial", "ok")
    assert (latest.wrote_at, latest.error, latest.error_at) == (
        first.seen_at,
        "0a1b: torn file",
        first.seen_at,
    )


@pytest.mark.parametrize(
    ("code", "outcome", "error"),
    [
        (prints("no folder"), "failed", "no folder"),
        (prints("torn", "Operation not permitted: /x"), "denied", "Operation not permitted: /x"),
        ("import sys; sys.exit('ol: Permission denied: /x')", "denied", "Permission denied: /x"),
        ("1/0", "failed", "ZeroDivisionError: division by zero"),
        ("import os; os._exit(9)", "failed", "the sync ended with status 9"),
    ],
)
def test_a_bad_tick(code, outcome, error, run):
    status, latest = run(code)
    assert (status, latest.outcome, latest.error) == (1, outcome, error)
    assert f"  {error}\n" in log()


def test_a_sync_that_hangs_is_stopped(run, monkeypatch):
    monkeypatch.setattr(run_once, "TIME_LIMIT", 0.1)
    status, latest = run("import time; time.sleep(600)")
    assert (status, latest.outcome) == (1, "timed out")


def test_what_is_kept_is_scrubbed_and_short(run, home):
    secret = "ghp_" + "q7Zk2LmW9x" + "Rt4Vb8NcY1" + "Hs6Jd3PfU5" + "aE0gKo"
    run(prints(f"cannot read {home}/x\n{secret} \x1b[2J" + "long " * 500, *map(str, range(99))))
    for text in (log(), places.record_file({}).read_text()):
        assert "cannot read ~/x" in text
        assert secret not in text and "\x1b" not in text
        assert len(text) < 1000
    assert "100 errors" in log()


def test_a_log_that_cannot_be_written_does_not_cost_the_record(run):
    places.log_file({}).mkdir(parents=True)
    with pytest.raises(Failure, match="could not record the run"):
        run(prints())
    assert record.load(places.record_file({})).outcome == "ok"


@posix_only
def test_stopping_a_tick_stops_its_sync(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    sync = f"import time; held = open({str(pipe)!r}, 'w'); time.sleep(100); held.write('alive')"
    code = "from openloops.adapters.jobs import run_once;"
    code += f"run_once._SYNC = ['-c', {sync!r}]; run_once.run()"
    with subprocess.Popen([sys.executable, "-c", code]) as process, open(pipe) as held:
        process.terminate()
        assert held.read() == ""
    assert process.returncode == 128 + signal.SIGTERM
