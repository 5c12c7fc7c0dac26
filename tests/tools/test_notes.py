"""Loops made by hand, notes, muting, an agent's marks, and undoing each."""

import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import openloops
from openloops.core.loops import mark_files
from openloops.core.loops.annotations import Annotation
from openloops.tools.mcp import call
from tests.support import ol
from tests.surfaces.dashboard.rig import made_up_token
from tests.transcripts import HANDOFF, QUESTION, data_dir, everything_written, exchange, write


@pytest.fixture(autouse=True)
def sessions(home, monkeypatch):
    monkeypatch.chdir(home)
    write("s1", exchange(f"{HANDOFF}\n\n{QUESTION}"))
    write("s2", exchange(), cwd="/srv/shop")
    openloops.sync()


def rows(**options):
    return openloops.loops(**options)["rows"]


def only(session):
    [row] = rows(session=session, state="all")
    return row


def test_an_added_loop_belongs_to_this_repository_and_takes_every_mark(home, monkeypatch):
    subprocess.run(["git", "init", "-q", "-b", "trunk", home / "garden"], check=True)
    monkeypatch.chdir(home / "garden")
    assert "Water the roses" in ol("add", "Water", "the", "roses", cwd=home / "garden").stdout
    first = rows()[0]
    assert (first["project"], first["branch"], first["cwd"]) == ("garden", "trunk", "~/garden")
    assert [row["id"] for row in rows(here=True)] == [first["id"]]
    assert len(openloops.ls()) == 2
    assert "Water the roses" in ol("show", first["id"]).stdout
    for mark, state in ((openloops.snooze, "snoozed"), (openloops.done, "done")):
        assert [row["state"] for row in mark(first["id"])["loops"]] == [state]
        assert first["id"] not in [row["id"] for row in rows()]
    assert openloops.reopen(first["id"])["loops"][0]["state"] == "open"
    assert "--with AGENT" in openloops.resume(first["id"])["error"]
    handed = openloops.resume(first["id"], with_agent="codex")
    assert handed["cwd"] == str(home / "garden") and "Water the roses" in handed["argv"][1]


def test_an_added_loop_is_listed_with_no_session_at_all_and_whatever_its_weight(monkeypatch, home):
    monkeypatch.setenv("HOME", str(home / "empty"))
    (home / "empty").mkdir()
    openloops.add("Buy a domain", weight="optional")
    assert "Buy a domain" in ol().stdout


def test_a_note_shows_under_its_loop_and_survives_marks():
    loop = rows(kind="handoff")[0]["id"]
    assert ol("note", loop, "Ask", "finance\nfirst").returncode == 0
    openloops.snooze(loop)
    openloops.reopen(loop)
    assert {row["id"]: row["notes"] for row in rows() if row["notes"]} == {
        loop: ["Ask finance first"]
    }
    assert "note: Ask finance first" in ol().stdout
    ambiguous = ol("note", "s1", "which?")
    assert ambiguous.returncode == 2 and loop in ambiguous.stderr


@pytest.mark.parametrize("text", ["", " \n", "word " * 400])
def test_no_words_or_too_many_are_refused(text):
    assert (ol("add", text).returncode, ol("note", "s2", text).returncode) == (2, 2)
    assert not (data_dir() / "marks").exists()


def test_words_are_scrubbed_and_redact_and_forget_reach_them(home):
    token, missed = made_up_token(), "quiet-harbour-lantern"
    text = f"Put {token} in {home}/x, and {missed} \x1b[2J"
    openloops.add(text)
    openloops.note("s2", text)
    openloops.resolve("s2", text)
    assert token.encode() not in everything_written()
    assert str(home).encode() not in everything_written()
    assert "\x1b" not in ol("loops", "--state", "all").stdout
    openloops.redact(missed)
    assert missed.encode() not in everything_written()
    assert only("s2")["state"] == "done" and only("s2")["notes"][0].startswith("Put [withheld")
    openloops.forget("s2")
    assert b'"s2"' not in (data_dir() / "marks/laptop.jsonl").read_bytes()


