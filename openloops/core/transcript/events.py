"""What happened in a session, in words that no agent's file format owns.

A records-to-events module yields these in file order. Text is as recorded: not yet scrubbed.
`at` is a UTC timestamp that sorts as text, or "" where the record has none.
"""

from typing import Literal, NamedTuple

from msgspec import Struct


class Event(Struct, gc=False):
    at: str


# The conversation itself.


class Prompt(Event):
    """Words sent to the agent by a person or a script."""

    text: str
    id: str = ""  # the same in every copy of the session
    scripted: bool | None = False  # None where the record does not say


class SlashCommand(Prompt):
    """A slash command. It is a prompt only if the agent then acts; "" withdraws the last one."""


class Reply(Event):
    """A block of the agent's text. Neighbouring blocks of one message share `message`."""

    text: str
    message: str = ""
    final: bool = True  # False when the record itself says that more was to come


class Working(Event):
    """The agent is in the middle of a turn, with nothing to show for it."""


class Woken(Event):
    """A machine, not the user, addressed the agent."""

    needs_reply: bool


class ToolCall(Event):
    id: str
    name: str


class ShellCall(ToolCall):
    command: str
    cwd: str  # stale if an earlier call, still unanswered, changes directory


class EditCall(ToolCall):
    paths: tuple[str, ...]


class AskCall(ToolCall):
    """A question or a plan put to the user through a tool."""

    question: str


class ToolResult(Event):
    """`unknown`: denied, interrupted, timed out, sent to the background, or never run.

    `ok` and `error` are the exit status alone: an `ok` pipeline can hold failing tests.
    `output` is filled for shell calls only, without the client's own framing.
    """

    id: str
    outcome: Literal["ok", "error", "unknown"]
    output: str = ""
    exit_code: int | None = None
    partial: bool = False  # `output` is only the start of a longer one
    cwd: str = ""  # where the shell stood afterwards, if recorded


class Aside(Event):
    """A subagent's tool call or result."""

    agent: str
    event: ToolCall | ToolResult


class Interrupted(Event):
    pass


class CutOff(Event):
    """An API error or a usage limit, in the client's words."""

    text: str


# Facts recorded beside the conversation.


class Setting(Event):
    """One plain fact about the session; the last value holds unless the fold says otherwise."""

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
    subject: str  # "" leaves the subject as it was
    finished: bool


class Tasks(Event):
    tasks: tuple[Task, ...]
    whole: bool  # the list replaces the last whole one, rather than amending it
    call: str = ""  # of a whole list, which counts only if that call does not fail


class Queue(Event):
    """Typed prompts that the agent has not been given yet."""

    prompts: tuple[str, ...]


class Background(Event):
    """The background agents that have not reported back, by description."""

    agents: tuple[str, ...]


class Damage(Event):
    """Bytes that held no readable record."""
