"""Codex's tool calls and their results. Each gives one event, however many records it has."""

import re

from msgspec import Struct, field

from openloops.core.agents.codex.agents import Subagents
from openloops.core.agents.codex.outputs import Progress, exited, progress_of, texts_of
from openloops.core.agents.codex.requests import Request, command_line, request_of
from openloops.core.agents.codex.shapes import Payload
from openloops.core.agents.links import opens_pull_request, pull_requests_in
from openloops.core.agents.servers import runs_until_stopped
from openloops.core.nested import dig
from openloops.core.transcript.events import (
    AskCall,
    EditCall,
    Event,
    Launched,
    Outcome,
    Reported,
    ShellCall,
    Tasks,
    ToolCall,
    ToolResult,
    Working,
)
from openloops.core.transcript.facts import drop_oldest
from openloops.core.transcript.folder import Folder
from openloops.core.transcript.records import decode_json
from openloops.core.transcript.said import Scrub

# Older calls are forgotten. Two records of one call lie close together, and far fewer run at once.
REMEMBERED_CALLS = 512
# Of a running command's output, this many last characters are held: failures are listed at the end.
LONGEST_HELD_OUTPUT = 2**15

_AGENT_TOOLS = ("spawn_agent", "wait_agent", "wait")


class Pending(Struct, omit_defaults=True):
    """A call that has no result yet."""

    kind: str  # "shell", "edit", "ask", "poll", one of the agent tools, or "" for any other.
    command: str = ""
    opens_pr: bool = False
    output: str = ""  # What it has printed so far.
    handles: list[str] = []  # The names by which a later call can wait for it.
    awaits: str = ""  # For a poll, the id of the call that it waits for.
    stops: bool = False  # For a poll, whether it also ends that call.


