"""Copilot CLI's commands. The call succeeds whatever the command does, so its report has to tell.

A long command outlives its call. The agent then reads from its shell until it has ended, and only
then does the first call get its result.
"""

from msgspec import Struct

from openloops.core.agents.copilot.shapes import CopilotData
from openloops.core.agents.dialogue import MOST_AWAITED_CALLS
from openloops.core.agents.servers import runs_until_stopped
from openloops.core.agents.tools import exited
from openloops.core.nested import dig
from openloops.core.text import regex
from openloops.core.transcript.events import Event, Launched, Reported, ToolResult
from openloops.core.transcript.facts import drop_oldest
from openloops.core.transcript.records import text_at
from openloops.core.transcript.said import Scrub

SHELLS = ("bash", "powershell")
_READERS = ("read_bash", "write_bash", "read_powershell", "write_powershell")
_STOPPERS = ("stop_bash", "stop_powershell")

# These match the report's last line.
_EXITED = r"<[^<>]*\bexit code:? (-?\d{1,10})>"
_STILL_RUNNING = r"<command [^<>]*?\b(?:shellId|sessionId|id): ([\w.-]+?)\.?[ >].*"
_TOO_LARGE = "Output too large to read at once"


class Shells(Struct):
    # For each call that awaits its report: what its command is for, or the shell that it is about.
    purposes: dict[str, str] = {}
    about: dict[str, tuple[str, bool]] = {}  # With the shell's id, whether the call stops it.
    running: dict[str, str] = {}  # The call that started each shell's command, by the shell's id.

    def started(self, data: CopilotData) -> None:
        call, tool, given = data.tool_call_id, data.tool_name, data.arguments
        if tool in SHELLS:
            command, purpose = text_at(given, "command"), text_at(given, "description")
            is_awaited = not (dig(given, "detach") or runs_until_stopped(command, purpose))
            self.purposes[call] = (purpose or command) if is_awaited else ""
            drop_oldest(self.purposes, MOST_AWAITED_CALLS)
        elif tool in _READERS + _STOPPERS:
            shell = text_at(given, "shellId") or text_at(given, "sessionId")
            self.about[call] = (shell, tool in _STOPPERS)
            drop_oldest(self.about, MOST_AWAITED_CALLS)

    def ended(self, at: str, data: CopilotData) -> list[Event]:
        """The results that a call's report gives, and what it starts or ends in the background."""
        call = data.tool_call_id
        if call in self.purposes:
            return self._first_report(at, call, data)
        events: list[Event] = [ToolResult(at, call, "error" if data.success is False else "ok")]
        shell, stops = self.about.pop(call, ("", False))
        if first_call := self.running.get(shell):
            result = _result(at, first_call, data)
            if stops or result.outcome != "unknown":
                del self.running[shell]
                events += [result, Reported(at, name_of(shell))]
        return events

    def _first_report(self, at: str, call: str, data: CopilotData) -> list[Event]:
        purpose, result = self.purposes.pop(call), _result(at, call, data)
        running = regex(_STILL_RUNNING).fullmatch(_report(data).rpartition("\n")[2])
        if result.outcome != "unknown" or not (running and purpose):
            return [result]
        self.running[running[1]] = call
        drop_oldest(self.running, MOST_AWAITED_CALLS)
        return [Launched(at, name_of(running[1]), purpose)]

    def scrub_state(self, scrub: Scrub) -> None:
        self.purposes = {call: scrub(purpose) for call, purpose in self.purposes.items()}


def name_of(shell: str) -> str:
    """The id under which a shell's command is launched and reported."""
    return f"shell {shell}"


def _report(data: CopilotData) -> str:
    return text_at(data.result.content).rstrip() if data.result else ""


def _result(at: str, call: str, data: CopilotData) -> ToolResult:
    output = _report(data)
    code = dig(data.shell_execution, "exitCode")
    before, _, last_line = output.rpartition("\n")
    if status := regex(_EXITED).fullmatch(last_line):
        output, code = before, int(status[1])
    if not isinstance(code, int):
        return ToolResult(at, call, "unknown")
    if output.startswith(_TOO_LARGE):
        # The lines before the preview name a file that differs for every run.
        preview = output.partition("\nPreview")[2].partition("\n")[2]
        return exited(at, call, code, preview, partial=True)
    return exited(at, call, code, output)
