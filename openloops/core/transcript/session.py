"""What is kept of one session: the seam between reading a transcript and writing its digest."""

from dataclasses import asdict, dataclass
from typing import Any

from openloops.core.repeats.case import Case


@dataclass(frozen=True)
class Locator:
    """A pointer that the session recorded for itself, such as a pull request."""

    type: str
    url: str = ""
    text: str = ""
    at: str = ""

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Session:
    """Text is as recorded, and times are ISO timestamps. Only `key`, the id, is required."""

    key: str
    title: str = ""  # the user's own name for it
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
    # How it ended
    error: str = ""
    interrupted: bool = False
    prompt_unanswered: bool = False
    spoke_since_prompt: bool = True
    pending_question: str = ""
    queued_prompt: str = ""
    earlier_words: tuple[str, ...] = ()  # closings that only a machine has answered
    recap_stale: bool = False
    unfinished_tasks: tuple[str, ...] = ()
    background_agents: tuple[str, ...] = ()
    cases: tuple[Case, ...] = ()
    files: tuple[str, ...] = ()
    # The transcript itself
    messages: int | None = None  # prompts, replies, calls and results, if they were counted
    facts: int = 0  # titles, links and the like; like `messages`, it only grows with the file
    recorded_until: str = ""  # the time of its latest record of any type
    damaged: int = 0
    damaged_at_end: bool = False
    scripted: bool = False
    turn_id: str = ""  # names the last prompt or reply, in any copy of the session
    copied_turns: tuple[str, ...] = ()  # the same for all, if the session runs in the background

    @property
    def git_branch(self) -> str:
        return self.git_branches[0] if self.git_branches else ""

    @property
    def heading(self) -> str:
        return self.title or self.ai_title or self.project or f"session {self.key[:8]}"

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)
