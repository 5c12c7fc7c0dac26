import json
import os
import sqlite3
import subprocess
import sys
import time

import pytest

import openloops
from openloops.adapters.agents import database as databases
from openloops.adapters.jobs import job
from openloops.adapters.transcripts.find import find_transcripts
from openloops.adapters.transcripts.read import Plan
from openloops.adapters.transcripts.running import running_sessions
from openloops.adapters.transcripts.sessions import read_session
from openloops.core.loops.find import loops_of_session
from tests import transcripts
from tests.adapters.agents.writers import START, Listed, Ran, Replied, Typed
from tests.adapters.agents.writers.opencode import (
    add_message,
    add_session,
    add_steps,
    connected,
    database,
    insert,
    text,
    tool,
    write,
)
from tests.support import SHARED, needs_shared, ol
from tests.transcripts import DONE, QUESTION

GO = Typed("fix the parser")
ASKING = [GO, Replied(QUESTION)]
LATER = START + 60_000
SESSION = "ses_d28d34984ffeabb4OztlZ00yPJ"
both_versions = pytest.mark.parametrize("schema", [1, 2])


def session(name="s1"):
    return read_session(find_transcripts().largest(name), Plan())


def loops(name="s1"):
    return [(loop.rule, loop.text) for loop in loops_of_session(session(name))]


def then(schema, kind, *parts, at=LATER, **fields):
    with connected(schema) as opened:
        return add_message(opened, schema, "s1", at, kind, parts, **fields)


def recorded(schema):
    with connected(schema, recorded=True):
        pass
    sessions = map(session, find_transcripts().sessions)
    return {one.first_user_prompt: one for one in sessions}


@both_versions
def test_the_recorded_scenarios(schema):
    sessions = recorded(schema)
    found = {
        prompt: [(loop.rule, loop.text) for loop in loops_of_session(one)]
        for prompt, one in sessions.items()
    }
    todos = [("unfinished-tasks", "Make the test pass; Update the docs")]
    assert found == {
        "Fix the rounding": todos if schema == 1 else [],  # Version 2 has no todos.
        "Hit an API error": [("api-error", "The mock refuses this request")],
        "Choose a database": [
            ("unanswered-ask", "Which database should we use? (Postgres / SQLite)")
        ],
        "Run the slow job": [("interrupted", "Run the slow job")],
    }
    scripted = {prompt for prompt, one in sessions.items() if one.scripted}
    assert scripted == {"Fix the rounding", "Hit an API error"}
    work = sessions["Fix the rounding"]
    assert (work.turn_count, work.files, work.ai_title) == (3, ("price.py",), "Mock title")
    assert work.cases == ()  # The command failed only twice.


@both_versions
def test_a_third_failure_in_the_recording_makes_a_case(schema):
    work = recorded(schema)["Fix the rounding"]
    again = Ran("sh check.sh", "FAILED test_round - assert 1 == 2\n", 3)
    with connected(schema) as opened:
        add_steps(opened, schema, work.key, [GO, again, Replied("I ran it.")], 1_799_000_000_000)
    [case] = session(work.key).cases
    assert (case["command"], case["count"], case["status"]) == ("sh check.sh", 3, "active")
    assert loops(work.key)[0][0] == "repeated-failure"


@needs_shared
def test_real_sessions():
    exports = sorted((SHARED / "data" / "agents" / "real" / "opencode").glob("*.json"))
    with connected(1) as opened:
        for export in (json.loads(path.read_bytes()) for path in exports):
            info = export["info"]
            permission = info.get("permission")
            add_session(
                opened, 1, info["id"], info["directory"], info["title"], permission=permission
            )
            for message in export["messages"]:
                at, name = message["info"]["time"]["created"], message["info"]["id"]
                row = {"session_id": info["id"], "time_created": at, "time_updated": at}
                insert(opened, "message", id=name, data=message["info"], **row)
                for part in message["parts"]:
                    insert(opened, "part", id=part["id"], message_id=name, data=part, **row)
    sessions = [session(path.stem) for path in exports]
    assert not any(one.damaged or one.ended_mid_turn for one in sessions)
    assert [one.scripted for one in sessions] == [True] * 3 + [False] * 3
    assert all(one.files for one in sessions[3:])


