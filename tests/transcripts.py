"""Claude Code transcripts, written record by record."""

import json
import os
from datetime import datetime, timedelta
from pathlib import Path

from openloops.core.agents.claude.reader import ClaudeReader
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.fold_result import session_from

DONE = "Fixed the parser and committed it. All 42 tests pass."
QUESTION = "Which should it do with a tab: reject it, or convert it to spaces?"
HANDOFF = "You will need to rotate the deploy key."
START = datetime(2026, 8, 20, 10)


def user(text, **fields):
    return {"type": "user", "message": {"role": "user", "content": text}, **fields}


def says(*blocks, message=None, **fields):
    content = [{"type": "text", "text": one} if isinstance(one, str) else one for one in blocks]
    body = {"role": "assistant", "model": "claude-test", "content": content, **(message or {})}
    return {"type": "assistant", "message": body, **fields}


def synthetic(text, **fields):
    return says(text, message={"model": "<synthetic>"}, **fields)


def calls(name, call="c1", **given):
    return says({"type": "tool_use", "id": call, "name": name, "input": given})


def result(text, call="c1", error=False, **fields):
    block = {"type": "tool_result", "tool_use_id": call, "content": text, "is_error": error}
    return user([block], **fields)


def system(subtype, **fields):
    return {"type": "system", "subtype": subtype, **fields}


def queue(operation, content=None):
    return {"type": "queue-operation", "operation": operation, "content": content}


def exchange(reply=QUESTION, prompt="fix the parser"):
    return [user(prompt), says(reply)]


def failing(times=3, command="make build", edits=False, first=0):
    records = []
    for n in range(first, first + times):
        if edits:
            records += [calls("Edit", f"e{n}", file_path="/srv/widget/a.c"), result("ok", f"e{n}")]
        error = "Exit code 2\na.c:3: error: expected ';'"
        records += [calls("Bash", f"b{n}", command=command), result(error, f"b{n}", error=True)]
    return records


def stamp(second, start=START):
    return (start + timedelta(seconds=second)).isoformat(timespec="milliseconds") + "Z"


def lines(records, *, first=0, start=START, **fields):
    """Conversation records get an id, a time and a place unless they have one. Bytes pass."""
    data, number = b"", first
    for record in records:
        if isinstance(record, dict):
            if record["type"] in ("user", "assistant", "system"):
                usual = {"uuid": f"u{number}", "timestamp": stamp(number, start)}
                record = {**usual, "cwd": "/srv/widget", "gitBranch": "main", **fields, **record}
                number += 1
            record = json.dumps(record).encode() + b"\n"
        data += record
    return data


def projects():
    return Path(os.environ["HOME"], ".claude", "projects")


def write(session, records, *, folder="-srv-widget", root=None, **options):
    path = (root or projects()) / folder / f"{session}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lines(records, **options))
    return path


def append(path, records, first=1000, **options):
    with path.open("ab") as file:
        file.write(lines(records, first=first, **options))


def session_of(records, **options):
    reader, fold = ClaudeReader(), Fold()
    fold.feed(reader.read(lines(records, **options)))
    return session_from(fold, "s1", "claude", reader.latest, ())


def data_dir():
    return Path(os.environ["HOME"], ".local", "share", "openloops")


def state_dir():
    return Path(os.environ["HOME"], ".local", "state", "openloops")


def digests():
    """Every file in the store, by its path there."""
    root = data_dir() / "digests"
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def conversations():
    """Every kept conversation, by its path in their folder."""
    root = data_dir() / "conversations"
    return {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*.md")}


def everything_written():
    folders = (data_dir(), state_dir())
    return b"".join(p.read_bytes() for one in folders for p in one.rglob("*") if p.is_file())


def chained(records):
    """The records with each one's parent filled in, unless it names its own. Ids are u0, u1, …"""
    linked, number = [], 0
    for record in records:
        if record["type"] in ("user", "assistant", "system"):
            record = {"parentUuid": f"u{number - 1}" if number else None, **record}
            number += 1
        linked.append(record)
    return linked


def notice(task, status):
    body = f"<task-id>{task}</task-id><status>{status}</status>"
    return user(f"<task-notification>{body}</task-notification>")
