"""Sessions in the tables of OpenCode 1 and 2, as the recordings define them."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from tests.adapters.agents import writers as w
from tests.support import REPO


def database(agent="opencode"):
    return Path.home() / ".local" / "share" / agent / f"{agent}.db"


def recording(schema):
    return (REPO / "tests" / "recordings" / f"opencode-{schema}.sql").read_text()


@contextmanager
def connected(schema, path=None, *, recorded=False):
    """The database, with that version's tables. It commits at the end."""
    path = path or database()
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as opened, opened:
        opened.executescript("PRAGMA synchronous = off; PRAGMA journal_mode = wal")
        sessions = "session" if schema == 1 else "session_v2"
        if not opened.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [sessions]).fetchone():
            script = recording(schema)
            script = script if recorded else script.partition("INSERT INTO")[0]
            opened.executescript(f"DROP TABLE IF EXISTS session_message; {script}")
        yield opened


def insert(opened, table, **row):
    values = [json.dumps(one) if isinstance(one, dict | list) else one for one in row.values()]
    marks = ", ".join("?" * len(row))
    opened.execute(f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({marks})", values)


def add_session(opened, schema, session, cwd=w.CWD, title="", at=w.START, **columns):
    title = title or "New session - 2026-08-20T10:00:00.000Z"
    row = {"project_id": "p", "slug": "s", "directory": cwd, "title": title, "version": "1"}
    times = {"time_created": at, "time_updated": at}
    insert(
        opened, "session" if schema == 1 else "session_v2", id=session, **row, **times, **columns
    )


def add_message(opened, schema, session, at, kind, parts=(), **fields):
    message = f"msg_{at}{session}"
    data = {"time": {"created": at, "completed": at}, **fields}
    row = {"session_id": session, "time_created": at, "time_updated": at}
    if schema == 2:
        data |= {"content": list(parts)} if kind == "assistant" else {}
        insert(opened, "session_message", id=message, type=kind, seq=at, data=data, **row)
        return message
    insert(opened, "message", id=message, data={"role": kind, **data}, **row)
    for number, part in enumerate(parts):
        insert(
            opened, "part", id=f"prt_{at}{session}{number}", message_id=message, data=part, **row
        )
    return message


def text(words, **fields):
    return {"type": "text", "text": words, **fields}


def tool(schema, name, given, output="", status="completed", error=None, **metadata):
    state = {"status": status, "input": given, "metadata": metadata, "error": error}
    if schema == 1:
        return {"type": "tool", "tool": name, "callID": "c", "state": {**state, "output": output}}
    return {"type": "tool", "name": name, "id": "c", "state": {**state, "content": [text(output)]}}


def _parts(schema, step):
    path_key = "filePath" if schema == 1 else "path"
    match step:
        case w.Ran(command, output, code, saying):
            name = "bash" if schema == 1 else "shell"
            return [text(saying), tool(schema, name, {"command": command}, output, exit=code)]
        case w.Edited(path):
            return [tool(schema, "edit", {path_key: path}, "Edit applied successfully.")]
        case w.Viewed(path, content):
            return [tool(schema, "read", {path_key: path}, content)]
        case w.Asked(question, answered):
            status = "completed" if answered else "running"
            return [tool(schema, "question", {"questions": [{"question": question}]}, "", status)]
        case w.Listed(todos):
            listed = [{"content": one, "status": status} for one, status in todos.items()]
            return [tool(schema, "todowrite", {"todos": listed})]
    return [tool(schema, "task", {"description": "Survey"})]


def add_steps(opened, schema, session, steps, start=w.START):
    for at, step in w.timed(steps, start):

        def add(kind, parts=(), at=at, **fields):
            add_message(opened, schema, session, at, kind, parts, **fields)

        match step:
            case w.Typed(words):
                add("user", [text(words)], **({"text": words, "agents": []} if schema == 2 else {}))
            case w.Replied(words):
                add("assistant", [text(words)], finish="stop")
                if schema == 2:
                    add("idle", at=at + 1, outcome="succeeded")
            case w.Stopped() if schema == 1:
                add("assistant", error={"name": "MessageAbortedError"})
            case w.Stopped():
                add("idle", outcome="interrupted")
            case w.Refused(message) if schema == 1:
                add("assistant", error={"name": "APIError", "data": {"message": message}})
            case w.Refused(message):
                add("assistant", finish="error", error={"type": "provider", "message": message})
            case _:
                add("assistant", _parts(schema, step), finish="tool-calls")
        if isinstance(step, w.Delegated):
            child = f"{session}child{at}"
            add_session(opened, schema, child, parent_id=session)
            errand = [w.Typed("Survey"), *step.runs, w.Replied("Shall I go on?")]
            add_steps(opened, schema, child, errand, at + 10)


def write(session, steps, cwd=w.CWD, title="", *, schema=1, path=None, **columns):
    with connected(schema, path) as opened:
        for table in ("message", "part") if schema == 1 else ("session_message",):
            opened.execute(f"DELETE FROM {table} WHERE session_id = ?", [session])
        add_session(opened, schema, session, cwd, title, **columns)
        add_steps(opened, schema, session, steps)


def write_2(session, steps, **options):
    write(session, steps, schema=2, **options)


def write_kilo(session, steps, **options):
    write(session, steps, path=database("kilo"), **options)


def write_old_files(session, steps, cwd=w.CWD, title=""):
    """The same records as JSON files, which is how releases before the database kept them."""
    storage = database().parent / "storage"
    shutil.rmtree(storage / "message" / session, ignore_errors=True)
    with closing(sqlite3.connect(":memory:")) as opened:
        opened.executescript(recording(1).partition("INSERT INTO")[0])
        add_session(opened, 1, session, cwd, title)
        add_steps(opened, 1, session, steps)
        records = {}
        for one, parent, name in opened.execute("SELECT id, parent_id, title FROM session"):
            records[f"session/p/{one}"] = {"parentID": parent, "directory": cwd, "title": name}
        for table, owner in (("message", "session_id"), ("part", "message_id")):
            for one, folder, data in opened.execute(f"SELECT id, {owner}, data FROM {table}"):
                records[f"{table}/{folder}/{one}"] = json.loads(data)
    for name, record in records.items():
        path = storage / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(record, indent=2))
