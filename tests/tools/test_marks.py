import json
import shutil
import time
from datetime import datetime, timezone

import pytest

import openloops
from openloops.core.loops import marks
from tests.support import ol
from tests.terminal import on_a_terminal
from tests.transcripts import (
    DONE,
    append,
    data_dir,
    digests,
    exchange,
    queue,
    says,
    state_dir,
    user,
    write,
)


@pytest.fixture(autouse=True)
def transcript():
    write("finished", exchange(DONE))
    path = write("s1", exchange())
    openloops.sync()
    return path


def ids(state="open"):
    return sorted(row["session"] for row in openloops.ls(state=state))


def test_done_shows_everywhere_changes_no_digest_and_is_reversible():
    before = digests()
    assert "1 session marked done" in ol("done", "s1").stdout
    assert (ids(), ids("done"), ids("archive")) == ([], ["s1"], ["finished", "s1"])
    assert "[done]" in ol("ls", "--state", "all").stdout
    assert "You marked this session done" in ol("show", "s1").stdout
    assert ol().stdout == "Nothing open\n"
    assert openloops.status()["marks"]["done"] == 1
    openloops.reopen("s1", "fin")
    assert ids() == ["finished", "s1"] and digests() == before


def test_a_mark_outlives_the_cache_and_the_transcript(transcript):
    openloops.done("s1")
    shutil.rmtree(state_dir())
    append(transcript, [user("<command-name>/exit</command-name>")])
    openloops.sync(force=True)
    assert ids() == []
    transcript.unlink()
    openloops.reopen("s1")
    assert ids() == ["s1"]


@pytest.mark.parametrize("mark", [openloops.done, openloops.snooze])
@pytest.mark.parametrize("clock", [datetime(2026, 9, 1), datetime(2020, 1, 1)])
def test_a_new_turns_loop_is_listed_whatever_the_clock_says(mark, clock, transcript):
    mark("s1")
    append(transcript, exchange("Should the title be blue or green?"), start=clock)
    openloops.sync()
    assert [(row["session"], row["mark"]) for row in openloops.ls()] == [("s1", "")]


def test_a_snooze_ends(monkeypatch):
    assert "snoozed: until " in ol("snooze", "s1", "3d").stdout
    assert (ids(), ids("snoozed")) == ([], ["s1"])
    monkeypatch.setattr("openloops.tools._records.time", lambda: time.time() + 3.1 * 86400)
    assert (ids(), ids("snoozed")) == (["s1"], [])


def test_the_last_mark_holds_though_the_clock_was_set_back(monkeypatch):
    openloops.done("s1")
    monkeypatch.setattr("openloops.tools.marks.time", lambda: 1e9)
    openloops.reopen("s1")
    assert ids() == ["s1"]


def test_older_than_takes_only_old_open_sessions():
    write(
        "new",
        exchange("Should the lexer keep comments?"),
        start=datetime.now(timezone.utc).replace(tzinfo=None),
    )
    openloops.sync()
    assert [row["session"] for row in openloops.done(older_than="30d")["rows"]] == ["s1"]
    assert ids() == ["new"]


@pytest.mark.parametrize(
    "words",
    [
        ["done"],
        ["done", "s1", "nope"],
        ["done", "--older-than", "30"],
        ["done", "--older-than", "6M"],
        ["done", "--older-than", "6m"],
        ["snooze", "s1", "6M"],
        ["snooze", "s1", "-3d"],
        ["reopen"],
    ],
)
def test_wrong_usage_marks_nothing(words):
    assert ol(*words).returncode == 2
    assert ids() == ["s1"] and not (data_dir() / "marks").exists()


def test_format_1_opens_and_lines_that_cannot_be_read_are_kept():
    stored = (
        '\ufeff{"format": 1, "serial": 1, "at": "2026-09-01T00:00:00.000Z", "session": "s1", '
        '"mark": "done", "through": "2026-08-20T10:00:01.000Z", "turn_id": "", "until": ""}\r\n'
        '{"format": 2, "session": "s1"}\r\n{"torn'
    ).encode()
    file = data_dir() / "marks" / "laptop.jsonl"
    file.parent.mkdir()
    file.write_bytes(stored)
    assert ids() == []
    openloops.reopen("s1")
    assert ids() == ["s1"] and file.read_bytes().startswith(stored + b"\n")
    assert json.loads(file.read_bytes().splitlines()[-1])["serial"] == 2


@pytest.mark.parametrize(
    "news", [queue("enqueue", "docs too"), says("Wait: shall I?", timestamp=None)]
)
def test_a_mark_lapses_at_a_turn_that_has_no_time(news, transcript):
    openloops.done("s1")
    append(transcript, [news])
    openloops.sync()
    assert ids() == ["s1"]


def test_older_than_marks_only_what_the_list_shows():
    write("robot", exchange(), promptSource="sdk", entrypoint="sdk-cli")
    openloops.sync()
    marked = [row["session"] for row in openloops.done(older_than="30d")["rows"]]
    openloops.reopen(*marked)
    assert marked == ids() == ["s1"]
    assert len(openloops.done(older_than="30d", scripted=True)["rows"]) == 2


def test_older_than_spares_a_session_that_has_gone_on_since_the_last_sync(transcript):
    append(transcript, exchange(), start=datetime.now(timezone.utc).replace(tzinfo=None))
    assert openloops.done(older_than="30d")["rows"] == []


def test_a_dry_run_marks_nothing():
    assert "1 session would be marked done" in ol("done", "--older-than", "1mo", "-n").stdout
    assert ids() == ["s1"]


@pytest.mark.parametrize("mark", [openloops.done, openloops.snooze])
def test_a_mark_made_after_the_last_turn_but_before_a_sync_holds(mark, transcript):
    append(transcript, exchange())
    write("never-synced", exchange())
    mark("s1")
    mark("never")
    openloops.sync(force=True)
    assert ids() == []


def test_a_mark_goes_with_a_session_that_is_sent_to_the_background():
    openloops.snooze("s1", "3d")
    copy = write("copy", exchange(), sessionKind="bg")
    counts = openloops.brief()["counts"]
    assert (ids(), ids("snoozed"), counts["continued"]) == ([], ["copy"], 1)
    assert openloops.show("copy")["mark"] == "snoozed"
    append(copy, exchange(), sessionKind="bg")
    openloops.sync()
    assert ids() == ["copy"]


@pytest.mark.parametrize(("typed", "left"), [("y\n", []), ("n\n", ["s1"]), ("\n", ["s1"])])
def test_a_bulk_mark_shows_what_it_will_do_and_asks_on_a_terminal(typed, left):
    shown = on_a_terminal("done", "--older-than", "1mo", typed=typed)
    assert "fix the parser" in shown.partition("1 session would be marked done.\nGo ahead?")[0]
    assert "Go ahead?" in shown and ids() == left


def test_yes_spares_the_question():
    assert "Go ahead" not in on_a_terminal("done", "--older-than", "1mo", "--yes")
    assert ids() == []


def test_a_mark_that_release_1_made_on_a_queued_task_notice_still_holds():
    row = {"session": "s1", "last_turn": "2026-08-20T10:00:01.000Z", "kind": "question", "mark": ""}
    row |= {"turn_id": "new", "former_turn_id": "old", "continued_in": ""}
    mark = marks.Mark(1, "", "s1", "done", row["last_turn"], "old", "")
    assert marks.mark_on_session([mark], row) is mark
