import pytest

import openloops
from tests.adapters.agents.reading import GO, commands, left_open, session
from tests.adapters.agents.writers import Ran, Replied, Typed
from tests.adapters.agents.writers.files import as_bytes, save
from tests.adapters.agents.writers.pi import assistant, records, write
from tests.transcripts import DONE, QUESTION

TWO_TURNS = [GO, Replied(DONE), Typed("now tabs"), Replied(QUESTION)]


def write_with(steps, *entries):
    write("s1", steps).write_bytes(as_bytes([*records("s1", steps), *entries]))


def test_the_last_entry_decides_which_branch_counts():
    away = {"type": "branch_summary", "id": "b1", "parentId": "e2", "summary": "Tabs were tried."}
    write_with(TWO_TURNS, away)
    assert (left_open(), session().turn_count) == (None, 1)
    write_with(TWO_TURNS, away, {"type": "label", "id": "b2", "parentId": "e4"})
    assert left_open() == ("question", QUESTION)


def test_a_prompt_at_the_root_begins_again():
    prompt = {"role": "user", "content": "hello"}
    write_with(TWO_TURNS, {"type": "message", "id": "b1", "parentId": None, "message": prompt})
    assert (session().first_user_prompt, session().turn_count) == ("hello", 1)


def test_the_first_version_has_no_tree():
    header, *entries = records("s1", TWO_TURNS)
    del header["version"]
    for entry in entries:
        del entry["id"], entry["parentId"]
    write("s1", []).write_bytes(as_bytes([header, *entries]))
    assert (session().turn_count, left_open()) == (2, ("question", QUESTION))


def test_a_skill_is_shown_as_its_command():
    write("s1", [Typed('<skill name="review" location="/s">\nBe strict.\n</skill>\n\nthe parser')])
    assert session().last_user_prompt == "/skill:review the parser"


def test_a_users_own_command_changes_nothing():
    ran = {"role": "bashExecution", "command": "make", "exitCode": 2}
    write_with(
        [GO, Replied(DONE)], {"type": "message", "id": "b", "parentId": "e2", "message": ran}
    )
    assert (left_open(), commands()) == (None, [])


def test_a_reply_that_hit_the_limit_is_cut_off():
    message = assistant([{"type": "text", "text": DONE}], "length")
    write_with([GO], {"type": "message", "id": "b1", "parentId": "e1", "message": message})
    assert left_open()[0] == "api-error"


def test_a_timeout_is_no_failure_and_a_long_outputs_note_is_no_difference():
    note = "\n\n[Showing lines 9-10 of 10. Full output: /tmp/pi-{}.log]"
    runs = [Ran("make", "a.c:3: error: no" + note.format(word), 2) for word in "xyz"]
    path = write("s1", [GO, *runs])
    assert [case["count"] for case in session().cases] == [3]
    path.write_text(path.read_text().replace("exited with code 2", "timed out after 2 seconds"))
    assert commands() == []


def test_a_fork_names_its_parent():
    header, *entries = records("s1", TWO_TURNS)
    header["parentSession"] = "/srv/my_sessions/2026-08-20T09-00-00-000Z_s0.jsonl"
    write("s1", []).write_bytes(as_bytes([header, *entries]))
    assert session().branched_from == "s0"


@pytest.mark.parametrize("by_variable", [True, False])
def test_a_session_in_a_chosen_folder_is_resumed_by_its_path(by_variable, home, monkeypatch):
    written = write("s1", TWO_TURNS)
    path = save(home / "chosen" / written.name, written.read_bytes())
    written.unlink()
    if by_variable:
        monkeypatch.setenv("PI_CODING_AGENT_SESSION_DIR", str(path.parent))
    else:
        save(home / ".pi/agent/settings.json", {"sessionDir": "~/chosen"})
    assert openloops.resume("s1")["argv"] == ["pi", "--session", str(path)]
