import pytest

import openloops
from tests.adapters.agents.reading import GO, commands, left_open, session
from tests.adapters.agents.writers import Listed, Ran, Replied, Stopped, Typed
from tests.adapters.agents.writers.copilot import call, event, write
from tests.transcripts import DONE, QUESTION

STILL_RUNNING = "<command with shellId: 7 is still running after 30 seconds. Use read_bash.>"
SLOW = call("c1", "bash", {"command": "make test", "description": "Run tests"}, STILL_RUNNING)


def system_prompt(text):
    return [event("system.message", role="system", content=text)]


@pytest.mark.parametrize(
    "fields",
    [{"source": "skill-pdf"}, {"source": "agent-1"}, {"isAutopilotContinuation": True}],
    ids=str,
)
def test_a_machines_message_is_no_prompt(fields):
    write("s1", [GO, [event("user.message", content="Go on", **fields)], Replied(DONE)])
    assert (session().last_user_prompt, session().turn_count) == (GO.text, 1)


def test_a_script_drives_it_until_a_person_resumes_it():
    steps = [GO, system_prompt("You are running in non-interactive mode."), Replied(QUESTION)]
    write("s1", steps)
    assert session().scripted
    write("s1", [*steps, [event("session.resume")], Typed("no"), system_prompt("You are Copilot.")])
    assert not session().scripted


def test_a_long_command_ends_when_its_shell_is_read():
    read = call("c2", "read_bash", {"shellId": "7"}, "1 failed\n<exited with exit code 1>")
    write("s1", [GO, SLOW, read, Replied(DONE)])
    assert (commands(), session().background_work) == ([("make test", False)], ())


@pytest.mark.parametrize(
    ("then", "awaited"),
    [
        ([], ("Run tests",)),
        (call("c2", "stop_bash", {"shellId": "7"}, "<command with id: 7 stopped>"), ()),
        ([event("system.notification", kind={"type": "shell_completed", "shellId": "7"})], ()),
    ],
    ids=["left", "stopped", "reported"],
)
def test_a_command_in_the_background(then, awaited):
    write("s1", [GO, SLOW, then, Replied(DONE)])
    assert (commands(), session().background_work) == ([], awaited)


def test_a_server_is_not_waited_for():
    write("s1", [GO, call("c1", "bash", {"command": "npm run dev"}, STILL_RUNNING), Replied(DONE)])
    assert left_open() is None


def test_a_subagent_in_the_background_is_waited_for():
    fields = {"executionMode": "background", "agentDescription": "Survey"}
    started = [{**event("subagent.started", **fields), "agentId": "a1"}]
    write("s1", [GO, started, Replied(DONE)])
    assert left_open() == ("background-agent", "Survey")
    idle = [event("system.notification", kind={"type": "agent_idle", "agentId": "a1"})]
    write("s1", [GO, started, idle, Replied(DONE)])
    assert left_open() is None


def test_a_request_for_permission_is_a_question_until_it_is_answered():
    request = {"kind": "shell", "fullCommandText": "rm -r build"}
    asked = [event("permission.requested", requestId="p1", permissionRequest=request)]
    steps = [GO, call("c1", "bash", {"command": "rm -r build"}, None), asked]
    write("s1", steps)
    assert left_open() == ("unanswered-ask", "Allow this? rm -r build")
    write(
        "s1", [*steps, [event("permission.completed", requestId="p1", result={"kind": "approved"})]]
    )
    assert left_open()[0] == "mid-turn"


def test_a_plan_awaits_approval():
    write("s1", [GO, call("c1", "exit_plan_mode", {"summary": "Split the parser"}, None)])
    assert left_open() == ("unanswered-ask", "Approve this plan? Split the parser")


def test_the_autopilots_summary_is_the_final_reply():
    *before, result, _ = call("c1", "task_complete", {"summary": DONE}, "Done")
    write("s1", [GO, before, [event("session.task_complete", summary=DONE), result]])
    assert (left_open(), session().last_assistant_text) == (None, DONE)


def test_a_reply_in_chunks_is_one_reply():
    chunks = [
        event("assistant.message", content=text, apiCallId="a", chunkCount=2)
        for text in (QUESTION, "The rest is done.")
    ]
    write("s1", [GO, chunks])
    assert session().last_assistant_text == f"{QUESTION}\n\nThe rest is done."


def test_what_comes_after_a_turn_does_not_change_its_ending():
    *started, result, _ = call("c1", "bash", {"command": "make"}, "<exited with exit code 130>")
    write("s1", [GO, started, Stopped(), [result]])
    assert left_open()[0] == "interrupted"
    write("s1", [GO, Replied(DONE), [event("session.error", message="No MCP")], Stopped()])
    assert left_open() is None


def test_a_patch_is_an_edit_and_an_older_list_is_todos():
    patch = call("c1", "apply_patch", "*** Begin Patch\n*** Add File: /srv/widget/a.c\n+a", "Added")
    todos = call("c2", "update_todo", {"todos": "- [x] Parse\n- [ ] Document"}, "Updated")
    write("s1", [GO, patch, todos, Replied(DONE)])
    assert (session().files, session().unfinished_tasks) == (("a.c",), ("Document",))


@pytest.mark.parametrize(
    ("workspace", "titles"),
    [
        ("name: 1.10\nuser_named: true", ("1.10", "")),
        ("name: >-\n  Parser\n  repair\nuser_named: false", ("", "Parser repair")),
        ("name: fix the...", ("", "")),
        ("name: [", ("", "")),
    ],
)
def test_its_name(workspace, titles):
    write("s1", [GO, Replied(DONE)]).with_name("workspace.yaml").write_text(workspace)
    assert (session().title, session().ai_title) == titles


def test_damaged_todos_are_reported_and_leave_the_session_open():
    log = write("s1", [GO, Listed({"Parse": "pending"}), Replied(DONE)])
    log.with_name("session.db").write_bytes(b"no database" * 100)
    openloops.sync()
    assert [row["damaged"] for row in openloops.ls()] == ["1"]
    assert left_open()[0] == "damaged-end"


def test_a_flat_log_is_a_session_and_a_folder_without_a_log_is_none():
    name = "8e081e35-999d-4d47-a3a7-3303b75eb299"
    log = write(name, [GO, Ran("ls"), Replied(QUESTION)])
    log.rename(log.parent.with_suffix(".jsonl"))
    synced = openloops.sync()
    assert (synced["written"], synced["errors"]) == (1, [])
    assert left_open(name) == ("question", QUESTION)
