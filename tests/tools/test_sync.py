import json
import os
import shutil
import stat
import time

import pytest
from hypothesis import given, settings

import openloops
from openloops import Session
from openloops.adapters import cache
from openloops.adapters.transcripts import sessions
from tests.core.scrub.made_up import CREDENTIALS, credentials
from tests.support import ol
from tests.transcripts import (
    DONE,
    HANDOFF,
    QUESTION,
    append,
    calls,
    data_dir,
    digests,
    everything_written,
    exchange,
    failing,
    lines,
    projects,
    queue,
    result,
    says,
    state_dir,
    synthetic,
    system,
    user,
    write,
)

OPEN, ARCHIVED = "laptop/open/s1.md", "laptop/archive/s1.md"
TOKEN = next(text for text in CREDENTIALS.values() if text.startswith("ghp_"))


def counts(**options):
    synced = openloops.sync(**options)
    return tuple(synced[name] for name in ("scanned", "written", "unchanged", "moved", "digests"))


def problems(**options):
    return [f"{one['session']} {one['problem']}" for one in openloops.sync(**options)["errors"]]


def test_a_digest_is_written_once_and_moves_with_its_verdict():
    path = write("s1", exchange())
    assert counts() == (1, 1, 0, 0, 1)
    assert counts() == (1, 0, 1, 0, 1)
    assert counts(force=True) == (1, 0, 0, 0, 1)
    append(path, exchange(DONE))
    assert counts() == (1, 1, 0, 1, 1)
    assert list(digests()) == [ARCHIVED]


def test_a_digest_is_derived_and_outlives_its_transcript():
    gone = write("s1", exchange())
    write("s2", [user("go"), *failing(), says(DONE)])
    openloops.sync()
    before = digests()
    shutil.rmtree(data_dir())
    shutil.rmtree(state_dir())
    openloops.sync()
    assert digests() == before
    gone.unlink()
    shutil.rmtree(state_dir())
    assert problems() == []
    assert digests() == before
    assert openloops.status()["retained"] == 1


def test_files_with_no_conversation_and_subagents_get_no_digest():
    write("s1", exchange())
    write("empty", [])
    write("summary", [{"type": "summary", "summary": "x", "leafUuid": "y"}])
    write("local", [user("<command-name>/exit</command-name>")])
    write("agent-1", exchange(), isSidechain=True, sessionId="s1")
    write("agent-a", exchange(), folder="-srv-widget/s1/subagents/workflows/w", isSidechain=True)
    (projects() / "-srv-widget" / "folder.jsonl").mkdir()
    assert problems() == []
    assert list(digests()) == [OPEN]
    assert counts() == (1, 0, 1, 0, 1)


@pytest.mark.parametrize("folder", ["-srv-widget", "-srv-widget/s1/subagents"])
def test_a_subagents_failures_are_listed_but_do_not_decide(folder):
    write("s1", exchange(DONE))
    write("agent-a", failing(), folder=folder, isSidechain=True, agentId="a", sessionId="s1")
    openloops.sync()
    assert b"agent a: `make build` failed 3 times" in digests()[ARCHIVED]


def test_a_file_that_moves_keeps_one_digest():
    path = write("s1", exchange())
    openloops.sync()
    (projects() / "elsewhere").mkdir()
    path.rename(projects() / "elsewhere" / path.name)
    assert counts() == (1, 0, 0, 0, 1)


def test_of_two_files_with_one_id_a_short_one_cannot_bury_the_loop():
    write("s1", [*exchange(), *exchange(HANDOFF)])
    write("s1", exchange(DONE), folder="other", first=50)
    openloops.sync()
    assert [row["left_open"] for row in openloops.ls()] == [HANDOFF]


@pytest.mark.parametrize("kept_lines", [0, 1, 2, 3])
@pytest.mark.parametrize("cached", [True, False])
def test_a_truncated_transcript_never_replaces_a_fuller_digest(kept_lines, cached):
    records = [*exchange(DONE), *exchange(HANDOFF)]
    write("s1", records)
    openloops.sync()
    before = digests()
    write("s1", records[:kept_lines])
    if not cached:
        shutil.rmtree(state_dir())
    [problem] = problems()
    assert "the digest was kept" in problem
    assert problems() == [] and len(openloops.status()["notes"]) == 1
    openloops.sync(force=True)
    assert digests() == before