def test_a_muted_project_is_counted_and_still_shown_when_asked_for():
    assert openloops.mute("SHO")["muted"] == ["shop"]
    assert {row["project"] for row in rows()} == {"widget"}
    assert "not shown: 1 muted" in ol().stdout
    assert len(rows(project="shop")) == 1 and len(rows(state="all")) == 3
    assert "Muted: shop." in ol("mute").stdout
    assert ol("mute", "nowhere").returncode == ol("unmute", "widget").returncode == 2
    openloops.unmute("shop")
    assert len(rows()) == 3


def test_an_agents_mark_is_shown_as_such_and_can_be_undone():
    ol()
    [closed] = call("resolve", {"loop": "s2", "reason": "Tabs are rejected since 4f2a."})["loops"]
    assert (closed["state"], closed["by"]) == ("done", "agent")
    assert "1 closed by an agent since you last looked" in ol().stdout
    assert "closed by an agent" not in ol().stdout
    assert "closed by an agent: Tabs are rejected" in ol("loops", "--state", "done").stdout
    assert "by an agent" in ol("undo").stdout
    assert only("s2")["state"] == "open"
    [added] = call("add", {"text": "Rotate the key"})["loops"]
    assert added["by"] == "agent" and "Added by an agent" in ol().stdout
    with pytest.raises(openloops.UsageError, match="several loops"):
        call("resolve", {"loop": "s1", "reason": "all of it"})


def test_a_model_gets_compact_rows_unless_it_asks_for_more():
    compact, whole = call("loops", {}), call("loops", {"all_fields": True})
    assert whole == openloops.loops()
    assert [row["text"] for row in compact["rows"]] == [row["text"] for row in whole["rows"]]
    assert len(json.dumps(compact["rows"])) < len(json.dumps(whole["rows"])) / 2


def test_undo_takes_back_each_action_in_turn():
    actions = [
        lambda: openloops.snooze("s1", "s2", "monday"),
        lambda: openloops.reopen("s1"),
        lambda: openloops.done(project="widget"),
        lambda: openloops.note("s2", "later"),
        lambda: openloops.add("Call the bank"),
        lambda: openloops.mute("shop", "widget"),
        lambda: openloops.unmute("shop"),
    ]
    before = []
    for action in actions:
        before.append(openloops.loops(state="all"))
        action()
    undone = []
    for earlier in reversed(before):
        undone.append(openloops.undo()["undone"])
        assert openloops.loops(state="all") == earlier
    assert undone == ["unmuted", "muted", "added", "note", "done", "reopened", "snoozed"]
    nothing = ol("undo")
    assert nothing.returncode == 1 and "nothing to undo" in nothing.stderr


def test_undo_leaves_other_actions_other_machines_and_unreadable_lines_alone(monkeypatch):
    first = openloops.done("s1")["action"]
    file = data_dir() / "marks/laptop.jsonl"
    file.write_bytes(file.read_bytes() + b"torn \xff\n")
    openloops.done("s2")
    monkeypatch.setenv("OPENLOOPS_SOURCE", "desk")
    with pytest.raises(openloops.Failure):
        openloops.undo()
    monkeypatch.setenv("OPENLOOPS_SOURCE", "laptop")
    assert len(openloops.undo(action=first)["loops"]) == 2
    assert {row["session"] for row in rows()} == {"s1"}
    assert file.read_bytes().startswith(b"torn \xff\n")


@given(st.text(), st.text())
def test_any_words_come_back_from_their_line_and_any_line_can_be_read(text, junk):
    note = Annotation("2027-01-01T00:00:00.000Z", "note", "a1", session="s", text=text)
    line = mark_files.as_line(note)
    assert line.count("\n") == 1 and mark_files.from_line(line) == note
    assert mark_files.take_back(f"{junk}\n{line}") == (f"{junk}\n", [note])
