import json

import pytest

import openloops
from openloops.adapters.agents.registry import CLINE_EXTENSION, apps_home
from openloops.core.errors import Failure
from tests.adapters.agents.reading import GO, commands, left_open, session
from tests.adapters.agents.writers import CWD, START, Ran, Replied, Typed
from tests.adapters.agents.writers.cline import call, message, report_of, write
from tests.adapters.agents.writers.files import iso, save
from tests.transcripts import DONE, QUESTION

TASK = str(START)


def test_each_command_of_a_call_has_its_own_status():
    given = {"commands": ["ls", {"command": "make", "args": ["test"]}, "rm a"]}
    reports = [report_of(Ran("ls")), report_of(Ran("make test", "1 failed", 2))]
    write("s1", [GO, call("c1", "run_commands", given, reports)])
    assert commands() == [("ls", True), ("make test", False)]


def test_an_edit_that_failed_changed_no_file():
    write("s1", [GO, call("c1", "editor", {"path": "a.c"}, json.dumps({"success": False}))])
    assert session().files == ()


@pytest.mark.parametrize(
    ("status", "rule"),
    [("idle", "interrupted"), ("failed", "api-error"), ("cancelled", "mid-turn")],
)
def test_the_manifest_tells_how_an_unfinished_turn_ended(status, rule):
    write("s1", [GO, Ran("ls")], status=status)
    assert left_open()[0] == rule
    write("s1", [GO, Replied(DONE)], status=status)
    assert left_open() is None


def test_prompts_are_told_from_the_clients_text():
    steps = [
        Typed("<mode_notice>The user switched to act mode.</mode_notice>go"),
        [message("user", "[SYSTEM] This run is not complete.")],
        [message("user", "A hook says hello.", metadata={"displayRole": "system"})],
        [message("user", "Half done.", metadata={"kind": "compaction_summary"})],
        [message("user", '<user_command slash="team">build it</user_command>')],
    ]
    write("s1", steps)
    assert session().opening_prompts == ("go", "/team build it")
    assert session().compaction == "Half done."


def test_an_imported_session_counts_once_it_goes_on():
    metadata = {"importedFrom": {"tool": "codex", "importedAt": iso(START + 1500)}}
    write("s1", [GO, Replied(QUESTION)], metadata=metadata)
    assert session().imported
    write("s1", [GO, Replied(QUESTION), Typed("reject it")], metadata=metadata)
    assert not session().imported


def say(kind, text=""):
    return {"type": "say", "say": kind, "text": text if isinstance(text, str) else json.dumps(text)}


def ask(kind, text=""):
    return {"type": "ask", "ask": kind, "text": say(kind, text)["text"]}


def write_task(*entries):
    storage = apps_home() / "Code" / CLINE_EXTENSION
    chat = [say("task", GO.text), say("api_req_started", {}), *entries]
    timed = [{"ts": START + number, **entry} for number, entry in enumerate(chat)]
    save(storage / "state/taskHistory.json", [{"id": TASK, "cwdOnTaskInitialization": CWD}])
    save(storage / "tasks" / TASK / "ui_messages.json", timed)


FINISHED = [say("completion_result", f"{DONE}HAS_CHANGES"), ask("completion_result")]
FOLLOW_UP = ask("followup", {"question": "Tabs?", "options": ["Yes", "No"]})


@pytest.mark.parametrize(
    ("entries", "loop"),
    [
        ([*FINISHED, ask("resume_completed_task")], None),
        ([FOLLOW_UP], ("unanswered-ask", "Tabs? (Yes / No)")),
        ([FOLLOW_UP, say("user_feedback", "Yes"), say("api_req_started", {}), *FINISHED], None),
        ([ask("plan_mode_respond", {"response": QUESTION})], ("question", QUESTION)),
        ([ask("api_req_failed", {"message": "Out of credit"})], ("api-error", "Out of credit")),
        ([say("api_req_started", {"cancelReason": "user_cancelled"})], ("interrupted", GO.text)),
        ([say("text", "Let me look."), say("command", "ls")], ("mid-turn", "Let me look.")),
        ([say("task_progress", "- [ ] Document"), *FINISHED], ("unfinished-tasks", "Document")),
    ],
)
def test_how_a_task_of_the_extension_ends(entries, loop):
    write_task(*entries)
    assert left_open(TASK) == loop


def test_a_task_has_its_folder_and_edits_and_reopens_only_in_the_editor():
    edit = say("tool", {"tool": "editedExistingFile", "path": "a.c"})
    write_task(edit, say("api_req_started", {}), *FINISHED)
    assert (session(TASK).cwd, session(TASK).files) == (CWD, ("a.c",))
    assert openloops.sync()["errors"] == []
    assert "only in the editor" in openloops.resume(TASK)["error"]


def test_a_script_drives_it_until_a_person_resumes_it():
    again = [message("user", '<user_input mode="yolo">go on</user_input>')]
    write("s1", [GO, Replied(QUESTION), again], interactive=False)
    assert session().scripted
    write("s1", [GO, Replied(QUESTION), Typed("reject it")], interactive=False)
    assert not session().scripted


def test_a_message_is_refused_rather_than_lost():
    write("s1", [GO, Replied(QUESTION)])
    with pytest.raises(Failure, match="takes no prompt"):
        openloops.resume("s1", message="reject it")
