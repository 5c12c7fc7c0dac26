import pytest

import openloops
from tests.adapters.agents.reading import GO, left_open, session
from tests.adapters.agents.writers import Ran, Refused, Replied, Typed
from tests.adapters.agents.writers.qwen import call, system, telemetry, write
from tests.transcripts import DONE, QUESTION


def from_machine(text, subtype="notification"):
    message = {"parts": [{"text": text}]}
    return [{"type": "user", "subtype": subtype, "provenance": "system", "message": message}]


def test_a_rewind_undoes_the_turns_after_its_parent():
    steps = [GO, Replied(DONE), Typed("now tabs"), Replied(QUESTION)]
    write("s1", [*steps, [{**system("rewind"), "parentUuid": "r2"}]])
    assert (left_open(), session().turn_count) == (None, 1)
    write("s1", [*steps, [{**system("rewind"), "parentUuid": None}], Typed("hello")])
    assert (session().first_user_prompt, session().turn_count) == ("hello", 1)


def test_a_timer_is_no_prompt_and_thoughts_are_no_reply():
    write("s1", [GO, Replied("Waiting."), from_machine("Check again", "cron"), Replied(DONE)])
    assert (session().turn_count, session().last_assistant_text) == (1, DONE)


@pytest.mark.parametrize(
    "steps",
    [
        [Refused("Busy"), Replied(DONE)],
        [Replied(DONE), Refused("No title could be made")],
    ],
)
def test_an_error_that_did_not_end_the_turn_is_no_loop(steps):
    write("s1", [GO, *steps])
    assert left_open() is None


def test_a_subagents_error_is_not_the_sessions():
    write("s1", [GO, Ran("ls"), [telemetry("api_error", "s#survey#1", error_message="Busy")]])
    assert left_open()[0] == "mid-turn"


@pytest.mark.parametrize(
    ("tool", "report", "rule"),
    [
        ("run_shell_command", "Background shell started.\nid: j1\n", "background-task"),
        ("agent", "Background agent launched successfully.\ntask_id: j1 (x)", "background-agent"),
    ],
)
def test_work_in_the_background_is_waited_for(tool, report, rule):
    given = {"command": "make", "description": "Build it", "is_background": tool != "agent"}
    steps = [GO, call("c1", tool, given, {"output": report}), Replied(DONE)]
    write("s1", steps)
    assert left_open() == (rule, "Build it")
    write("s1", [*steps, from_machine("<task-id>j1</task-id>"), Replied(DONE)])
    assert left_open() is None


def test_a_name_a_summary_and_a_parent():
    history = [{"parts": [{"text": "<state_snapshot>Half done.</state_snapshot>"}]}]
    first = {"type": "user", "forkedFrom": {"sessionId": "s0"}}
    named = system("custom_title", customTitle="Mine", titleSource="manual")
    write("s1", [[first, named, system("chat_compression", compressedHistory=history)]])
    found = session()
    assert (found.title, found.compaction, found.branched_from) == ("Mine", "Half done.", "s0")


def test_an_archived_session_has_no_loops():
    path = write("s1", [GO, Replied(QUESTION)])
    (path.parent / "archive").mkdir()
    path.rename(path.parent / "archive" / path.name)
    assert openloops.sync()["written"] == 1 and left_open() is None
    assert "archived" in openloops.resume("s1")["error"]
