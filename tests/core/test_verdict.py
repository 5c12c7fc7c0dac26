import pytest

import openloops
from openloops import Session, classify
from tests.transcripts import (
    DONE,
    HANDOFF,
    QUESTION,
    calls,
    exchange,
    failing,
    queue,
    result,
    says,
    session_of,
    synthetic,
    system,
    user,
    write,
)

ASK = calls(
    "AskUserQuestion",
    questions=[{"question": "Which?", "options": [{"label": "A"}, {"label": "B"}]}],
)
ESCAPE = user("[Request interrupted by user for tool use]")
SUMMARY = user(
    "This session is being continued from a previous conversation", isCompactSummary=True
)
TODO = calls("TodoWrite", todos=[{"content": "Write docs", "status": "pending"}])
LAUNCH = [calls("Agent", description="Audit"), result("Async agent launched. agentId: a1")]
NOTICE = user(
    "<task-notification><task-id>b</task-id><status>completed</status></task-notification>"
)
MORE = user("now the docs")


@pytest.mark.parametrize(
    ("ending", "rule", "kind", "sentence"),
    [
        ([MORE, synthetic("API Error: 500")], "api-error", "cut-off", "API Error: 500"),
        ([MORE], "unanswered-prompt", "unfinished", "now the docs"),
        ([queue("enqueue", "and push")], "queued-prompt", "unfinished", "and push"),
        ([MORE, says({"type": "thinking"})], "mid-turn", "cut-off", "now the docs"),
        ([MORE, says("Let me look:"), calls("Read")], "mid-turn", "cut-off", "Let me look"),
        ([MORE, calls("Read"), result("x")], "mid-turn", "cut-off", "now the docs"),
        (
            [MORE, says("Done.", message={"stop_reason": "tool_use"})],
            "mid-turn",
            "cut-off",
            "Done.",
        ),
        ([MORE, SUMMARY], "mid-turn", "cut-off", "now the docs"),
        ([MORE, calls("Read"), ESCAPE], "interrupted", "cut-off", "now the docs"),
        ([MORE, ASK], "unanswered-ask", "question", "Which? (A / B)"),
        (
            [MORE, ASK, result("no", error=True), ESCAPE],
            "unanswered-ask",
            "question",
            "Which? (A / B)",
        ),
        (
            [calls("ExitPlanMode", plan="# Plan: Split it\n1. x")],
            "unanswered-ask",
            "question",
            "Approve this plan? Split it",
        ),
        ([TODO, result("ok"), says(DONE)], "unfinished-tasks", "unfinished", "Write docs"),
        ([*LAUNCH, says(DONE)], "background-agent", "waiting", "Audit"),
    ],
)
def test_structure_overrules_an_earlier_report_of_finished_work(ending, rule, kind, sentence):
    verdict = classify(session_of([*exchange(DONE), *ending]))
    assert (verdict.state, verdict.confidence) == ("open", "high")
    assert (verdict.rule, verdict.kind, verdict.sentence) == (rule, kind, sentence)
    assert verdict.cues


@pytest.mark.parametrize(
    "ending",
    [
        [],
        [NOTICE],
        [system("compact_boundary", compactMetadata={"trigger": "manual"}), SUMMARY],
        [MORE, ASK, result("A"), says(DONE)],
        [system("away_summary", content="Next: write the docs.")],
    ],
)
def test_finished_work_is_archived(ending):
    assert classify(session_of([*exchange(DONE), *ending])).state == "archive"


def test_a_closing_question_is_shown_before_unfinished_tasks():
    verdict = classify(session_of([user("go"), TODO, result("ok"), says(QUESTION)]))
    assert (verdict.kind, verdict.sentence) == ("question", QUESTION)


@pytest.mark.parametrize("machine", [NOTICE, user("Stop hook feedback: lint", isMeta=True)])
def test_a_reply_to_a_machine_does_not_bury_what_was_put_to_the_user(machine):
    woken = [*exchange(HANDOFF), machine, says(DONE)]
    assert classify(session_of(woken)).sentence == HANDOFF
    assert (
        classify(session_of([*woken, *exchange(DONE, "done, now fix the parser")])).state
        == "archive"
    )