def test_a_transcript_that_lost_its_start_but_went_on_keeps_both_digests():
    write("s1", [*exchange(DONE), *exchange(DONE)])
    openloops.sync()
    before = digests()[ARCHIVED]
    write("s1", exchange(), first=50)
    [problem] = problems()
    assert "earlier" in problem and before in digests().values()
    assert [row["left_open"] for row in openloops.ls(state="all")] == [QUESTION]


def test_a_handoff_from_the_lost_start_of_a_transcript_stays_listed():
    write("s1", [*exchange(HANDOFF), *exchange(QUESTION, "now the lexer")])
    [before] = [row for row in openloops.brief()["loops"]["rows"] if row["text"] == HANDOFF]
    write("s1", exchange(DONE), first=50)
    assert [row["id"] for row in openloops.brief()["loops"]["rows"]] == [before["id"]]
    assert [row["left_open"] for row in openloops.ls()] == [HANDOFF]
    openloops.done(before["id"])
    assert openloops.loops()["rows"] == [] and openloops.ls() == []


def test_an_unreadable_set_aside_digest_is_not_taken_for_one_without_loops():
    write("s1", [*exchange(HANDOFF), *exchange(DONE, "now the lexer")])
    openloops.sync()
    write("s1", exchange(DONE), first=50)
    openloops.sync()
    [aside] = data_dir().glob("digests/*/earlier/*")
    aside.unlink()
    aside.symlink_to("not-mounted")
    result = openloops.loops()
    assert result["counts"] is None
    assert [error["what"] for error in result["errors"]] == [
        "loops of a set-aside digest may be missing"
    ]


@pytest.mark.parametrize("name", ["a copy", "b (1)", "é", "b;x", "-rf"])
def test_a_stray_file_is_named_once_and_costs_only_itself(name):
    write(name, exchange())
    write("s1", exchange())
    [problem] = problems()
    assert f"'{name}'" in problem
    assert list(digests()) == [OPEN] and problems() == []


def test_a_file_of_junk_is_reported():
    write("s1", [b"not json\n"])
    assert "no readable conversation" in problems()[0]


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe junk", b"---\nsession: s1\n"])
def test_a_damaged_digest_is_listed_as_such_and_then_mended(damage):
    write("s1", exchange())
    openloops.sync()
    before = digests()
    (data_dir() / "digests" / OPEN).write_bytes(damage)
    assert openloops.ls()[0]["title"] == "(damaged digest)"
    assert counts() == (1, 1, 0, 0, 1) and digests() == before


def test_a_move_that_was_interrupted_is_listed_once_and_completed():
    path = write("s1", exchange())
    openloops.sync()
    old = digests()[OPEN]
    append(path, exchange(DONE))
    openloops.sync()
    (data_dir() / "digests" / OPEN).write_bytes(old)
    assert [row["key"] for row in openloops.ls(state="all")] == [ARCHIVED]
    openloops.sync()
    assert list(digests()) == [ARCHIVED]


@pytest.mark.parametrize(
    "junk", [b"", b"\xff", b"[]", b'{"rules": 1}', b"[" * 100_000, b"null"], ids=range(6)
)
def test_a_corrupt_cache_is_rebuilt(junk, monkeypatch):
    monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)
    path = write("s1", exchange())
    openloops.sync()
    for file in filter(os.path.isfile, state_dir().rglob("*")):
        file.write_bytes(junk)
    append(path, exchange(HANDOFF))
    assert openloops.status()["cached_sessions"] == 0
    assert problems() == []
    assert openloops.ls()[0]["turns"] == "2"


