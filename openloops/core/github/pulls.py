"""Pull requests: how one is named, what GitHub is asked about it, and how the answer is read."""

from collections.abc import Iterable
from typing import NamedTuple

from openloops.core.github.issues import text_of
from openloops.core.github.queries import REPOSITORY, Part, owner_and_name
from openloops.core.github.query_terms import REPOSITORY_NAME
from openloops.core.nested import dig
from openloops.core.text import regex
from openloops.core.times import moment

GITHUB = "github.com"
MERGED, CLOSED, STILL_OPEN = "merged", "closed", "open"
# How the checks of a pull request's last commit stand.
PASSED, FAILED, RUNNING, NO_CHECKS = "passed", "failed", "running", "none"
APPROVED, CHANGES_REQUESTED = "approved", "changes-requested"

_HOST = r"[A-Za-z0-9][A-Za-z0-9.-]{0,99}"
URL = rf"https?://(?:www\.)?({_HOST})/({REPOSITORY_NAME})/pull/([1-9]\d{{0,8}})(?!\d)"
_REMOTE = (
    rf"(?:\w+://)?(?:[^@/]*@)?(?:ssh\.|www\.)?({_HOST})(?::\d+)?[:/]"
    rf"({REPOSITORY_NAME}?)(?:\.git)?/?"
)

_FRAGMENT = """fragment Pull on PullRequest {
  __typename number title state createdAt closedAt headRefName baseRefName viewerDidAuthor
  repository { isArchived } reviewDecision
  latestOpinionatedReviews(first: 20, writersOnly: true) { nodes { state submittedAt } }
  commits(last: 1) { nodes { commit { statusCheckRollup { state contexts(first: 100) { nodes {
    ... on CheckRun { name status conclusion completedAt }
    ... on StatusContext { context state createdAt }
  } } } } } }
}"""
_OF_A_BRANCH = 10  # Only the newest pull requests of a branch are read.
_FAILURES = ("FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE", "CANCELLED", "ACTION_REQUIRED")
_UNFINISHED = ("PENDING", "EXPECTED")


class Repo(NamedTuple):
    """Both parts are in lower case, since GitHub ignores their case."""

    host: str
    name: str  # As `owner/name`.


class PullName(NamedTuple):
    repo: Repo
    number: int

    def __str__(self) -> str:
        return f"{self.repo.name}#{self.number}"

    @property
    def url(self) -> str:
        return f"https://{self.repo.host}/{self.repo.name}/pull/{self.number}"


class BranchName(NamedTuple):
    """Stands for the pull requests that were opened from a branch."""

    repo: Repo
    branch: str

    def __str__(self) -> str:
        return f"the pull requests of `{self.branch}` in {self.repo.name}"


Lookup = PullName | BranchName


class Pull(NamedTuple):
    """A pull request as GitHub showed it. A time is 0 where there is none."""

    name: PullName
    state: str
    created: float
    ended: float  # When it was merged or closed.
    head: str  # The branch that it comes from.
    base: str
    is_own: bool  # The gh login opened it.
    title: str = ""
    is_archived: bool = False
    checks: str = NO_CHECKS
    failed: tuple[str, ...] = ()  # The names of the checks that failed.
    checks_are_over: bool = False  # One check can have failed while others are still running.
    checks_ended: float = 0
    review: str = ""
    reviewed: float = 0  # When changes were last requested.
    unread: str = ""  # GitHub's error, if it withheld a part such as the checks.


def pulls_linked_in(text: str) -> list[PullName]:
    """The pull requests whose address stands in a text."""
    found = regex(URL).findall(text)
    names = (
        PullName(Repo(host.lower(), repo.lower()), int(number)) for host, repo, number in found
    )
    return list(dict.fromkeys(names))


def repo_of_remote(address: str) -> Repo | None:
    """The repository that a git remote points to, over HTTPS or SSH."""
    found = regex(_REMOTE).fullmatch(address)
    return Repo(found[1].lower(), found[2].lower()) if found else None


