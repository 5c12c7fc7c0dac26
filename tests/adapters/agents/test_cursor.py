import json
import os
import shutil
import sqlite3

import pytest

import openloops
from openloops.adapters.transcripts.find import find_transcripts
from openloops.adapters.transcripts.read import Plan
from openloops.adapters.transcripts.sessions import read_session
from openloops.core.agents.cursor.prompts import milliseconds_in, typed_in
from openloops.core.loops.find import loops_of_session
from openloops.core.times import DAY, moment, stamp
from tests.adapters.agents.writers import Asked, Edited, Ran, Replied, Typed, cursor
from tests.adapters.agents.writers.cursor import says, transcripts, user, write_records
from tests.transcripts import DONE, HANDOFF, QUESTION, data_dir

GO = Typed("fix the parser")
ASKING = [GO, Replied(QUESTION)]
FAILS = Ran("make build", "a.c:3: error: expected ';'\n", 2)
ENDED = {"type": "turn_ended", "status": "success"}


def session():
    return read_session(find_transcripts().largest("s1"), Plan())


def loops():
    return [(loop.rule, loop.text) for loop in loops_of_session(session())]


def transcript(*records):
    write_records(transcripts() / "s1.jsonl", [user("<user_query>go</user_query>"), *records])
    return session()


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        (
            "<rules>x</rules><user_query>\nend at </user_query>?\n</user_query><a/>",
            "end at </user_query>?",
        ),
        ("<timestamp>now</timestamp>\nplain words", "plain words"),
        ("<user_info>OS: linux</user_info>", ""),
    ],
)
def test_what_was_typed(text, typed):
    assert typed_in(text) == typed


@pytest.mark.parametrize(
    ("written", "at"),
    [
        ("Tuesday, Aug 25, 2026, 11:21 AM (UTC+8)", "2026-08-25T03:21"),
        ("Tuesday, Aug 25, 2026, 12:05\u202fAM (UTC-3:30)", "2026-08-25T03:35"),
        ("Tuesday, August 25, 2026, 12:05 PM (UTC)", "2026-08-25T12:05"),
        ("Tuesday, Aug 45, 2026, 11:21 AM (UTC+99)", None),
    ],
)
def test_when_it_was_typed(written, at):
    milliseconds = milliseconds_in(f"<timestamp>{written}</timestamp><user_query>go</user_query>")
    assert (milliseconds and stamp(milliseconds / 1000)[:16]) == at


def test_a_transcript_alone_gives_loops_and_edits_but_no_failures():
    cursor.write_transcript(
        "s1", [GO, Edited("/srv/widget/src/a.c"), *[FAILS] * 3, Replied(QUESTION)]
    )
    read = session()
    assert (read.cwd, read.files, read.cases) == ("/srv/widget", ("src/a.c",), ())
    assert [text for _, text in loops()] == [QUESTION]


def test_a_session_with_no_times_is_dated_by_its_file_and_keeps_its_marks():
    path = cursor.write_transcript("s1", ASKING)
    os.utime(path, (1_787_220_000, 1_787_220_000))
    os.utime(path.parent, (1_787_210_000, 1_787_210_000))
    assert session().ended_at == "2026-08-20T10:00:00.000Z"
    openloops.done("s1")
    os.utime(path)
    assert (openloops.sync()["errors"], openloops.ls()) == ([], [])
    cursor.write_transcript("s1", [*ASKING, Typed("reject it"), Replied("Shall I commit it?")])
    assert (openloops.sync()["errors"], len(openloops.ls())) == ([], 1)
    assert not list(data_dir().rglob("earlier"))


def test_a_file_that_was_copied_is_dated_by_its_last_prompt():
    stamped = "<timestamp>Tuesday, Aug 25, 2026, 11:21\u202fAM (UTC+8)</timestamp>"
    records = [user(f"{stamped}<user_query>go</user_query>"), says(QUESTION)]
    path = write_records(transcripts() / "s1.jsonl", records)
    began = moment("2026-08-25T03:21:00Z")
    for later, ended in ((600, "03:31"), (30 * DAY, "03:21")):
        os.utime(path, (began + later, began + later))
        assert (moment(session().started_at), session().ended_at[11:16]) == (began, ended)


def test_an_earlier_turns_loop_is_kept_though_it_has_no_time():
    steps = [GO, Replied(f"{DONE} {HANDOFF}"), Typed("rename the lexer"), Replied("Renamed it.")]
    cursor.write_transcript("s1", steps)
    openloops.sync()
    [row] = openloops.loops()["rows"]
    assert row["text"] == HANDOFF and moment(row["at"])


def test_its_folder_is_found_among_those_that_exist(home):
    folder = home / "my.projects" / "web-shop"
    folder.mkdir(parents=True)
    (home / "my").mkdir()
    cursor.write_transcript("s1", ASKING, cwd=folder)
    assert session().cwd == str(folder)


def test_merged_todos_keep_their_text():
    todos = [{"id": one, "content": one.title(), "status": "pending"} for one in ("parse", "docs")]
    change = says("", "TodoWrite", merge=True, todos=[{"id": "parse", "status": "completed"}])
    read = transcript(says("", "TodoWrite", todos=todos), change, says(DONE), ENDED)
    assert read.unfinished_tasks == ("Docs",)