def test_what_the_client_writes_is_no_prompt():
    write("s1", ASKING)
    then(1, "user", text("The following tool was executed by the user", synthetic=True))
    then(1, "assistant", tool(1, "bash", {"command": "ls"}), at=LATER + 1)
    then(1, "user", {"type": "compaction"}, at=LATER + 2)
    then(1, "assistant", text("Goal: a parser."), at=LATER + 3, summary=True, finish="stop")
    then(1, "user", text("A plugin's notice", ignored=True), at=LATER + 4)
    read = session()
    assert (read.turn_count, read.compaction) == (1, "Goal: a parser.")
    assert [text for _, text in loops()] == [QUESTION]


def test_the_bookkeeping_of_version_2():
    write("s1", ASKING, schema=2, fork_session_id="s0")
    then(2, "model-switched")
    then(2, "shell", at=LATER + 1, command="ls", status="exited")
    then(2, "compaction", at=LATER + 2, summary="Goal: a parser.")
    then(2, "idle", at=LATER + 3, outcome="succeeded")
    then(2, "location-switched", at=LATER + 4, location={"directory": "/srv/moved"})
    read = session()
    assert (read.compaction, read.cwd, read.branched_from) == (
        "Goal: a parser.",
        "/srv/moved",
        "s0",
    )
    assert [text for _, text in loops()] == [QUESTION]


@both_versions
def test_a_reply_before_a_last_call_is_the_reply(schema):
    write("s1", [GO, Ran("git status", saying=QUESTION)], schema=schema)
    then(schema, "assistant", finish="stop")
    assert [text for _, text in loops()] == [QUESTION]
    assert not session().ended_mid_turn


def test_a_refused_call_ends_the_turn():
    write("s1", [GO])
    error = "The user rejected permission to use this specific tool call."
    refused = tool(1, "edit", {"filePath": "a.c"}, status="error", error=error)
    then(1, "assistant", refused, finish="tool-calls")
    assert (loops(), session().files) == ([("interrupted", GO.text)], ())


def test_a_reply_that_ran_out_of_room_is_cut_off():
    write("s1", [GO])
    then(1, "assistant", text("First,"), finish="length")
    assert loops()[0][0] == "api-error"


def test_the_clients_notes_do_not_hide_a_repeated_failure():
    notes = "...output truncated...\n\nFull output saved to: /tmp/tool_{}\n\nno such file\n"
    write("s1", [GO, *(Ran("make", notes.format(name), 2) for name in ("ab", "cd", "ef"))])
    [case] = session().cases
    assert (case["count"], case["failure"]) == (3, "no such file")


def test_a_patch_names_its_files():
    write("s1", [GO])
    patch = "*** Begin Patch\n*** Update File: /srv/widget/a.c\n*** Add File: b.c\n*** End Patch"
    then(1, "assistant", tool(1, "apply_patch", {"patchText": patch}), finish="tool-calls")
    assert session().files == ("a.c", "b.c")


def test_a_subagent_in_the_background_is_waited_for():
    write("s1", [GO])
    task = tool(1, "task", {"description": "Survey"}, background=True, sessionId="s2")
    then(1, "assistant", task, text(DONE), finish="stop")
    assert session().background_agents == ("Survey",)
    then(1, "user", text('<task id="s2" state="completed">', synthetic=True), at=LATER + 1)
    assert session().background_agents == ()


