"""A conversation as Pi records it. It has no tools for questions, todos or subagents."""

from pathlib import Path

from tests.adapters.agents import writers as w
from tests.adapters.agents.writers.files import as_bytes, iso, save


def _text(text):
    return [{"type": "text", "text": text}] if text else []


def assistant(content, reason, **fields):
    usage = {"input": 10, "output": 5, "cacheRead": 0, "cost": {"input": 0, "output": 0}}
    message = {"role": "assistant", "content": content, "model": "mock", "usage": usage}
    return {**message, "stopReason": reason, **fields}


def _call(call, tool, arguments, report, failed=False, saying=""):
    block = {"type": "toolCall", "id": call, "name": tool, "arguments": arguments}
    result = {"role": "toolResult", "toolCallId": call, "content": _text(report), "isError": failed}
    return [assistant([*_text(saying), block], "toolUse"), result]


def _messages(step, call):
    match step:
        case w.Typed(text):
            return [{"role": "user", "content": _text(text)}]
        case w.Replied(text):
            return [assistant(_text(text), "stop")]
        case w.Ran(command, output, code, saying):
            status = f"\n\nCommand exited with code {code}" if code else ""
            report = (output or "(no output)") + status
            return _call(call, "bash", {"command": command}, report, bool(code), saying)
        case w.Edited(path):
            return _call(call, "edit", {"path": path}, "Successfully replaced 1 block(s).")
        case w.Viewed(path, text):
            return _call(call, "read", {"path": path}, text)
        case w.Stopped():
            return [assistant([], "aborted", errorMessage="Operation aborted")]
        case w.Refused(message):
            return [assistant([], "error", errorMessage=message)]
    return []


def records(session, steps, cwd=w.CWD, title=""):
    header = {"type": "session", "version": 3, "id": session, "timestamp": iso(w.START), "cwd": cwd}
    entries = [{"type": "session_info", "timestamp": iso(w.START), "name": title}]
    for at, step in w.timed(steps):
        for message in _messages(step, f"call_{at}"):
            entries.append({"type": "message", "timestamp": iso(at), "message": message})
    for number, entry in enumerate(entries):
        entry |= {"id": f"e{number}", "parentId": f"e{number - 1}" if number else None}
    return [header, *entries]


def write(session, steps, cwd=w.CWD, title=""):
    folder = Path.home() / ".pi/agent/sessions" / f"-{cwd.replace('/', '-')}--"
    path = folder / f"2026-08-20T10-00-00-000Z_{session}.jsonl"
    return save(path, as_bytes(records(session, steps, cwd, title)))
