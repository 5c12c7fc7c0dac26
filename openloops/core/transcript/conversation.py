"""Where a conversation stands: its last words, how its turn ended, and what is outstanding."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from openloops.core.text import plain
from openloops.core.transcript import events as e
from openloops.core.transcript.said import NOTHING, Said, Scrub
from openloops.core.transcript.task_list import TaskList

# How many replies that only a machine has answered are kept.
MOST_EARLIER_WORDS = 3

Ending = Literal["", "prompt", "working", "reply", "interrupted", "cut-off"]


class Conversation(Struct, omit_defaults=True):
    """Every field holds an immutable value, so a shallow copy is a full snapshot."""

    ending: Ending = ""
    prompts: int = 0
    prompt: Said = NOTHING
    word: Said = NOTHING
    error: Said = NOTHING
    recap: Said = NOTHING
    question: str = ""  # One that was put through a tool, and has no answer.
    earlier_words: tuple[str, ...] = ()
    tasks: TaskList = TaskList()
    message: str = ""  # The id of the message that `word` is part of, while it can still grow.
    asking: str = ""  # The id of the call that put `question`, until that call has a result.
    spoke: bool = False  # The agent has said something since the last prompt.
    woken: bool = False  # A machine has addressed the agent since the last step.
    recap_stale: bool = False

    def step(self, ending: Ending) -> None:
        """Move on by one prompt, reply, call or result, after which it would end this way."""
        if self.woken and self.ending == "reply":
            self.earlier_words = (*self.earlier_words, self.word.text)[-MOST_EARLIER_WORDS:]
        self.ending = ending
        self.message = ""
        self.woken = False
        self.recap_stale = True

    def prompted(self, event: e.Prompt) -> None:
        self.step("prompt")
        self.prompts += 1
        self.prompt = Said.of(event.text, event.at)
        self.question = ""
        self.earlier_words = ()
        self.spoke = False

    def replied(self, event: e.Reply) -> None:
        text = event.text
        if event.message and event.message == self.message:
            text = f"{plain(self.word.text)}\n\n{text}"
        self.step("reply" if event.final else "working")
        self.word = Said.of(text, event.at)
        self.message = event.message
        self.spoke = True
        if not self.asking:
            self.question = ""

    def thought(self) -> None:
        # Thinking can come between two blocks of one message.
        message = self.message
        self.step("working")
        self.message = message

    def got_result(self, event: e.ToolResult) -> None:
        self.step("working")
        if event.id == self.asking:
            self.asking = ""
            if event.outcome == "ok":
                self.question = ""
        if event.outcome != "ok":
            self.tasks = self.tasks.after_failure_of(event.id)

    def scrubbed(self, scrub: Scrub) -> "Conversation":
        return replace(
            self,
            prompt=self.prompt.scrubbed(scrub),
            word=self.word.scrubbed(scrub),
            error=self.error.scrubbed(scrub),
            recap=self.recap.scrubbed(scrub),
            question=scrub(self.question),
            earlier_words=tuple(map(scrub, self.earlier_words)),
            tasks=self.tasks.scrubbed(scrub),
        )