def test_a_command_in_the_background_is_waited_for_but_a_server_is_not():
    write("s1", [GO], schema=2)
    calls = [
        tool(2, "shell", {"command": command}, shellID=name)
        for name, command in (("sh1", "make bench"), ("sh2", "npm run dev"))
    ]
    for call in calls:
        call["state"]["metadata"]["status"] = "running"
    then(2, "assistant", *calls, text(DONE), finish="stop")
    assert session().background_work == ("make bench",)
    then(2, "synthetic", at=LATER + 1, text="<shell/>", metadata={"shellID": "sh1"})
    assert session().background_work == ()


def test_a_queued_prompt_and_parts_in_their_own_table():
    write("s1", [GO], schema=2)
    message = then(2, "assistant", finish="stop")
    with connected(2) as opened:
        row = {"session_id": "s1", "time_created": LATER}
        part = {"message_id": message, "ordinal": 0, "type": "text", "data": {"text": QUESTION}}
        insert(opened, "session_part", time_updated=LATER, **part, **row)
        queued = {"type": "user", "payload": {"text": "then docs"}, "delivery": "queue"}
        insert(opened, "session_inbox", id="q", enqueued_seq=1, **queued, **row)
    assert (session().last_assistant_text, session().queued_prompt) == (QUESTION, "then docs")


def test_the_table_of_todos_counts_where_no_call_wrote_them():
    write("s1", [GO, Replied(DONE)])
    with connected(1) as opened:
        todo = {"content": "Document", "status": "pending", "priority": "high", "position": 0}
        insert(opened, "todo", session_id="s1", time_created=0, time_updated=0, **todo)
    assert loops() == [("unfinished-tasks", "Document")]


@both_versions
def test_undo_counts_before_any_row_is_deleted(schema):
    steps = [GO, Replied(DONE), Typed("now tabs"), Listed({"Tabs": "pending"}), Replied(QUESTION)]
    write("s1", steps, schema=schema)
    openloops.sync()
    for undone, left in ((START + 2000, 1), (START, 0)):
        write("s1", steps, schema=schema, revert={"messageID": f"msg_{undone}s1"})
        assert (openloops.sync()["errors"], openloops.ls()) == ([], [])
        assert session().turn_count == left


@both_versions
def test_an_archived_session_is_done_until_it_goes_on(schema):
    write("s1", ASKING, schema=schema)
    openloops.sync()
    write("s1", ASKING, schema=schema, time_archived=LATER - 1)
    assert (openloops.sync()["moved"], openloops.ls()) == (1, [])
    then(schema, "assistant", text(QUESTION), finish="stop")
    assert len(loops()) == 1


def test_a_part_that_changes_in_place_is_noticed():
    write("s1", ASKING)
    openloops.sync()
    with connected(1) as opened:
        change = "UPDATE part SET data = ?, time_updated = ? WHERE data LIKE '%tab%'"
        opened.execute(change, (json.dumps(text(DONE)), LATER))
    assert openloops.sync()["moved"] == 1


def test_a_prompt_with_huge_diffs_is_still_read(monkeypatch):
    monkeypatch.setattr("openloops.adapters.transcripts.chunks.LONGEST_LINE", 2**18)
    write("s1", ASKING)
    then(1, "user", text("go on"), summary={"diffs": [{"before": "x" * 2**20}]})
    assert loops()[0] == ("unanswered-prompt", "go on")


def test_an_upgraded_database_gives_each_session_once():
    for name in ("old", "s1", "went-back"):
        write(name, ASKING)
    write("s1", [*ASKING, Typed("reject it"), Replied(DONE)], schema=2)
    write("went-back", ASKING, schema=2)
    write("went-back", [*ASKING, Typed("reject it"), Ran("ls"), Replied(DONE)])
    assert [len(copies) for copies in find_transcripts().sessions.values()] == [1, 1, 1]
    assert [len(loops(name)) for name in ("old", "s1", "went-back")] == [1, 0, 0]


