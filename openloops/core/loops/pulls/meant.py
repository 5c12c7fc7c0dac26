"""Which pull requests a loop means: those that it names, or else its session's or its branch's."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from openloops.core.digest.pulls import LEEWAY, pull_request_lines
from openloops.core.github.pulls import GITHUB, URL, BranchName, Lookup, PullName, Repo
from openloops.core.github.pulls import pulls_linked_in as linked_in
from openloops.core.github.query_terms import REPOSITORY_NAME
from openloops.core.loops.git.history import USUAL_DEFAULTS
from openloops.core.loops.loop import Loop
from openloops.core.loops.pulls.request import TO_MERGE, TO_OPEN, request_of, speaks_of_a_pull
from openloops.core.text import regex
from openloops.core.times import moment

# "Ready for your review" means a pull request only if one was opened this shortly before.
_JUST_OPENED = 30 * 60

_NUMBER = r"[1-9]\d{0,8}\b"
_WITH_REPOSITORY = rf"(?<![\w./-])({REPOSITORY_NAME})#({_NUMBER})"
_CALLED_A_PULL = rf"(?i)\b(?:PRs?|pull requests?):? ?#?({_NUMBER})"
_BARE = rf"(?<![\w&/])#({_NUMBER})"
_IN_ANOTHER_REPOSITORY = (
    r"(?i)\w#\d|\b(?:upstream|repo|repos|repository|submodule|fork)\b"
    r"|\d\)? (?:in|on|of|from|at) (?!(?:GitHub|main|master|your|review|draft|progress)\b)"
)
_NO_BRANCH_OF_ITS_OWN = (*USUAL_DEFAULTS, "dev", "HEAD", "")


class LinkedPull(NamedTuple):
    name: PullName
    at: float  # When the session first recorded it, or 0 if the digest does not say.


class Meant(NamedTuple):
    """One loop's question for GitHub."""

    loop: Loop
    branch: str
    request: str  # If this is "", the answer only makes a note.
    lookups: Sequence[Lookup] = ()
    is_named: bool = False  # The loop's own words name the pull requests.
    doubt: str = ""  # Why it is not known which pull request it names.


def links_of(digest: str) -> list[LinkedPull]:
    """The pull requests that a digest lists as its session's, oldest first."""
    lines = pull_request_lines(digest)
    return [LinkedPull(name, at) for line, at in lines for name in linked_in(line)[:1]]


def has_branch_of_its_own(branch: str) -> bool:
    return branch not in _NO_BRANCH_OF_ITS_OWN


def meant_by(
    loop: Loop,
    branch: str,
    links: Sequence[LinkedPull],
    remotes: Callable[[], Collection[Repo] | None],
) -> Meant:
    """`remotes` gives the GitHub repositories of the session's clone, or None if that is gone."""
    meant = Meant(loop, branch, request_of(loop))
    named = linked_in(loop.text)
    rest = regex(URL).sub(" ", loop.text)
    for repo, number in regex(_WITH_REPOSITORY).findall(rest):
        host = links[-1].name.repo.host if links else GITHUB
        named.append(PullName(Repo(host, repo.lower()), int(number)))
    rest = regex(_WITH_REPOSITORY).sub(" ", rest)
    numbers = regex(_CALLED_A_PULL).findall(rest)
    if meant.request:  # In a loop about something else, `#3` may as well be an item of a list.
        numbers += regex(_BARE).findall(rest)
    is_elsewhere = bool(regex(_IN_ANOTHER_REPOSITORY).search(rest))
    for number in sorted(set(map(int, numbers)) - {name.number for name in named}):
        repos = _repos_for(number, links, remotes)
        if repos is not None and not repos:
            return meant  # The project is not on GitHub.
        if repos is None or len(repos) > 1 or is_elsewhere:
            doubt = f"it is not certain which repository #{number} is in"
            return meant._replace(doubt=doubt if meant.request else "")
        named.append(PullName(min(repos), number))
    if named and meant.request == TO_OPEN:
        meant = meant._replace(request="")  # One that has a number is not the one to be opened.
    if named:
        return meant._replace(lookups=list(dict.fromkeys(named)), is_named=True)
    if not meant.request or regex(r"\w#\d").search(rest):
        return meant
    return meant._replace(lookups=_implied(meant, links, remotes))


def _repos_for(
    number: int, links: Sequence[LinkedPull], remotes: Callable[[], Collection[Repo] | None]
) -> Collection[Repo] | None:
    """The repositories that a bare number may belong to."""
    if same_number := {link.name.repo for link in links if link.name.number == number}:
        return same_number
    return _repos_of_session(links, remotes)


def _repos_of_session(
    links: Sequence[LinkedPull], remotes: Callable[[], Collection[Repo] | None]
) -> Collection[Repo] | None:
    linked, of_clone = {link.name.repo for link in links}, remotes()
    if not linked:
        return of_clone
    # Of a fork and its original, the one that got the session's pull requests is meant.
    return linked if not of_clone or linked <= {*of_clone} else {*linked, *of_clone}


def _implied(
    meant: Meant, links: Sequence[LinkedPull], remotes: Callable[[], Collection[Repo] | None]
) -> list[Lookup]:
    """The pull requests that a loop may mean by "the PR". `settle.py` narrows them down."""
    said = moment(meant.loop.at)
    earlier = [link for link in links if link.at <= said + LEEWAY]
    if meant.request == TO_MERGE and not speaks_of_a_pull(meant.loop.text):
        return [link.name for link in earlier if link.at >= said - _JUST_OPENED]
    lookups: list[Lookup] = [] if meant.request == TO_OPEN else [link.name for link in earlier]
    if has_branch_of_its_own(meant.branch) and not lookups:
        repos = sorted(_repos_of_session(links, remotes) or ())
        lookups += [BranchName(repo, meant.branch) for repo in repos]
    return lookups
