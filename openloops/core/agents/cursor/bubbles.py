"""What the editor's database adds to a Cursor transcript: times, results and errors.

Cursor calls a message there a bubble. A transcript has no ids, so a bubble is matched with the
prompt, the reply or the call that has the same words, and equal ones are matched in order.
"""

from typing import Any

from msgspec import Struct

from openloops.core.agents.tools import exited
from openloops.core.nested import dig
from openloops.core.text import checksum
from openloops.core.transcript.events import ToolResult
from openloops.core.transcript.records import decode_json, text_at
from openloops.core.transcript.said import Scrub

_USER = 1
_COMMANDS = ("run_terminal_cmd", "run_terminal_command_v2")
_EDITS = ("edit_file_v2", "edit_file", "search_replace", "write", "apply_patch", "delete_file")
_PATH_KEYS = ("relativeWorkspacePath", "file_path", "path", "target_file", "targetFile")
_MATCHED_LENGTH = 200  # Of a prompt or a reply, this many characters have to agree.


class Bubble(Struct, omit_defaults=True):
    at: str = ""
    status: str = ""  # A call's status.
    exit_code: int | None = None
    output: str = ""
    is_machines: bool = False

    def result(self, at: str, call: str, *, is_command: bool) -> ToolResult:
        if self.exit_code is not None:
            return exited(at, call, self.exit_code, self.output)
        if is_command or self.status not in ("completed", "error"):
            return ToolResult(at, call, "unknown")
        return ToolResult(at, call, "ok" if self.status == "completed" else "error")


class Bubbles(Struct):
    # Both are by the checksum of a bubble's kind and words.
    stored: dict[int, list[Bubble]] = {}
    taken: dict[int, int] = {}
    error: str = ""  # What the last bubble reports, if it is an error.
    waiting_question: Any = None  # The arguments of the last bubble, if it awaits an answer.

    def add(self, at: str, record: Any) -> None:
        call, text = dig(record, "toolFormerData"), text_at(record, "text")
        error = dig(record, "errorDetails")
        if text or error or dig(call, "name"):
            self.error = _notice(error)
            self.waiting_question = None
        if dig(record, "type") == _USER:
            self._store("prompt", text, Bubble(at, is_machines=bool(record.get("isSimulatedMsg"))))
        elif text:
            self._store("reply", text, Bubble(at))
        if isinstance(call, dict):
            self._add_call(at, call)

    def _add_call(self, at: str, call: dict[str, Any]) -> None:
        name, bubble = text_at(call, "name"), Bubble(at, text_at(call, "status"))
        given = _decoded(call.get("params")) or _decoded(call.get("rawArgs"))
        if name in _COMMANDS:
            _note_exit(bubble, _decoded(call.get("result")))
            self._store("command", text_at(given, "command"), bubble)
        elif name in _EDITS:
            path = next(filter(None, (text_at(given, key) for key in _PATH_KEYS)), "")
            self._store("edit", file_name(path), bubble)
        elif name == "ask_question":
            result = _decoded(call.get("result"))
            if not result or dig(result, "answers") == []:
                bubble.status, self.waiting_question = "", given
            self._store("question", "", bubble)

    def _store(self, kind: str, words: str, bubble: Bubble) -> None:
        self.stored.setdefault(_key(kind, words), []).append(bubble)

    def take(self, kind: str, words: str) -> Bubble | None:
        """The first such bubble that has not been matched yet."""
        key = _key(kind, words)
        alike, used = self.stored.get(key, ()), self.taken.get(key, 0)
        if used >= len(alike):
            return None
        self.taken[key] = used + 1
        return alike[used]

    def scrub_state(self, scrub: Scrub) -> None:
        self.error = scrub(self.error)
        self.waiting_question = _scrubbed(self.waiting_question, scrub)
        for alike in self.stored.values():
            for bubble in alike:
                bubble.output = scrub(bubble.output)


def file_name(path: str) -> str:
    """The database has a path relative to the workspace where the transcript has a whole one."""
    return path.replace("\\", "/").rpartition("/")[2]


def _key(kind: str, words: str) -> int:
    words = words.strip()
    return checksum(f"{kind} {words if kind == 'command' else words[:_MATCHED_LENGTH]}")


def _note_exit(bubble: Bubble, result: Any) -> None:
    if not isinstance(result, dict) or result.get("rejected") or bubble.status == "cancelled":
        return
    code = result.get("exitCodeV2", result.get("exitCode"))
    if type(code) is int:
        bubble.exit_code, bubble.output = code, text_at(result, "output")


def _decoded(value: Any) -> Any:
    return decode_json(value) if isinstance(value, str) else value


def _notice(error: Any) -> str:
    if not error:
        return ""
    return text_at(error, "message") or text_at(error) or "The request failed."


def _scrubbed(value: Any, scrub: Scrub) -> Any:
    if isinstance(value, dict):
        return {key: _scrubbed(item, scrub) for key, item in value.items()}
    if isinstance(value, list):
        return [_scrubbed(item, scrub) for item in value]
    return scrub(value) if isinstance(value, str) else value
