import os
import sys

import pytest

from openloops.adapters.jobs import job
from openloops.core.errors import Failure


def test_the_interpreter_is_named_as_it_was_started(tmp_path, monkeypatch):
    link = tmp_path / "python"
    link.symlink_to(sys.executable)
    monkeypatch.setattr(sys, "executable", str(link))
    assert job.from_this_shell("cron", 900).command == [str(link), "-m", "openloops", "sync"]


def test_folders_are_saved_as_absolute_paths(home, monkeypatch):
    monkeypatch.chdir(home)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~/work")
    monkeypatch.setenv("OPENLOOPS_DATA_DIR", "data")
    monkeypatch.setenv("CODEX_HOME", "")
    monkeypatch.setenv("PYTHONPATH", "src")
    monkeypatch.setenv("PATH", os.pathsep.join([".", str(home), "", str(home)]))
    monkeypatch.delenv("PYTHONUSERBASE", raising=False)
    monkeypatch.setenv("GH_TOKEN", "stays in the shell")
    assert job.from_this_shell("systemd", 60).environment == {
        "HOME": str(home),
        "PATH": str(home),
        "PYTHONPATH": str(home / "src"),
        "CLAUDE_CONFIG_DIR": str(home / "work"),
        "OPENLOOPS_DATA_DIR": str(home / "data"),
        "OPENLOOPS_SOURCE": "laptop",
        "OPENLOOPS_STATE_DIR": str(home / ".local/state/openloops"),
        "OPENLOOPS_JOB": "systemd:60",
    }


@pytest.mark.parametrize("name", ["bell\a", "return\r", "latin\udce9"])
def test_a_path_that_no_scheduler_can_hold_is_refused(name, home, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(home / name))
    with pytest.raises(Failure, match="CODEX_HOME holds a control character"):
        job.from_this_shell("launchd", 900)


def test_a_marker_written_by_hand_gets_the_defaults():
    assert job.read_marker("Task Scheduler:60") == ("Task Scheduler", 60)
    assert job.read_marker("1") == ("cron", 900)
