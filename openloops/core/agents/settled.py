"""A base for the readers of stores that keep each call together with its result."""

from typing import Any

from openloops.core.agents.dialogue import DialogueReader
from openloops.core.agents.links import opens_pull_request, pull_requests_in
from openloops.core.times import stamp
from openloops.core.transcript.events import Aside, Event, ToolCall, ToolResult
from openloops.core.transcript.records import text_at
from openloops.core.transcript.said import Scrub

_LATEST = 3.2e13  # In milliseconds, about the year 2980. Some platforms cannot show a later time.


class SettledReader(DialogueReader):
    # The agent's last words in this turn, while they are not known to be its reply.
    tentative: str = ""

    def scrub_state(self, scrub: Scrub) -> None:
        self.tentative = scrub(self.tentative)

    def time_of(self, milliseconds: object) -> str:
        """A recorded time in UTC, or "" if it is none."""
        if not (isinstance(milliseconds, int | float) and 0 < milliseconds < _LATEST):
            return ""
        at = stamp(milliseconds / 1000)
        if at > self.latest:
            self.latest = at
        return at

    def said(self, at: str, text: str, message: str, *, final: bool) -> list[Event]:
        if text.strip():
            self.tentative = "" if final else text
        return super().said(at, text, message, final=final)

    def typed(self, at: str, text: str, record: str, scripted: bool | None) -> list[Event]:
        self.tentative = ""
        return self.prompted(at, text, record, scripted=scripted)

    def finished(self, at: str) -> list[Event]:
        """The turn ended as it should. A model may give its reply before a last call, such as one
        that ticks off its todos, and then add nothing."""
        if self.stage != "working":
            return []
        return self.said(at, self.tentative, "", final=True)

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
