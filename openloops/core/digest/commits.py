"""The commits that a session made: found among its deeds, and read back from its digest."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from openloops.core.digest import sections
from openloops.core.text import regex
from openloops.core.transcript.session import Deed

# What `git commit` prints first, such as `[main (root-commit) 1a2b3c4] Add a parser`.
_PRINTED = r"(?m)^\[(detached HEAD|\S+)(?: \([^)\n]*\))? ([0-9a-f]{7,64})\] (.*)"
# The first line of a message that is given in quotes, or in a here-document.
_MESSAGE = (
    r"(?:^|[;&\n(]) *git(?: -[cC] \S+)* commit(?: -[\w-]+)*? "
    r"(?:(?:-[a-z]*m|--message)[ =]?(?:\"\$\(cat <<.*\n\s*(.+)|\"([^\"$\n][^\"\n]*)|'([^'\n]+))"
    r"|-[a-z]*F ?- *<<.*\n\s*(.+))"
)
_NOT_MADE = r"--dry-run|nothing (?:added )?to commit|no changes added|\b(?:fatal|error):"
_LINE = r"(?m)^- commit(?: `([0-9a-f]{7,12})`)?: (.*) \(recorded (\S+)\)$"


class MadeCommit(NamedTuple):
    hash: str  # Its first few digits, or "" if git printed none.
    subject: str
    at: str
    branch: str = ""


def printed_commits(deeds: Iterable[Deed]) -> Iterator[MadeCommit]:
    """The command may have failed as a whole, as when a push followed the commit."""
    for deed in deeds:
        if deed.kind == "command" and "commit" in deed.text:
            for branch, digits, subject in regex(_PRINTED).findall(deed.output):
                yield MadeCommit(digits[:12], subject, deed.at, branch)


def commits_made(deeds: Iterable[Deed]) -> list[MadeCommit]:
    """Those that were made quietly too, oldest first. An amended one is listed once."""
    commits: list[MadeCommit] = []
    for deed in deeds:
        for commit in list(printed_commits([deed])) or _quiet_commits(deed):
            if commits and "--amend" in deed.text:
                commits.pop()
            commits.append(commit)
    return commits


def _quiet_commits(deed: Deed) -> list[MadeCommit]:
    if not (deed.kind == "command" and deed.ok and "commit" in deed.text):
        return []
    if regex(_NOT_MADE).search(deed.output) or "--dry-run" in deed.text:
        return []
    return [MadeCommit("", "".join(forms), deed.at) for forms in regex(_MESSAGE).findall(deed.text)]


def as_pointer(commit: MadeCommit) -> str:
    """Its subject and its time must be clean already."""
    digits = f" `{commit.hash}`" if commit.hash else ""
    return f"commit{digits}: {commit.subject} (recorded {commit.at or 'undated'})"


def commits_in(digest: str) -> list[MadeCommit]:
    _, heading, pointers = digest.rpartition(f"\n## {sections.POINTERS}\n")
    return [MadeCommit(*found) for found in regex(_LINE).findall(pointers)] if heading else []
