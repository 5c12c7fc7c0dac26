import json
import os
import re
import shutil
import time

import pytest

import openloops
from openloops.core.times import age, moment
from tests.support import ol
from tests.transcripts import (
    DONE,
    HANDOFF,
    QUESTION,
    calls,
    data_dir,
    exchange,
    projects,
    user,
    write,
)


def test_the_list_says_what_was_left_open_and_ends_with_the_counts():
    write("015dcf33-0", exchange(prompt="Ship the 2.0 parser"), first=300)
    write("b", exchange(HANDOFF))
    write("c", exchange(DONE))
    write("d", exchange("Should the lexer keep comments?"), promptSource="sdk")
    days = age(time.time() - moment("2026-08-20T10:05:01Z"))
    assert ol("--limit", "1").stdout == (
        "widget · must\n"
        f"  {days} ago · main · Ship the 2.0 parser\n"
        f"    {openloops.loops()['rows'][0]['id']}  question: {QUESTION}\n\n"
        "2 open · not shown: 1 of these, 1 script-driven (`ol loops --state all -l 0`)\n"
    )


@pytest.mark.parametrize(
    ("settings", "days_old", "expected"),
    [
        (None, 27.5, [2]),
        (None, 20, []),
        ({"cleanupPeriodDays": 5}, 0.5, [4]),
        ({"cleanupPeriodDays": 99}, 27, []),
        ([], 40, [0]),
    ],
)
def test_open_sessions_about_to_lose_their_transcripts_are_named(settings, days_old, expected):
    for path in (write("s1", exchange()), write("finished", exchange(DONE))):
        os.utime(path, (0, time.time() - days_old * 86400))
    if settings is not None:
        (projects().parent / "settings.json").write_text(json.dumps(settings), "utf-8-sig")
    assert [one["days"] for one in openloops.brief()["expiring"]] == expected
    assert ("may lose its transcript" in ol().stdout) == bool(expected)


def test_one_bad_session_does_not_cost_the_list():
    write("s1", exchange())
    write("s2", [b"junk\n"])
    run = ol()
    assert run.returncode == 1 and QUESTION in run.stdout and "s2" in run.stderr


def test_the_demo_touches_nothing_of_the_users(home):
    write("mine", [user("go")])
    shown = openloops.demo()
    assert [row["kind"] for row in shown["rows"]] == [
        *("question", "failing", "handoff", "handoff", "unfinished", "cut-off", "deferred")
    ]
    assert shown["counts"]["archived"] == 4 and not (home / ".local").exists()
    assert [row["evidence"] for row in shown["settled"]] == [
        "Session 5e80b4c7 ran `alembic upgrade head`."
    ]
    assert "b7c2e915" in next(
        row["id"] for row in shown["loops"]["rows"] if "rotate" in row["text"]
    )


def test_the_doctor_names_each_problem_with_a_cure():
    def found():
        run = ol("doctor", "--json", env={"PATH": ""})
        checks = json.loads(run.stdout)["checks"]
        assert all(check["cure"] for check in checks if check["status"] != "ok")
        assert {c["name"] for c in checks} >= {"store", "cache", "withheld", "job", "plugin", "gh"}
        return run.returncode, [check["name"] for check in checks if check["status"] == "problem"]

    assert found() == (1, ["transcripts"])
    write("s1", exchange())
    openloops.done(openloops.brief()["rows"][0]["session"])
    assert found() == (0, [])
    (data_dir() / "digests/laptop/open/s2.md").write_text("")
    (data_dir() / "marks/laptop.jsonl").write_text("torn")
    assert found() == (1, ["store", "marks"])


def test_a_folder_with_no_transcripts_is_named():
    projects().mkdir(parents=True)
    assert f"Found no transcript in {projects()}" in ol().stdout


@pytest.mark.skipif(not shutil.which("gh"), reason="gh is not installed")
def test_the_doctor_does_not_fail_because_gh_is_not_logged_in():
    write("s1", exchange())
    run = ol("doctor")
    assert run.returncode == 0 and re.search("note +gh .*not logged in", run.stdout)


def test_a_session_in_the_middle_of_a_turn_is_counted_as_running_until_its_process_is_gone():
    write("s1", [user("go"), calls("Bash", command="make")])
    entry = projects().parent / "sessions" / "1.json"
    entry.parent.mkdir()
    facts = {"pid": os.getpid(), "sessionId": "s1", "startedAt": time.time() * 1000}
    entry.write_text(json.dumps({**facts, "status": "busy"}))
    assert "Nothing needs you · not shown: 1 running" in ol().stdout
    assert openloops.ls() == openloops.done(older_than="1d")["rows"] == []
    assert "[running] " in ol("ls", "--state", "all").stdout
    entry.unlink()
    assert [row["kind"] for row in openloops.ls()] == ["cut-off"]
