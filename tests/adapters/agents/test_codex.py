import builtins
import json
import os
import subprocess
import sys

import pytest
import zstandard

from openloops.adapters.agents import codex
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.digest import header
from tests.core.agents.codex.rollouts import CWD, FAILURE, PARENT, THREAD, Rollout, spawned_by
from tests.support import SHARED, needs_shared, ol

DONE = "Fixed the cart. All tests pass."
QUESTION = "Should I drop the old table?"


@pytest.fixture
def write(home):
    def write(data, thread=THREAD, day="2026-07-01", folder=None, suffix=".jsonl"):
        folder = home / ".codex" / (folder or f"sessions/{day.replace('-', '/')}")
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"rollout-{day}T10-00-00-{thread}{suffix}"
        path.write_bytes(data)
        # The thread was live until the day after the last one that these tests use.
        os.utime(path, (1_786_000_000, 1_786_000_000))
        return path

    return write


def ending(words, thread=THREAD):
    return Rollout(thread=thread).prompt("Fix the cart").finish(words).data()


def digests(home):
    paths = (home / ".local" / "share" / "openloops" / "digests").rglob("*.md")
    return {path.stem: header.split(path.read_text("utf-8"))[0] for path in paths}


def test_live_archived_and_compressed_rollouts_get_digests(home, write):
    write(ending(QUESTION), "a")
    write(ending(DONE), "b", folder="archived_sessions")
    write(zstandard.compress(ending(QUESTION)), "c", suffix=".jsonl.zst")
    write(ending(DONE), "d", suffix=".jsonl.tmp")
    assert ol("sync").returncode == 0
    states = {session: (one["agent"], one["state"]) for session, one in digests(home).items()}
    assert states == {"a": ("codex", "open"), "b": ("codex", "archive"), "c": ("codex", "open")}


def test_the_plain_file_wins(write):
    write(b"", suffix=".jsonl.zst")
    plain = write(b"")
    assert [one.path for one in find_transcripts().sessions[THREAD]] == [str(plain)]


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: data[::-1]])
def test_a_bad_compressed_file_costs_only_itself(home, write, spoil):
    write(spoil(zstandard.compress(ending(DONE))), "bad", suffix=".jsonl.zst")
    write(ending(QUESTION))
    for command in (["loop-report", "--all"], ["sync"]):
        assert "Traceback" not in ol(*command).stderr
    assert list(digests(home)) == [THREAD]


def test_a_reverted_thread_is_one_session(home, write):
    write(Rollout().prompt("Fix the cart").run().finish(QUESTION).data())
    assert ol("sync").returncode == 0
    later = Rollout().prompt("Try another way").finish(DONE)
    write(later.data(), f"{THREAD}_{PARENT}", day="2026-07-02")
    assert ol("sync").returncode == 0
    [(session, fields)] = digests(home).items()
    assert (session, fields["title"], fields["state"]) == (THREAD, "Fix the cart", "archive")


def test_a_chosen_home_may_be_empty_but_must_exist(tmp_path):
    (tmp_path / "codex" / "log").mkdir(parents=True)
    assert ol("sync", env={"CODEX_HOME": str(tmp_path / "codex")}).returncode == 0
    missing = ol("sync", env={"CODEX_HOME": str(tmp_path / "typo")})
    assert missing.returncode == 1
    assert "CODEX_HOME" in missing.stdout + missing.stderr


def test_finding_opens_no_file_and_notices_a_write(write, monkeypatch):
    write(b"", "other")
    path = write(b"")
    with monkeypatch.context() as patched:
        patched.setattr(builtins, "open", None)
        [[before]] = find_transcripts(THREAD[:8]).sessions.values()
    path.write_bytes(b"\n")
    assert find_transcripts().sessions[THREAD][0].version != before.version


