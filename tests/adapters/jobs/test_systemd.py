import os
import shutil
import subprocess
import sys

import pytest

from openloops.adapters.jobs import systemd
from openloops.adapters.jobs.job import from_this_shell
from openloops.core.errors import Failure
from tests.adapters.jobs.rig import AWKWARD, Scripted, posix_only

pytestmark = posix_only
ANALYZE = shutil.which("systemd-analyze")
TIMER, SERVICE = "openloops.sync.timer", "openloops.sync.service"


@pytest.fixture(autouse=True)
def systemctl(tmp_path, monkeypatch):
    return Scripted("systemctl", tmp_path, monkeypatch)


@pytest.fixture
def units(home):
    return home / ".config/systemd/user"


def install(interval=900):
    job = from_this_shell("systemd", interval)
    systemd.install(job)
    return job


def python_under(name, home, monkeypatch):
    """A stand-in for Python that prints how it was started."""
    python = home / name / "python"
    python.parent.mkdir()
    python.write_text('#!/bin/sh\nprintf "%s|" "$0" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(python.parent))


def test_a_first_install(systemctl, units):
    assert install(2700) == systemd.read()
    assert systemctl.calls == ["daemon-reload", f"enable {TIMER}", f"restart {TIMER}"]
    assert "OnUnitActiveSec=2700s\n" in (units / TIMER).read_text()
    assert "TimeoutStartSec=" in (units / SERVICE).read_text()
    assert systemd.loaded() and systemd.enabled()


@pytest.mark.parametrize("name", AWKWARD)
def test_paths_are_read_back(name, home, monkeypatch):
    python_under(name, home, monkeypatch)
    assert install() == systemd.read()


@pytest.mark.skipif(not ANALYZE, reason="systemd-analyze is not installed")
@pytest.mark.parametrize("name", ["plain", *AWKWARD])
def test_systemd_reads_the_paths_as_text(name, home, units, tmp_path, monkeypatch):
    python_under(name, home, monkeypatch)
    job = install()

    def verify(level):
        env = {"HOME": str(home), "XDG_RUNTIME_DIR": str(tmp_path), "SYSTEMD_LOG_LEVEL": level}
        argv = [ANALYZE, "--user", "--man=no", "verify", units / TIMER, units / SERVICE]
        return subprocess.run(argv, env=env, capture_output=True, encoding="utf-8", timeout=60)

    checked = verify("info")
    assert checked.returncode == 0
    assert "openloops.sync" not in checked.stderr

    # At this level it prints the units as it understood them.
    understood = verify("debug").stdout
    assert f"Environment: CLAUDE_CONFIG_DIR={home / name}\n" in understood
    shown = understood.partition("Command Line: ")[2].partition("\n")[0]
    shown = shown.replace("\\$\\$", "\\$")  # systemd does this as it starts the program
    for escape, character in {"\\\\": "\0", "\\n": "\n", "\\t": "\t", "\0": "\\\\"}.items():
        shown = shown.replace(escape, character)
    started = subprocess.run(["/bin/sh", "-c", shown], capture_output=True, encoding="utf-8")
    assert started.stdout == "|".join([*job.command, ""])


def test_variables_of_the_manager_are_shut_out(units, home, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(home))
    install()
    unset = (units / SERVICE).read_text().partition("UnsetEnvironment=")[2].partition("\n")[0]
    assert "XDG_DATA_HOME" in unset.split()
    assert "CODEX_HOME" not in unset.split()


@pytest.mark.parametrize(("text", "seconds"), [("1h 30min", 5400), ("120", 120), ("soon", 0)])
def test_an_interval_edited_by_hand(text, seconds, units):
    install()
    (units / TIMER).write_text((units / TIMER).read_text().replace("900s", text))
    assert systemd.read().interval == seconds


def test_units_in_another_config_folder_are_linked(systemctl, home, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    install()
    folder = home / "config/systemd/user"
    assert systemctl.calls[0] == f"link {folder / SERVICE} {folder / TIMER}"


def test_linked_units_are_removed_at_both_ends(home, units, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    install()
    units.mkdir(parents=True)
    for name in (TIMER, SERVICE):
        (units / name).symlink_to(home / "config/systemd/user" / name)
    monkeypatch.delenv("XDG_CONFIG_HOME")
    systemd.uninstall()
    assert not list(home.rglob("openloops.sync.*"))


def test_a_failed_step_is_named(systemctl):
    systemctl.answer("enable", 1)
    with pytest.raises(Failure, match="`systemctl --user enable` failed: enable failed: 1"):
        install()


def test_uninstalling_with_no_session(systemctl, units):
    install()
    link = units / "timers.target.wants" / TIMER
    link.parent.mkdir()
    link.symlink_to(units / TIMER)
    systemctl.program.unlink()
    systemd.uninstall()
    assert os.listdir(units) == ["timers.target.wants"]
    assert not os.listdir(link.parent)


def test_a_timer_that_will_not_stop_is_reported(systemctl):
    install()
    systemctl.answer("stop", 1)
    with pytest.raises(Failure, match="did not stop"):
        systemd.uninstall()


def test_a_home_without_units_leaves_the_manager_alone(systemctl):
    systemd.uninstall()
    assert systemd.loaded() is None
    assert not systemctl.calls