def test_rows_that_are_only_in_the_log_are_read_during_a_write():
    with connected(1) as writer:
        add_session(writer, 1, "s1")
        add_steps(writer, 1, "s1", ASKING)
        writer.commit()
        add_steps(writer, 1, "s1", [Typed("not committed")], LATER)
        assert os.path.getsize(f"{database()}-wal") > 0
        done = ol("--json")
        assert (done.returncode, QUESTION in done.stdout) == (0, True)
        assert "not committed" not in done.stdout


def test_a_writer_that_comes_during_a_read_causes_another():
    write("s1", ASKING)
    counts = []

    def count(opened):
        counts.append(opened.execute("SELECT count(*) FROM session").fetchone()[0])
        if len(counts) == 1:
            write("s2", [Typed("x" * 10_000)])
        return counts[-1]

    assert (databases.read(str(database()), count), counts) == (2, [1, 2])


@both_versions
def test_only_named_tables_are_read_and_one_change_reads_one_session(schema, monkeypatch):
    with connected(schema) as opened:
        opened.execute("CREATE TABLE credential (value)")
        for number in range(200):
            add_session(opened, schema, f"s{number}")
            add_steps(opened, schema, f"s{number}", [Typed(f"task {number}"), Replied(DONE)])
    openloops.sync()
    then(schema, "assistant", text(QUESTION), finish="stop")
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        opened = connect(*arguments, **options)
        opened.set_trace_callback(statements.append)
        return opened

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", traced)
        assert openloops.sync()["unchanged"] == 199
    assert not any("credential" in one for one in statements)
    reads = [one for one in statements if "coalesce(data" in one]
    assert reads and all("'s1'" in one for one in reads)
    with connected(schema) as opened:
        plans = [
            row[3] for one in statements for row in opened.execute(f"EXPLAIN QUERY PLAN {one}")
        ]
    assert not [
        one for one in plans if one.startswith(("SCAN message", "SCAN part", "SCAN session"))
    ]


def _newer_tables():
    with connected(1) as opened:
        opened.execute("CREATE TABLE session_v3 (id)")


def _renamed_column():
    with connected(1) as opened:
        opened.execute("ALTER TABLE session RENAME COLUMN directory TO place")


FAULTS = {
    "newer tables": (_newer_tables, "upgrade openloops"),
    "a renamed column": (_renamed_column, "upgrade openloops"),
    "not a database": (lambda: database().write_bytes(b"junk" * 500), "backup"),
    "cut short": (lambda: os.truncate(database(), 9000), "backup"),
    "emptied": (lambda: os.truncate(database(), 0), "backup"),
}


@pytest.mark.parametrize(("spoil", "cure"), FAULTS.values(), ids=FAULTS)
def test_a_store_that_cannot_be_read_says_so_and_costs_no_other(spoil, cure):
    write("s1", ASKING)
    openloops.sync()
    spoil()
    transcripts.write("c1", transcripts.exchange(transcripts.HANDOFF, "deploy it"))
    [error] = openloops.sync()["errors"]
    assert "opencode.db" in error["what"] and cure in error["cure"]
    assert {row["session"] for row in openloops.ls()} == {"s1", "c1"}
    assert any(cure in one["cure"] for one in openloops.doctor()["errors"])


def test_a_damaged_store_never_reads_as_nothing_open():
    database().parent.mkdir(parents=True)
    database().write_bytes(b"junk" * 500)
    done = ol()
    assert done.returncode == 1 and "the database is damaged" in done.stderr
    assert "Nothing" not in done.stdout


def test_a_damaged_row_or_an_unknown_message_costs_one_session():
    for name in ("s1", "s2", "s3"):
        write(name, [Typed(name), Replied(DONE)], schema=2)
    with connected(2) as opened:
        opened.execute(
            "UPDATE session_message SET data = '{\"ti' WHERE session_id = 's1' AND type != 'user'"
        )
        opened.execute("UPDATE session_message SET type = 'novelty' WHERE session_id = 's2'")
    [error] = openloops.sync()["errors"]
    assert (error["session"], error["cause"]) == (
        "s2",
        "its messages are of kinds that are not known",
    )
    assert [row["session"] for row in openloops.ls()] == ["s1"]