@pytest.mark.parametrize(
    ("recap", "at", "expected"),
    [
        ("All done; nothing is left.", "11", ("archive", "high")),
        ("Next: decide on the schema.", "11", ("open", "high")),
        ("All done; nothing is left.", "09", ("open", "low")),
    ],
)
def test_a_recap_decides_only_what_the_closing_left_in_doubt_and_only_if_newer(recap, at, expected):
    session = Session(
        "s",
        last_assistant_text="Hmm.",
        last_turn_at="2026-08-20T10:00:00Z",
        recap=recap,
        recap_at=f"2026-08-20T{at}:00:00Z",
    )
    assert (classify(session).state, classify(session).confidence) == expected


def test_a_session_with_no_words_is_open_in_doubt():
    assert (classify(Session("s")).state, classify(Session("s")).confidence) == ("open", "low")


EDIT = [calls("Edit", "e", file_path="a.c"), result("ok", "e")]
PASSES = [calls("Bash", "p", command="make build"), result("built", "p")]


@pytest.mark.parametrize(
    ("ending", "kind"),
    [
        ([], "failing"),
        ([says(DONE)], "failing"),
        ([*EDIT, says("I changed the file.")], "failing"),
        ([*EDIT, says(DONE)], ""),
        ([*PASSES, says(DONE)], ""),
        ([says(QUESTION)], "question"),
    ],
)
def test_a_repeated_failure_stays_open_until_there_is_a_sign_that_it_went_away(ending, kind):
    write("s1", [user("build it"), *failing(), *ending])
    openloops.sync()
    [row] = openloops.ls(state="all")
    assert row["kind"] == kind
    assert kind != "failing" or "`make build` failed 3 times" in row["left_open"]


FINISH_TODOS = calls("TodoWrite", "w", todos=[])
TASK = [calls("TaskCreate", subject="Write docs"), result("Task #1 created")]
FINISH_TASK = calls("TaskUpdate", "w", taskId="1", status="completed")
REVIEW = user("<command-name>/review</command-name>")


@pytest.mark.parametrize(
    ("ending", "rule"),
    [
        ([queue("enqueue", "/tmp is full, clean it")], "queued-prompt"),
        ([REVIEW, user("<task>Review it</task>", isMeta=True)], "mid-turn"),
        ([user("Stop hook feedback: tests fail", isMeta=True)], "mid-turn"),
        ([ASK, says(DONE)], "unanswered-ask"),
        (
            [calls("AskUserQuestion", questions=[{"question": "Why?", "options": None}])],
            "unanswered-ask",
        ),
        (
            [TODO, result("ok"), FINISH_TODOS, result("bad", "w", True), says(DONE)],
            "unfinished-tasks",
        ),
        ([*TASK, FINISH_TASK, result("bad", "w", True), says(DONE)], "unfinished-tasks"),
        ([calls("TaskUpdate", taskId="7", status="in_progress"), says(DONE)], "unfinished-tasks"),
        (
            [calls("Agent"), result("x", toolUseResult={"status": "async_launched"}), says(DONE)],
            "background-agent",
        ),
        ([MORE, synthetic("Request timed out")], "api-error"),
    ],
)
def test_less_usual_endings_are_not_archived(ending, rule):
    assert classify(session_of([*exchange(DONE), *ending])).rule == rule


@pytest.mark.parametrize("between", [[], [says({"type": "thinking"})]])
def test_a_second_reply_does_not_take_back_a_question(between):
    assert classify(session_of([*exchange(), *between, says("Done.")])).sentence == QUESTION


def test_a_question_that_the_agent_went_on_to_settle_is_not_open():
    records = [*exchange(), calls("Read"), result("ok"), says(DONE)]
    assert classify(session_of(records)).state == "archive"


@pytest.mark.parametrize(
    "reply",
    ['{"ok": false, "next": "Should I?"}', "[1, 2]", '```json\n{"a": 1}\n```', '{"a":1}\n{"a":2}'],
)
def test_a_reply_that_is_only_json_is_finished(reply):
    verdict = classify(session_of(exchange(reply)))
    assert (verdict.state, verdict.confidence, verdict.rule) == ("archive", "high", "json-reply")


@pytest.mark.parametrize("reply", [f'{{"a": 1}}\n\n{QUESTION}', f"[1] {QUESTION} [2]"])
def test_words_beside_json_are_still_read(reply):
    assert classify(session_of(exchange(reply))).state == "open"


@pytest.mark.parametrize(
    ("banner", "shown"),
    [
        ('API Error: 529 {"type":"error","error":{"message":"Busy"}}', "API Error: 529 Busy"),
        ("Claude AI usage limit reached|1750000000", "Claude AI usage limit reached"),
    ],
)
def test_an_error_is_shown_in_words(banner, shown):
    assert classify(session_of([user("go"), synthetic(banner)])).sentence == shown
