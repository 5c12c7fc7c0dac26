"""Folds tool calls and their results into cases."""

from functools import cached_property

from msgspec import Struct, field

from openloops.core.repeats.case import DEFAULT_THRESHOLD, THRESHOLDS, Case
from openloops.core.repeats.commands import ShellCommand, plainly_reads, read_command
from openloops.core.repeats.fingerprints import Masker, fingerprint, remember
from openloops.core.repeats.ledger import HORIZON, MOST_FILES, Edits
from openloops.core.repeats.reports import RunnerReport, read_report
from openloops.core.repeats.runners import FAMILIES
from openloops.core.repeats.runs import (
    LONGEST_INPUT,
    Result,
    ShellRun,
    exited_badly,
    quote,
    read_result,
    readable,
)
from openloops.core.repeats.tracker import Tracker
from openloops.core.scrub import Aliases
from openloops.core.transcript.events import Aside, EditCall, Event, ShellCall, ToolCall, ToolResult

# Only old clients put more than one agent in a file; the least recently active is forgotten.
MOST_AGENTS = 128
# This many edits are kept for each agent, and this many that await a result. A case names fewer.
MOST_EDITS = 100
# A character of a command takes about as long to parse as this many of its output take to search.
PARSING_COST = 30


class AgentActivity(Struct):
    last_edit: int = 0
    last_pause: int = 0
    edits: Edits = []


class _Batch(Struct):
    """The unmasked calls of the events that are being fed. It is never stored.

    Most calls are answered within their batch, and so never have to be masked. Its caches of
    folders and commands serve the next batch too.
    """

    masker: Masker
    shell: dict[int, ShellCall] = {}
    edits: dict[str, EditCall] = {}
    folders: dict[str, tuple[str, int]] = {}
    commands: dict[str, ShellCommand] = {}

    def locate(self, run: ShellRun) -> None:
        if not run.text and (call := self.shell.get(run.number)):
            run.text = fingerprint(call.command)
            if not run.folder:
                self.move(run, call.cwd)

    def move(self, run: ShellRun, cwd: str) -> None:
        known = self.folders.get(cwd)
        if known is None:
            known = remember(self.folders, cwd, (self.masker.short(cwd), fingerprint(cwd)))
        run.cwd, run.folder = known

    def parsed(self, text: str) -> ShellCommand:
        known = self.commands.get(text)
        return known or remember(self.commands, text, read_command(text, self.masker))

    def command(self, run: ShellRun) -> ShellCommand:
        return run.command or self.parsed(self.shell[run.number].command)

    def only_reads(self, run: ShellRun, output: str) -> bool:
        """Whether it is known that the command runs nothing, so that its output needs no search."""
        if not run.command:
            text = self.shell[run.number].command
            if plainly_reads(text):
                return True
            if len(output) < len(text) * PARSING_COST:
                return False
        return not self.command(run).runs

    def paths(self, call: EditCall) -> list[str]:
        return [self.masker.short(path) for path in call.paths[:MOST_FILES] if path]


