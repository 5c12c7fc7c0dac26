"""Asking git for a repository's recent history. Each function raises `GitFailed` if it cannot."""

import re
from collections.abc import Collection, Iterable, Iterator

from openloops.adapters.git import ask
from openloops.core.loops.git.history import LOCAL, REMOTE, Commit, FileChange, History, Ref
from openloops.core.projects import composed

MOST_COMMITS = 30_000  # The newest ones. Their lines fit in the output that a program may have.
_LONGEST_SUBJECT = 500  # In characters. A longer one is left out, as a cut can hide a credential.
_LONGEST_ARGUMENTS = 24_000  # In characters. Windows allows few more on a command line.
_MOST_TIPS = 400

_LOG = (
    *("log", "-z", "--no-show-signature", "--no-notes", "--no-use-mailmap", "--no-color"),
    *("--no-decorate", "--no-ext-diff", "--no-textconv", "--encoding=UTF-8", "--ignore-missing"),
)
# Comparing trees needs no file's content, so no driver runs and a partial clone can answer.
_FILES = ("--raw", "--root", "--no-renames", "--no-abbrev", "--no-relative", "--no-walk=unsorted")
_IS_HASH = re.compile("[0-9a-f]{7,64}").fullmatch


def read_history(top: str, since: float, also: Iterable[str]) -> History:
    """The commits of every branch since a time, and those that lead to the hashes in `also`."""
    refs = {}
    layout = "--format=%(refname) %(objectname) %(upstream) %(symref)"
    for line in ask(top, "for-each-ref", layout, LOCAL, REMOTE).split("\n"):
        if line.count(" ") == 3:
            name, *values = line.split(" ")
            refs[name] = Ref(*values)
    # A hash comes from a transcript or a reflog, and only hexadecimal digits are passed on. Git
    # would try to fetch a whole hash that a partial clone lacks, but not a short one.
    tips = [one[:16] for one in dict.fromkeys(also) if _IS_HASH(one)][:_MOST_TIPS]
    limits = (f"--max-age={max(0, int(since))}", f"--max-count={MOST_COMMITS}", "--date-order")
    layout = "--format=%H%n%P%n%at%n%ct%n%an%n%ae%n%s"
    records = ask(top, *_LOG, layout, *limits, "--branches", "--remotes", *tips, "--")
    commits = {commit.hash: commit for commit in _commits(records)}
    return History(commits, refs, *_user_and_remotes(top))


def _commits(records: str) -> Iterator[Commit]:
    for record in records.split("\0"):
        fields = record.split("\n")
        if len(fields) == 7 and fields[2].isdecimal() and fields[3].isdecimal():
            name, parents, authored, committed, author, address, subject = fields
            yield Commit(
                hash=name,
                parents=tuple(parents.split()),
                authored=int(authored),
                committed=int(committed),
                author=(author, address),
                subject=subject if len(subject) <= _LONGEST_SUBJECT else "…",
            )


def _user_and_remotes(top: str) -> tuple[frozenset[str], tuple[str, ...]]:
    wanted = r"^(user\.(name|email)|remote\..*\.url)$"
    entries = ask(top, "config", "-z", "--get-regexp", wanted, fine=(0, 1)).split("\0")
    settings = [entry.partition("\n") for entry in entries]
    user = frozenset(value.lower() for key, _, value in settings if key.startswith("user."))
    return user - {""}, tuple(value for key, _, value in settings if key.startswith("remote."))


def read_files(top: str, hashes: Collection[str]) -> dict[str, dict[str, FileChange]]:
    """What each of these commits changed."""
    by_commit: dict[str, dict[str, FileChange]] = {}
    for some in _in_batches(sorted(hashes)):
        parts = iter(ask(top, *_LOG, *_FILES, "--format=%H", *some, "--").split("\0"))
        changes: dict[str, FileChange] = {}
        for part in map(str.strip, parts):
            if part.startswith(":"):  # `:mode mode before after status`, and then the path.
                before, after = (one if one.strip("0") else "" for one in part.split(" ")[2:4])
                changes[composed(next(parts, ""))] = FileChange(before, after)
            elif part:
                changes = by_commit[part] = {}
    return by_commit


def ignored(top: str, paths: Collection[str]) -> set[str]:
    """Those of the paths, given from the top folder, that git ignores and does not track."""
    found: set[str] = set()
    # The `./` keeps git from reading a path as an option or a pattern. The index is not opened,
    # since that can refresh its files.
    for some in _in_batches([f"./{path}" for path in sorted(paths)]):
        lines = ask(top, "check-ignore", "--no-index", "--", *some, fine=(0, 1)).split("\n")
        if matching := [path for path in some if path in lines]:
            # With no commit yet there is no HEAD, and nothing is tracked.
            listing = ask(
                top, "ls-tree", "-z", "--name-only", "HEAD", "--", *matching, fine=(0, 128)
            )
            found |= {path.removeprefix("./") for path in matching} - set(listing.split("\0"))
    return found


def _in_batches(words: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for word in words:
        if batch and length + len(word) > _LONGEST_ARGUMENTS:
            yield batch
            batch, length = [], 0
        batch.append(word)
        length += len(word) + 1
    if batch:
        yield batch
