"""A conversation as Gemini CLI records it: as a log, or as the document of its older releases."""

from pathlib import Path

from tests.adapters.agents import writers as w
from tests.adapters.agents.writers.files import as_bytes, iso, save

_TOKENS = {"input": 10, "output": 5, "cached": 0, "thoughts": 0, "tool": 0, "total": 15}


def _from_model(name, text, **fields):
    return {"id": name, "type": "gemini", "content": text, "tokens": _TOKENS, **fields}


def _call(name, tool, arguments, report, saying=""):
    """The message is written without its call, with it, and with its result."""
    call = {"id": f"call_{name}", "name": tool, "args": arguments, "status": "scheduled"}
    messages = [_from_model(name, saying), _from_model(name, saying, toolCalls=[call])]
    if report is not None:
        result = [{"functionResponse": {"id": call["id"], "response": {"output": report}}}]
        ended = {**call, "status": "success", "result": result}
        messages.append(_from_model(name, saying, toolCalls=[ended]))
        messages.append({"id": f"{name}_result", "type": "user", "content": result})
    return messages


def _messages(step, name):
    match step:
        case w.Typed(text):
            return [{"id": name, "type": "user", "content": [{"text": text}]}]
        case w.Replied(text):
            return [_from_model(name, text)]
        case w.Ran(command, output, code, saying):
            status = f"\nExit Code: {code}" if code else ""
            report = (
                f"Output: {output.rstrip() or '(empty)'}{status}\nProcess Group PGID: {name[-6:]}"
            )
            report = f"<untrusted_context>\n{report}\n</untrusted_context>"
            return _call(name, "run_shell_command", {"command": command}, report, saying)
        case w.Edited(path):
            return _call(name, "replace", {"file_path": path}, "Successfully modified file.")
        case w.Viewed(path, text):
            return _call(name, "read_file", {"file_path": path}, text)
        case w.Asked(question, answered):
            questions = {"questions": [{"question": question}]}
            return _call(name, "ask_user", questions, "yes" if answered else None)
        case w.Listed(todos):
            items = [{"description": todo, "status": status} for todo, status in todos.items()]
            return _call(name, "write_todos", {"todos": items}, "Updated.")
        case w.Delegated():
            return _call(name, "invoke_agent", {"prompt": "Survey the files"}, "Finished.")
        case w.Stopped():
            return [{"id": name, "type": "info", "content": "Request cancelled."}]
        case w.Refused(message):
            return [{"id": name, "type": "error", "content": message}]
    return step  # A list of records stands for itself.


def name_of(step_number):
    """The id of the message of a step."""
    return f"m{w.START + 1000 * step_number}"


def records(session, steps, title="", kind="main"):
    log = [{"sessionId": session, "startTime": iso(w.START), "kind": kind}]
    for at, step in w.timed(steps):
        for record in _messages(step, f"m{at}"):
            log.append({**record, "timestamp": iso(at)} if "id" in record else record)
        log.append({"$set": {"lastUpdated": iso(at)}})
    return [*log, {"$set": {"summary": title}}]


def _path(session, steps, cwd, suffix):
    """Write all that lies beside a session's file."""
    project = Path.home() / ".gemini/tmp" / Path(cwd).name
    save(project / ".project_root", cwd.encode())
    for at, step in w.timed(steps):
        if isinstance(step, w.Delegated):
            own = records(f"a{at}", [w.Typed("Survey the files"), *step.runs], kind="subagent")
            save(project / "chats" / session / f"a{at}.jsonl", as_bytes(own))
    return project / "chats" / f"session-2026-08-20T10-00-{session[:8]}{suffix}"


def write(session, steps, cwd=w.CWD, title=""):
    return save(_path(session, steps, cwd, ".jsonl"), as_bytes(records(session, steps, title)))


def write_document(session, steps, cwd=w.CWD, title="", kind="main"):
    latest = {record["id"]: record for record in records(session, steps) if "id" in record}
    messages = [message for name, message in latest.items() if not name.endswith("_result")]
    document = {"sessionId": session, "lastUpdated": iso(w.START), "messages": messages}
    return save(_path(session, steps, cwd, ".json"), {**document, "summary": title, "kind": kind})
