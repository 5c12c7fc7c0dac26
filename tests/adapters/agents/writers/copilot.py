"""A conversation as GitHub Copilot CLI records it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.adapters.agents import writers as w
from tests.adapters.agents.writers.files import as_bytes, iso, save

_USAGE = {"usage": {f"counter{number}": number for number in range(30)}}


def event(kind, /, **data):
    return {"type": kind, "data": data}


def _step_of_model(content, requests):
    return [
        event("assistant.turn_start", turnId="0"),
        event("session.usage_record", **_USAGE),
        event("assistant.message", content=content, toolRequests=requests, model="mock"),
    ]


def call(name, tool, arguments, report, saying=""):
    """A call whose `report` is None never ends."""
    request = {"toolCallId": name, "name": tool, "arguments": arguments}
    events = _step_of_model(saying, [request])
    events.append(
        event("tool.execution_start", toolCallId=name, toolName=tool, arguments=arguments)
    )
    if report is not None:
        result = {"content": report, "detailedContent": report}
        events.append(
            event("tool.execution_complete", toolCallId=name, success=True, result=result)
        )
        events.append(event("assistant.turn_end", turnId="0"))
    return events


def _delegated(name, runs):
    own = [event("user.message", content="Survey the files", source="agent-lead")]
    for number, run in enumerate(runs):
        own += events_of(run, f"{name}_{number}")
    own += _step_of_model("Shall I go on?", [])
    for one in own:
        one["data"]["parentToolCallId"] = name
    started = event("subagent.started", toolCallId=name, agentDisplayName="survey")
    own = [started, *own, event("subagent.completed", toolCallId=name)]
    outer = call(name, "task", {"prompt": "Survey the files"}, "Shall I go on?")
    return [*outer[:-2], *({**one, "agentId": f"agent_{name}"} for one in own), *outer[-2:]]


def events_of(step, name):
    match step:
        case w.Typed(text):
            return [event("user.message", content=text, transformedContent=f"<date/>{text}")]
        case w.Replied(text):
            return [*_step_of_model(text, []), event("assistant.turn_end", turnId="0")]
        case w.Ran(command, output, code, saying):
            report = f"{output.rstrip()}\n<shellId: 0 completed with exit code {code}>"
            return call(name, "bash", {"command": command}, report, saying)
        case w.Edited(path):
            return call(name, "edit", {"path": path}, "File updated with changes.")
        case w.Viewed(path, text):
            return call(name, "view", {"path": path}, text)
        case w.Asked(question, answered):
            return call(name, "ask_user", {"message": question}, "User: yes" if answered else None)
        case w.Listed():
            return call(name, "sql", {"query": "INSERT INTO todos"}, "1 row(s) inserted.")
        case w.Delegated(runs):
            return _delegated(name, runs)
        case w.Stopped():
            return [event("abort", reason="user_abort")]
        case w.Refused(message):
            return [event("assistant.turn_start"), event("session.error", message=message)]
    return step  # A list of events stands for itself.


def records(session, steps, cwd=w.CWD):
    context = {"cwd": cwd, "branch": "main"}
    start = event("session.start", sessionId=session, version=1, context=context)
    timed = [(w.START, start)]
    timed += [(at, one) for at, step in w.timed(steps) for one in events_of(step, f"call_{at}")]
    return [{**one, "id": f"e{n}", "timestamp": iso(at)} for n, (at, one) in enumerate(timed)]


def write(session, steps, cwd=w.CWD, title=""):
    folder = Path.home() / ".copilot/session-state" / session
    save(folder / "workspace.yaml", f"name: {json.dumps(title)}\nuser_named: false\n".encode())
    (folder / "session.db").unlink(missing_ok=True)
    if lists := [step.todos for step in steps if isinstance(step, w.Listed)]:
        rows = [(todo, status.replace("completed", "done")) for todo, status in lists[-1].items()]
        with closing(sqlite3.connect(folder / "session.db")) as database, database:
            database.execute("CREATE TABLE todos (title, status)")
            database.executemany("INSERT INTO todos VALUES (?, ?)", rows)
    return save(folder / "events.jsonl", as_bytes(records(session, steps, cwd)))
