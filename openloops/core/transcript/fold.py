"""Folding a transcript's events into a `Session`, one at a time and in bounded memory."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct, field

from openloops.core.projects import project_of
from openloops.core.repeats.case import Case
from openloops.core.text import checksum
from openloops.core.transcript import events as e
from openloops.core.transcript.conversation import Conversation
from openloops.core.transcript.facts import Facts, drop_oldest
from openloops.core.transcript.said import NOTHING, Said, Scrub, bounded
from openloops.core.transcript.session import Locator, Session

# A copy of a session is matched with its original by one of this many latest turn ids.
MOST_TURN_IDS = 1000
# No client runs this many things at once. It bounds what piles up if their ends go unrecorded.
MOST_RUNNING = 512


class Fold(Struct):
    """After `scrub_state` it can be stored, to go on from there when the file has grown."""

    now: Conversation = field(default_factory=Conversation)
    facts: Facts = field(default_factory=Facts)
    first_prompt: Said = NOTHING
    compaction: Said = NOTHING
    command: e.SlashCommand | None = None  # It becomes a prompt if the agent acts.
    running: dict[str, e.Launched] = {}
    queue: list[str] = []
    queued_at: str = ""
    scripted: bool | None = None
    started: str = ""
    ended: str = ""
    turn_ids: list[int] = []  # One for each prompt and each reply.
    messages: int = 0
    launches: int = 0
    damaged: int = 0
    damaged_at_end: bool = False

    def feed(self, events: Iterable[e.Event]) -> None:
        for event in events:
            if handle := _HANDLERS.get(type(event)):
                handle(self, event)

    def _count_step(self, at: str) -> None:
        """Every step of the conversation passes through here first."""
        if self.command:
            self._prompt(self.command)
        self.messages += 1
        self.damaged_at_end = False
        if at > self.ended:
            self.ended = at
        if at and (at < self.started or not self.started):
            self.started = at

    def _name_turn(self, record: str, detail: str) -> None:
        """Marks are stored against these ids, so a release that changes them makes marks lapse.

        A record with no id is named by its place, so `messages` must never be counted differently.
        """
        self.turn_ids.append(checksum(f"{record or self.messages}{detail}"))
        del self.turn_ids[:-MOST_TURN_IDS]

    # The conversation

    def _prompt(self, event: e.Prompt) -> None:
        self.command = None
        self._count_step(event.at)
        self._name_turn(event.id, event.at)
        self.now.prompted(event)
        if self.now.prompts == 1:
            self.first_prompt = self.now.prompt
        self.facts.editing.clear()
        # One prompt that a person typed makes it theirs for good.
        if event.scripted is not None and self.scripted is not False:
            self.scripted = event.scripted

    def _command(self, event: e.SlashCommand) -> None:
        self.command = event if event.text else None

    def _reply(self, event: e.Reply) -> None:
        self._count_step(event.at)
        self._name_turn(event.message, f"{event.at} {len(event.text)}")
        self.now.replied(event)

    def _working(self, event: e.Working) -> None:
        self._count_step(event.at)
        self.now.thought()

    def _woken(self, event: e.Woken) -> None:
        self.now.woken = True
        if event.needs_reply and self.messages:
            self._count_step(event.at)
            self.now.step("working")

    def _call(self, event: e.ToolCall) -> None:
        self._count_step(event.at)
        self.now.step("working")

    def _edit(self, event: e.EditCall) -> None:
        self._call(event)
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

    def _interrupted(self, event: e.Interrupted) -> None:
        self._count_step(event.at)
        self.now.step("interrupted")

    def _cut_off(self, event: e.CutOff) -> None:
        self._count_step(event.at)
        self.now.step("cut-off")
        self.now.error = Said.of(event.text, event.at)

    # What is recorded beside the conversation

    def _recap(self, event: e.Recap) -> None:
        self.now.recap = Said.of(event.text, event.at)
        self.now.recap_stale = False

    def _compaction(self, event: e.Compaction) -> None:
        self.compaction = Said.of(event.text, event.at)

    def _tasks(self, event: e.Tasks) -> None:
        self.now.tasks = self.now.tasks.after(event)

    def _queue(self, event: e.Queue) -> None:
        self.queue = list(event.prompts)
        self.queued_at = event.at

    def _launched(self, event: e.Launched) -> None:
        self.launches += 1
        self.running[event.id] = event
        drop_oldest(self.running, MOST_RUNNING)

    def _reported(self, event: e.Reported) -> None:
        self.running.pop(event.id, None)

    def _damage(self, event: e.Damage) -> None:
        self.damaged += 1
        self.damaged_at_end = True

    # The result

    def closing_words(self) -> list[str]:
        """The texts that a verdict can rest on."""
        return [self.now.word.text, *self.now.earlier_words]

    def scrub_state(self, scrub: Scrub) -> None:
        """Scrub every text that is held."""
        self.now = self.now.scrubbed(scrub)
        self.facts.scrub_state(scrub)
        self.first_prompt = self.first_prompt.scrubbed(scrub)
        self.compaction = self.compaction.scrubbed(scrub)
        self.queue = list(map(scrub, self.queue))
        if self.command:
            self.command.text = scrub(self.command.text)
        for work in self.running.values():
            work.description = scrub(work.description)

    def session(self, key: str, agent: str, recorded_until: str, cases: Iterable[Case]) -> Session:
        now, facts = self.now, self.facts
        cwd = facts.get("moved_to") or facts.get("cwd")
        turn_ids = [f"{turn:08x}" for turn in self.turn_ids]
        if self.queue:
            turn_ids.append(self._queued_turn_id())
        texts = (facts.get("title"), facts.get("ai_title"), now.recap.text, self.compaction.text)
        return Session(
            key=key,
            title=facts.get("title"),
            ai_title=facts.get("ai_title"),
            cwd=cwd,
            project=project_of(cwd),
            git_branches=tuple(facts.branches.values()),
            started_at=self.started,
            ended_at=self.ended,
            last_turn_at=max(self.ended, self.queued_at) if self.queue else self.ended,
            last_user_prompt=now.prompt.text,
            last_prompt_at=now.prompt.at,
            last_assistant_text=now.word.text,
            recap=now.recap.text,
            recap_at=now.recap.at,
            compaction=self.compaction.text,
            compaction_at=self.compaction.at,
            turn_count=now.prompts,
            model=facts.get("model"),
            ended_mid_turn=now.ending in ("prompt", "working", "interrupted"),
            ended_with_error=now.ending == "cut-off",
            locators=tuple(Locator("pr", link.text, at=link.at) for link in facts.links.values()),
            agent=agent,
            first_user_prompt=self.first_prompt.text,
            first_prompt_at=self.first_prompt.at,
            last_text_at=now.word.at,
            error=now.error.text if now.ending == "cut-off" else "",
            interrupted=now.ending == "interrupted",
            prompt_unanswered=now.ending == "prompt",
            spoke_since_prompt=now.spoke,
            pending_question=now.question,
            queued_prompt=self.queue[0] if self.queue else "",
            earlier_words=now.earlier_words,
            recap_stale=now.recap_stale,
            unfinished_tasks=now.tasks.unfinished(),
            background_agents=tuple(work.description for work in self.running.values()),
            cases=tuple(cases),
            files=tuple(facts.files.values()),
            messages=self.messages,
            facts=sum(map(bool, texts)) + len(facts.links) + self.launches,
            recorded_until=recorded_until,
            damaged=self.damaged,
            damaged_at_end=self.damaged_at_end,
            scripted=bool(self.scripted),
            turn_id=turn_ids[-1] if turn_ids else "",
            copied_turns=tuple(turn_ids) if facts.get("copy") else (),
        )

    def _queued_turn_id(self) -> str:
        """A prompt in the queue has no record id yet, so it is named by its place and time."""
        name = f"{self.messages} queued {self.queued_at}"
        return f"{checksum(name):08x}"


_HANDLERS: dict[type[e.Event], Callable[[Fold, Any], None]] = {
    e.Prompt: Fold._prompt,
    e.SlashCommand: Fold._command,
    e.Reply: Fold._reply,
    e.Working: Fold._working,
    e.Woken: Fold._woken,
    e.ToolCall: Fold._call,
    e.ShellCall: Fold._call,
    e.EditCall: Fold._edit,
    e.AskCall: Fold._ask,
    e.ToolResult: Fold._result,
    e.Interrupted: Fold._interrupted,
    e.CutOff: Fold._cut_off,
    e.Setting: lambda fold, event: fold.facts.set(event),
    e.Link: lambda fold, event: fold.facts.add_link(event),
    e.Recap: Fold._recap,
    e.Compaction: Fold._compaction,
    e.Tasks: Fold._tasks,
    e.Queue: Fold._queue,
    e.Launched: Fold._launched,
    e.Reported: Fold._reported,
    e.Damage: Fold._damage,
}
