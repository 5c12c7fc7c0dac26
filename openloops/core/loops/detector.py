"""Folds tool calls and their results into cases."""

from copy import deepcopy

from msgspec import Struct, field

from openloops.core.events import Aside, EditCall, Event, ShellCall, ToolCall, ToolResult
from openloops.core.loops.case import DEFAULT_THRESHOLD, THRESHOLDS, Case
from openloops.core.loops.commands import read_command
from openloops.core.loops.fingerprints import Masker, checksum
from openloops.core.loops.ledger import HORIZON, MOST_FILES, Edits
from openloops.core.loops.runs import LONGEST_INPUT, Run, may_hide_failure, read_result
from openloops.core.loops.tracker import Tracker
from openloops.core.scrub import Aliases

# Only old clients put more than one agent in a file; the least recently active is forgotten.
MOST_AGENTS = 128
# Of one agent, and of all that are in flight. A case names far fewer files than this.
MOST_EDITS = 100


class Agent(Struct):
    last_edit: int = 0
    last_pause: int = 0
    edits: Edits = []


class Detector(Struct):
    """Can be stored between any two calls of `feed`: it then holds no unscrubbed text."""

    threshold: int = DEFAULT_THRESHOLD
    calls: int = 0
    edits: int = 0
    agents: dict[str, Agent] = {}
    editing: dict[str, list[str]] = {}  # an unanswered edit's id: its paths
    # Results come in any order but count in the order of their calls, so they wait here.
    queue: list[Run] = []
    tracker: Tracker = field(default_factory=Tracker)

    def __post_init__(self) -> None:
        if type(self.threshold) is not int or self.threshold not in THRESHOLDS:
            self.threshold = DEFAULT_THRESHOLD

    def feed(self, events: list[Event], aliases: Aliases) -> None:
        """Take in the next events of one transcript."""
        masker = Masker(aliases)
        texts: dict[int, str] = {}  # by call: most commands never need to be masked or read
        for event in events:
            agent = "main"
            if type(event) is Aside:
                agent, event = masker.short(event.agent), event.event
            if type(event) is ToolResult:
                if event.id in self.editing:
                    self._edited(agent, event)
                elif self.queue:
                    self._answered(agent, event, texts, masker)
            elif isinstance(event, ToolCall):
                self.calls += 1
                if type(event) is ShellCall:
                    self._started(agent, event, texts, masker)
                elif type(event) is EditCall:
                    self._editing(event, masker)
        for run in self.queue:
            run.command = run.command or read_command(texts[run.number], masker)

    def cases(self) -> list[Case]:
        """Active and closed, in order of opening."""
        tracker = self.tracker
        answered = [run for run in self.queue if run.result]
        last_calls = (entry.case["last_call"] for entry in tracker.ledger.active.values())
        if answered or any(self.calls - last >= HORIZON for last in last_calls):
            # The call that they wait behind may never be answered, or may be yet.
            tracker, answered = deepcopy((tracker, answered))
            for run in answered:
                self._observe(tracker, run)
            tracker.expire(self.calls)
        return tracker.ledger.cases({name: agent.last_edit for name, agent in self.agents.items()})

    def _agent(self, name: str) -> Agent:
        agent = self.agents[name] = self.agents.pop(name) if name in self.agents else Agent()
        if len(self.agents) > MOST_AGENTS:
            del self.agents[next(iter(self.agents))]
        return agent

    def _editing(self, call: EditCall, masker: Masker) -> None:
        self.editing[call.id] = [masker.short(path) for path in call.paths[:MOST_FILES] if path]
        if len(self.editing) > MOST_EDITS:
            del self.editing[next(iter(self.editing))]

    def _edited(self, name: str, result: ToolResult) -> None:
        paths = self.editing.pop(result.id)
        if result.outcome == "ok":
            agent = self._agent(name)
            agent.last_edit = self.edits = self.edits + 1
            if self.queue or self.tracker.streaks or self.tracker.awaits_passes:
                agent.edits += [(self.edits, path) for path in paths]
                del agent.edits[:-MOST_EDITS]

    def _started(self, name: str, call: ShellCall, texts: dict[int, str], masker: Masker) -> None:
        if self.queue:
            self._drain()
        if len(call.command) > LONGEST_INPUT:
            return
        agent = self._agent(name)
        command = read_command(call.command, masker) if "sleep" in call.command else None
        if command and command.pauses:
            agent.last_pause = self.calls
        texts[self.calls] = call.command
        self.queue.append(
            Run(
                call.id,
                self.calls,
                name,
                checksum(call.command),
                masker.short(call.cwd),
                checksum(call.cwd),
                agent.last_edit,
                agent.last_pause,
                command,
            )
        )

    def _answered(
        self, name: str, event: ToolResult, texts: dict[int, str], masker: Masker
    ) -> None:
        queue, tracker = self.queue, self.tracker
        for run in reversed(queue):
            if run.id == event.id and run.agent == name and not run.result:
                break
        else:
            return
        if event.cwd and run is not queue[-1] and checksum(event.cwd) != run.folder:
            self._moved(run, event.cwd, masker)
        waits = run is not queue[0]
        with_passes = waits or tracker.awaits_passes
        if run.command is None and self._is_idle(run, event, texts[run.number], with_passes):
            queue.remove(run)
        else:
            run.command = run.command or read_command(texts[run.number], masker)
            quoted = waits or tracker.may_report(run, self.threshold)
            run.result = read_result(
                event, run.command, masker, with_passes=with_passes, quoted=quoted
            )
        if queue:
            self._drain()

    def _is_idle(self, run: Run, event: ToolResult, text: str, with_passes: bool) -> bool:
        """Most results can change nothing, and are let go unread."""
        if event.outcome == "error" or event.exit_code or with_passes:
            return False
        return run.key not in self.tracker.streaks and not may_hide_failure(text, event.output)

    def _moved(self, run: Run, cwd: str, masker: Masker) -> None:
        """Later calls of the same message were recorded before this one changed folder."""
        for later in self.queue:
            if later.number > run.number and later.agent == run.agent and not later.result:
                later.cwd, later.folder = masker.short(cwd), checksum(cwd)

    def _drain(self) -> None:
        queue = self.queue
        while queue and (queue[0].result or self.calls - queue[0].number >= HORIZON):
            self._observe(self.tracker, queue.pop(0))

    def _observe(self, tracker: Tracker, run: Run) -> None:
        tracker.expire(run.number)
        agent = self.agents.get(run.agent)
        tracker.observe(run, self.threshold, agent.edits if agent else [])
