"""What GitHub says of issues and pull requests, and how far that has been checked."""

from openloops.core.errors import Failure, Problem, problem


class GhUnavailable(Failure):
    """GitHub could not be asked, or gave no answer. Its `problem` has the cause and the cure."""


class TooHeavy(GhUnavailable):
    """GitHub gave up on a request, so a smaller one may succeed."""


def unavailable(cause: str, cure: str = "") -> GhUnavailable:
    return GhUnavailable("GitHub could not be asked", cause, cure)


def gap(cause: str, cure: str = "") -> Problem:
    """A reason why a list may lack some issues."""
    return problem("issues could not be listed", cause, cure)


def reason(trouble: Problem) -> str:
    """A problem's cause and cure, for a place that has already said what went wrong."""
    cause = trouble["cause"] or trouble["what"]
    return f"{cause}; {trouble['cure']}" if trouble["cure"] else cause
