import shutil
import subprocess
import sys
import time

import pytest

from openloops.adapters import paths
from openloops.adapters.jobs import overdue, places, systemd
from openloops.adapters.jobs.job import from_this_shell
from openloops.core.times import DAY
from tests.adapters.jobs.rig import Scripted, posix_only, ticked

pytestmark = posix_only
HOUR = 3600


@pytest.fixture(autouse=True)
def systemctl(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda real=time.monotonic: real() + 100 * DAY)
    return Scripted("systemctl", tmp_path, monkeypatch)


def install(interval=900):
    systemd.install(from_this_shell("systemd", interval))


def test_with_no_job_nothing_more_is_loaded():
    code = (
        "import sys, openloops.adapters.paths, collections.abc; before = set(sys.modules);"
        "from openloops.adapters.jobs import overdue;"
        "print(repr(overdue(2e9)), *sorted(set(sys.modules) - before))"
    )
    shown = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert shown.split() == ["''", "openloops.adapters.jobs", "openloops.adapters.jobs.places"]


def test_one_missed_tick_is_forgiven(systemctl):
    install()
    ticked()
    calls = systemctl.calls
    assert overdue(time.time() + 2000) == ""
    warning = overdue(time.time() + 3 * HOUR + 5)
    assert "overdue: no run on record for 3h; run `ol install-job` again" in warning
    assert systemctl.calls == calls


def test_the_installed_interval_counts():
    install(DAY)
    ticked(DAY)
    assert overdue(time.time()) == ""


@pytest.mark.parametrize(
    ("ago", "awake", "late"),
    [(3 * DAY, 60, False), (3 * DAY, HOUR, True), (8 * DAY, 60, True), (-DAY, 60, False)],
)
def test_time_asleep_does_not_count(ago, awake, late):
    install()
    ticked(ago, awake)
    assert bool(overdue(time.time())) is late


@pytest.mark.parametrize(("uptime", "late"), [(60, False), (HOUR, True)])
def test_after_a_restart_only_the_uptime_counts(uptime, late, monkeypatch):
    install()
    ticked(DAY)
    monkeypatch.setattr(time, "monotonic", lambda: uptime)
    assert bool(overdue(time.time())) is late


def test_deleting_the_cache_neither_raises_nor_hides_the_alarm():
    install()
    ticked()
    shutil.rmtree(paths.state_dir())
    assert overdue(time.time() + 30 * DAY) == ""
    assert "overdue" in overdue(time.time() + HOUR)


def test_the_jobs_own_state_folder_is_read(home, monkeypatch):
    monkeypatch.setenv("OPENLOOPS_STATE_DIR", str(home / "elsewhere"))
    install()
    monkeypatch.delenv("OPENLOOPS_STATE_DIR")
    ticked(HOUR)
    assert "overdue" in overdue(time.time())
    assert not paths.state_dir().exists()


def test_a_missing_python_is_named_on_one_line(monkeypatch):
    monkeypatch.setattr(sys, "executable", "/gone\n/python")
    install()
    assert "its Python is missing (/gone\\n/python)" in overdue(time.time())


@pytest.mark.parametrize(
    ("outcome", "words"),
    [("denied", "was denied (why)"), ("timed out", "no time limit"), ("failed", "failed (why)")],
)
def test_ticks_that_run_and_fail(outcome, words):
    install()
    ticked(outcome=outcome, error="why")
    assert words in overdue(time.time())


def test_one_bad_session_is_not_a_broken_job():
    install()
    ticked(outcome="partial", error="why")
    assert overdue(time.time()) == ""


def test_words_logged_after_the_last_tick_are_quoted():
    install()
    ticked(HOUR)
    places.log_file({}).write_text("python: No module named openloops\n")
    assert "(its log ends: python: No module named openloops)" in overdue(time.time())


def test_a_pasted_line_is_known_by_its_ticks():
    ticked(marker="cron:60")
    assert overdue(time.time()) == ""
    assert "check that cron runs it" in overdue(time.time() + 1000)


def test_a_job_deleted_by_hand_is_no_job():
    ticked(DAY)
    assert overdue(time.time()) == ""


def test_half_a_job():
    install()
    places.definition_files()[0].unlink()
    assert "definition cannot be read (No such file" in overdue(time.time())
