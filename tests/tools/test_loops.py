"""`ol loops`, and marks on single loops."""

import json
import shutil
import time
from datetime import datetime, timedelta, timezone

import pytest

import openloops
from openloops.adapters import evidence
from openloops.core.loops.evidence import Evidence
from tests.support import ol
from tests.surfaces.dashboard.rig import made_up_token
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
    projects,
    result,
    says,
    state_dir,
    user,
    write,
)

COMMIT = "Want me to commit this?"
OFFER = "Want me to add a dark mode too?"
TWO = f"The parser is fixed.\n\n{HANDOFF}\n\n{QUESTION}"
KEYS = "id session project branch title agent at text kind weight state evidence"


def days_ago(days):
    return datetime.now(timezone.utc).replace(tzinfo=None) - timedelta(days=days)


def session(name, reply, days=1, **fields):
    path = write(name, exchange(reply), start=days_ago(days), **fields)
    openloops.sync()
    return path


def listed(**options):
    return [row["session"] for row in openloops.loops(**options)["rows"]]


def by_text(**options):
    return {row["text"]: row for row in openloops.loops(state="all", **options)["rows"]}


def states():
    return {text: row["state"] for text, row in by_text().items()}


def settle(row, sentence="It was committed."):
    number = row["id"].rpartition(".")[2]
    evidence.record(
        "laptop", [Evidence(row["session"], number, row["at"], "settled", sentence, "x")]
    )


@pytest.fixture
def one_of_each():
    session("old-must", HANDOFF, days=400)
    session("must", QUESTION, days=3, cwd="/srv/a")
    session("routine", f"{DONE} {COMMIT}", days=6, cwd="/srv/b")
    session("old-routine", f"{DONE} {COMMIT}", days=8, cwd="/srv/c")
    session("offer", f"{DONE} {OFFER}", cwd="/srv/d")
    session("doubt", "Hmm, so", cwd="/srv/e")
    session("script", QUESTION, promptSource="sdk", cwd="/srv/f")
    session("finished", DONE, cwd="/srv/g")


def test_the_default_list_is_the_musts_of_any_age_then_the_routine_of_a_week(one_of_each):
    found = openloops.loops()
    assert [row["session"] for row in found["rows"]] == ["must", "old-must", "routine"]
    counts = {name: number for name, number in found["counts"].items() if number}
    assert counts == {"must": 2, "routine": 1, "older": 1, "optional": 2, "scripted": 1}
    assert sum(counts.values()) == len(listed(state="all"))
    assert openloops.brief()["loops"] == found == json.loads(ol("loops", "--json").stdout)
    assert set(KEYS.split()) <= set(found["rows"][0])


def test_it_says_what_it_leaves_out_and_each_hint_shows_that(one_of_each):
    assert ol("loops").stdout.endswith(
        "3 open · not shown: 1 old routine, 2 optional, 1 script-driven "
        "(`ol loops --state all -l 0`)\n"
    )
    assert len(listed(state="all")) == 3 + 1 + 2 + 1
    assert {"old-routine", "offer", "doubt"} < set(listed(state="open"))
    assert "script" in listed(scripted=True)


def test_a_session_is_open_while_any_loop_is(one_of_each):
    assert {row["session"] for row in openloops.ls()} == set(listed(state="open"))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"weight": "optional"}, {"offer", "doubt"}),
        ({"weight": "routine,must"}, {"must", "old-must", "routine", "old-routine"}),
        ({"kind": "handoff"}, {"old-must"}),
        ({"confidence": "low"}, {"doubt"}),
        ({"since": "30d"}, {"must", "routine", "old-routine"}),
        ({"project": "widget"}, {"old-must"}),
        ({"session": "offer"}, {"offer"}),
        ({"limit": 1}, {"must"}),
    ],
)
def test_filters(one_of_each, options, expected):
    assert set(listed(**options)) == expected


@pytest.mark.parametrize("words", ["--state shut", "--weight heavy", "--session nobody"])
def test_a_wrong_value_is_wrong_usage(words):
    run = ol("loops", *words.split())
    assert (run.returncode, run.stdout) == (2, "") and words.split()[1] in run.stderr


def test_a_loop_outlives_its_transcript_and_the_state_folder():
    session("s1", TWO)
    before = by_text()
    shutil.rmtree(projects() / "-srv-widget")
    shutil.rmtree(state_dir())
    assert openloops.brief()["loops"]["rows"] == list(before.values()) and len(before) == 2


def test_one_loop_is_marked_and_left_open_moves_to_the_other():
    session("s1", TWO)
    stored = digests()
    assert "1 loop of 1 session marked done" in ol("done", by_text()[QUESTION]["id"]).stdout
    assert states() == {QUESTION: "done", HANDOFF: "open"}
    [row] = openloops.ls()
    assert (row["kind"], row["left_open"], row["mark"]) == ("handoff", HANDOFF, "")
    openloops.done(by_text()[HANDOFF]["id"])
    assert openloops.ls() == [] and len(openloops.ls(state="done")) == 1
    assert digests() == stored


def test_a_sessions_id_means_all_its_loops():
    session("s1", TWO)
    assert [row["state"] for row in openloops.done("s1")["loops"]] == ["done", "done"]
    openloops.reopen(by_text()[HANDOFF]["id"])
    assert states() == {QUESTION: "done", HANDOFF: "open"}


