import json
import os
import plistlib
import shutil
import sys
import time

import pytest

from openloops.adapters import paths
from openloops.adapters.jobs import overdue, places
from openloops.core.errors import Failure, UsageError
from openloops.core.times import DAY
from openloops.tools.job import install_job, job_status, uninstall_job
from tests.adapters.jobs.rig import Scripted, posix_only, ticked

pytestmark = posix_only


@pytest.fixture(params=["launchctl", "systemctl"])
def manager(request, tmp_path, monkeypatch):
    return Scripted(request.param, tmp_path, monkeypatch)


@pytest.fixture
def launchctl(tmp_path, monkeypatch):
    return Scripted("launchctl", tmp_path, monkeypatch)


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    return Scripted("systemctl", tmp_path, monkeypatch)


def status(*keys):
    result = job_status()
    assert json.loads(json.dumps(result)) == result
    return tuple(result[key] for key in keys)


def problems():
    return " | ".join(item["problem"] for item in job_status()["problems"])


def test_from_nothing_to_working_and_back(manager):
    assert status("installed", "working", "problems") == (False, False, [])
    result = install_job(interval=600)
    assert (result["installed"], result["replaced"], result["error"]) == (True, False, "")
    assert status("loaded", "working", "interval", "problems") == (True, None, 600, [])
    ticked(wrote_at=1e9)
    assert status("working", "last_write") == (True, "2001-09-09T01:46:40.000Z")
    assert uninstall_job()["removed"] == list(result["files"])
    assert not manager.loaded.exists()
    assert status("installed", "last_tick") == (False, "")
    assert overdue(time.time() + 30 * DAY) == ""
    assert uninstall_job()["removed"] == []


def test_a_dry_run_changes_and_asks_nothing(manager, home):
    result = install_job(dry_run=True)
    assert result["files"] and not result["installed"]
    assert not manager.calls and not os.listdir(home)


@pytest.mark.parametrize("interval", [0, -900, 9, 10**9, float("nan")])
def test_a_senseless_interval(interval, systemctl):
    with pytest.raises(UsageError, match="--interval is in seconds"):
        install_job(interval=interval)


def test_a_job_that_never_ticks_becomes_overdue(systemctl):
    install_job()
    assert "overdue" in overdue(time.time() + DAY)


def test_reinstalling_clears_the_alarm_and_keeps_the_history(systemctl):
    install_job()
    ticked(outcome="denied", error="Operation not permitted: /x", error_at=1e9)
    assert status("working", "outcome") == (False, "denied")
    assert install_job()["replaced"]
    assert status("working", "last_error", "problems") == (None, "Operation not permitted: /x", [])


def test_a_deleted_cache_makes_the_status_unknown(systemctl):
    install_job()
    ticked()
    for path in places.definition_files():
        os.utime(path, (0, 0))
    shutil.rmtree(paths.state_dir())
    assert status("installed", "working", "last_tick", "problems") == (True, None, "", [])
    assert not paths.state_dir().exists()


def test_a_sync_by_hand_does_not_vouch_for_the_job(systemctl):
    install_job()
    paths.last_sync_file().write_text(json.dumps({"at": 1e9, "wrote_at": 1e9, "errors": []}))
    assert status("working", "last_write", "last_sync") == (None, "", "2001-09-09T01:46:40.000Z")


def test_disabled_and_then_not_loaded(manager):
    install_job()
    ticked()
    manager.disabled.touch()
    assert "will not start at the next login" in problems()
    manager.loaded.unlink()
    assert status("loaded", "working") == (False, False)


def test_a_manager_that_cannot_be_asked_is_not_a_no(systemctl):
    install_job()
    ticked()
    systemctl.answer("is-active", 1)
    assert status("loaded", "working") == (None, True)


def test_loaded_with_no_plist(launchctl):
    launchctl.loaded.touch()
    assert "still loaded" in problems()
    uninstall_job()
    assert not launchctl.loaded.exists()


