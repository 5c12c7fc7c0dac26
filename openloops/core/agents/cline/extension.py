"""The chat of Cline's older extension for editors, which is a list of what it said and asked.

It records no exit status, so a command's outcome is never known.
"""

from openloops.core.agents.cline.shapes import ClineRecord
from openloops.core.agents.dialogue import DialogueReader
from openloops.core.agents.tools import checklist
from openloops.core.transcript.events import Event, Tasks, ToolResult
from openloops.core.transcript.markup import ATTACHMENT
from openloops.core.transcript.records import decode_json, text_at

_EDITS = ("editedExistingFile", "newFileCreated", "fileDeleted")
_ERRORS = ("api_req_failed", "mistake_limit_reached", "auto_approval_max_req_reached")
# The extension adds these to a reply or a command, as notes for its own display.
_MARKS = ("HAS_CHANGES", "REQ_APP")


def events_of(reader: DialogueReader, at: str, entry: ClineRecord) -> list[Event]:
    kind, text = entry.say or entry.ask, entry.text or ""
    for mark in _MARKS:
        text = text.removesuffix(mark)
    # Early releases give the task as the first text.
    if kind in ("task", "user_feedback") or not reader.chain.turns_started:
        return reader.prompted(at, text or ATTACHMENT, at, scripted=False)
    if kind in ("text", "completion_result"):
        return reader.said(at, text, at, final=kind == "completion_result" and not entry.partial)
    if kind == "plan_mode_respond":
        reply = text_at(decode_json(text), "response") or text
        return reader.said(at, reply, at, final=not entry.partial)
    if kind == "followup":
        return reader.called(at, at, "ask_question", decode_json(text) or {"question": text})
    if kind == "task_progress":
        return [Tasks(at, checklist(text), whole=True)]
    if kind in _ERRORS:
        return reader.cut_off(at, text_at(decode_json(text), "message") or text)
    if kind == "command":
        return reader.called(at, at, "run_commands", {"command": text})
    if kind == "tool":
        given = decode_json(text)
        tool = "editor" if text_at(given, "tool") in _EDITS else "tool"
        return reader.called(at, at, tool, given)
    return _request_began(reader, at, text) if kind == "api_req_started" else []


def _request_began(reader: DialogueReader, at: str, text: str) -> list[Event]:
    """The request holds the results of the calls before it, and is marked if it was stopped."""
    request = decode_json(text)
    sent = text_at(request, "request")
    went_well = "The user denied" not in sent and "The tool execution failed" not in sent
    events: list[Event] = []
    for call, tool in list(reader.awaited.items()):
        is_known = went_well and tool != "run_commands"
        events += reader.answered(ToolResult(at, call, "ok" if is_known else "unknown"))
    if not reader.is_busy:
        reader.stage = "working"
    reason = text_at(request, "cancelReason")
    if reason == "user_cancelled":
        return events + reader.interrupted(at)
    if reason:
        return events + reader.cut_off(at, text_at(request, "streamingFailedMessage"))
    return events
