"""What is kept of one session. Reading a transcript makes it, and a digest is written from it."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from openloops.core.repeats.case import Case


@dataclass(frozen=True)
class Locator:
    """A link that the session recorded, such as to a pull request."""

    type: str
    url: str = ""
    text: str = ""
    at: str = ""

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


class Turn(NamedTuple):
    """One prompt before the last, and what the agent said when it had finished with it."""

    prompt: str
    prompt_at: str = ""
    # There are none if the turn was cut short, and several if a machine woke the agent again.
    replies: tuple[str, ...] = ()
    at: str = ""  # The time of the last of those replies.
    branch: str = ""


class Deed(NamedTuple):
    """A command that the main agent ran to its end, or a file that it changed."""

    kind: Literal["command", "edit"]
    text: str  # The command, or the file's path.
    at: str
    ok: bool = True  # The exit status alone, so a pipeline that is ok may hold failing tests.
    output: str = ""  # Its two ends, kept only for git and gh.
    cwd: str = ""  # The folder in which a command began.
    verdict: str = ""  # "passed" or "failed", for a run of tests, a build or a linter.
    skipped: int = 0  # How many tests such a run left out.


@dataclass(frozen=True)
class Session:
    """Text is not yet scrubbed, and times are ISO timestamps. Only `key`, the id, is required."""

    key: str
    title: str = ""  # The name that the user gave it.
    ai_title: str = ""
    cwd: str = ""
    project: str = ""
    git_branches: tuple[str, ...] = ()
    started_at: str = ""
    ended_at: str = ""
    last_turn_at: str = ""
    last_user_prompt: str = ""
    last_prompt_at: str = ""
    last_assistant_text: str = ""
    recap: str = ""
    recap_at: str = ""
    compaction: str = ""
    compaction_at: str = ""
    turn_count: int = 0
    model: str = ""
    ended_mid_turn: bool = False
    ended_with_error: bool = False
    locators: tuple[Locator, ...] = ()

    agent: str = "claude"
    first_user_prompt: str = ""
    first_prompt_at: str = ""
    last_text_at: str = ""
    # The first few prompts, from which a title can be made.
    opening_prompts: tuple[str, ...] = ()
    # The folders outside `cwd` that it later worked in, oldest first.
    later_cwds: tuple[str, ...] = ()

    # The latest turns before the last prompt, and the latest deeds, each oldest first.
    earlier_turns: tuple[Turn, ...] = ()
    deeds: tuple[Deed, ...] = ()
    last_branch: str = ""

    # How it ended.
    error: str = ""
    interrupted: bool = False
    prompt_unanswered: bool = False
    spoke_since_prompt: bool = True
    pending_question: str = ""
    queued_prompt: str = ""
    # Replies before the last one that the user has not answered, oldest first.
    earlier_words: tuple[str, ...] = ()
    recap_stale: bool = False
    unfinished_tasks: tuple[str, ...] = ()
    background_agents: tuple[str, ...] = ()
    # The commands, monitors and wake-ups that it set going and never heard from.
    background_work: tuple[str, ...] = ()
    # Every turn was undone, or the file holds only the client's own messages.
    has_no_turns: bool = False
    # It is an agent in a team, and no person has prompted it.
    teammate: bool = False
    cases: tuple[Case, ...] = ()
    files: tuple[str, ...] = ()

    # The transcript itself. `messages` and `facts` only grow as the file grows, even across a
    # rewind, so a smaller count shows that the file has lost something.
    messages: int | None = None  # Prompts, replies, calls and results; None if not counted.
    facts: int = 0  # Titles, links, summaries and background launches.
    recorded_until: str = ""  # The time of its latest record of any type.
    damaged: int = 0
    damaged_at_end: bool = False
    scripted: bool = False
    # It is a copy of another agent's session, and has no turn of its own yet.
    imported: bool = False
    # Names the last prompt or reply, and is the same in any copy of the session.
    turn_id: str = ""
    # The `turn_id` that release 1.0.0 gave this same ending, where that differs. Marks hold it.
    former_turn_id: str = ""
    # The ids of all its turns, if it is a copy that was sent to the background.
    copied_turns: tuple[str, ...] = ()
    # The `turn_id` that it had before each later prompt. A session that it resumes has one of them.
    turn_ends: tuple[str, ...] = ()
    # The ids of the session that the user branched it from, and of the one that it went on in.
    branched_from: str = ""
    went_on_in: str = ""
    put_away: bool = False  # The user archived it in its agent, after its last turn.

    @property
    def git_branch(self) -> str:
        return self.git_branches[0] if self.git_branches else ""

    @property
    def heading(self) -> str:
        return self.title or self.ai_title or self.project or f"session {self.key[:8]}"

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)
