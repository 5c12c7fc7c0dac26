import pytest

from openloops import classify
from tests.transcripts import (
    DONE,
    QUESTION,
    calls,
    exchange,
    notice,
    queue,
    result,
    says,
    session_of,
    system,
    user,
)

LAUNCHED = "Command running in background with ID: b1. Output is being written to: /tmp/b1.output"
BACKFILL = [
    calls("Bash", command="./backfill.sh", description="Backfill", run_in_background=True),
    result(LAUNCHED),
]
TIMED_OUT = "Command did not complete within its 120s timeout and was moved to the background"
MONITOR = [
    calls("Monitor", description="Backfill"),
    result("Monitor started (task b1, timeout 5s)"),
]
WAKE_UP = [calls("ScheduleWakeup", reason="Backfill", prompt="/loop check"), result("Next wakeup")]
ONCE = [calls("CronCreate", prompt="Backfill"), result("Scheduled one-shot task j1 (at 3pm)")]
FIRE = system("scheduled_task_fire")
EVENT = user("<task-notification><task-id>b1</task-id><event>50%</event></task-notification>")


def verdict(*records):
    return classify(session_of([user("go"), *records, says(DONE)]))


@pytest.mark.parametrize(
    "launch",
    [
        BACKFILL,
        [calls("Bash", command="Backfill"), result(f"{TIMED_OUT} (ID: b1). Output is")],
        [BACKFILL[0], result("", toolUseResult={"backgroundTaskId": "b1"})],
        [*BACKFILL, calls("TaskOutput", "c2", task_id="b1"), result("<status>running", "c2")],
        [*BACKFILL, says(DONE), user("and the docs")],
        [*BACKFILL, notice("another", "completed")],
        [*BACKFILL, queue("enqueue", notice("b1", "failed")["message"]["content"])],
        MONITOR,
        [*MONITOR, EVENT],
        WAKE_UP,
        ONCE,
        [*ONCE, system("scheduled_task_fire", taskId="another")],
        [
            calls("Workflow"),
            result("Workflow launched in background. Task ID: w1\nSummary: Backfill"),
        ],
    ],
)
def test_what_was_set_going_and_never_heard_from_is_waited_for(launch):
    found = verdict(*launch)
    assert (found.kind, found.rule, found.sentence) == ("waiting", "background-task", "Backfill")


@pytest.mark.parametrize(
    "records",
    [
        [*BACKFILL, notice("b1", "completed")],
        [*BACKFILL, notice("b1", "killed")],
        [*BACKFILL, queue("enqueue", notice("b1", "completed")["message"]["content"])],
        [*BACKFILL, user("<bash-notification><shell-id>b1</shell-id></bash-notification>")],
        [*BACKFILL, calls("BashOutput", "c2", bash_id="b1"), result("<status>completed", "c2")],
        [*BACKFILL, calls("KillShell", "c2", shell_id="b1"), result("killed", "c2")],
        [BACKFILL[0], result("Permission to use Bash was denied", error=True)],
        [calls("Bash", command="npm run dev", run_in_background=True), result(LAUNCHED)],
        [calls("Bash", command="npm run dev"), result(f"{TIMED_OUT} (ID: b1)")],
        [calls("Monitor", description="Logs", persistent=True), MONITOR[1]],
        [*MONITOR, notice("b1", "completed")],
        [*WAKE_UP, says(DONE), FIRE, user("check", isMeta=True)],
        [*WAKE_UP, calls("ScheduleWakeup", "c2", stop=True), result("Stopped", "c2")],
        [*ONCE, FIRE],
        [*ONCE, calls("CronDelete", "c2", id="j1"), result("Cancelled", "c2")],
        [calls("CronCreate", prompt="Check"), result("Scheduled recurring job j1")],
    ],
)
def test_what_has_ended_or_has_no_end_is_no_loop(records):
    assert verdict(*records).state == "archive"


def test_a_notice_that_was_taken_from_the_queue_was_heard():
    launch = [calls("Agent", description="Audit"), result("Async agent launched. agentId: a1")]
    queued = queue("enqueue", notice("a1", "completed")["message"]["content"])
    assert verdict(*launch, queued).rule == "background-agent"
    assert verdict(*launch, queued, queue("remove")).state == "archive"


def test_a_server_that_dies_after_the_last_reply_is_no_loop():
    server = [calls("Bash", command="npm start", run_in_background=True), result(LAUNCHED)]
    session = session_of([user("go"), *server, says(DONE), notice("b1", "failed")])
    assert classify(session).state == "archive"


def timer_turns(count, **prompt_fields):
    records = []
    for number in range(count):
        records += [FIRE, user("check the deploy", **prompt_fields)]
        records += [calls("Read"), result("ok"), says(f"Nothing to do after {number} checks.")]
    return records


@pytest.mark.parametrize("fields", [{"isMeta": True}, {}])
@pytest.mark.parametrize("count", [6, 100])
def test_a_question_outlasts_any_number_of_timer_turns(count, fields):
    session = session_of([*exchange(), *timer_turns(count, **fields)])
    assert (classify(session).sentence, session.turn_count) == (QUESTION, 1)


def test_so_does_one_that_was_asked_in_a_timer_turn():
    asks = [FIRE, user("check", isMeta=True), says(QUESTION)]
    records = [*exchange(DONE), *timer_turns(30), *asks, *timer_turns(30), *WAKE_UP, says(DONE)]
    assert classify(session_of(records)).sentence == QUESTION


def test_a_timers_prompt_in_the_queue_is_not_the_users():
    session = session_of([user("go"), *WAKE_UP, says(DONE), queue("enqueue", "/loop check")])
    assert session.queued_prompt == ""