def test_a_change_that_keeps_size_and_time_is_seen():
    path = write("s1", exchange("Shall I push A?"))
    openloops.sync()
    before = path.stat()
    time.sleep(0.02)  # file systems' clocks tick coarsely
    write("s1", exchange("Shall I push B?"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    openloops.sync()
    assert openloops.ls()[0]["left_open"] == "Shall I push B?"


def test_each_source_and_store_is_kept_up_to_date():
    path = write("s1", exchange())
    openloops.sync()
    append(path, exchange(DONE))
    other = {}
    openloops.sync(source="other")
    openloops.sync(digests_store=other)
    openloops.sync()
    assert sorted(digests()) == [ARCHIVED, "other/archive/s1.md"] and list(other) == [ARCHIVED]


def test_new_rules_read_everything_again(monkeypatch):
    write("s1", exchange())
    openloops.sync()
    monkeypatch.setattr(cache, "code_version", lambda: 1)
    assert counts() == (1, 0, 0, 0, 1)


def test_since_days_goes_by_the_files_age():
    os.utime(write("old", exchange()), (0, time.time() - 10 * 86400))
    write("s1", exchange())
    assert counts(since_days=2)[0] == 1
    assert counts(since_days=0)[0] == 2


def test_the_seams_touch_neither_the_store_nor_the_cache(tmp_path):
    store = {}
    options = {"digests_store": store, "state_dir": tmp_path / "state"}
    given = {"s1": Session("s1", last_assistant_text=QUESTION), "bad": None}
    assert [
        one["session"] for one in openloops.sync(transcript_source=given, **options)["errors"]
    ] == ["bad"]
    del given["bad"]
    assert counts(transcript_source=given, **options) == (1, 0, 1, 0, 1)
    given["s1"] = Session("s1", last_assistant_text=DONE)
    assert counts(transcript_source=given, **options) == (1, 1, 0, 1, 1)
    assert list(store) == [ARCHIVED] and not data_dir().exists() and not state_dir().exists()


def test_the_public_reader_and_store_give_what_the_defaults_give(tmp_path):
    write("s1", exchange())
    openloops.sync()
    store = openloops.digests_store(tmp_path / "store")
    openloops.sync(transcript_source=openloops.ClaudeCodeTranscripts(), digests_store=store)
    assert type(store).__module__.startswith("dol")
    assert dict(store) == {OPEN: digests()[OPEN].decode()}


def test_the_old_digest_stays_if_the_new_one_cannot_be_written():
    class Full(dict):
        def __setitem__(self, key, text):
            raise OSError(28, "No space left on device")

    write("s1", exchange(DONE))
    store = Full({OPEN: "---\nsession: s1\n---\n"})
    assert "No space left" in problems(digests_store=store)[0]
    assert list(store) == [OPEN]


@pytest.mark.parametrize("place", [".config/claude", "chosen"])
def test_other_config_folders_are_found(place, home, monkeypatch):
    write("s1", exchange(), root=home / place / "projects")
    if place == "chosen":
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~/chosen")
    assert openloops.sync()["roots"] == [str(home / place / "projects")]
    assert list(digests()) == [OPEN]


@pytest.mark.parametrize("env", [{}, {"CLAUDE_PROJECTS_DIR": "~/typo"}])
def test_no_transcript_folder_does_not_read_as_nothing_open(env):
    run = ol(env=env)
    assert (run.returncode, run.stdout) == (1, "?  could not check what was left open\n")
    assert "found no transcript folder" in run.stderr
    assert ("typo" if env else str(projects())) in run.stderr


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX")
def test_everything_written_is_private():
    write("s1", exchange())
    openloops.sync()
    openloops.done("s1")
    for folder in (data_dir(), state_dir()):
        for path in (folder, *folder.rglob("*")):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_a_credential_is_reported_once_and_counted_ever_after():
    path = write("s1", exchange(HANDOFF, f"use {TOKEN} for it"))
    run = ol("sync")
    assert run.returncode == 1 and "1 digest written" in run.stdout
    assert "s1" in run.stderr and "offset 4" in run.stderr and TOKEN[4:10] not in run.stderr
    append(path, exchange(HANDOFF))
    assert ol("sync").returncode == 0
    assert openloops.status()["withheld"] == 1
    assert openloops.ls()[0]["left_open"] == HANDOFF


def everywhere(text):
    """A transcript with `text` in every place that is read."""
    failures = [
        record
        for n in "123"
        for record in (
            calls("Bash", n, command=text),
            result(f"Exit code 1\nerror {text}", n, True),
        )
    ]
    return [
        {"type": "summary", "summary": text, "leafUuid": "later"},
        *(user(text, cwd=text, gitBranch=text), says(text, message={"model": text}), *failures),
        {"type": "custom-title", "customTitle": text},
        {"type": "ai-title", "aiTitle": text},
        {"type": "pr-link", "prUrl": text},
        *(calls("Edit", file_path=text), result("ok"), calls("Edit", "e", file_path=text)),
        calls("TodoWrite", todos=[{"content": text}]),
        calls("TaskCreate", "t", subject=text),
        *(
            calls("Agent", description=text),
            result("Async agent launched"),
            calls("Agent", "a", description=text),
        ),
        *(user(text, isCompactSummary=True), says(DONE), synthetic(text, isApiErrorMessage=True)),
        *(calls("ExitPlanMode", plan=text), calls("Bash", "b", command=text)),
        *(system("away_summary", content=text), queue("enqueue", text)),
        user(f"<command-name>/x</command-name><command-args>{text}</command-args>"),
    ]


@settings(max_examples=60)
@given(credentials())
def test_no_credential_reaches_a_file_or_a_result(monkeypatch, home, made_up):
    text, secret = made_up
    monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)
    monkeypatch.setattr("openloops.adapters.transcripts.live.CHECKPOINT_EVERY", 1)
    shutil.rmtree(home / ".local", ignore_errors=True)
    write("s1", everywhere(text))
    write("s2", exchange(f"Shall I use this?\n\n{text}"))
    results = [openloops.brief(), openloops.loop_report(session="s1"), openloops.status()]
    assert len(digests()) == 2 and list(state_dir().glob("checkpoints/s1/*"))
    seen = everything_written().decode(errors="replace") + json.dumps(results)
    assert secret not in seen and json.dumps(secret)[1:-1] not in seen


def test_no_home_path_reaches_a_file(monkeypatch, home):
    monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)
    foreign = "/".join(("", "Users", "somebody", "a.py"))
    write("s1", [lines(everywhere(f"{home}/code {foreign}"))])
    openloops.sync()
    assert b"~/code ~other/a.py" in digests()[OPEN]
    assert (
        str(home).encode() not in everything_written() and b"somebody" not in everything_written()
    )


