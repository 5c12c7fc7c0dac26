import sys

import pytest

from openloops.adapters.jobs import probe
from openloops.adapters.jobs.job import from_this_shell
from tests.adapters.jobs.rig import posix_only

pytestmark = posix_only


def warnings():
    return probe.warnings(from_this_shell("launchd", 900))


@pytest.fixture
def roots(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(sys, "executable", str(home / "venv/bin/python"))
    monkeypatch.setattr(probe, "__file__", str(home / "venv/openloops/adapters/jobs/probe.py"))
    (home / ".claude/projects").mkdir(parents=True)


def test_no_transcript_folder(home):
    assert str(home / ".claude/projects") in warnings()[0]


@pytest.mark.parametrize(
    ("folder", "warned"),
    [("Documents/ol", True), ("desktop", True), ("Documents2", False), ("link/ol", True)],
)
def test_folders_that_macos_protects(folder, warned, roots, home, monkeypatch):
    (home / "link").symlink_to(home / "Library/Mobile Documents")
    monkeypatch.setenv("OPENLOOPS_DATA_DIR", str(home / folder))
    assert ["Full Disk Access" in warning for warning in warnings()] == [True] * warned
    monkeypatch.setattr(sys, "platform", "linux")
    assert warnings() == []


@pytest.mark.parametrize(
    ("venv", "words"), [("Documents/venv", "may deny"), (".cache/uv/archive-v0/x", "emptied")]
)
def test_a_python_in_a_bad_place(venv, words, roots, home, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(home / venv / "bin/python"))
    assert words in warnings()[0]
