"""Folding a transcript's events into its state, one at a time and in bounded memory."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct, field

from openloops.core.text import checksum
from openloops.core.transcript import events as e
from openloops.core.transcript.conversation import Conversation
from openloops.core.transcript.facts import Facts, drop_oldest
from openloops.core.transcript.said import NOTHING, Said, Scrub, bounded
from openloops.core.transcript.script import Script
from openloops.core.transcript.turns import TurnLog
from openloops.core.transcript.undo import UndoLog

# A copy of a session is matched with its original by one of this many latest turn ids.
MOST_TURN_IDS = 1000
# A resumed session is matched with its original if it has had fewer prompts than this since.
MOST_TURN_ENDS = 100
# No client runs this many things at once. It bounds what piles up if their ends go unrecorded.
MOST_RUNNING = 512
# A title is looked for in this many prompts. Later ones are seldom about the session as a whole.
MOST_OPENING_PROMPTS = 6


class Opening(NamedTuple):
    """One of the first prompts."""

    turn: int
    said: Said
    lead: str


class Outstanding(NamedTuple):
    """Something that was launched and has not reported."""

    turn: int
    description: str
    is_agent: bool


class Fold(Struct):
    """After `scrub_state` it can be stored, to go on from there when the file has grown."""

    now: Conversation = field(default_factory=Conversation)
    facts: Facts = field(default_factory=Facts)
    history: UndoLog[Conversation] = field(default_factory=UndoLog)
    # These are kept out of the snapshots. Each notes its turn, by which a rewind drops it.
    log: TurnLog = field(default_factory=TurnLog)
    opening: list[Opening] = []
    running: dict[str, Outstanding] = {}
    compaction: Said = NOTHING
    compaction_turn: int = 0

    assignment: str = ""  # What a teammate was first asked to do.
    imported: bool = False
    command: e.SlashCommand | None = None  # It becomes a prompt if the agent acts.
    queue: list[str] = []
    queued_at: str = ""
    machine_text_queued: bool = False
    scripted: bool | None = None
    started: str = ""
    ended: str = ""

    # What follows describes the file, so a rewind leaves it alone.
    script: Script = field(default_factory=Script)
    turn_ids: list[int] = []  # One for each prompt and each reply.
    turn_ends: list[int] = []  # The last of those before each prompt.
    former_turn_id: int = 0
    messages: int = 0
    launches: int = 0
    had_recap: bool = False
    had_compaction: bool = False
    damaged: int = 0
    damaged_at_end: bool = False

    def feed(self, events: Iterable[e.Event]) -> None:
        """The messages that these events complete are in `script.new` until the next call."""
        self.script.new = []
        for event in events:
            if handle := _HANDLERS.get(type(event)):
                handle(self, event)

    def end_of_file(self) -> None:
        """Complete the last reply. Words in the middle of a turn are left, as it may yet go on."""
        self.script.keep_final_reply(self.now, self.log.branch)

    def _count_step(self, at: str) -> None:
        """Every step of the conversation passes through here first."""
        self._count_message(at)
        if at > self.ended:
            self.ended = at

    def _count_message(self, at: str) -> None:
        """Count a message without moving the time of the last turn, on which marks depend."""
        if self.command:
            self._prompt(self.command)
        self.messages += 1
        self.damaged_at_end = False
        if at and (at < self.started or not self.started):
            self.started = at

    def _name_turn(self, record: str, detail: str) -> None:
        """Marks are stored against these ids, so a release that changes them makes marks lapse.

        A record with no id is named by its place, so `messages` must never be counted differently.
        """
        self.turn_ids.append(checksum(f"{record or self.messages}{detail}"))
        del self.turn_ids[:-MOST_TURN_IDS]
        self.former_turn_id = 0
        self.facts.settings.pop("went_on_in", None)  # The user has come back to it.

    # The conversation

    def _prompt(self, event: e.Prompt) -> None:
        self.command = None
        self._count_step(event.at)
        self.turn_ends = [*self.turn_ends, *self.turn_ids[-1:]][-MOST_TURN_ENDS:]
        self._name_turn(event.id, event.at)
        self.log.end_turn(self.now, self.history.turn)
        self.script.end_turn(self.now, self.log.branch)
        self.now.prompted(event)
        self.script.prompted(self.now)
        if len(self.opening) < MOST_OPENING_PROMPTS:
            self.opening.append(Opening(self.history.turn, self.now.prompt, bounded(event.lead)))
        self.imported = False
        self.facts.editing.clear()
        self._driven(event)

    def _driven(self, event: e.Prompt | e.Driven) -> None:
        # One prompt that a person typed makes it theirs for good.
        if event.scripted is not None and self.scripted is not False:
            self.scripted = event.scripted

    def _command(self, event: e.SlashCommand) -> None:
        self.command = event if event.text else None

    def _reply(self, event: e.AgentText) -> None:
        self._count_step(event.at)
        self._name_turn(event.message, f"{event.at} {len(event.text)}")
        if not self.now.is_continued_by(event):
            self.script.keep_final_reply(self.now, self.log.branch)
        self.now.replied(event)
        self.script.has_word = True

    def _working(self, event: e.Working) -> None:
        self._count_step(event.at)
        self.now.thought()

    def _woken(self, event: e.Woken) -> None:
        self.script.keep_final_reply(self.now, self.log.branch)
        self.now.woken = True
        self.assignment = self.assignment or bounded(event.request)
        if event.needs_reply and self.messages:
            self._count_message(event.at)
            self.now.step("working")

    def _client_message(self, event: e.ClientMessage) -> None:
        self.command = None
        self._count_message(event.at)
        if event.former_name:
            self.former_turn_id = checksum(f"{self.messages}{event.former_name}")

    def _call(self, event: e.ToolCall) -> None:
        self._count_step(event.at)
        self.now.step("working")

    def _shell(self, event: e.ShellCall) -> None:
        self._call(event)
        self.script.deeds += 1
        self.log.ran(event)

    def _edit(self, event: e.EditCall) -> None:
        self._call(event)
        self.script.deeds += 1
        self.log.edited(event)
        self.facts.start_edit(event)

    def _ask(self, event: e.AskCall) -> None:
        self._call(event)
        self.now.question = bounded(event.question)
        self.now.asking = event.id

    def _result(self, event: e.ToolResult) -> None:
        self._count_step(event.at)
        self.now.got_result(event)
        if event.id in self.facts.editing:
            self.facts.end_edit(event)
        if event.id in self.log.awaited:
            self.log.got_result(event)

    def _interrupted(self, event: e.Interrupted) -> None:
        self._count_step(event.at)
        self.now.step("interrupted")

    def _cut_off(self, event: e.CutOff) -> None:
        self._count_step(event.at)
        self.now.step("cut-off")
        self.now.error = Said.of(event.text, event.at)

    def _imported(self, event: e.Imported) -> None:
        self.imported = True

    # Rewinds

    def _turn_started(self, event: e.TurnStarted) -> None:
        self.history.start_turn(event, copy(self.now))

    def _rewind(self, event: e.Rewind) -> None:
        """Links and changed files stay, because undoing a conversation does not undo its deeds."""
        turn = event.to_turn
        self.command = None
        self.script.end_turn(self.now, self.log.branch)
        back_to = self.log.prompt_time(turn)
        self.log.rewind(turn)
        self.opening = [prompt for prompt in self.opening if prompt.turn <= turn]
        self.running = {key: work for key, work in self.running.items() if work.turn <= turn}
        if self.compaction_turn > turn:
            self.compaction = NOTHING
        if earlier := self.history.rewind(event, self.now):
            self.now = copy(earlier)
        elif turn == 0:
            self.now = Conversation()
        else:
            # How that turn ended is no longer known, and doubt must leave the session open.
            self.now = Conversation(ending="interrupted", prompts=len(self.opening))
        back_to = self.now.prompt.at or back_to
        if back_to or turn == 0:
            self.script.rewound(event.at, back_to)

    # What is recorded beside the conversation

    def _setting(self, event: e.Setting) -> None:
        self.facts.set(event)
        if event.name == "branch" and event.value:
            self.log.branch = bounded(event.value)

    def _recap(self, event: e.Recap) -> None:
        self.now.recap = Said.of(event.text, event.at)
        self.now.recap_stale = False
        self.had_recap |= bool(event.text)

    def _compaction(self, event: e.Compaction) -> None:
        self.compaction = Said.of(event.text, event.at)
        self.compaction_turn = self.history.turn
        self.had_compaction |= bool(event.text)

    def _tasks(self, event: e.Tasks) -> None:
        self.now.tasks = self.now.tasks.after(event)

    def _queue(self, event: e.Queue) -> None:
        self.queue = list(event.prompts)
        self.queued_at = event.at
        self.machine_text_queued = event.has_machine_text

    def _launched(self, event: e.Launched) -> None:
        self.launches += 1
        self.running[event.id] = Outstanding(
            self.history.turn, bounded(event.description), event.is_agent
        )
        drop_oldest(self.running, MOST_RUNNING)

    def _reported(self, event: e.Reported) -> None:
        self.running.pop(event.id, None)

    def _damage(self, event: e.Damage) -> None:
        self.damaged += 1
        self.damaged_at_end = True

    # Storing the state

    def scrub_state(self, scrub: Scrub) -> None:
        """Scrub every text that is held."""
        scrub = cache(scrub)  # Most texts are in several snapshots.
        self.script.new = []
        self.now = self.now.scrubbed(scrub)
        snapshots = self.history.snapshots
        for turn, snapshot in snapshots.items():
            snapshots[turn] = snapshot.scrubbed(scrub)
        self.facts.scrub_state(scrub)
        self.log.scrub_state(scrub)
        self.opening = [
            Opening(turn, said.scrubbed(scrub), scrub(lead)) for turn, said, lead in self.opening
        ]
        self.assignment = scrub(self.assignment)
        self.compaction = self.compaction.scrubbed(scrub)
        self.queue = list(map(scrub, self.queue))
        if self.command:
            self.command.text = scrub(self.command.text)
        for key, work in self.running.items():
            self.running[key] = work._replace(description=scrub(work.description))


_HANDLERS: dict[type[e.Event], Callable[[Fold, Any], None]] = {
    e.Prompt: Fold._prompt,
    e.Driven: Fold._driven,
    e.SlashCommand: Fold._command,
    e.AgentText: Fold._reply,
    e.Working: Fold._working,
    e.Woken: Fold._woken,
    e.ClientMessage: Fold._client_message,
    e.TurnStarted: Fold._turn_started,
    e.Rewind: Fold._rewind,
    e.Imported: Fold._imported,
    e.Title: lambda fold, event: fold.facts.add_title(event),
    e.ToolCall: Fold._call,
    e.ShellCall: Fold._shell,
    e.EditCall: Fold._edit,
    e.AskCall: Fold._ask,
    e.ToolResult: Fold._result,
    e.Interrupted: Fold._interrupted,
    e.CutOff: Fold._cut_off,
    e.Setting: Fold._setting,
    e.Link: lambda fold, event: fold.facts.add_link(event),
    e.Recap: Fold._recap,
    e.Compaction: Fold._compaction,
    e.Tasks: Fold._tasks,
    e.Queue: Fold._queue,
    e.Launched: Fold._launched,
    e.Reported: Fold._reported,
    e.Damage: Fold._damage,
}
