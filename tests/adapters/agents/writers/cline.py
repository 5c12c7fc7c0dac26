"""A conversation as Cline records it. It has no tool for todos."""

import json
from pathlib import Path

from tests.adapters.agents import writers as w
from tests.adapters.agents.writers.files import save


def message(role, *blocks, **fields):
    content = [{"type": "text", "text": one} if isinstance(one, str) else one for one in blocks]
    return {"role": role, "content": content, **fields}


def call(name, tool, given, report, saying="", failed=False):
    use = {"type": "tool_use", "id": name, "name": tool, "input": given}
    result = {"type": "tool_result", "tool_use_id": name, "content": report, "is_error": failed}
    return [message("assistant", saying, use), message("user", result)]


def report_of(run):
    if not run.code:
        return {"query": run.command, "result": run.output, "success": True}
    error = f"Command exited with code {run.code}"
    result = f"[{error}]\n{run.output}"
    return {"query": run.command, "result": result, "error": error, "success": False}


def _messages(step, name):
    match step:
        case w.Typed(text):
            return [message("user", f'<user_input mode="act">{text}</user_input>')]
        case w.Replied(text):
            return [message("assistant", text)]
        case w.Ran(command, _, _, saying):
            return call(name, "run_commands", {"commands": [command]}, [report_of(step)], saying)
        case w.Edited(path):
            return call(name, "editor", {"path": path}, json.dumps({"success": True}))
        case w.Viewed(path, text):
            return call(name, "read_files", {"paths": [path]}, [{"result": text}])
        case w.Asked(question, answered):
            return call(name, "ask_question", {"question": question}, "", failed=not answered)
        case w.Delegated():
            return call(name, "spawn_agent", {"task": "Survey the files"}, "Finished.")
        case w.Stopped():
            aborted = {"error": "Command failed: Command was aborted", "success": False}
            return call(name, "run_commands", {"commands": ["sleep 90"]}, [aborted])
        case w.Refused(text):
            return [message("assistant", text, metadata={"displayRole": "error"})]
        case w.Listed():
            return []
    return step  # A list of messages stands for itself.


def _document(steps, agent):
    timed = [(at, one) for at, step in w.timed(steps) for one in _messages(step, f"call_{at}")]
    messages = [{"id": f"m{number}", "ts": at, **one} for number, (at, one) in enumerate(timed)]
    return {"version": 1, "agent": agent, "messages": messages}


def write(session, steps, cwd=w.CWD, title="", **manifest):
    folder = Path.home() / ".cline/data/sessions" / session
    for at, step in w.timed(steps):
        if isinstance(step, w.Delegated):
            own = _document([w.Typed("Survey the files"), *step.runs], "subagent")
            save(folder / f"agent_{at}.messages.json", own)
    usual = {"version": 1, "status": "cancelled", "interactive": True, "cwd": cwd}
    save(folder / f"{session}.json", {**usual, "metadata": {"title": title}, **manifest})
    return save(folder / f"{session}.messages.json", _document(steps, "lead"))
