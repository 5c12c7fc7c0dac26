"""What the rules about later sessions are given, and what they answer."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from openloops.core.digest.rows import Row, when
from openloops.core.loops.later.activity import (
    APPROVED,
    ASKED,
    NAMED,
    WROTE,
    Act,
    Activity,
    from_digest,
)
from openloops.core.loops.later.documents import is_plan
from openloops.core.loops.loop import Loop
from openloops.core.projects import comparable
from openloops.core.times import moment

# The rules that find a turn which never ended.
CUT_SHORT = ("api-error", "mid-turn", "interrupted", "unanswered-prompt")
# The rules that find what a turn had in hand when the session ended.
IN_HAND = ("unanswered-ask", "unfinished-tasks", "background-agent", "background-task")
# Such a loop is apart from the work, so going on with the work does not deal with it.
SIDE_TOPICS = ("secret", "migrate", "deploy", "security", "not-built")


class StoredSession:
    """A session as its digest has it. The digest's body is read only if a rule asks for it."""

    def __init__(
        self, row: Row, read_loops: Callable[[Row], list[Loop]], read_digest: Callable[[Row], str]
    ) -> None:
        self.row = row
        self.id = row["session"]
        self._read_loops = read_loops
        self._read_digest = read_digest
        self._keys: dict[str, set[str]] = {}

    def keys(self, rule: "Rule") -> set[str]:
        if rule.name not in self._keys:
            self._keys[rule.name] = set(filter(None, rule.keys_of_session(self)))
        return self._keys[rule.name]

    @cached_property
    def loops(self) -> list[Loop]:
        return self._read_loops(self.row)

    @cached_property
    def activity(self) -> Activity:
        first_branch = self.row["branches"].partition(", ")[0]
        return from_digest(self._read_digest(self.row), first_branch)

    @cached_property
    def started(self) -> float:
        return moment(self.row["started"])

    @cached_property
    def ended(self) -> float:
        return when(self.row)

    @property
    def order(self) -> tuple[float, str]:
        """It stays the same as the session grows."""
        return self.started, self.id

    @property
    def name(self) -> str:
        return self.row["short_id"]

    @property
    def branches(self) -> list[str]:
        listed = f"{self.row['branches']}, {self.row['later_branches']}".split(", ")
        return list(filter(None, listed))

    def acts(self, *verbs: str) -> list[Act]:
        return [act for act in self.activity.acts if act.verb in verbs]

    def is_in_project_of(self, other: "StoredSession") -> bool:
        """Two folders of one name on one machine may hold different projects."""
        mine, theirs = self.row, other.row
        if mine["project"] != theirs["project"]:
            return False
        folders = {comparable(mine["cwd"]), comparable(theirs["cwd"])}
        if len(folders) == 1 or mine["source"].lower() != theirs["source"].lower():
            return True
        return any(_is_worktree(folder, mine["project"]) for folder in folders)


def _is_worktree(folder: str, project: str) -> bool:
    return not folder.endswith(f"/{project}/") or "worktrees/" in folder


class LeftLoop:
    """A loop, with the session that left it."""

    def __init__(self, session: StoredSession, loop: Loop) -> None:
        self.session = session
        self.loop = loop
        self.time = moment(loop.at)
        self._keys: dict[str, set[str]] = {}

    def keys(self, rule: "Rule") -> set[str]:
        if rule.name not in self._keys:
            self._keys[rule.name] = set(filter(None, rule.keys_of_loop(self)))
        return self._keys[rule.name]

    @property
    def branch(self) -> str:
        return self.loop.branch or "".join(self.session.branches[-1:])

    def own_acts(self, *verbs: str) -> list[Act]:
        """What its own session had done by the end of the turn that said it."""
        prompts = self.acts_since(self.session, ASKED, APPROVED)
        return [act for act in self.session.acts(*verbs) if not prompts or act.at < prompts[0].at]

    @property
    def own_plans(self) -> list[str]:
        """The plans that its session wrote, or was told to work from."""
        return [act.text for act in self.own_acts(WROTE, NAMED) if is_plan(act.text)]

    def acts_since(self, later: StoredSession, *verbs: str) -> list[Act]:
        return [act for act in later.acts(*verbs) if act.time > self.time]


def periods_after(time: float, length: float) -> tuple[int, int]:
    """The periods that can hold an act within `length` of a time.

    A rule with a time limit puts them in its keys, so that it is not tried again for ever after.
    """
    return int(time // length), int(time // length) + 1


class Outcome(NamedTuple):
    state: str  # `settled` or `continued`.
    sentence: str


class Rule(NamedTuple):
    """A rule is put only to a loop and a session that share a key, so no pass tries every pair."""

    name: str
    keys_of_loop: Callable[[LeftLoop], Iterable[str]]
    keys_of_session: Callable[[StoredSession], Iterable[str]]
    judge: Callable[[LeftLoop, StoredSession], Outcome | None]