class Detector(Struct, dict=True):
    """It can be stored between any two calls of `feed`, and then holds no unscrubbed text."""

    threshold: int = DEFAULT_THRESHOLD
    ignored_calls: int = 0  # This many calls at the start are counted, and no more than that.
    calls: int = 0
    edits: int = 0
    agents: dict[str, AgentActivity] = {}
    editing: dict[str, list[str]] = {}  # The paths of each edit that has no result yet, by its id.
    # Results come in any order but count in the order of their calls, so they wait here.
    queue: list[ShellRun] = []
    tracker: Tracker = field(default_factory=Tracker)

    def __post_init__(self) -> None:
        if type(self.threshold) is not int or self.threshold not in THRESHOLDS:
            self.threshold = DEFAULT_THRESHOLD

    def feed(self, events: list[Event], aliases: Aliases) -> None:
        """Take in the next events of one transcript."""
        batch = self._batch
        if batch.masker.aliases != aliases:
            batch = self._batch = _Batch(Masker(aliases))
        for event in events:
            agent = "main"
            if type(event) is Aside:
                agent, event = batch.masker.short(event.agent), event.event
            if type(event) is ToolResult:
                if event.id in self.editing:
                    self._edited(agent, event, batch)
                elif self.queue:
                    self._answered(agent, event, batch)
            elif isinstance(event, ToolCall):
                self.calls += 1
                if self.calls <= self.ignored_calls:
                    continue
                if type(event) is ShellCall:
                    self._started(agent, event, batch)
                elif type(event) is EditCall:
                    self._editing(event, batch)
        for run in self.queue:
            batch.locate(run)
            run.command = batch.command(run)
        for call in self.editing.keys() & batch.edits.keys():
            self.editing[call] = batch.paths(batch.edits[call])
        batch.shell.clear()
        batch.edits.clear()

    def cases(self) -> list[Case]:
        """The active and the closed cases, in the order in which they opened."""
        tracker = self.tracker
        answered = [run for run in self.queue if run.result]
        last_calls = (entry.case["last_call"] for entry in tracker.ledger.active.values())
        if answered or any(self.calls - last >= HORIZON for last in last_calls):
            from copy import deepcopy  # It is seldom needed, and slow to import.

            # These results wait behind a call that may still be answered, so only a copy gets them.
            tracker, answered = deepcopy((tracker, answered))
            for run in answered:
                self._observe(tracker, run)
            tracker.expire(self.calls)
        return tracker.ledger.cases({name: agent.last_edit for name, agent in self.agents.items()})

    @cached_property
    def _batch(self) -> _Batch:
        return _Batch(Masker({}))

    def _agent(self, name: str) -> AgentActivity:
        # Taking it out and putting it back makes it the most recently active.
        agent = self.agents.pop(name, None) or AgentActivity()
        self.agents[name] = agent
        if len(self.agents) > MOST_AGENTS:
            del self.agents[next(iter(self.agents))]
        return agent

    def _editing(self, call: EditCall, batch: _Batch) -> None:
        self.editing[call.id], batch.edits[call.id] = [], call
        if len(self.editing) > MOST_EDITS:
            del self.editing[next(iter(self.editing))]

    def _edited(self, name: str, result: ToolResult, batch: _Batch) -> None:
        paths = self.editing.pop(result.id)
        if result.outcome != "ok":
            return
        agent = self._agent(name)
        agent.last_edit = self.edits = self.edits + 1
        if self.queue or self.tracker.is_following:
            paths = batch.paths(batch.edits[result.id]) if result.id in batch.edits else paths
            agent.edits += [(self.edits, path) for path in paths]
            del agent.edits[:-MOST_EDITS]

    def _started(self, name: str, call: ShellCall, batch: _Batch) -> None:
        if self.queue:
            self._drain()
        if len(call.command) > LONGEST_INPUT:
            return
        agent = self._agent(name)
        if "sleep" in call.command and batch.parsed(call.command).pauses:
            agent.last_pause = self.calls
        batch.shell[self.calls] = call
        run = ShellRun(call.id, self.calls, call.at, name, agent.last_edit, agent.last_pause)
        self.queue.append(run)

    def _answered(self, name: str, event: ToolResult, batch: _Batch) -> None:
        queue = self.queue
        for run in reversed(queue):
            if run.id == event.id and run.agent == name and not run.result:
                break
        else:
            return
        if event.cwd and run is not queue[-1]:
            self._follow_shell(run, event.cwd, batch)
        if not self._read(run, event, batch):
            queue.remove(run)
        if queue:
            self._drain()

    def _follow_shell(self, run: ShellRun, cwd: str, batch: _Batch) -> None:
        """Later calls of the same message were recorded before this one could change folder."""
        batch.locate(run)
        if fingerprint(cwd) != run.folder:
            for later in self.queue:
                if later.number > run.number and later.agent == run.agent and not later.result:
                    batch.move(later, cwd)

    def _read(self, run: ShellRun, event: ToolResult, batch: _Batch) -> bool:
        """Give the run its result. Returns False for one that cannot affect any case, as most."""
        tracker, call = self.tracker, batch.shell.get(run.number)
        # If an earlier call is still unanswered, it is too soon to know what this one affects.
        waits = run is not self.queue[0]
        if not waits:
            tracker.expire(run.number)
        matters = waits
        if tracker.streaks and not waits:
            batch.locate(run)
            matters = run.key in tracker.streaks
        output = readable(event)
        if output is None:
            if matters:
                batch.locate(run)
                run.command, run.result = ShellCommand(""), Result("unknown")
            return matters
        report = None
        reads = batch.only_reads(run, output)
        if not reads:
            report = read_report(output, batch.masker, FAMILIES if waits else tracker.families())
        if not (matters or report):
            if exited_badly(event):
                # Of a first failure by no known runner, only the signature is needed.
                run.command = ShellCommand("")
            elif call and not tracker.may_clear(call.command, reads):
                return False
        batch.locate(run)
        run.command = batch.command(run)
        run.result = read_result(event, output, report or RunnerReport(), run.command)
        if run.result.outcome == "failed" and (waits or tracker.may_report(run, self.threshold)):
            quote(run.result, output, run.command, batch.masker)
        return True

    def _drain(self) -> None:
        queue = self.queue
        while queue and (queue[0].result or self.calls - queue[0].number >= HORIZON):
            self._observe(self.tracker, queue.pop(0))

    def _observe(self, tracker: Tracker, run: ShellRun) -> None:
        tracker.expire(run.number)
        agent = self.agents.get(run.agent)
        tracker.observe(run, self.threshold, agent.edits if agent else [])
