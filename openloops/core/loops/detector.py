"""Folds tool calls and their results into cases."""

from msgspec import Struct

from openloops.core.events import Aside, Event, ShellCall, ToolResult
from openloops.core.loops.case import DEFAULT_THRESHOLD, Case
from openloops.core.scrub import Aliases, mask
from openloops.core.text import plain, shorten


class Detector(Struct):
    threshold: int = DEFAULT_THRESHOLD
    calls: dict[str, tuple[str, str]] = {}
    streaks: dict[str, Case] = {}

    def feed(self, events: list[Event], aliases: Aliases) -> None:
        def shown(text: str) -> str:
            return shorten(mask(plain(text), aliases), 160)

        for event in events:
            agent = "main"
            if isinstance(event, Aside):
                agent, event = event.agent, event.event
            if isinstance(event, ShellCall):
                self.calls[event.id] = shown(event.command), shown(event.cwd)
            elif isinstance(event, ToolResult) and event.id in self.calls:
                command, cwd = self.calls.pop(event.id)
                key = f"{agent} {cwd} {command}"
                if event.outcome == "error" and event.output:
                    case = self.streaks.setdefault(key, Case(
                        id=len(self.streaks) + 1, kind="retry", status="active", count=0,
                        agent=agent, command=command, cwd=cwd, failure=shown(event.output),
                        tests=[], files=[], edit_retries=0, first_call=1, last_call=1,
                        first_at=event.at, last_at=event.at, edited_since=False,
                        passed_since=False, next_checks=[],
                    ))  # fmt: skip
                    case["count"] += 1
                elif key in self.streaks:
                    self.streaks[key]["status"] = "recovered"

    def cases(self) -> list[Case]:
        return [case for case in self.streaks.values() if case["count"] >= self.threshold]