def test_of_two_equal_files_with_one_id_the_open_one_counts():
    write("s1", exchange(HANDOFF))
    write("s1", exchange(DONE), folder="other", first=50)
    openloops.sync()
    assert list(digests()) == [OPEN]


@pytest.mark.parametrize(
    "last",
    [
        {**queue("enqueue", "also rotate the key"), "timestamp": "2026-08-21T00:00:00.000Z"},
        {"type": "custom-title", "customTitle": "mine"},
        {"type": "pr-link", "prUrl": "https://example.com/1"},
        system("away_summary", content="Next: the docs."),
        system("turn_duration", pendingBackgroundAgentCount=1),
    ],
)
def test_losing_only_a_last_record_of_housekeeping_is_a_truncation_too(last):
    write("s1", [*exchange(DONE), last])
    openloops.sync()
    before = digests()
    write("s1", exchange(DONE))
    assert "the digest was kept" in problems()[0] and digests() == before


def test_a_transcript_replaced_by_another_keeps_the_first_digest_aside():
    write("s1", exchange(HANDOFF))
    openloops.sync()
    before = digests()[OPEN]
    write("s1", exchange(DONE), first=50)
    assert problems() == [] and ARCHIVED in digests() and before in digests().values()


def test_a_second_credential_in_the_same_place_is_reported_too():
    path = write("s1", exchange(prompt=TOKEN))
    assert problems()
    append(path, exchange(prompt=TOKEN[:4] + TOKEN[:3:-1]))
    run = ol("sync", "--json")
    assert run.returncode == 1 and "a credential was withheld" in run.stderr


def test_a_callers_later_session_replaces_its_earlier_one():
    first = Session("s1", last_assistant_text=QUESTION, ended_at="2026-01-02T00:00:00Z")
    later = Session("s1", last_assistant_text=DONE, last_turn_at="2026-01-03T00:00:00Z")
    for session in (first, later):
        assert problems(transcript_source={"s1": session}) == []
    assert list(digests()) == [ARCHIVED]


def test_a_recheck_finds_bytes_that_were_overwritten_between_two_samples():
    padding = [calls("Read"), result("x" * 150_000)]
    title = {"type": "custom-title", "customTitle": "before"}
    path = write("s1", [*exchange(DONE), *padding * 12, title, *padding * 19, *exchange()])
    openloops.sync()
    with path.open("r+b") as file:
        file.seek(path.read_bytes().index(b'"before"'))
        file.write(b'"after!"')
    append(path, exchange())
    openloops.sync(recheck=True)  # The session is busy, so only its new end is read.
    assert openloops.ls()[0]["title"] == "before"
    assert counts(recheck=True) == (1, 1, 0, 0, 1)
    assert openloops.ls()[0]["title"] == "after!"
    assert counts(recheck=True) == (1, 0, 1, 0, 1)


def test_a_second_profile_is_still_read_from_an_ordinary_shell(home, monkeypatch):
    write("s1", exchange())
    work = write("s2", exchange(DONE), root=home / ".claude-work/projects")
    with monkeypatch.context() as shell:
        shell.setenv("CLAUDE_CONFIG_DIR", "~/.claude-work")
        openloops.sync()
    assert counts() == (2, 1, 1, 0, 2)
    append(work, exchange())
    assert counts() == (2, 1, 1, 1, 2)
