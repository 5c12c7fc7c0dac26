"""A base for the readers of stores that keep each call together with its result."""

from typing import Any

from openloops.core.agents.dialogue import DialogueReader
from openloops.core.agents.links import opens_pull_request, pull_requests_in
from openloops.core.agents.reader import from_milliseconds
from openloops.core.transcript.events import Aside, Event, ToolCall, ToolResult
from openloops.core.transcript.records import text_at


class SettledReader(DialogueReader):
    def time_of(self, milliseconds: object) -> str:
        """A recorded time in UTC, or "" if it is none."""
        at = from_milliseconds(milliseconds)
        if at > self.latest:
            self.latest = at
        return at

    def typed(self, at: str, text: str, record: str, scripted: bool | None) -> list[Event]:
        return self.prompted(at, text, record, scripted=scripted)

    def used(
        self, at: str, call: str, tool: str, given: Any, result: ToolResult | None, by: str = ""
    ) -> list[Event]:
        """A call, and its result if it has one. `by` names the subagent that made it."""
        events = self.tools.events(at, call, tool, given, self.folder)
        links: list[Event] = []
        if result:
            events.append(result)
            if result.output and opens_pull_request(text_at(given, "command")):
                links = pull_requests_in(result.at, result.output)
        if by:
            deeds = (event for event in events if isinstance(event, ToolCall | ToolResult))
            return [*(Aside(event.at, by, event) for event in deeds), *links]
        self.stage = "working"
        return events + links
