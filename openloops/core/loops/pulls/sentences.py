"""How a pull request stands, in the words that evidence uses."""

from openloops.core.github import pulls
from openloops.core.github.pulls import Pull
from openloops.core.text import one_line
from openloops.core.times import stamp

NOT_CHECKED = "Not checked on GitHub"
_MOST_NAMES = 3
_CHECKS = {
    pulls.PASSED: "its checks have passed",
    pulls.RUNNING: "its checks are running",
    pulls.NO_CHECKS: "it has no checks",
}
_REVIEW = {pulls.APPROVED: "it is approved", pulls.CHANGES_REQUESTED: "changes are requested"}


def not_checked(why: str) -> str:
    return f"{NOT_CHECKED}: {why}."


def day_of(seconds: float) -> str:
    return stamp(seconds).partition("T")[0]


def ending_of(pull: Pull, subject: str = "") -> str:
    subject = subject or str(pull.name)
    if pull.state == pulls.MERGED:
        return f"{subject} was merged into {pull.base} on {day_of(pull.ended)}."
    return f"{subject} was closed without a merge on {day_of(pull.ended)}."


def standing_of(pull: Pull) -> str:
    if pull.ended:
        return ending_of(pull)
    if pull.unread:
        return not_checked(f"{pull.name} is open, but {withheld(pull)}")
    checks = _CHECKS.get(pull.checks) or f"its checks failed{failed_names(pull)}"
    review = f", and {_REVIEW[pull.review]}" if pull.review else ""
    return f"{pull.name} is open: {checks}{review}."


def withheld(pull: Pull) -> str:
    return f"its checks and reviews could not be read: {pull.unread.rstrip('.')}"


def failed_names(pull: Pull) -> str:
    """The first few failed checks, in brackets after a space, or "" if none has a name."""
    names = [one_line(name) for name in pull.failed if name]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES:] = [f"{len(names) - _MOST_NAMES} more"]
    return f" ({', '.join(names)})" if names else ""
