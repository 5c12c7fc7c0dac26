"""Turning Cline's files into events.

The adapter gives a session's manifest, then its messages, and then the manifest's `status` alone,
which tells how a turn ended where the messages do not.
"""

from typing import Any, ClassVar

from openloops.core.agents.cline import extension
from openloops.core.agents.cline.shapes import RECORDS, ClineBlock, ClineRecord
from openloops.core.agents.dialogue import DialogueReader, require_version
from openloops.core.agents.tools import ToolNames, exited
from openloops.core.nested import dig
from openloops.core.text import regex
from openloops.core.times import in_utc
from openloops.core.transcript.events import Compaction, Event, Imported, Setting, ToolResult, Woken
from openloops.core.transcript.markup import ATTACHMENT, without_elements
from openloops.core.transcript.records import decode_json, list_at, text_at

NEWEST_VERSION = 1

_COMMANDS = "run_commands"
_FINISH = "submit_and_exit"  # A run without a terminal gives its final reply through this tool.
_TYPED = r"(?s)<(user_input|user_command)\b([^>]*)>(.*)</\1>"
_EXITED = r"Command exited with code (-?\d{1,10})"


class ClineReader(DialogueReader):
    tools: ClassVar[ToolNames] = ToolNames(
        shells=(_COMMANDS,),
        editors=("editor", "apply_patch"),
        askers=("ask_question", "ask_followup_question"),
    )

    scripted: bool | None = None
    imported_at: str = ""  # Messages before this time were copied from another agent's session.

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for at, record in self.timed(RECORDS.decode(lines), events):
            if record.role:
                events += self._message(at, record)
                if at < self.imported_at:
                    events.append(Imported(at))
            elif record.ask or record.say:
                events += extension.events_of(self, at, record)
            elif record.cwd is not None or record.version is not None:
                events += self._manifest(record)
            elif record.status and self.is_busy:
                events += self._ended_as(record.status)
        return events

    def _manifest(self, manifest: ClineRecord) -> list[Event]:
        require_version(manifest.version, newest=NEWEST_VERSION)
        if manifest.interactive is not None:
            self.scripted = not manifest.interactive
        if imported_at := text_at(manifest.metadata, "importedFrom", "importedAt"):
            self.imported_at = in_utc(imported_at)
        branch = text_at(manifest.metadata, "git", "branch")
        return [
            *self.working_in("", manifest.cwd or "", branch),
            Setting("", "model", manifest.model or ""),
            Setting("", "ai_title", _title(manifest)),
        ]

    def _ended_as(self, status: str) -> list[Event]:
        """A session is `idle` after Escape. `cancelled` can also mean a closed terminal."""
        if status == "failed":
            return self.cut_off(self.latest, "The run failed, and Cline did not record why.")
        return self.interrupted(self.latest) if status == "idle" else []

    def _message(self, at: str, message: ClineRecord) -> list[Event]:
        blocks = message.blocks()
        text = "\n\n".join(block.text for block in blocks if block.type == "text")
        shown_as = text_at(message.metadata, "displayRole")
        if text_at(message.metadata, "kind") == "compaction_summary":
            return [Compaction(at, text)]
        if shown_as == "error":
            return self.cut_off(at, text)
        if shown_as in ("system", "status"):
            return []
        if message.role == "assistant":
            calls = [block for block in blocks if block.type == "tool_use"]
            final = all(call.name == _FINISH for call in calls)
            events = self.said(at, text, message.id, final=final)
            for call in calls:
                events += self._call(at, message.id, call)
            return events if calls else events + self.finished(at)
        results = [block for block in blocks if block.type == "tool_result"]
        events = [event for result in results for event in self._result(at, result)]
        if typed := regex(_TYPED).search(text):
            words = _typed_words(typed[2], typed[3]) or ATTACHMENT
            # The manifest describes the first run alone. A later script shows by its mode.
            is_like_first = not self.chain.turns_started or 'mode="yolo"' in typed[2]
            scripted = self.scripted and is_like_first
            return events + self.prompted(at, words, message.id, scripted=scripted)
        if results or text.startswith("[SYSTEM]") or dig(message.metadata, "userRunSpan") == 0:
            return [*events, Woken(at, needs_reply=False)] if text else events
        return self.prompted(at, text or ATTACHMENT, message.id, scripted=self.scripted)

    def _call(self, at: str, message: str, call: ClineBlock) -> list[Event]:
        given = decode_json(call.input)
        if call.name == _FINISH:
            return self.said(at, text_at(given, "summary"), message, final=True)
        if call.name != _COMMANDS:
            return self.called(at, call.id, call.name, given)
        events: list[Event] = []
        for number, command in enumerate(_commands(given)):
            events += self.called(at, f"{call.id} {number}", call.name, {"command": command})
        return events

    def _result(self, at: str, block: ClineBlock) -> list[Event]:
        call = block.tool_use_id
        if f"{call} 0" in self.awaited:
            return self._command_results(at, call, list_at(decode_json(block.content)))
        failed = block.is_error
        if self.awaited.get(call) in self.tools.editors:
            # The report is JSON inside a string.
            report = decode_json(text_at(decode_json(block.content)))
            failed = failed or dig(report, "success") is False
        return self.answered(ToolResult(at, call, "error" if failed else "ok"))

    def _command_results(self, at: str, call: str, reports: list[Any]) -> list[Event]:
        """One call runs several commands. If it was refused, none of them has a report."""
        events: list[Event] = []
        number = 0
        while (command := f"{call} {number}") in self.awaited:
            report = reports[number] if number < len(reports) else None
            events += self.answered(_command_result(at, command, report))
            number += 1
        if any("was aborted" in text_at(report, "error") for report in reports):
            events += self.interrupted(at)
        return events


def _title(manifest: ClineRecord) -> str:
    """Cline fills in the start of the first prompt, from which a better title can be made."""
    title, prompt = text_at(manifest.metadata, "title"), manifest.prompt or ""
    is_the_prompt = " ".join(title.rstrip(".…").split()) in " ".join(prompt.split())
    return "" if is_the_prompt else title


def _typed_words(attributes: str, words: str) -> str:
    if command := regex(r'slash="([^"]*)"').search(attributes):
        return f"/{command[1]} {words}"
    return without_elements(words, ["mode_notice"]).strip()


def _commands(given: Any) -> list[str]:
    """Models give a list or one command, and each as a line or as a program with arguments."""
    commands = dig(given, "commands") or dig(given, "command") or given
    lines = []
    for command in commands if isinstance(commands, list) else [commands]:
        words = [text_at(command) or text_at(command, "command"), *list_at(command, "args")]
        lines.append(" ".join(map(str, words)))
    return lines


def _command_result(at: str, call: str, report: Any) -> ToolResult:
    output = text_at(report, "result")
    if dig(report, "success") is True:
        return exited(at, call, 0, output)
    if status := regex(_EXITED).search(text_at(report, "error")):
        return exited(at, call, int(status[1]), output.removeprefix(f"[{status[0]}]\n"))
    return ToolResult(at, call, "unknown")
