"""What the rules are given about one loop, and how they answer."""

from collections.abc import Mapping
from typing import NamedTuple

from openloops.core.loops.git.changes import Changes, Edit
from openloops.core.loops.git.request import is_cut_short
from openloops.core.loops.loop import Loop
from openloops.core.times import moment


class FileOnDisk(NamedTuple):
    ids: frozenset[str]  # Those that git may give its content.
    written_at: float


class Checkout(NamedTuple):
    """The work tree in which the session ran, if that is still there."""

    head: str  # The full name of its branch, or the hash of a detached HEAD.
    commits_made: Mapping[str, float]  # From its reflog: when each hash was committed here.
    logged_since: float  # The time of the reflog's first entry, or infinity if it has none.
    stashed_at: tuple[float, ...]  # When each stash that still exists was made.
    last_moved: tuple[str, float]  # The hash to which its HEAD last moved, and exactly when.
    files: Mapping[str, FileOnDisk]  # Those that the session edited.


class LoopFacts(NamedTuple):
    loop: Loop
    request: str
    started: float  # When its session began.
    branch: str
    changes: Changes
    edits: tuple[Edit, ...]  # Those in this repository that git can track, from its top folder.
    edited_elsewhere: bool = False  # The session also edited another work tree.
    checkout: Checkout | None = None
    # From the reflogs of this clone, if the session ran in it.
    commits_on_branch: Mapping[str, float] = {}
    moved_at: Mapping[str, float] = {}  # When each ref last moved, by its full name.

    @property
    def said(self) -> int:
        """When the loop was said, in whole seconds as git counts them."""
        return int(moment(self.loop.at))

    @property
    def asked(self) -> int:
        """From when on an act counts. A turn that was cut short may itself have done it."""
        if is_cut_short(self.loop) or self.loop.kind == "waiting":
            return min(int(self.changes.last_prompt_at) or self.said, self.said)
        return self.said


class StaysOpen(Exception):
    """A rule found no proof. If it could not check, or found a part done, `note` says so."""

    def __init__(self, note: str = "") -> None:
        super().__init__(note)
        self.note = note