def test_snoozing_a_session_does_not_bring_back_what_was_done(monkeypatch):
    session("s1", TWO)
    openloops.done(by_text()[QUESTION]["id"])
    openloops.snooze("s1", "2d")
    assert states() == {QUESTION: "done", HANDOFF: "snoozed"}
    monkeypatch.setattr("openloops.tools._records.time", lambda: time.time() + 3 * 86400)
    assert states() == {QUESTION: "done", HANDOFF: "open"}


def test_a_routine_loop_comes_back_from_a_long_snooze(monkeypatch):
    session("s1", COMMIT)
    openloops.snooze("s1", "2w")
    monkeypatch.setattr("openloops.tools._records.time", lambda: time.time() + 15 * 86400)
    assert listed() == ["s1"]


@pytest.mark.parametrize("whole_session", [True, False])
def test_a_new_turn_keeps_ids_and_brings_back_only_new_loops(whole_session):
    path = session("s1", f"The parser is fixed. {HANDOFF}")
    first = by_text()[HANDOFF]["id"]
    openloops.done("s1" if whole_session else first)
    append(path, exchange(QUESTION, "now fix the typo in the title"), start=days_ago(1))
    openloops.sync()
    assert states() == {QUESTION: "open", HANDOFF: "done"}
    assert by_text()[HANDOFF]["id"] == first


@pytest.mark.parametrize(("said", "state"), [(HANDOFF, "done"), (QUESTION, "open")])
def test_a_restated_loop_keeps_its_id_and_only_a_question_comes_back(said, state):
    path = session("s1", said)
    [before] = openloops.done("s1")["loops"]
    append(path, exchange(f"{DONE} {said}", "also fix the typo"), start=days_ago(0.5))
    openloops.sync()
    assert [(row["id"], row["state"]) for row in by_text().values()] == [(before["id"], state)]


def test_the_tasks_of_a_plan_that_awaits_approval_weigh_less_than_the_question():
    todos = [{"content": "Split the parser", "status": "pending"}]
    planned = [calls("TodoWrite", todos=todos), result("ok")]
    write("s1", [user("plan it"), *planned, calls("ExitPlanMode", "c2", plan="# Split it")])
    write("s2", [user("do it"), *planned, says(DONE)], cwd="/srv/other")
    openloops.sync()
    rows = openloops.loops(state="all")["rows"]
    tasks = {row["session"]: row["weight"] for row in rows if row["rule"] == "unfinished-tasks"}
    assert tasks == {"s1": "routine", "s2": "must"}


def test_an_unknown_loop_marks_nothing_and_names_the_known_ones():
    session("s1", TWO)
    ids = [row["id"] for row in by_text().values()]
    run = ol("done", ids[0], "s1.7")
    assert run.returncode == 2 and all(one in run.stderr for one in ids)
    assert set(states().values()) == {"open"}


def test_a_loops_id_names_its_session_except_to_forget():
    session("s1", QUESTION)
    loop = by_text()[QUESTION]["id"]
    assert openloops.show(loop)["text"] == openloops.show("s1")["text"]
    assert openloops.resume(loop) == openloops.resume("s1")
    assert ol("forget", loop, "--yes").returncode == 2 and digests()


def test_a_session_whose_id_looks_like_a_loops_is_still_a_session():
    session("run", QUESTION, cwd="/srv/a")
    session("run.123", HANDOFF, cwd="/srv/b")
    openloops.done("run.123")
    assert states() == {QUESTION: "open", HANDOFF: "done"}


def test_evidence_settles_a_loop_and_reopen_overrules_it_for_good(monkeypatch):
    session("s1", COMMIT)
    settle(by_text()[COMMIT])
    assert (listed(), listed(state="settled"), openloops.ls()) == ([], ["s1"], [])
    assert "settled: It was committed." in ol("loops", "--state", "settled").stdout
    openloops.reopen(by_text()[COMMIT]["id"])
    openloops.snooze("s1", "1d")
    monkeypatch.setattr("openloops.tools._records.time", lambda: time.time() + 30 * 86400)
    assert states() == {COMMIT: "open"}


def test_redact_and_forget_reach_loops_and_evidence():
    session("s1", "Should the tulip-garden-9 server stay or go?")
    settle(openloops.loops(state="all")["rows"][0], "A commit removed tulip-garden-9.")
    openloops.redact("tulip-garden-9")
    assert b"tulip-garden-9" not in everything_written()
    assert listed(state="settled") == ["s1"]
    openloops.forget("s1")
    assert evidence.load().by_session == {}


def test_a_credential_typed_into_a_stored_loop_is_masked():
    session("s1", TWO)
    path = data_dir() / "digests" / "laptop" / "open" / "s1.md"
    path.write_text(path.read_text().replace("the deploy key", made_up_token()))
    assert made_up_token() not in ol("loops").stdout + ol("loops", "--json").stdout


@pytest.mark.parametrize("damage", ["[{", "7", '[{"text": 1}]', "[[]]"])
def test_a_damaged_list_of_loops_still_gives_one(damage):
    session("s1", TWO)
    path = data_dir() / "digests" / "laptop" / "open" / "s1.md"
    lines = path.read_text().split("\n")
    path.write_text(
        "\n".join(f"loops: {damage}" if one.startswith("loops:") else one for one in lines)
    )
    assert [row["id"] for row in openloops.loops()["rows"]] == ["s1.1"]


def test_an_unreadable_store_is_no_empty_list():
    data_dir().parent.mkdir(parents=True)
    data_dir().symlink_to("/nonexistent/drive")
    found = openloops.loops()
    assert found["counts"] is None and found["errors"]
    run = ol("loops")
    assert run.returncode == 1 and run.stdout.startswith("?")
