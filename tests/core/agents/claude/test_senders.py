"""Machine text is never a prompt, never starts a turn, and does not hide a person's session."""

import json

import pytest

import openloops
from openloops import classify
from tests.transcripts import (
    DONE,
    QUESTION,
    append,
    calls,
    exchange,
    notice,
    queue,
    result,
    says,
    session_of,
    stamp,
    synthetic,
    system,
    user,
    write,
)

TASK_JSON = json.dumps({"task_id": "b1", "description": "Build", "task_type": "local_bash"})
COMPACT = user("<command-name>/compact</command-name>")
ESCAPE = user("[Request interrupted by user]")
CONDUCTOR = "<system_instruction>You are working inside Conductor.</system_instruction>\n\nfix it"
SCHEDULED = '<scheduled-task name="nightly-report" file="/srv/t.md">\nSum up.\n</scheduled-task>'
FROM_LEAD = '<teammate-message teammate_id="team-lead">\n{}\n</teammate-message>'


@pytest.mark.parametrize(
    "machine",
    [
        [queue("enqueue", TASK_JSON) | {"timestamp": stamp(99)}],
        [queue("enqueue", '{"kind": "of a later client"}')],
        [queue("enqueue", "/compact keep the plan")],
        [user(TASK_JSON)],
        [user('<ci-notification id="1">Build finished</ci-notification>')],
        [user(SCHEDULED)],
        [user("Another Claude session sent a message:\nhello")],
        [COMPACT, ESCAPE],
        [user("/compact"), ESCAPE],
        [COMPACT, synthetic("API Error: 500", isApiErrorMessage=True)],
        [user("<bash-input>sleep 99</bash-input>"), ESCAPE],
        [system("turn_duration"), ESCAPE],
        [system("turn_duration"), notice("b1", "completed"), ESCAPE],
    ],
)
def test_machine_text_leaves_the_ending_and_its_mark_alone(machine):
    path = write("s1", exchange())
    openloops.sync()
    [before] = openloops.ls()
    openloops.done("s1")
    append(path, machine)
    assert openloops.sync()["errors"] == []
    [row] = openloops.ls(state="all")
    assert (row["mark"], row["left_open"], row["turns"]) == ("done", QUESTION, "1")
    assert row["last_turn"] == before["last_turn"]


def test_a_failed_tasks_notice_is_open_work_but_no_new_turn():
    before, after = session_of(exchange(DONE)), session_of([*exchange(DONE), notice("b", "failed")])
    assert (after.last_turn_at, after.turn_id) == (before.last_turn_at, before.turn_id)
    assert classify(after).state == "open"


def test_the_turn_id_that_the_first_release_stored_is_still_known():
    queued = queue("enqueue", TASK_JSON) | {"timestamp": stamp(0)}
    typed = queued | {"content": "and push"}  # Release 1.0.0 could not tell these two apart.
    session = session_of([user("go"), queued, says(QUESTION)])
    assert session.former_turn_id == session_of([user("go"), typed, says(QUESTION)]).turn_id
    assert session.turn_id == session_of(exchange()).turn_id


def test_machine_text_in_the_queue_does_not_stand_in_for_a_delivered_prompt():
    waiting = [*exchange(), queue("enqueue", TASK_JSON), queue("enqueue", "and push")]
    assert session_of(waiting).queued_prompt == "and push"
    assert session_of([*waiting, queue("remove")]).queued_prompt == ""


@pytest.mark.parametrize(
    ("entrypoint", "prompts", "scripted"),
    [
        ("sdk-ts", ["fix it"], False),
        ("sdk-cli", ["fix it"], True),
        ("sdk-cli", [CONDUCTOR], False),
        ("sdk-py", ["fix it"], True),
        ("sdk-py", ["fix it", "and the docs"], False),
        ("claude-desktop", [SCHEDULED], True),
        ("claude-desktop", [SCHEDULED, "and yesterday's?"], False),
    ],
)
def test_who_drove_a_session(entrypoint, prompts, scripted):
    records = []
    for prompt in prompts:
        records += [user(prompt, promptSource="sdk"), says(QUESTION)]
    assert session_of(records, entrypoint=entrypoint).scripted is scripted


def test_a_scheduled_run_is_named_for_its_task():
    session = session_of(exchange(DONE, SCHEDULED))
    assert session.opening_prompts == ("nightly-report", "Sum up.")


def test_of_a_team_only_the_lead_is_listed():
    shutdown = FROM_LEAD.format('{"type":"shutdown_request"}')
    work = [user(FROM_LEAD.format("Audit the cart")), says(DONE), user(shutdown)]
    work += [calls("SendMessage"), result("ok")]
    write("mate", work, teamName="shop", agentName="auditor")
    write("lead", [*exchange(), user(FROM_LEAD.format("Audited"))], teamName="shop")
    write(
        "joined",
        [*work, *exchange("Should guests keep their carts?")],
        teamName="shop",
        agentName="auditor",
    )
    openloops.sync()
    assert {row["session"] for row in openloops.ls()} == {"lead", "joined"}
    mate = session_of(work, teamName="shop", agentName="auditor")
    assert (classify(mate).rule, mate.opening_prompts) == ("teammate", ("Audit the cart",))


def named(title, session):
    return {"type": "custom-title", "customTitle": title, "sessionId": session}


@pytest.mark.parametrize(
    ("fields", "title"),
    [
        ({"sessionId": "s1"}, "Mine"),
        ({"sessionId": "other"}, "Other"),
        ({"sessionId": "s1", "requestSessionId": "other"}, "Other"),
        ({"sessionId": "s1", "forkedFrom": {"sessionId": "other"}}, "Other"),
    ],
)
def test_another_sessions_title_counts_only_in_a_copy_of_that_session(fields, title):
    records = [named("Mine", "s1"), named("Other", "other"), *exchange()]
    session = session_of(records, **fields)
    assert (session.title, session.facts) == (title, 1)


def test_later_folders_are_those_outside_the_first():
    folders = ("/srv/widget/src", "/srv/widgets", "/srv/gadget", "/srv/widgets/src")
    session = session_of([user("go"), *(says(DONE, cwd=folder) for folder in folders)])
    assert (session.cwd, session.later_cwds) == ("/srv/widget", ("/srv/gadget", "/srv/widgets"))
