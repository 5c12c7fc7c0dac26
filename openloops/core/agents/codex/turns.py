"""The conversation: prompts, replies and the ends of turns, each once.

Codex records most speech twice: as an event, which is what the user saw, and as a message to or
from the model, among which are injected context and compaction summaries. Events are believed
where a rollout has them.
"""

from collections.abc import Callable

from msgspec import Struct

from openloops.core.agents.codex import speech
from openloops.core.agents.questions import plan_question
from openloops.core.text import checksum
from openloops.core.transcript.events import (
    AskCall,
    CutOff,
    Event,
    Interrupted,
    Link,
    Prompt,
    Reply,
    Setting,
    SlashCommand,
    Task,
    Tasks,
    Woken,
)

# How far back a rollback can be followed. One that goes further reads as an interruption.
REMEMBERED_TURNS = 8


class Turn(Struct):
    """How a turn has ended so far, kept in case those after it are rolled back."""

    ending: str = ""  # reply or cut-off; "" while it has not, or if it was interrupted
    words: str = ""
    at: str = ""
    question: str = ""  # one that the agent did not stop for, or a plan
    plan: tuple[Task, ...] = ()
    ordinal: int = 0  # of its prompt


class Turns(Struct):
    turns: list[Turn] = []
    ordinal: int = 0  # of the record being read, in the paginated dialect
    scripted: bool = False
    busy: bool = False  # between a prompt and the end of its turn
    last_said: int = 0  # checksum of the speech that a twin record would repeat
    prompts_announced: bool = False
    replies_announced: bool = False

    @property
    def now(self) -> Turn:
        if not self.turns:
            self.turns.append(Turn())
        return self.turns[-1]

    def announced_prompt(self, at: str, text: str) -> list[Event]:
        self.prompts_announced = True
        if text.lstrip().startswith(speech.FROM_A_MACHINE):
            self.busy = True
            return [Woken(at, needs_reply=True)]
        return self._prompt(at, speech.typed_words(text))

    def possible_prompt(self, at: str, words: str) -> list[Event]:
        """Words in the user's role, which count if no event follows and the agent acts."""
        if self.turns and not self.prompts_announced:
            return self._prompt(at, words)
        return [SlashCommand(at, words, scripted=self.scripted)] if words and not self.busy else []

    def _prompt(self, at: str, words: str) -> list[Event]:
        if not words or self._is_twin(f"user {words}"):
            return []
        plan = self.turns[-1].plan if self.turns else ()
        self.turns = [*self.turns[-REMEMBERED_TURNS:], Turn(plan=plan, ordinal=self.ordinal)]
        self.busy = True
        return [Prompt(at, words, scripted=self.scripted)]

    def reply(self, at: str, text: str, phase: str | None) -> list[Event]:
        """Older models give no phase; what follows shows whether more was to come."""
        words, plan = speech.spoken_words(text), speech.plan_in(text)
        events: list[Event] = [
            *(Link(at, url) for url in speech.directed(text, "git-create-pr", "url")),
            *(Setting(at, "branch", name) for name in speech.directed(text, "git-push", "branch")),
        ]
        final = phase not in ("commentary", "partial_answer")
        if words and not self._is_twin(f"{final} {words}"):
            self._ended("reply" if final else "", words, at)
            events += [Reply(at, words, final=final), *self._question(at)]
        return events + self.proposed(at, plan)

    def proposed(self, at: str, plan: str) -> list[Event]:
        return self.asked(at, plan_question(plan)) if plan.strip("# \n") else []

    def asked(self, at: str, question: str) -> list[Event]:
        """A question that stands until the next prompt, whatever the agent goes on to say."""
        self.now.question = question
        return self._question(at)

    def _question(self, at: str) -> list[Event]:
        question = self.now.question
        return [AskCall(at, "standing", "question", question)] if question else []

    def worked(self, events: list[Event]) -> None:
        self.now.ending, self.last_said, self.busy = "", 0, True
        for event in events:
            if isinstance(event, Tasks):
                self.now.plan = event.tasks

    def completed(self, at: str, closing: str) -> list[Event]:
        """`closing` is news only if no reply was marked as the last."""
        events = self.reply(at, closing, None) if closing and not self.now.ending else []
        self.busy, self.last_said = False, 0
        return events

    def cut_off(self, at: str, notice: str) -> list[Event]:
        self._ended("cut-off", notice, at)
        return [CutOff(at, notice)]

    def interrupted(self, at: str) -> list[Event]:
        self._ended("", "", at)
        self.busy, self.last_said = False, 0
        return [Interrupted(at)]

    def _ended(self, ending: str, words: str, at: str) -> None:
        turn = self.now
        turn.ending, turn.words, turn.at = ending, words if ending else "", at
        self.busy = not ending

    def rolled_back(self, at: str, count: int) -> list[Event]:
        """The thread stands where the last turn that was kept left it, so that is said again."""
        if count < 1:
            return []
        del self.turns[-count:]
        self.busy, self.last_said = False, 0
        turn = self.now
        ending: Event = Interrupted(at)
        if turn.ending:
            ending = (Reply if turn.ending == "reply" else CutOff)(turn.at, turn.words)
        return [ending, *self._question(at), Tasks(at, turn.plan, whole=True)]

    def reverted(self, at: str) -> list[Event]:
        """A reverted thread's next file is numbered from the first record that was undone."""
        return self.rolled_back(at, sum(turn.ordinal > self.ordinal for turn in self.turns))

    def _is_twin(self, said: str) -> bool:
        last, self.last_said = self.last_said, checksum(said)
        return last == self.last_said

    def scrub_state(self, clean: Callable[[str], str]) -> None:
        for turn in self.turns:
            turn.words, turn.question = clean(turn.words), clean(turn.question)
            turn.plan = tuple(task._replace(subject=clean(task.subject)) for task in turn.plan)
