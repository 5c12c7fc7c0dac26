import json
from hashlib import sha256

import pytest

import openloops
from openloops.adapters.transcripts.expiry import expiring
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.agents.gemini.results import result_of
from openloops.core.times import DAY
from tests.adapters.agents.reading import GO, commands, left_open, session
from tests.adapters.agents.writers import CWD, START, Ran, Refused, Replied, Stopped, Typed
from tests.adapters.agents.writers.files import save
from tests.adapters.agents.writers.gemini import name_of, write, write_document
from tests.transcripts import DONE, QUESTION

AGAIN = Typed("now tabs")


def rewind(step):
    return [{"$rewindTo": name_of(step)}]


REPORTS = {
    "Output: fine\nProcess Group PGID: 5": ("ok", "fine", 0),
    "Output: (empty)\nExit Code: 1\nBackground PIDs: 7, 8\nProcess Group PGID: 5": ("error", "", 1),
    "Output: a\nExit Code: 9\nb\nProcess Group PGID: 5": ("ok", "a\nExit Code: 9\nb", 0),
    "Output: a\nExit Code: 9\nExit Code: 3\nProcess Group PGID: 5": ("error", "a\nExit Code: 9", 3),
    '<untrusted_context source="x">\nOutput: a\nExit Code: 2\n</untrusted_context>': (
        "error",
        "a",
        2,
    ),
    "Command: a\nb\nDirectory: x\nOutput: c\nError: (none)\nExit Code: 2\nSignal: (none)\n"
    "Process Group PGID: (none)\n\nNote: that took long.": ("error", "c", 2),
    "Output too large. See: /t/1\nOutput: a\n...\nz\nExit Code: 1": ("error", "a\n...\nz", 1),
    "Output: a\nSignal: 9\nProcess Group PGID: 5": ("unknown", "", None),
    "Command moved to background (PID: 5). Output hidden.": ("unknown", "", None),
    "Command was automatically cancelled because it exceeded the timeout": ("unknown", "", None),
}


@pytest.mark.parametrize(("report", "expected"), REPORTS.items())
def test_how_a_command_ended(report, expected):
    result = result_of("", "c1", {"output": report}, is_command=True)
    assert (result.outcome, result.output, result.exit_code) == expected


def test_a_test_runners_last_error_stays_in_its_output():
    report = "Output: running\nError: no such module\nExit Code: 1\nProcess Group PGID: 5"
    result = result_of("", "c1", {"output": report}, is_command=True)
    assert result.output == "running\nError: no such module"
    passed = result_of("", "c1", {"output": "Output: a\nError: none found"}, is_command=True)
    assert passed.outcome == "ok"


@pytest.mark.parametrize(
    "text",
    [
        "<session_context>\nThis is the Gemini CLI.\n</session_context>",
        "<hook_context>Be brief.</hook_context>",
        "I ran the following shell command:\n```sh\nls\n```",
        "System: Please continue.",
        "Please continue.",
    ],
)
def test_the_clients_text_is_no_prompt(text):
    write("s1", [GO, Ran("ls"), Typed(text), Replied(DONE)])
    assert (session().last_user_prompt, session().turn_count) == (GO.text, 1)


def test_an_error_is_shown_without_its_brackets():
    write("s1", [GO, Refused('[API Error: {"error":{"message":"Out of credit"}}]')])
    assert left_open() == ("api-error", "API Error: Out of credit")


def test_a_prompt_is_what_was_typed():
    write("s1", [Typed("fix @a.c\n--- Content from referenced files ---\nint a;")])
    assert session().last_user_prompt == "fix @a.c"
    typed = {"id": "m", "type": "user", "content": "A long recipe", "displayContent": "/review"}
    write("s1", [[typed]])
    assert session().last_user_prompt == "/review"


