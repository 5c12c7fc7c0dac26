"""Cursor's three stores. They are written from a description of the formats, not recorded."""

import json
import re
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from openloops.adapters.agents.registry import apps_home
from openloops.core.times import stamp
from tests.adapters.agents import writers as w

_TABLES = """
    PRAGMA synchronous = off; PRAGMA journal_mode = wal;
    CREATE TABLE IF NOT EXISTS ItemTable (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);
    CREATE TABLE IF NOT EXISTS cursorDiskKV (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);
    CREATE TABLE IF NOT EXISTS composerHeaders (composerId TEXT PRIMARY KEY, workspaceId TEXT,
        lastUpdatedAt INTEGER, isArchived INTEGER, isSubagent INTEGER, value TEXT);
"""


def database():
    return apps_home() / "Cursor" / "User" / "globalStorage" / "state.vscdb"


@contextmanager
def connected():
    database().parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(database())) as opened, opened:
        opened.executescript(_TABLES)
        yield opened


def transcripts(cwd=w.CWD):
    slug = re.sub("[^A-Za-z0-9]+", "-", str(cwd)).strip("-")
    return Path.home() / ".cursor" / "projects" / slug / "agent-transcripts"


def user(text):
    return {"role": "user", "message": {"content": [{"type": "text", "text": text}]}}


def says(text="", tool="", **given):
    blocks = [{"type": "text", "text": f"{text}\n\n[REDACTED]"}]
    blocks += [{"type": "tool_use", "name": tool, "input": given}] if tool else []
    return {"role": "assistant", "message": {"content": blocks}}


def _records(step):
    match step:
        case w.Typed(text):
            return [user(f"<open_files>a.c</open_files>\n<user_query>\n{text}\n</user_query>")]
        case w.Replied(text):
            return [says(text), {"type": "turn_ended", "status": "success"}]
        case w.Ran(command, _, _, saying):
            return [says(saying, "Shell", command=command)]
        case w.Edited(path):
            return [says("", "StrReplace", path=path)]
        case w.Viewed(path, _):
            return [says("", "Read", path=path)]
        case w.Asked(question, answered):
            return [says("", "AskQuestion", questions=[{"prompt": question}])] if answered else []
        case w.Listed(todos):
            listed = [{"id": one, "content": one, "status": state} for one, state in todos.items()]
            return [says("", "TodoWrite", todos=listed, merge=False)]
        case w.Stopped():
            return [{"type": "turn_ended", "status": "error", "error": "User aborted request"}]
        case w.Refused(message):
            return [{"type": "turn_ended", "status": "error", "error": message}]
    return [says("", "Task", description="Survey")]


def _call(name, params, result):
    call = {"name": name, "status": "completed", "params": json.dumps(params)}
    return {"type": 2, "toolFormerData": {**call, "result": result and json.dumps(result)}}


def _bubble(step):
    match step:
        case w.Typed(text) | w.Replied(text):
            return {"type": 1 if isinstance(step, w.Typed) else 2, "text": text}
        case w.Ran(command, output, code, _):
            result = {"output": output, "exitCodeV2": code}
            return _call("run_terminal_command_v2", {"command": command}, result)
        case w.Edited(path):
            return _call("edit_file_v2", {"relativeWorkspacePath": Path(path).name}, {})
        case w.Viewed(path, text):
            return _call("read_file_v2", {"path": path}, {"contents": text})
        case w.Asked(question, answered):
            result = {"answers": ["yes"]} if answered else None
            return _call("ask_question", {"questions": [{"prompt": question}]}, result)
        case w.Stopped() | w.Refused():
            return {"type": 2}
    return _call("other", {}, {})


def write_records(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def write_transcript(session, steps, cwd=w.CWD):
    records = [record for step in steps for record in _records(step)]
    return write_records(transcripts(cwd) / session / f"{session}.jsonl", records)


def write_composer(session, steps, cwd=w.CWD, title="", is_subagent=False):
    bubbles = {
        str(at): {**_bubble(step), "createdAt": stamp(at / 1000)} for at, step in w.timed(steps)
    }
    order = [{"bubbleId": one} for one in bubbles]
    values = {f"bubbleId:{session}:{one}": bubble for one, bubble in bubbles.items()}
    composer = {"name": title, "createdAt": w.START, "fullConversationHeadersOnly": order}
    values[f"composerData:{session}"] = composer
    with connected() as opened:
        rows = [(key, json.dumps(value)) for key, value in values.items()]
        opened.executemany("INSERT INTO cursorDiskKV VALUES (?, ?)", rows)
        header = (session, "1a2b", w.START, 0, is_subagent, "{}")
        opened.execute("INSERT OR REPLACE INTO composerHeaders VALUES (?, ?, ?, ?, ?, ?)", header)
    workspace = database().parents[1] / "workspaceStorage" / "1a2b"
    workspace.mkdir(parents=True, exist_ok=True)
    (workspace / "workspace.json").write_text(json.dumps({"folder": f"file://{cwd}"}))


def write_command_line_store(session, cwd, title):
    folder = Path.home() / ".cursor" / "chats" / "0cc175b9" / session
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "meta.json").write_text(json.dumps({"cwd": str(cwd)}))
    with closing(sqlite3.connect(folder / "store.db")) as opened, opened:
        opened.execute("CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT)")
        meta = json.dumps({"name": title, "createdAt": w.START}).encode().hex()
        opened.execute("INSERT OR REPLACE INTO meta VALUES ('0', ?)", [meta])


def write(session, steps, cwd=w.CWD, title=""):
    """A session of the editor, which is in its database too."""
    path = write_transcript(session, steps, cwd)
    write_composer(session, steps, cwd, title)
    for at, step in w.timed(steps):
        if isinstance(step, w.Delegated):
            errand = [w.Typed("Survey"), *step.runs, w.Replied("Shall I go on?")]
            records = [record for one in errand for record in _records(one)]
            write_records(path.parent / "subagents" / f"survey{at}.jsonl", records)
            write_composer(f"survey{at}", errand, cwd, is_subagent=True)
    return path
