"""What a session was asked and what it did, as the last section of its digest lists it."""

from collections.abc import Iterable
from typing import NamedTuple

from openloops.core.digest.sections import ACTIVITY, POINTERS
from openloops.core.text import regex
from openloops.core.times import moment

ASKED = "asked"  # The start of a prompt.
APPROVED = "approved"  # The title of the plan that the client opened the session with.
NAMED = "named"  # A document that a prompt named.
WROTE = "wrote"  # A document that it changed.
EDITED = "edited"  # The last file that it changed, other than a document.
RAN = "ran"  # A command that succeeded.
PASSED, FAILED = "passed", "failed"  # The last run of some tests, a build or a linter.
BRANCH = "branch"  # It holds for the lines that follow. A session on one branch has no such line.

_LINE = r"- (\S+) (\w+)(?: \((\d{1,6}) skipped\))?: (.+)"
_TURN_ENDS = "- Ids of its turns:"


class Act(NamedTuple):
    at: str
    verb: str
    text: str
    branch: str = ""
    skipped: int = 0  # How many tests a run left out.

    @property
    def time(self) -> float:
        return moment(self.at)


class Activity(NamedTuple):
    acts: tuple[Act, ...] = ()  # Oldest first.
    turn_ends: tuple[str, ...] = ()


def as_section(activity: Activity, first_branch: str) -> str:
    """The section, or "" if there is nothing to list."""
    lines, branch = [], first_branch
    for act in activity.acts:
        if act.branch and act.branch != branch:
            branch = act.branch
            lines.append(f"- {act.at} {BRANCH}: {branch}")
        skipped = f" ({act.skipped} skipped)" if act.skipped else ""
        lines.append(f"- {act.at} {act.verb}{skipped}: {act.text}")
    if activity.turn_ends:
        lines.append(" ".join((_TURN_ENDS, *activity.turn_ends)))
    return "\n".join((f"## {ACTIVITY}\n", *lines)) if lines else ""


def from_digest(digest: str, first_branch: str) -> Activity:
    """A digest from before the section existed has no activity, and a damaged line is skipped.

    A session's own words can hold any heading, but none of them comes after the pointers.
    """
    end = digest.rpartition(f"\n## {POINTERS}\n")[2]
    lines = end.partition(f"\n## {ACTIVITY}\n")[2].split("\n")
    ends = [line.removeprefix(_TURN_ENDS) for line in lines if line.startswith(_TURN_ENDS)]
    return Activity(tuple(_acts(lines, first_branch)), tuple(" ".join(ends).split()))


def _acts(lines: list[str], branch: str) -> Iterable[Act]:
    for line in lines:
        if not (match := regex(_LINE).fullmatch(line)):
            continue
        at, verb, skipped, text = match.groups()
        if verb == BRANCH:
            branch = text
        else:
            yield Act(at, verb, text, branch, int(skipped or 0))
