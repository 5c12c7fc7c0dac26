"""The job's exact command, started as a scheduler would: with nothing but what was saved."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from openloops.adapters.jobs import health, overdue
from openloops.tools.job import install_job, job_status
from tests.adapters.jobs.rig import Scripted, posix_only, write_transcript

pytestmark = posix_only


@pytest.fixture
def folder(home, monkeypatch):
    """Where the transcripts, digests and state are. Only the saved variables lead there."""
    folder = home / "a %h$x&'\"\\\né"
    for name in ("CLAUDE_CONFIG_DIR", "OPENLOOPS_DATA_DIR", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(folder))
    write_transcript(folder / "projects")
    return folder


def start(command, environment):
    done = subprocess.run(command, env=environment, cwd="/", capture_output=True, timeout=120)
    return done.returncode, done.stdout + done.stderr


def tick():
    job = health.find().job
    return start(job.command, job.environment)


def assert_working(folder):
    assert len(list(folder.glob("digests/laptop/open/*.md"))) == 1
    status = job_status()
    assert (status["working"], status["outcome"], status["problems"]) == (True, "ok", [])
    assert status["last_write"] == status["last_tick"] != ""
    assert status["last_sync"]


@pytest.mark.parametrize("program", ["launchctl", "systemctl"])
def test_the_installed_command(program, folder, tmp_path, monkeypatch):
    Scripted(program, tmp_path, monkeypatch)
    install_job()
    assert tick() == (0, b"")
    assert_working(folder)


def test_the_cron_line(folder, monkeypatch):
    monkeypatch.setattr(sys, "platform", "freebsd14")
    command = install_job()["line"].split(" ", 5)[5]
    assert start(["/bin/sh", "-c", command], {}) == (0, b"")
    assert_working(folder)


def test_transcripts_that_have_moved_are_not_an_empty_success(folder, tmp_path, monkeypatch):
    Scripted("systemctl", tmp_path, monkeypatch)
    install_job()
    shutil.rmtree(folder / "projects")
    assert tick() == (1, b"")
    assert "last run failed" in overdue(time.time())


@pytest.mark.skipif(os.name != "posix" or os.getuid() == 0, reason="root is denied nothing")
def test_a_denied_folder(folder, tmp_path, monkeypatch):
    Scripted("systemctl", tmp_path, monkeypatch)
    install_job()
    (folder / "projects").chmod(0)
    try:
        assert tick() == (1, b"")
    finally:
        (folder / "projects").chmod(0o700)
    assert job_status()["outcome"] == "denied"
