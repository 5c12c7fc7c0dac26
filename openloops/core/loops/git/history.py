"""The recent commits and the branches of one repository, as the adapter read them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from openloops.core.loops.git.subjects import words_of

LOCAL, REMOTE = "refs/heads/", "refs/remotes/"
USUAL_DEFAULTS = ("main", "master", "trunk", "develop")


class Commit(NamedTuple):
    hash: str
    parents: tuple[str, ...]
    authored: int
    committed: int  # A rebase changes this time, and keeps the other.
    author: tuple[str, str]  # Name and address.
    subject: str

    @property
    def short(self) -> str:
        return self.hash[:7]


class FileChange(NamedTuple):
    """The ids of a file's content around a commit. One is "" where there was no such file."""

    before: str
    after: str


class Ref(NamedTuple):
    tip: str
    upstream: str = ""
    points_to: str = ""  # For a symbolic ref, such as a remote's HEAD.


@dataclass
class History:
    commits: Mapping[str, Commit]  # By hash. It may hold commits that no branch reaches any more.
    refs: Mapping[str, Ref]  # By full name.
    user: frozenset[str] = frozenset()  # The configured name and address, in lower case.
    remote_urls: tuple[str, ...] = ()
    # What each commit changed, by hash and path. It is read only for the commits that rules want.
    files: dict[str, dict[str, FileChange]] = field(default_factory=dict)
    _reached: dict[frozenset[str], set[str]] = field(default_factory=dict)

    @cached_property
    def oldest_first(self) -> list[Commit]:
        """Git lists children first, and that order decides between commits of the same second."""
        parents_first = list(self.commits.values())[::-1]
        return sorted(parents_first, key=lambda commit: commit.committed)

    def since(self, time: float) -> list[Commit]:
        """The commits from a time on, oldest first."""
        start = bisect_left(self.oldest_first, int(time), key=lambda commit: commit.committed)
        return self.oldest_first[start:]

    def in_order(self, hashes: Iterable[str]) -> list[Commit]:
        """These commits, oldest first."""
        return [self.commits[one] for one in sorted(hashes, key=self._places.__getitem__)]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {commit.hash: place for place, commit in enumerate(self.oldest_first)}

    @cached_property
    def by_subject_word(self) -> dict[str, set[str]]:
        """The hashes of the commits whose subject has each word, as `words_of` gives it."""
        by_word: dict[str, set[str]] = {}
        for commit in self.commits.values():
            for word in words_of(commit.subject):
                by_word.setdefault(word, set()).add(commit.hash)
        return by_word

    def reached_from(self, tips: Iterable[str]) -> set[str]:
        """The hashes of these commits and of their ancestors."""
        start = frozenset(tips)
        if start not in self._reached:
            reached, waiting = set(), list(start)
            while waiting:
                if (commit := self.commits.get(waiting.pop())) and commit.hash not in reached:
                    reached.add(commit.hash)
                    waiting += commit.parents
            self._reached[start] = reached
        return self._reached[start]

    def on(self, refs: Iterable[str]) -> set[str]:
        return self.reached_from(self.refs[name].tip for name in refs if name in self.refs)

    @cached_property
    def on_any_branch(self) -> set[str]:
        return self.on(self.refs)

    @cached_property
    def on_any_remote(self) -> set[str]:
        return self.on(self.remote_refs)

    def first_parents(self, tip: str) -> Iterator[Commit]:
        """A branch's own line of commits, newest first, without what was merged into it."""
        commit = self.commits.get(tip)
        for _ in self.commits:  # A graft can make a cycle, so the walk is bounded.
            if commit is None:
                return
            yield commit
            commit = self.commits.get(commit.parents[0]) if commit.parents else None

    @cached_property
    def remote_refs(self) -> list[str]:
        return [one for one in self.refs if one.startswith(REMOTE) and not self.refs[one].points_to]

    @cached_property
    def _refs_by_branch(self) -> dict[str, list[str]]:
        by_branch: dict[str, list[str]] = {}
        for name, ref in self.refs.items():
            if not ref.points_to:
                by_branch.setdefault(branch_of(name), []).append(name)
        return by_branch

    def refs_of(self, branch: str) -> list[str]:
        """The local branch of this name, and then each remote's."""
        return self._refs_by_branch.get(branch, [])

    @cached_property
    def default_branch(self) -> str:
        origin_first = sorted(self.refs, key=lambda name: name != f"{REMOTE}origin/HEAD")
        for name in origin_first:
            if name.startswith(REMOTE) and self.refs[name].points_to:
                return branch_of(self.refs[name].points_to)
        return next(filter(self.refs_of, USUAL_DEFAULTS), "")

    def is_users(self, commit: Commit) -> bool:
        """Whether a commit may be the user's. One that no remote has was made in this clone."""
        if not self.user or commit.hash not in self.on_any_remote:
            return True
        return any(part.lower() in self.user for part in commit.author)

    def find(self, start_of_hash: str) -> Commit | None:
        same_start = self._by_short_hash.get(start_of_hash[:7], ())
        return next((one for one in same_start if one.hash.startswith(start_of_hash)), None)

    @cached_property
    def _by_short_hash(self) -> dict[str, list[Commit]]:
        by_short: dict[str, list[Commit]] = {}
        for commit in self.commits.values():
            by_short.setdefault(commit.short, []).append(commit)
        return by_short

    def versions_of(self, commit: Commit) -> list[Commit]:
        """A commit, and the copies that a later rebase, amend or cherry-pick made of it."""
        same = self._by_authorship[commit.authored, commit.subject]
        return [one for one in same if one is commit or one.committed > commit.committed]

    @cached_property
    def _by_authorship(self) -> dict[tuple[int, str], list[Commit]]:
        by_authorship: dict[tuple[int, str], list[Commit]] = {}
        for commit in self.oldest_first:
            by_authorship.setdefault((commit.authored, commit.subject), []).append(commit)
        return by_authorship


def branch_of(ref: str) -> str:
    """`main` for `refs/heads/main` and for `refs/remotes/origin/main`."""
    if ref.startswith(REMOTE):
        return ref.removeprefix(REMOTE).partition("/")[2]
    return ref.removeprefix(LOCAL)


def short_name(ref: str) -> str:
    return ref.removeprefix(REMOTE).removeprefix(LOCAL)
