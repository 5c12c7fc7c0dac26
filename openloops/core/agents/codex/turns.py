"""Codex's conversation: prompts, replies and the ends of turns, with one event for each.

Codex records most speech twice. One record is an event, which is what the user saw; such speech is
called "announced" here. The other is a message to or from the model, and among those are also
injected context and compaction summaries. Where a rollout has events, only they count.
"""

from msgspec import Struct

from openloops.core.agents import wrappers
from openloops.core.agents.codex import speech
from openloops.core.agents.questions import plan_question
from openloops.core.text import checksum
from openloops.core.transcript.events import (
    AgentText,
    AskCall,
    ClientMessage,
    CutOff,
    Event,
    Imported,
    Interrupted,
    Link,
    Prompt,
    Rewind,
    Setting,
    SlashCommand,
    TurnStarted,
    Woken,
)
from openloops.core.transcript.said import Scrub
from openloops.core.transcript.undo import REMEMBERED_TURNS


class TurnState(Struct, omit_defaults=True):
    follows: int = 0  # The number of the turn before it.
    ordinal: int = 0  # The ordinal of its prompt's record.
    has_ended: bool = False  # It has a final reply or an error, and was not interrupted.
    reply_name: str = ""  # The time and the length of that reply.
    question: str = ""  # A plan, or a question that the agent did not stop for.


class Turns(Struct):
    turns: list[TurnState] = []  # The latest turns that have not been rolled back.
    number: int = 0  # The number of the turn in progress.
    turns_started: int = 0
    ordinal: int = 0  # The ordinal of the record being read, in the paginated dialect.
    scripted: bool = False
    busy: bool = False  # It is between a prompt and the end of that turn.
    last_said: int = 0  # The checksum of the speech that its second record would repeat.
    prompts_announced: bool = False
    replies_announced: bool = False

    @property
    def now(self) -> TurnState:
        if not self.turns:
            self.turns.append(TurnState())
        return self.turns[-1]

    def announced_prompt(self, at: str, text: str) -> list[Event]:
        self.prompts_announced = True
        if wrappers.is_from_conductor(text):
            self.scripted = False
        if text.lstrip().startswith(speech.FROM_A_MACHINE):
            self.busy = True
            return [Woken(at, needs_reply=True)]
        return self._prompt(at, speech.typed_words(text))

    def possible_prompt(self, at: str, words: str) -> list[Event]:
        """Take in words in the user's role that no event has announced.

        They become a prompt only if no announced one follows and the agent acts on them.
        """
        if self.turns and not self.prompts_announced:
            return self._prompt(at, words)
        if not words or self.busy:
            return []
        return [SlashCommand(at, wrappers.persons_words(words) or words, scripted=self.scripted)]

    def _prompt(self, at: str, text: str) -> list[Event]:
        if not text or self._is_second_record(f"user {text}"):
            return []
        self.turns = [*self.turns[-REMEMBERED_TURNS:], TurnState(self.number, self.ordinal)]
        self.turns_started += 1
        self.number = self.turns_started
        self.busy = True
        started = TurnStarted(at, self.number)
        words = wrappers.persons_words(text)
        if not words:
            return [started, ClientMessage(at), Woken(at, needs_reply=False)]
        lead = wrappers.beside_pastes(text)
        return [started, Prompt(at, words, scripted=self.scripted, lead=lead)]

    def reply(self, at: str, text: str, phase: str | None) -> list[Event]:
        """Take in a reply. One with no phase, from an older model, is final until more follows."""
        events: list[Event] = []
        for url in speech.directed(text, "git-create-pr", "url"):
            events.append(Link(at, url))
        for branch in speech.directed(text, "git-push", "branch"):
            events.append(Setting(at, "branch", branch))
        words = speech.spoken_words(text)
        final = phase not in ("commentary", "partial_answer")
        if words and not self._is_second_record(f"{final} {words}"):
            self._set_ending(has_ended=final, reply_name=f"{at} {len(words)}" if final else "")
            if words == speech.END_OF_IMPORT:
                events += [ClientMessage(at), Imported(at)]
            else:
                events.append(AgentText(at, words, final=final))
            events += self._question(at)
        return events + self.proposed(at, speech.plan_in(text))

    def proposed(self, at: str, plan: str) -> list[Event]:
        return self.asked(at, plan_question(plan)) if plan.strip("# \n") else []

    def asked(self, at: str, question: str) -> list[Event]:
        """A question that stands until the next prompt, whatever the agent goes on to say."""
        self.now.question = question
        return self._question(at)

    def _question(self, at: str) -> list[Event]:
        question = self.now.question
        return [AskCall(at, "standing", "question", question)] if question else []

    def worked(self) -> None:
        self._set_ending(has_ended=False)
        self.last_said = 0

    def completed(self, at: str, closing: str) -> list[Event]:
        """`closing` repeats the last reply, so it counts only if no reply was marked as final."""
        events = self.reply(at, closing, None) if closing and not self.now.has_ended else []
        self._rest()
        return events

    def cut_off(self, at: str, notice: str) -> list[Event]:
        self._set_ending(has_ended=True)
        return [CutOff(at, notice)]

    def interrupted(self, at: str) -> list[Event]:
        self._set_ending(has_ended=False)
        self._rest()
        return [Interrupted(at)]

    def _set_ending(self, *, has_ended: bool, reply_name: str = "") -> None:
        self.now.has_ended = has_ended
        self.now.reply_name = reply_name
        self.busy = not has_ended

    def _rest(self) -> None:
        self.busy = False
        self.last_said = 0

    def rolled_back(self, at: str, count: int) -> list[Event]:
        if count < 1:
            return []
        if undone := self.turns[-count:]:
            self.number = undone[0].follows
        del self.turns[-count:]
        self._rest()
        # Release 1.0.0 counted the kept turn's ending and question a second time here. We do too,
        # because the ids in its marks depend on the number of messages.
        events = [Rewind(at, self.number), ClientMessage(at, self.now.reply_name)]
        if self.now.question:
            events.append(ClientMessage(at))
        return events

    def reverted(self, at: str) -> list[Event]:
        """A reverted thread's next file is numbered from the first record that was undone."""
        return self.rolled_back(at, sum(turn.ordinal > self.ordinal for turn in self.turns))

    def _is_second_record(self, said: str) -> bool:
        last, self.last_said = self.last_said, checksum(said)
        return last == self.last_said

    def scrub_state(self, scrub: Scrub) -> None:
        for turn in self.turns:
            if turn.question:
                turn.question = scrub(turn.question)
