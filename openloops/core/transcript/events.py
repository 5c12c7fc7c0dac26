"""What happened in a session, in terms that do not depend on any agent's file format.

A reader yields these in file order. Text is as it was recorded, and is not yet scrubbed.
"""

from typing import Literal, NamedTuple

from msgspec import Struct

Outcome = Literal["ok", "error", "unknown"]


class Event(Struct, gc=False):
    """`at` is a UTC timestamp that sorts as text, or "" where the record has none."""

    at: str


# The conversation itself.


class Prompt(Event):
    """Words sent to the agent by a person or a script."""

    text: str
    id: str = ""  # It is the same in every copy of the session.
    scripted: bool | None = False  # None where the record does not say.


class SlashCommand(Prompt):
    """A slash command, which counts as a prompt only if the agent then acts.

    One with no text means that the client handled the last command by itself.
    """


class Reply(Event):
    """A block of the agent's text. The blocks of one message have its id in `message`."""

    text: str
    message: str = ""
    final: bool = True  # False when the record itself says that more was to come.


class Working(Event):
    """The agent is in the middle of a turn, for instance thinking."""


class Woken(Event):
    """A machine, such as a timer or a hook, addressed the agent."""

    needs_reply: bool


class ToolCall(Event):
    id: str
    name: str


class ShellCall(ToolCall):
    command: str
    cwd: str  # This is out of date if an earlier call, still unanswered, changes directory.


class EditCall(ToolCall):
    paths: tuple[str, ...]


class AskCall(ToolCall):
    """A question or a plan put to the user through a tool."""

    question: str


class ToolResult(Event):
    """How a tool call ended.

    `ok` and `error` give the exit status alone, so an `ok` pipeline can hold failing tests.
    `unknown` means denied, interrupted, timed out, sent to the background, or never run.
    `output` is filled for shell calls only, without the lines that the client adds.
    """

    id: str
    outcome: Outcome
    output: str = ""
    exit_code: int | None = None
    partial: bool = False  # `output` is only the start of a longer one.
    cwd: str = ""  # The shell's directory afterwards, if it was recorded.


class Aside(Event):
    """A subagent's tool call or result."""

    agent: str
    event: ToolCall | ToolResult


class Interrupted(Event):
    """The user stopped the turn."""


class CutOff(Event):
    """An API error or a usage limit, in the client's words."""

    text: str


# Facts recorded beside the conversation.


class Setting(Event):
    """One plain fact about the session. An empty value leaves the fact as it was."""

    name: Literal["title", "ai_title", "cwd", "moved_to", "branch", "model", "copy"]
    value: str


class Link(Event):
    url: str


class Recap(Event):
    text: str


class Compaction(Event):
    text: str


class Task(NamedTuple):
    id: str
    subject: str  # "" leaves the subject as it was.
    finished: bool


class Tasks(Event):
    """A change to the agent's list of things to do."""

    tasks: tuple[Task, ...]
    whole: bool  # True if this replaces the last whole list, and False if it amends single tasks.
    call: str = ""  # The call that wrote a whole list. If that call fails, the list does not count.


class Queue(Event):
    """The typed prompts that the agent has not been given yet."""

    prompts: tuple[str, ...]


class Launched(Event):
    """The agent set something going in the background, and expects to hear from it."""

    id: str
    description: str
    is_agent: bool = False


class Reported(Event):
    """What was launched under this id has ended, or is no longer waited for."""

    id: str


class Damage(Event):
    """Bytes that held no readable record."""