def test_doctor_counts_each_agents_sessions_and_calls_no_damaged_store_empty():
    write("s1", ASKING)
    transcripts.write("c1", transcripts.exchange())
    database("kilo").parent.mkdir()
    database("kilo").write_bytes(b"junk" * 500)
    checks = [one for one in openloops.doctor()["checks"] if one["name"] == "transcripts"]
    assert [(one["status"], one["detail"].partition(" in ")[0]) for one in checks] == [
        ("problem", f"could not read {database('kilo')}: the database is damaged"),
        ("ok", "Claude Code: 1 transcript"),
        ("ok", "OpenCode: 1 transcript"),
    ]


def test_its_variables_move_it(home, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    folder = home / "data" / "opencode"
    for name, file in (
        ("usual", "opencode.db"),
        ("dev", "opencode-dev.db"),
        ("work", "work.sqlite"),
    ):
        write(name, ASKING, path=folder / file, cwd=str(home))
    assert set(find_transcripts().sessions) == {"usual", "dev"}
    monkeypatch.setenv("OPENCODE_DB", "work.sqlite")
    assert openloops.sync()["written"] == 3
    assert job.from_this_shell("cron", 900).environment["OPENCODE_DB"] == "work.sqlite"
    assert openloops.resume("usual")["env"] == {"OPENCODE_DB": ""}
    monkeypatch.setenv("OPENCODE_DB", "typo.db")
    assert [error["cure"] for error in find_transcripts().errors] == ["check OPENCODE_DB"]
    monkeypatch.delenv("OPENCODE_DB")
    assert openloops.resume("work")["env"] == {"OPENCODE_DB": str(folder / "work.sqlite")}


@pytest.mark.parametrize("agent", ["opencode", "kilo"])
def test_a_session_is_resumed_by_its_short_id(agent, home):
    write(SESSION, ASKING, cwd=str(home), path=database(agent))
    assert openloops.resume("2365")["argv"] == [agent, "--session", SESSION]
    openloops.sync()
    [row] = openloops.ls()
    assert (row["agent"], row["short_id"]) == (agent, "2365f3f3")
    resumed = openloops.resume("2365f3f3", from_digest=True)
    assert (resumed["argv"][:2], resumed["cwd"]) == ([agent, "--prompt"], str(home))


def test_a_message_reaches_a_session_of_either_version(home):
    write("s1", ASKING, cwd=str(home))
    write("s2", ASKING, cwd=str(home), schema=2)
    old, new = (openloops.resume(name, message="Reject it") for name in ("s1", "s2"))
    assert old["prepare"] == ["opencode", "run", "--session", "s1", "Reject it"]
    assert (new["prepare"], new["argv"][-2:]) == ([], ["--prompt", "Reject it"])


HOLD_OPEN = """
import sqlite3, sys
opened = sqlite3.connect(sys.argv[1])
print(opened.execute("SELECT count(*) FROM sqlite_master").fetchone(), flush=True)
input()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="locks cannot be seen there")
@both_versions
def test_a_turn_is_running_only_while_its_process_has_the_database_open(schema):
    write("killed-earlier", [GO, Ran("ls")], schema=schema)
    argv = [sys.executable, "-c", HOLD_OPEN, str(database())]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        client.stdout.readline()
        now = int(time.time() * 1000) + 1000
        with connected(schema) as opened:
            for name, steps in (("busy", [GO, Ran("ls")]), ("idle", ASKING)):
                add_session(opened, schema, name, at=now)
                add_steps(opened, schema, name, steps, now)
        attended = running_sessions().attended
        client.kill()
    assert (attended, running_sessions().attended) == ({"busy"}, set())
