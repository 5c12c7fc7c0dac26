import os
import subprocess

import pytest

import openloops
from tests.support import ol
from tests.terminal import on_a_terminal
from tests.transcripts import QUESTION, exchange, write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in agent is a shell script")


@pytest.fixture(autouse=True)
def agent(tmp_path, monkeypatch):
    program = tmp_path / "bin" / "claude"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\npwd; printf "%s\\n" "$@"; exit 7\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize("name", ["plain", "it's $(touch x) & é", "odd\x1b[2Jname"])
def test_the_agent_starts_in_the_sessions_directory(name, home):
    (home / name).mkdir()
    write("abc1", exchange(), cwd=str(home / name))
    expected = f"{home / name}\n--resume\nabc1\n"
    run = ol("resume", "ab")
    assert (run.returncode, run.stdout) == (7, expected)
    command = ol("resume", "ab", "--print").stdout
    assert "\x1b" not in command
    assert subprocess.run(["sh", "-c", command], capture_output=True, text=True).stdout == expected


def test_without_its_transcript_it_offers_the_digest(home):
    path = write("abc1", exchange(), cwd=str(home))
    openloops.sync()
    assert openloops.show("ab")["resumable"] == "true"
    path.unlink()
    assert "not on this machine" in ol("show", "ab").stderr
    run = ol("resume", "ab")
    assert (run.returncode, run.stdout) == (1, "")
    assert "is gone" in run.stderr and "--from-digest" in run.stderr
    assert QUESTION in ol("resume", "ab", "--from-digest").stdout
    assert QUESTION in on_a_terminal("resume", "ab", typed="y\n")
    assert QUESTION not in on_a_terminal("resume", "ab", typed="\n")


def test_a_missing_agent_is_named(home):
    write("abc1", exchange(), cwd=str(home))
    assert "`claude` is not on PATH" in ol("resume", "ab", env={"PATH": ""}).stderr