def test_a_damaged_definition_is_reported_and_can_be_removed(manager):
    for path in places.definition_files():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"\xff\0")
    assert "cannot be read" in problems()
    assert uninstall_job()["removed"]


def test_a_python_that_breaks_and_then_goes(systemctl, tmp_path, monkeypatch):
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    install_job()
    python.write_text("#!/bin/sh\necho No module named openloops >&2; exit 1\n")
    assert "cannot start" in problems()
    with pytest.raises(Failure, match=r"outside this shell: No module named openloops"):
        install_job()
    python.unlink()
    assert problems().endswith(f"its Python is missing ({python}); run `ol install-job` again")


def test_a_root_added_since_the_installation(systemctl, home, monkeypatch):
    install_job()
    monkeypatch.setenv("XDG_DATA_HOME", str(home / ".local/share"))  # the default, spelled out
    paths.data_dir().mkdir(parents=True)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    (home / "work/projects").mkdir(parents=True)
    assert f"does not use {home}/work/projects, as this shell does" in problems()


@pytest.fixture
def old_log(launchctl, home):
    """The log of a job as 0.1 installed it."""
    log = home / "Library/Logs/openloops.sync.log"
    agent = {
        "Label": "openloops.sync",
        "ProgramArguments": [sys.executable, "-m", "openloops", "sync"],
        "EnvironmentVariables": {"HOME": str(home), "PATH": "/usr/bin"},
        "StartInterval": 900,
    }
    (plist,) = places.definition_files()
    for folder in (plist.parent, log.parent):
        folder.mkdir(parents=True)
    plist.write_bytes(plistlib.dumps(agent))
    log.write_text("laptop: 1 sessions scanned\n")
    launchctl.loaded.touch()
    return log


def test_an_older_job_is_recognised_and_replaced(old_log):
    assert "from an older openloops" in problems()
    assert status("working", "loaded") == (None, True)
    assert job_status()["last_tick"]
    assert overdue(time.time() + DAY / 2) == ""
    assert "overdue" in overdue(time.time() + 2 * DAY)
    assert install_job()["replaced"]
    assert problems() == ""


def test_an_older_job_that_crashes(old_log):
    old_log.write_text("PermissionError: [Errno 1] Operation not permitted\n")
    assert status("working") == (False,)
    assert "Operation not permitted" in overdue(time.time())


@pytest.mark.parametrize("program", ["refuses", "absent"])
def test_linux_with_no_user_session_gets_a_cron_line(program, systemctl, home):
    systemctl.answer("show", 1)
    if program == "absent":
        systemctl.program.unlink()
    result = install_job(interval=2700)
    assert "no systemd user session" in result["error"]
    assert result["line"].startswith("*/30 * * * * ")
    assert "uses 1800" in result["warnings"][-1]
    assert not result["installed"] and not os.listdir(home)


@pytest.mark.parametrize(
    ("platform", "start", "removal"),
    [("freebsd14", "*/15 ", "crontab -e"), ("win32", "Register-ScheduledTask", "Unregister")],
)
def test_other_platforms(platform, start, removal, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    result = install_job()
    assert result["line"].startswith(start) and "nothing was installed" in result["error"]
    assert install_job(dry_run=True)["error"] == ""
    assert status("installed", "loaded", "files") == (False, None, {})
    assert removal in uninstall_job()["warnings"][0]


def test_a_cron_job_is_seen_and_can_be_forgotten(systemctl):
    ticked(marker="cron:900")
    assert status("scheduler", "working", "problems") == ("cron", True, [])
    assert "crontab -e" in uninstall_job()["warnings"][0]
    assert status("installed") == (False,)


def test_moving_from_cron_to_a_timer(systemctl):
    ticked(marker="cron:900")
    assert "cron has been running the job too" in install_job()["warnings"][-1]