def part_for(lookup: Lookup) -> Part:
    variables = owner_and_name(lookup.repo.name)
    if isinstance(lookup, PullName):
        # Issues and pull requests share their numbers, and `#12` may be either.
        field = "issueOrPullRequest"
        asked = f"(number: {lookup.number:d}) {{ ... on Issue {{ number }} ...Pull }}"
    else:
        field = "pullRequests"
        variables["branch"] = lookup.branch
        asked = (
            f"(headRefName: $branch, first: {_OF_A_BRANCH}, "
            "orderBy: {field: CREATED_AT, direction: DESC}) { nodes { ...Pull } }"
        )
    text = f"{REPOSITORY} {{ {field}{asked} }}"
    return Part(str(lookup), text, variables, (field,), fragment=_FRAGMENT)


def pull_in(node: object, repo: Repo, error: str) -> Pull | None:
    """What GitHub sent as a pull request, or None if it is an issue."""
    number = dig(node, "number")
    if text_of(node, "__typename") != "PullRequest" or not isinstance(number, int):
        return None
    state = text_of(node, "state").lower()
    pull = Pull(
        name=PullName(repo, number),
        state=state if state in (MERGED, CLOSED) else STILL_OPEN,
        created=moment(text_of(node, "createdAt")),
        ended=moment(text_of(node, "closedAt")) if state in (MERGED, CLOSED) else 0,
        head=text_of(node, "headRefName"),
        base=text_of(node, "baseRefName"),
        is_own=dig(node, "viewerDidAuthor") is True,
        title=text_of(node, "title"),
        is_archived=dig(node, "repository", "isArchived") is True,
        unread=error,
    )
    rollup = dig(node, "commits", "nodes", 0, "commit", "statusCheckRollup")
    return _with_review(_with_checks(pull, rollup), node)


def _with_checks(pull: Pull, rollup: object) -> Pull:
    """GitHub's own summary decides. The single checks add their names and times."""
    summary = text_of(rollup, "state")
    if not summary:
        return pull
    checks = _nodes(rollup, "contexts")
    is_running = any(
        text_of(one, "status") not in ("", "COMPLETED") or text_of(one, "state") in _UNFINISHED
        for one in checks
    )
    state = RUNNING
    if summary in _FAILURES:
        state = FAILED
    elif summary == "SUCCESS" and not is_running:
        state = PASSED
    failed = [one for one in checks if text_of(one, "conclusion", "state") in _FAILURES]
    return pull._replace(
        checks=state,
        failed=tuple(dict.fromkeys(text_of(one, "name", "context") for one in failed)),
        checks_are_over=state != RUNNING and not is_running,
        checks_ended=_latest(text_of(one, "completedAt", "createdAt") for one in checks),
    )


def _with_review(pull: Pull, node: object) -> Pull:
    """Where a repository requires no review, GitHub may give no decision, so the reviews count."""
    reviews = _nodes(node, "latestOpinionatedReviews")
    decision = text_of(node, "reviewDecision")
    requests = [one for one in reviews if text_of(one, "state") == "CHANGES_REQUESTED"]
    if decision == "CHANGES_REQUESTED" or (requests and decision != "APPROVED"):
        reviewed = _latest(text_of(one, "submittedAt") for one in requests)
        return pull._replace(review=CHANGES_REQUESTED, reviewed=reviewed)
    has_approval = any(text_of(one, "state") == "APPROVED" for one in reviews)
    if decision == "APPROVED" or (has_approval and not decision):
        return pull._replace(review=APPROVED)
    return pull


def _nodes(value: object, connection: str) -> list[object]:
    nodes = dig(value, connection, "nodes")
    return nodes if isinstance(nodes, list) else []


def _latest(stamps: Iterable[str]) -> float:
    return max(map(moment, stamps), default=0)