def test_a_question_stands_until_the_agent_goes_on():
    question = {"prompt": "Tabs?", "options": [{"label": "Yes"}, {"label": "No"}]}
    asks = says("One thing first.", "AskQuestion", questions=[question])
    transcript(asks, ENDED)
    assert loops() == [("unanswered-ask", "Tabs? (Yes / No)")]
    transcript(asks, says(DONE), ENDED)
    assert loops() == []


def test_a_plan_waits_until_it_is_carried_out():
    plan = [says("", "CreatePlan", plan="# Split the parser\n\nSteps"), says("Here it is."), ENDED]
    transcript(*plan)
    assert loops() == [("unanswered-ask", "Approve this plan? Split the parser")]
    transcript(*plan, user("<user_query>build it</user_query>"), says(DONE), ENDED)
    assert loops() == []


@pytest.mark.parametrize("markers", [0, 1, 2])
def test_the_end_of_a_turn_may_be_missing_or_doubled(markers):
    transcript(says(DONE), *[ENDED] * markers)
    assert loops() == []


def test_an_error_after_some_words_cuts_the_turn_off():
    transcript(says("I will now"), {"type": "turn_ended", "status": "error", "error": "Limit hit"})
    assert loops() == [("api-error", "Limit hit")]


def test_the_oldest_format():
    text = (
        "user:\n<user_query>\ngo\n</user_query>\n\nassistant:\n[Thinking] Shall I?\n"
        "[Tool call] Write\n  path: /srv/widget/a.c\n\n[Tool result] Write\n\n"
        f"assistant:\n{QUESTION}\n"
    )
    transcripts().mkdir(parents=True)
    (transcripts() / "s1.txt").write_text(text)
    read = session()
    assert (read.last_user_prompt, read.last_assistant_text, read.files) == (
        "go",
        QUESTION,
        ("a.c",),
    )


def test_an_unknown_format_is_reported():
    write_records(transcripts() / "s1.jsonl", [{"speaker": "user", "words": "go"}])
    [error] = openloops.sync()["errors"]
    assert error["session"] == "s1" and "upgrade" in error["cure"]


def test_a_prompt_that_the_database_marks_as_a_machines_is_none():
    cursor.write("s1", [*ASKING, Typed("A task ended"), Replied("Noted.")])
    with cursor.connected() as opened:
        mark = "UPDATE cursorDiskKV SET value = json_set(value, '$.isSimulatedMsg', json('true'))"
        opened.execute(f"{mark} WHERE value LIKE '%A task ended%'")
    assert (session().turn_count, [text for _, text in loops()]) == (1, [QUESTION])


def test_a_subagent_with_a_transcript_of_its_own_is_no_session():
    cursor.write("s1", ASKING)
    cursor.write_transcript("child", ASKING)
    cursor.write_composer("child", ASKING, is_subagent=True)
    assert list(find_transcripts().sessions) == ["s1"]


def test_the_database_is_read_by_key_and_never_its_login(monkeypatch):
    cursor.write("s1", [GO, FAILS, Asked("Tabs?")])
    with cursor.connected() as opened:
        opened.execute("INSERT INTO cursorDiskKV VALUES ('composerData:s2', NULL)")
    cursor.write_transcript("s2", ASKING)
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        opened = connect(*arguments, **options)
        opened.set_trace_callback(statements.append)
        return opened

    monkeypatch.setattr(sqlite3, "connect", traced)
    assert openloops.sync()["written"] == 2
    assert not any("ItemTable" in one for one in statements)
    lookups = [one for one in statements if "cursorDiskKV" in one]
    assert lookups and all("WHERE key = " in one for one in lookups)


def test_a_damaged_database_is_reported_and_the_transcripts_are_still_read():
    cursor.write("s1", ASKING)
    cursor.database().write_bytes(b"junk" * 500)
    [error] = openloops.sync()["errors"]
    assert "state.vscdb" in error["what"]
    assert [row["session"] for row in openloops.ls()] == ["s1"]


def test_a_chat_of_the_command_line_has_its_title_and_is_resumed(home, monkeypatch):
    cursor.write_transcript("s1", ASKING)
    cursor.write_command_line_store("s1", home, "New Agent")
    assert (session().ai_title, session().cwd) == ("", str(home))
    openloops.sync()
    cursor.write_command_line_store("s1", home, "Parser repair")
    assert (openloops.sync()["written"], openloops.ls()[0]["title"]) == (1, "Parser repair")
    resumed = openloops.resume("s1")
    assert (resumed["argv"], resumed["cwd"]) == (["cursor-agent", "--resume", "s1"], str(home))
    shutil.move(home / ".cursor", home / "moved")
    monkeypatch.setenv("CURSOR_CONFIG_DIR", str(home / "moved"))
    assert openloops.resume("s1")["env"] == {"CURSOR_CONFIG_DIR": str(home / "moved")}


def test_a_chat_of_the_editor_says_where_it_reopens():
    cursor.write("s1", ASKING)
    openloops.sync()
    assert "Cursor's editor" in openloops.resume("s1")["error"]
    program, prompt = openloops.resume("s1", from_digest=True)["argv"]
    assert program == "cursor-agent" and QUESTION in prompt


def test_a_damaged_line_costs_only_itself():
    path = cursor.write_transcript("s1", ASKING)
    path.write_text(json.dumps(says("torn"))[:30] + "\n" + path.read_text())
    assert (session().damaged, [text for _, text in loops()]) == (1, [QUESTION])
