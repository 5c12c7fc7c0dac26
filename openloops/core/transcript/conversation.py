"""Where a conversation stands: its last words, how its turn ended, and what is outstanding."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from openloops.core.text import checksum, plain
from openloops.core.transcript import events as e
from openloops.core.transcript.said import NOTHING, Said, Scrub
from openloops.core.transcript.task_list import TaskList

# A timer can wake a session for days on end. Of the replies that the user has not answered, this
# many are kept. The first always is, and those with a question mark are the last to go.
MOST_EARLIER_WORDS = 12

Ending = Literal["", "prompt", "working", "reply", "interrupted", "cut-off"]


class Closing(NamedTuple):
    """A reply that ended a turn. The other fields describe the raw text, and outlast scrubbing."""

    text: str
    checksum: int
    has_question_mark: bool


class Conversation(Struct, omit_defaults=True):
    """Every field holds an immutable value, so a shallow copy is a full snapshot."""

    ending: Ending = ""
    prompts: int = 0
    prompt: Said = NOTHING
    word: Said = NOTHING
    error: Said = NOTHING
    recap: Said = NOTHING
    question: str = ""  # One that was put through a tool, and has no answer.
    earlier_words: tuple[Closing, ...] = ()
    # These two describe `word`, as the fields of a `Closing` do.
    word_checksum: int = 0
    word_has_question_mark: bool = False
    word_stands: bool = False  # It was a final reply, and the agent has at most thought since.
    tasks: TaskList = TaskList()
    message: str = ""  # The id of the message that `word` is part of, while it can still grow.
    asking: str = ""  # The id of the call that put `question`, until that call has a result.
    spoke: bool = False  # The agent has said something since the last prompt.
    woken: bool = False  # A machine has addressed the agent since the last step.
    recap_stale: bool = False

    def step(self, ending: Ending) -> None:
        """Move on by one prompt, reply, call or result, after which it would end this way."""
        if self.woken:
            self._keep_word()
        self.ending = ending
        self.word_stands = False
        self.message = ""
        self.woken = False
        self.recap_stale = True

    def _keep_word(self) -> None:
        """The last word is about to be replaced, although the user has not answered it."""
        if not self.word_stands:
            return
        self.word_stands = False
        if any(closing.checksum == self.word_checksum for closing in self.earlier_words):
            return
        kept = list(self.earlier_words)
        if len(kept) >= MOST_EARLIER_WORDS:
            statements = (closing for closing in kept[1:] if not closing.has_question_mark)
            kept.remove(next(statements, kept[1]))
        latest = Closing(self.word.text, self.word_checksum, self.word_has_question_mark)
        self.earlier_words = (*kept, latest)

    def prompted(self, event: e.Prompt) -> None:
        self.step("prompt")
        self.prompts += 1
        self.prompt = Said.of(event.text, event.at)
        self.question = ""
        self.earlier_words = ()
        self.spoke = False

    def is_continued_by(self, event: e.AgentText) -> bool:
        """Whether the text is one more block of the message that `word` is part of."""
        return bool(event.message) and event.message == self.message

    def replied(self, event: e.AgentText) -> None:
        text = event.text
        continues = self.is_continued_by(event)
        if continues:
            text = f"{plain(self.word.text)}\n\n{text}"
        else:
            self._keep_word()
        self.step("reply" if event.final else "working")
        if not continues:
            self.word_checksum = 0
            self.word_has_question_mark = False
        self.word_checksum ^= checksum(event.text)
        self.word_has_question_mark |= any(mark in event.text for mark in "?？؟")
        self.word_stands = event.final
        self.word = Said.of(text, event.at)
        self.message = event.message
        self.spoke = True
        if not self.asking:
            self.question = ""

    def thought(self) -> None:
        # Thinking can come between two blocks of one message, or between two replies.
        message, word_stands = self.message, self.word_stands and not self.woken
        self.step("working")
        self.message, self.word_stands = message, word_stands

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
            earlier_words=tuple(one._replace(text=scrub(one.text)) for one in self.earlier_words),
            tasks=self.tasks.scrubbed(scrub),
        )
