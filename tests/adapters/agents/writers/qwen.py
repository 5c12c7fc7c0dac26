"""A conversation as Qwen Code records it."""

from pathlib import Path

from tests.adapters.agents import writers as w
from tests.adapters.agents.writers.files import as_bytes, iso, save


def system(subtype, **payload):
    return {"type": "system", "subtype": subtype, "systemPayload": payload}


def telemetry(name, request="s########0", **fields):
    event = {"event.name": f"qwen-code.{name}", "prompt_id": request, "duration_ms": 10, **fields}
    return system("ui_telemetry", uiEvent=event)


def _from_model(*parts):
    message = {"role": "model", "parts": [{"text": "Let me think.", "thought": True}, *parts]}
    return [telemetry("api_response"), {"type": "assistant", "model": "mock", "message": message}]


def call(name, tool, arguments, response, status="success", saying=""):
    """A call whose `response` is None never ends."""
    function = {"id": name, "name": tool}
    found = _from_model({"text": saying}, {"functionCall": {**function, "args": arguments}})
    if response is not None:
        message = {"parts": [{"functionResponse": {**function, "response": response}}]}
        result = {"type": "tool_result", "message": message, "toolCallResult": {"status": status}}
        found += [telemetry("tool_call"), result]
    return found


def _records(step, name):
    match step:
        case w.Typed(text):
            message = {"role": "user", "parts": [{"text": text}]}
            return [{"type": "user", "provenance": "real_user", "message": message}]
        case w.Replied(text):
            return _from_model({"text": text})
        case w.Ran(command, output, code, saying):
            report = (
                f"Command: {command}\nDirectory: (root)\nOutput: {output.rstrip() or '(empty)'}\n"
                f"Error: (none)\nExit Code: {code}\nSignal: (none)\nProcess Group PGID: (none)"
            )
            key, status = ("error", "error") if code else ("output", "success")
            arguments = {"command": command}
            return call(name, "run_shell_command", arguments, {key: report}, status, saying)
        case w.Edited(path):
            return call(name, "edit", {"file_path": path}, {"output": "Updated."})
        case w.Viewed(path, text):
            return call(name, "read_file", {"file_path": path}, {"output": text})
        case w.Asked(question, answered):
            response = {"output": "yes"} if answered else None
            return call(
                name, "ask_user_question", {"questions": [{"question": question}]}, response
            )
        case w.Listed(todos):
            items = [{"content": todo, "status": status} for todo, status in todos.items()]
            return call(name, "todo_write", {"todos": items}, {"output": "Updated."})
        case w.Delegated():
            return call(name, "agent", {"prompt": "Survey the files"}, {"output": "Finished."})
        case w.Stopped():
            return call(name, "glob", {}, {"error": "[Operation Cancelled]"}, "cancelled")
        case w.Refused(message):
            return [telemetry("api_error", error_message=message)]
    return step  # A list of records stands for itself.


def records(session, steps, cwd=w.CWD, title=""):
    timed = [(at, one) for at, step in w.timed(steps) for one in _records(step, f"call_{at}")]
    timed.append((w.START, system("custom_title", customTitle=title, titleSource="auto")))
    place = {"sessionId": session, "cwd": cwd, "gitBranch": "main"}
    return [
        {"uuid": f"r{n}", "parentUuid": f"r{n - 1}" if n else None, "timestamp": iso(at)}
        | place
        | record
        for n, (at, record) in enumerate(timed)
    ]


def write(session, steps, cwd=w.CWD, title=""):
    project = Path.home() / ".qwen/projects" / cwd.replace("/", "-")
    for at, step in w.timed(steps):
        if isinstance(step, w.Delegated):
            own = records(session, [w.Typed("Survey the files"), *step.runs], cwd)
            save(project / "subagents" / session / f"agent-{at}.jsonl", as_bytes(own))
    log = as_bytes(records(session, steps, cwd, title))
    return save(project / "chats" / f"{session}.jsonl", log)
