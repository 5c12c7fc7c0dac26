"""What GitHub's issues say is owed or blocked, and how far that has been checked."""

from openloops.core.errors import Failure


class GhUnavailable(Failure):
    """GitHub could not be asked, or gave no answer. The message names the cause."""
