import io
import os
import re
import subprocess
import sys

import pytest

import openloops
from openloops.adapters.agents import claude
from tests.rigs.client import sandboxed
from tests.support import OL, ol
from tests.terminal import on_a_terminal
from tests.transcripts import QUESTION, append, exchange, write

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


def test_a_renamed_folder_is_followed(home):
    (home / "store" / "src").mkdir(parents=True)
    path = write("abc1", exchange(), cwd=str(home / "shop"))
    append(path, exchange(), cwd=str(home / "store"))
    append(path, exchange(), first=2000, cwd=str(home / "store" / "src"))
    run = ol("resume", "ab")
    assert run.stdout == f"{home / 'store'}\n--resume\nabc1\n"
    assert "shop is gone" in run.stderr


def test_a_shell_that_wandered_does_not_move_the_session(home):
    (home / "shop" / "src").mkdir(parents=True)
    append(
        write("abc1", exchange(), cwd=str(home / "shop")), exchange(), cwd=str(home / "shop/src")
    )
    resumed = openloops.resume("ab")
    assert (resumed["cwd"], resumed["warnings"]) == (str(home / "shop"), [])


def test_a_session_that_the_user_moved_resumes_where_it_is_filed(home):
    (home / "new" / "src").mkdir(parents=True)
    filed_under = re.sub("[^A-Za-z0-9]", "-", str(home / "new"))
    path = write("abc1", exchange(), folder=filed_under, cwd=str(home))
    append(path, exchange(), cwd=str(home / "new" / "src"))
    assert openloops.resume("ab")["cwd"] == str(home / "new")


def test_with_no_folder_left_it_resumes_in_the_current_one(home):
    write("abc1", exchange(), cwd=str(home / "gone"))
    run = ol("resume", "ab", "--print")
    assert (run.returncode, run.stdout) == (0, "claude --resume abc1\n")
    assert "gone is gone; using the current folder" in run.stderr


def test_only_the_ends_of_a_transcript_are_read(home, monkeypatch):
    class Counting(io.FileIO):
        def read(self, size=-1):
            data = super().read(size)
            sizes.append(len(data))
            return data

    sizes = []
    write("abc1", exchange("x" * 10**5) * 100, cwd=str(home))
    monkeypatch.setattr(claude.AGENT, "open", lambda transcript, path: Counting(path))
    assert openloops.resume("ab")["cwd"] == str(home)
    assert 0 < sum(sizes) < 2 * 10**6


@pytest.mark.parametrize("extra", [[], ["--from-digest"]])
def test_a_locale_of_ascii_still_gives_the_right_bytes(extra, home):
    (home / "café").mkdir()
    write("abc1", exchange("Shall I add 日本語?"), cwd=str(home / "café"))
    openloops.sync()
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    printed = ol("resume", "ab", "--print", *extra, env=ascii_only)
    assert printed.stdout == ol("resume", "ab", "--print", *extra).stdout
    assert ol("resume", "ab", *extra, env=ascii_only).stdout.startswith(f"{home}/café\n")


def test_the_prompt_from_a_digest_does_not_say_that_the_transcript_is_gone():
    write("abc1", exchange())
    openloops.sync()
    resumed = openloops.resume("ab", from_digest=True)
    assert resumed["resumable"] and "gone" not in resumed["argv"][1]


def test_the_prompt_fits_a_windows_batch_file(monkeypatch):
    store = {"laptop/open/abc1.md": '---\nsession: abc1\n---\nRun "a" & %PATH%\n' + "word\n" * 9000}
    assert len(openloops.resume("ab", from_digest=True, digests_store=store)["argv"][1]) == 30_000
    monkeypatch.setattr(sys, "platform", "win32")
    prompt = openloops.resume("ab", from_digest=True, digests_store=store)["argv"][1]
    assert len(prompt) < 8000 and not set(prompt) & set('\n"%')
    assert "PATH" in prompt and prompt.endswith("`ol show abc1` prints all of it.]")


def test_a_secret_in_an_old_digest_is_not_handed_on():
    value = "Zq7" + "hT2mK9xW4p"
    store = {"laptop/open/abc1.md": f"---\nsession: abc1\n---\nSet DB_PASSWORD={value}\n"}
    resumed = openloops.resume("ab", from_digest=True, digests_store=store)
    assert "DB_PASSWORD" in resumed["command"] and value not in str(resumed)


def test_a_missing_transcript_is_a_problem_with_a_cure():
    path = write("abc1", exchange())
    openloops.sync()
    path.unlink()
    resumed = openloops.resume("ab")
    [error] = resumed["errors"]
    assert error["problem"] == resumed["error"] and "--from-digest" in error["cure"]


def test_the_real_client_resumes_in_another_profile_after_its_folder_is_gone(tmp_path):
    home = tmp_path / "sandbox"
    home.mkdir()
    with sandboxed(home) as client:
        client.env["CLAUDE_CONFIG_DIR"] = str(home / "work")
        client.headless("remember the otter")
        client.run(*OL, "sync")
        del client.env["CLAUDE_CONFIG_DIR"]
        client.project = client.project.rename(home / "renamed")
        [transcript] = home.glob("work/projects/*/*.jsonl")
        command = client.run(*OL, "resume", transcript.stem, "--print").stdout.strip()
        client.run("sh", "-c", f"{command} -p 'which animal?'")
        last_request = str(client.requests()[-1])
        assert "remember the otter" in last_request and "which animal?" in last_request