def test_finding_imports_no_decoder(write):
    write(b"", suffix=".jsonl.zst")
    code = (
        "import sys; from openloops.adapters.transcripts.find import find_transcripts as find;"
        "assert find().sessions and not {'msgspec', 'zstandard'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_subagents_and_theirs_belong_to_the_parent(write):
    def spawned(thread, parent):
        return Rollout(thread=thread, **spawned_by(parent)).data()

    write(ending(DONE))
    write(spawned("stranger", PARENT), "stranger")
    write(Rollout(thread="fork", forked_from_id=THREAD).data(), "fork")
    own = [
        write(spawned("child", THREAD), "child", folder="archived_sessions"),
        write(zstandard.compress(spawned("kin", "child")), "kin", "2026-08-05", None, ".jsonl.zst"),
    ]
    assert codex.AGENT.subagent_files(find_transcripts().largest(THREAD)) == list(map(str, own))


def test_a_subagents_repeated_failure_is_in_its_parents_digest(home, write):
    write(ending(DONE, PARENT), PARENT)
    write(Rollout(**spawned_by(PARENT)).prompt("Build").run().run().run().finish(QUESTION).data())
    report = json.loads(ol("loop-report", "--all", "--json").stdout)
    assert len(report["cases"]) + report["not_shown"] == 1
    assert ol("sync").returncode == 0
    [(session, fields)] = digests(home).items()
    assert (session, fields["state"]) == (PARENT, "archive")
    assert fields["cases"].count("Ada-") == 1


@needs_shared
def test_the_recorded_rollouts(home):
    assert ol("sync", env={"CODEX_HOME": str(SHARED / "data" / "codex")}).returncode == 0
    turns = sorted(int(one["turns"]) for one in digests(home).values())
    assert turns == [1, 2, 3, 4, 4, 20]  # the other four are reviews by subagents


def test_a_thread_has_the_last_name_that_it_was_given(home, write):
    def rename(thread, name):
        with (home / ".codex" / "session_index.jsonl").open("a") as index:
            index.write(json.dumps({"id": thread, "thread_name": name}) + '\n{"torn\n[]\n')
        return json.loads(ol("sync", "--json").stdout)["written"], digests(home)[THREAD]["title"]

    write(ending(QUESTION))
    assert rename("another", "Not this one") == (1, "Fix the cart")
    assert rename(THREAD, "Cart totals") == (1, "Cart totals")
    assert rename(THREAD, "Cart rounding") == (1, "Cart rounding")


def test_an_archived_thread_is_unarchived_before_it_is_resumed(home, write):
    write(ending(QUESTION), folder="archived_sessions")
    expected = f"codex unarchive {THREAD} && codex resume {THREAD}\n"
    assert ol("resume", THREAD, "--print").stdout == expected
    program = home / "codex"
    program.write_text('#!/bin/sh\necho "$1"; exit $STATUS\n')
    program.chmod(0o755)
    assert ol("resume", THREAD, env={"PATH": str(home)}).stdout == "unarchive\nresume\n"
    refused = ol("resume", THREAD, env={"PATH": str(home), "STATUS": "3"})
    assert (refused.returncode, refused.stdout) == (1, "unarchive\n")


def test_another_home_is_remembered_and_named_on_resuming(home, write):
    write(ending(QUESTION))
    work = (home / ".codex").rename(home / "work")
    assert ol("sync", env={"CODEX_HOME": str(work)}).returncode == 0
    assert ol("resume", THREAD, "--print").stdout == f"CODEX_HOME={work} codex resume {THREAD}\n"


def early_rollout(ending, context=f"<cwd>{CWD}</cwd>"):
    """A rollout as Codex 0.8 to 0.29 write one."""
    rollout = Rollout().message("user", f"<environment_context>\n{context}\n</environment_context>")
    rollout.message("user", "Fix the cart").message("assistant", "I will build it.")
    for _ in range(3):
        rollout.call("shell", command=["bash", "-lc", "cargo build"])
        rollout.output(json.dumps({"output": FAILURE, "metadata": {"exit_code": 1}}))
    if ending:
        rollout.message("assistant", ending)
    records = [{"id": THREAD, "timestamp": "2025-08-20T10:00:00.204Z", "git": {"branch": "main"}}]
    for record in rollout.records[1:]:
        records += [{"record_type": "state"}, record["payload"]]
    return b"".join(json.dumps(record).encode() + b"\n" for record in records)


@pytest.mark.parametrize("context", [f"<cwd>{CWD}</cwd>", f"Current working directory: {CWD}"])
@pytest.mark.parametrize(("last", "kind"), [(QUESTION, "question"), ("", "failing")])
def test_the_earliest_rollouts_are_read(home, write, context, last, kind):
    write(early_rollout(last, context))
    assert ol("sync").returncode == 0
    fields = digests(home)[THREAD]
    assert (fields["title"], fields["kind"], fields["turns"]) == ("Fix the cart", kind, "1")
    assert (fields["cwd"], fields["branches"]) == (CWD, "main")
    assert fields["last_turn"] == "2025-08-20T10:00:00.204Z" and "damaged" not in fields
    assert [case["count"] for case in json.loads(fields["cases"])] == [3]


def test_an_early_rollout_is_resumed_only_from_its_digest(home, write):
    write(early_rollout(QUESTION, f"<cwd>{home}</cwd>"))
    ol("sync")
    refused = ol("resume", THREAD, "--print")
    assert (refused.returncode, refused.stdout) == (1, "") and "--from-digest" in refused.stderr
    assert ol("resume", THREAD, "--print", "--from-digest").stdout.startswith(f"cd {home} && codex")


@pytest.mark.parametrize("started_by", [PARENT, "child"])
def test_a_subagents_later_failures_reach_the_digest_at_the_next_sync(home, write, started_by):
    write(ending(DONE, PARENT), PARENT)
    write(Rollout(thread="child", **spawned_by(PARENT)).data(), "child")
    subagent = Rollout(**spawned_by(started_by)).prompt("Build").run()
    write(subagent.data())
    ol("sync")
    assert "cases" not in digests(home)[PARENT]
    write(subagent.run().run().data())
    ol("sync")
    assert [case["count"] for case in json.loads(digests(home)[PARENT]["cases"])] == [3]
    assert json.loads(ol("sync", "--json").stdout)["unchanged"] == 1