class CodexCalls(Struct):
    # Codex names one place by a whole path, a relative one or none, so all are made relative.
    folder: Folder = Folder()
    agents: Subagents = field(default_factory=Subagents)
    known: dict[str, Pending | None] = {}  # By call id. A call becomes None once it has its result.
    # The handles of the commands that were still running at the end of their turn, by call id.
    left_running: dict[str, list[str]] = {}
    # The record of a run can come before the model's request for it. This is the latest such call,
    # whose request is then skipped.
    ran_before_request: str | None = None
    runs_recorded: bool = False  # This rollout has a record of its own for each command.

    def call(self, at: str, payload: Payload) -> list[Event]:
        call = _id(payload)
        if call == self.ran_before_request:
            return []
        return self._start(at, call, request_of(payload, runs_recorded=self.runs_recorded))

    def _start(self, at: str, call: str, request: Request) -> list[Event]:
        name, relative = request.name, self.folder.relative
        event = ToolCall(at, call, name)
        pending = Pending(name if name in _AGENT_TOOLS else "")
        if request.command:
            event = ShellCall(at, call, name, request.command, relative(request.cwd))
            pending = Pending("shell", request.command, opens_pull_request(request.command))
        elif request.paths:
            event = EditCall(at, call, name, tuple(map(relative, request.paths)))
            pending = Pending("edit")
        elif request.question:
            event = AskCall(at, call, name, request.question)
            pending = Pending("ask")
        elif request.handle:
            pending = Pending("poll", awaits=self._running(request.handle), stops=request.stops)
        self.known.pop(call, None)
        self.known[call] = pending
        drop_oldest(self.known, REMEMBERED_CALLS)
        plan = [] if request.plan is None else [Tasks(at, request.plan, whole=True)]
        return [event, *plan, *self.agents.ended(at, [request.agent])]

    def _running(self, handle: str) -> str:
        """The id of the call that goes by this handle, or ""."""
        for call, pending in reversed(self.known.items()):
            handles = pending.handles if pending else self.left_running.get(call, ())
            if handle in handles:
                return call
        return ""

    def output(self, at: str, payload: Payload) -> list[Event]:
        """Take in the record of a result as the model was given it."""
        call = _id(payload)
        pending = self.known.get(call)
        if pending is None:
            return []
        if pending.kind == "shell":
            return self._advance(at, call, pending, progress_of(payload.output))
        text = "".join(texts_of(payload.output))
        events = self._finish(at, call, Progress(_outcome(pending.kind, text)))
        if pending.kind in _AGENT_TOOLS:
            events += self.agents.answered(at, pending.kind, text)
        elif awaited := self.known.get(pending.awaits):
            progress = Progress() if pending.stops else progress_of(payload.output)
            events += self._advance(at, pending.awaits, awaited, progress)
        elif pending.awaits and (pending.stops or not progress_of(payload.output).handle):
            events += self._stop_waiting(at, pending.awaits)
        return events

    def _advance(self, at: str, call: str, pending: Pending, progress: Progress) -> list[Event]:
        """A slow command's output comes in pieces, but it has one result, at its end."""
        output = pending.output + progress.output
        if not progress.handle:
            return self._finish(at, call, progress._replace(output=output))
        pending.output = output[-LONGEST_HELD_OUTPUT:]
        if len(output) > LONGEST_HELD_OUTPUT:  # A cut inside a line could hide a credential.
            pending.output = pending.output.partition("\n")[2]
        pending.handles = [*pending.handles[:1], progress.handle]
        return [Working(at)]

    def _finish(self, at: str, call: str, progress: Progress) -> list[Event]:
        pending, self.known[call] = self.known[call], None
        if pending is None:
            return []
        if pending.kind != "shell" or progress.outcome == "unknown":
            return [ToolResult(at, call, progress.outcome)]
        links = pull_requests_in(at, progress.output) if pending.opens_pr else []
        result = ToolResult(at, call, progress.outcome, progress.output, progress.exit_code)
        return [result, *links]

    def ran(self, at: str, payload: Payload) -> list[Event]:
        """Take in the client's own record of a command. One that a script ran has no other."""
        if payload.source in ("user_shell", "unified_exec_interaction"):
            return []
        self.runs_recorded = True
        request = Request("exec_command", command_line(payload.command), payload.cwd or "")
        progress = exited(payload.exit_code, payload.aggregated_output or "")
        return self._recorded(at, payload, request, progress)

    def patched(self, at: str, payload: Payload) -> list[Event]:
        request = Request("apply_patch", paths=tuple(payload.changes or ()))
        failed = payload.status == "failed" or payload.success is False
        return self._recorded(at, payload, request, Progress("error" if failed else "ok"))

    def _recorded(
        self, at: str, payload: Payload, request: Request, progress: Progress
    ) -> list[Event]:
        call, events = _id(payload), []
        if call not in self.known:
            self.ran_before_request = call
            events = self._start(at, call, request)
        if payload.status == "in_progress":
            return events
        if progress.outcome == "ok":
            # A failure after the turn was never seen by the agent, and so is still waited for.
            events += self._stop_waiting(at, call)
        if payload.status == "declined":
            progress = Progress()
        return events + self._finish(at, call, progress)

    def give_up(self, at: str) -> list[Event]:
        """End the turn: give each unfinished command an unknown result, and note what runs on."""
        events: list[Event] = []
        for call, pending in list(self.known.items()):
            if pending is None or pending.kind != "shell":
                continue
            events += self._finish(at, call, Progress())
            if pending.handles and not runs_until_stopped(pending.command):
                self.left_running[call] = pending.handles
                drop_oldest(self.left_running, REMEMBERED_CALLS)
                events.append(Launched(at, call, pending.command))
        return events

    def _stop_waiting(self, at: str, call: str) -> list[Event]:
        return [Reported(at, call)] if self.left_running.pop(call, None) else []

    def move_on(self, at: str) -> list[Event]:
        """Stop waiting for anything, since the user has gone on and an end may go unrecorded."""
        events = self.agents.forget(at)
        for call in list(self.left_running):
            events += self._stop_waiting(at, call)
        return events

    def scrub_state(self, scrub: Scrub) -> None:
        for pending in filter(None, self.known.values()):
            pending.command = scrub(pending.command)
            pending.output = scrub(pending.output)


def _id(payload: Payload) -> str:
    return payload.call_id or payload.id or ""


def _outcome(kind: str, text: str) -> Outcome:
    if kind == "edit":
        if "Success. Updated" in text[:200]:
            return "ok"
        return "unknown" if re.search("rejected|aborted", text[:200]) else "error"
    if kind == "ask":
        answers = dig(decode_json(text), "answers")
        given = answers.values() if isinstance(answers, dict) else ()
        return "ok" if any(dig(answer, "answers") for answer in given) else "unknown"
    return "ok"