@pytest.mark.parametrize(
    ("steps", "loop"),
    [
        ([AGAIN, Replied(QUESTION), rewind(2)], None),
        ([AGAIN, Ran("ls"), Stopped(), rewind(2)], None),
        ([AGAIN, Replied("Done."), AGAIN, Replied(QUESTION), rewind(2)], None),
        ([AGAIN, rewind(2)], "api-error"),
        ([AGAIN, Ran("ls"), rewind(3)], "api-error"),
        ([AGAIN, [{"$patch": {"removeIds": [name_of(2)]}}]], "api-error"),
        ([AGAIN, Stopped(), rewind(2)], "interrupted"),
        ([AGAIN, rewind(2), Stopped()], "interrupted"),
    ],
)
def test_a_rewind_is_told_from_a_request_that_failed(steps, loop):
    write("s1", [GO, Replied(DONE), *steps])
    assert (left_open() or [None])[0] == loop


def test_messages_that_are_copied_after_a_summary_count_once():
    summary = Typed("<state_snapshot>The parser is broken.</state_snapshot>")
    copies = [
        {"id": "c1", "type": "gemini", "content": [{"text": "Got it."}]},
        {"id": "c2", "type": "user", "content": [{"text": GO.text}]},
        {"id": "c3", "type": "gemini", "content": [{"text": QUESTION}]},
        {"$patch": {"removeIds": [name_of(0), name_of(1)]}},
    ]
    write("s1", [GO, Replied(QUESTION), summary, copies, AGAIN, Replied(DONE)])
    assert (session().turn_count, session().compaction) == (2, "The parser is broken.")
    write("s1", [GO, Ran("ls"), summary, copies])
    assert left_open()[0] == "mid-turn"


def test_a_new_list_of_messages_adds_only_what_is_new():
    def message(name, minute, kind, text):
        at = f"2026-08-20T10:0{minute}:00.000Z"
        return {"id": name, "timestamp": at, "type": kind, "content": text}

    messages = [message(name_of(0), 0, "user", GO.text), message("new", 5, "gemini", QUESTION)]
    write("s1", [GO, Ran("ls"), [{"$set": {"messages": messages}}]])
    assert (session().turn_count, commands()) == (1, [("ls", True)])
    assert left_open() == ("question", QUESTION)


def test_the_log_of_a_resumed_document_replaces_it():
    write_document("s1", [GO, Replied(QUESTION)])
    write("s1", [GO, Replied(QUESTION), AGAIN, Replied(DONE)])
    assert len(find_transcripts().sessions["s1"]) == 1 and left_open() is None


def test_an_older_subagents_document_is_no_session():
    write_document("s1", [GO, Ran("ls"), Replied(QUESTION)], kind="subagent")
    assert openloops.sync()["written"] == 0


@pytest.mark.parametrize("folder", ["widget", sha256(CWD.encode()).hexdigest()])
def test_a_project_without_a_marker_is_found_in_the_list(folder, home):
    project = write_document("s1", [GO, Replied(DONE)]).parent.parent
    (project / ".project_root").unlink()
    project.rename(project.with_name(folder))
    assert session().cwd == ""
    save(home / ".gemini/projects.json", {"projects": {CWD: "widget"}})
    assert session().cwd == CWD


def test_a_session_whose_only_prompt_was_taken_back_cannot_be_resumed():
    write("s1", [GO, rewind(0)])
    openloops.sync()
    assert "took back its only prompt" in openloops.resume("s1")["error"]
    argv = openloops.resume("s1", from_digest=True)["argv"]
    assert argv[:2] == ["gemini", "--prompt-interactive"]


@pytest.mark.parametrize("writer", [write, write_document])
@pytest.mark.parametrize(
    ("retention", "days"),
    [
        ({}, 30),
        ({"maxAge": "2w"}, 14),
        ({"maxCount": 1}, 0),
        ({"maxCount": 2}, 30),
        ({"enabled": False}, None),
        ({"maxAge": "soon"}, None),
    ],
    ids=str,
)
def test_retention_goes_by_the_last_turn_and_the_settings(writer, retention, days, home):
    writer("s1", [GO], title="A title that was added today")
    settings = json.dumps({"general": {"sessionRetention": retention}, "url": "https://a"})
    save(home / ".gemini/settings.json", f"// Mine.\n{settings}".encode())
    deleted = expiring(find_transcripts(), ["s1"], START / 1000 + 99 * DAY)
    assert deleted == ({} if days is None else {"s1": START / 1000 + days * DAY})
