"""Copilot chats of VS Code. They are written from a description of the format, not recorded."""

import json

from openloops.adapters.agents.registry import apps_home
from tests.adapters.agents import writers as w


def chats(cwd=w.CWD, user=None, workspace="1a2b"):
    folder = (user or apps_home() / "Code" / "User") / "workspaceStorage" / workspace
    (folder / "chatSessions").mkdir(parents=True, exist_ok=True)
    (folder / "workspace.json").write_text(json.dumps({"folder": f"file://{cwd}"}))
    return folder / "chatSessions"


def request(text, *response, at=w.START, state=1, **fields):
    return {
        "requestId": f"request_{at}",
        "timestamp": at,
        "message": {"text": text},
        "response": list(response),
        "modelState": {"value": state},
        **fields,
    }


def tool(name, data=None, **fields):
    call = {"kind": "toolInvocationSerialized", "toolId": name, "isComplete": True}
    return {**call, "isConfirmed": {"type": 1}, "toolSpecificData": data, **fields}


def terminal(command, output="", code=0, **fields):
    data = {
        "kind": "terminal",
        "commandLine": {"original": command},
        "terminalCommandState": {"exitCode": code},
        "terminalCommandOutput": {"text": output.replace("\n", "\r\n")},
    }
    return tool("run_in_terminal", data, **fields)


def _parts(step):
    match step:
        case w.Replied(text):
            return [{"kind": "thinking", "value": "Shall I say so?"}, {"value": text}]
        case w.Ran(command, output, code, saying):
            return [{"value": saying}, terminal(command, output, code)]
        case w.Edited(path):
            uri = {"$mid": 1, "path": path, "scheme": "file"}
            edit = {"kind": "textEditGroup", "uri": uri, "edits": [], "done": True}
            fence, block = {"value": "\n```\n"}, {"kind": "codeblockUri", "uri": uri}
            return [tool("copilot_replaceString"), fence, block, edit, fence]
        case w.Viewed(path, text):
            return [tool("copilot_readFile", resultDetails={"input": path, "output": text})]
        case w.Asked(question, answered):
            questions = [{"title": question}]
            return [{"kind": "questionCarousel", "questions": questions, "isUsed": answered}]
        case w.Listed(todos):
            listed = [{"title": one, "status": status} for one, status in todos.items()]
            return [tool("manage_todo_list", {"kind": "todoList", "todoList": listed})]
        case w.Delegated(runs):
            calls = [terminal(*run[:3], subAgentInvocationId="survey") for run in runs]
            return [tool("runSubagent", {"kind": "subagent"}), *calls]
    return []


def changes(steps, title=""):
    """The log, in which a request is added and then grows."""
    log = [{"kind": 0, "v": {"version": 3, "requests": []}}]
    number = -1
    for at, step in w.timed(steps):
        if isinstance(step, w.Typed):
            number += 1
            log.append({"kind": 2, "k": ["requests"], "v": [request(step.text, at=at, state=0)]})
            continue
        place = ["requests", number]
        log.append({"kind": 2, "k": [*place, "response"], "v": _parts(step)})
        if isinstance(step, w.Refused):
            result = {"errorDetails": {"message": step.message}}
            log.append({"kind": 1, "k": [*place, "result"], "v": result})
        if state := {w.Replied: 1, w.Stopped: 2, w.Refused: 3}.get(type(step)):
            log.append(
                {"kind": 1, "k": [*place, "modelState"], "v": {"value": state, "completedAt": at}}
            )
    return [*log, {"kind": 1, "k": ["customTitle"], "v": title}] if title else log


def write_log(path, log):
    path.write_text("".join(json.dumps(change) + "\n" for change in log))
    return path


def write(session, steps, cwd=w.CWD, title=""):
    return write_log(chats(cwd) / f"{session}.jsonl", changes(steps, title))
