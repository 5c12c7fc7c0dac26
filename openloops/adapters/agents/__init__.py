"""What openloops needs to know about a coding agent.

To add an agent, write a reader in `core/agents/` that turns its records into events, write an
adapter here that subclasses `Agent`, and add an entry to `AGENTS` in `registry.py`. No other module
names an agent.

Every run imports the adapter of every installed agent, so an adapter imports its reader, and
anything else that is slow, inside the method that needs it.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from importlib import import_module
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from openloops.adapters.agents.registry import AGENTS as AGENTS
from openloops.adapters.agents.registry import is_folder

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader
    from openloops.core.transcript.session import Session

# A digest that names no agent, and a transcript that a status line is given, are this agent's.
DEFAULT_AGENT = "claude"


class Transcript(NamedTuple):
    """Where one session is recorded. Sessions in a database share a path."""

    session: str
    agent: str
    path: str
    size: int
    modified: float
    version: str  # This differs after any change to the session, its subagents or its title.
    earlier: tuple[str, ...] = ()  # The files that it continues, in order. They never change.
    root: str = ""  # The root under which it was found.
    title: str = ""  # The user's name for it, if the agent keeps that outside the transcript.
    set_aside: bool = False  # Whether it is an old file that the agent no longer writes to.
    folder: str = ""  # The folder in which it began, if `find` learns that at no cost.


class Launch(NamedTuple):
    """How to start an agent."""

    argv: list[str]
    env: dict[str, str]  # Variables to set. One with an empty value is to be unset.
    prepare: tuple[str, ...] = ()  # A command that has to succeed first, if there is one.


class Agent(ABC):
    """An agent's adapter. The defaults suit an agent that appends JSON lines to a file for each
    session, has no subagents and deletes nothing."""

    # The command that continues a session when its id is added, such as ("codex", "resume").
    resume_command: tuple[str, ...]
    can_start = True  # Whether a command starts a new session. If not, `start` says so.
    # Whether its ids begin with a clock, so that a session may be asked for by its alias.
    has_clock_ids = False
    # Whether it deletes the turns that the user undoes. A session that shrinks is then no loss.
    erases_undone_turns = False

    # Finding sessions

    @abstractmethod
    def roots(self) -> list[Path]:
        """The folders in which the agent would keep sessions if it were started from this shell.

        They need not exist. If one of the agent's variables is set, it is an error that none does.
        """

    def has_root(self, root: Path) -> bool:
        """Whether something that it could keep sessions in lies at that path."""
        return is_folder(root)

    def app_roots(self) -> list[Path]:
        """The folders of apps that embed the agent, which no variable moves."""
        return []

    def reads_only_roots(self) -> bool:
        """Whether the user has asked for `roots` alone, without apps and other profiles."""
        return False

    @abstractmethod
    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        """Every transcript under `root` whose id starts with `prefix`.

        This runs on every command, so it reads as little as it can. It never raises `OSError`,
        but adds to `unreadable` and goes on. `core/agents/faults.py` has the errors for a store
        that is damaged or of an unknown version.
        """

    # Reading a session

    @abstractmethod
    def reader(self) -> "type[Reader]":
        """The class that turns the lines from `open` into events."""

    def open(self, transcript: Transcript, path: str) -> AbstractContextManager[IO[bytes]]:
        """One of a session's files as lines of JSON. An agent with a database gives its rows."""
        return open(path, "rb", buffering=0)

    def only_grows(self, path: str) -> bool:
        """Whether `open` gives a plain file that is only appended to, so that a reader may seek
        in it and go on from where it last stopped."""
        return True

    def with_facts_beside(self, session: "Session", transcript: Transcript) -> "Session":
        """The session with what the agent keeps in other files, such as its todos."""
        return session

    def subagent_files(self, transcript: Transcript) -> list[str]:
        return []

    def subagent_name(self, path: str) -> str:
        """What to call the subagent of one of those files, if its records give no name."""
        return Path(path).stem

    def parent_of(self, transcript: Transcript) -> str:
        """The id of the parent session if the file is a subagent's, and otherwise "".

        `find` goes by names, and some agents name a subagent's file like any other.
        """
        return ""

    def is_subagent(self, transcript: Transcript) -> bool:
        return bool(self.parent_of(transcript))

    # Where a session worked

    def folder_in(self, record: object) -> object:
        """The working directory that a decoded record names. Anything but a string is ignored."""
        return record.get("cwd") if isinstance(record, dict) else None

    def is_filed_under(self, transcript: Transcript, folder: str) -> bool | None:
        """Whether the transcript's path says that the session belongs to this working directory.
        It is None for an agent whose paths do not say."""
        return None

    # Getting back in

    def why_not_resumable(self, transcript: Transcript) -> str:
        """Why no command leads back into this session, in words for the user, or "" if one does."""
        return ""

    def can_resume(self, transcript: Transcript) -> bool:
        return not self.why_not_resumable(transcript)

    def resume(self, transcript: Transcript) -> Launch:
        return Launch([*self.resume_command, transcript.session], {})

    def resume_with(self, transcript: Transcript, prompt: str) -> Launch:
        """Most agents take a prompt in the same way whether the session is new or not."""
        launch = self.resume(transcript)
        return launch._replace(argv=[*launch.argv, *self.start(prompt)[1:]])

    def start(self, prompt: str) -> list[str]:
        """The command that starts a new session with a first prompt. It raises `Failure` if the
        agent has no such command."""
        return [self.resume_command[0], prompt]

    # What the agent is doing, and will do

    def running(self, root: Path) -> Iterator[tuple[str, bool]]:
        """The sessions under `root` that a live process may be in the middle of a turn of, each
        with whether it is known to be at work."""
        return iter(())

    def deletions(
        self, transcripts: Iterable[Transcript], before: float
    ) -> Iterator[tuple[Transcript, float]]:
        """The transcripts that the agent may delete before a given time, each with when."""
        return iter(())


def agent(name: str) -> Agent:
    adapter: Agent = import_module(AGENTS[name].module).AGENT
    return adapter


def resume_command(name: str) -> tuple[str, ...]:
    """The command that a digest gives for resuming. A caller's sessions may name any agent."""
    return agent(name).resume_command if name in AGENTS else ("ol", "resume")


def erases_undone_turns(name: str) -> bool:
    return name in AGENTS and agent(name).erases_undone_turns


def own_session() -> str:
    """The id of the session that this process was started from, or ""."""
    for registered in AGENTS.values():
        if session := os.environ.get(registered.own_session_variable):
            return session
    return ""


def usual_variables() -> str:
    """What to suggest setting when no session is found."""
    examples = [one.variables[0] for one in AGENTS.values() if one.variables][:2]
    return f"the agent's variable, such as {' or '.join(examples)},"
