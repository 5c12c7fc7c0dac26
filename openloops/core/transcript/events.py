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
    lead: str = ""  # The part that names it best, such as the words typed beside a paste.


class SlashCommand(Prompt):
    """A slash command, which counts as a prompt only if the agent then acts.

    One with no text means that the client handled the last command by itself.
    """


class Driven(Event):
    """Whether a script or a person drives the session, where no prompt records it."""

    scripted: bool


class AgentText(Event):
    """A block of the agent's text. The blocks of one message have its id in `message`."""

    text: str
    message: str = ""
    final: bool = True  # False when the record itself says that more was to come.


class Working(Event):
    """The agent is in the middle of a turn, for instance thinking."""


class Woken(Event):
    """A machine, such as a timer or a hook, addressed the agent."""

    needs_reply: bool
    # What the lead of a team asks for, if this session is one of its teammates.
    request: str = ""


class ClientMessage(Event):
    """Something that the client wrote in the form of a prompt, a reply or an interruption.

    It counts as one of the file's messages, and is no turn. `former_name` is given where release
    1.0.0 took it for a reply, and named a turn by it.
    """

    former_name: str = ""


class TurnStarted(Event):
    """A new turn begins, and its prompt follows. Turns are numbered from 1, in file order."""

    number: int


class Rewind(Event):
    """The user undid everything after the turn with this number. 0 undoes every turn.

    A fold that must forget undone turns keeps a `History` (see undo.py). Others ignore this.
    """

    to_turn: int


class Imported(Event):
    """The conversation so far was copied from another agent's session."""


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
    """One plain fact about the session. An empty value leaves the fact as it was.

    `own_id` is an id that the session has had, or the id of the session that it is a copy of.
    `branched_from` and `went_on_in` are the ids of other sessions. `put_away` is the time at which
    the user archived the session in its agent.
    """

    name: Literal[
        "ai_title",
        "cwd",
        "moved_to",
        "branch",
        "model",
        "copy",
        "own_id",
        "branched_from",
        "went_on_in",
        "put_away",
    ]
    value: str


class Title(Event):
    """A name that the user gave. A client can write another session's into the file by mistake."""

    text: str
    session: str = ""  # The id of the session that it is for, if the record says.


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
    # The queue also holds a machine's text that release 1.0.0 took for a prompt.
    has_machine_text: bool = False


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
