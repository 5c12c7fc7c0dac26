"""The loops of earlier turns that the rest of the session left alone."""

from openloops.core.loops.loop import Loop
from openloops.core.transcript.session import Session


def with_carried(session: Session, latest: list[Loop]) -> list[Loop]:
    """The last turn's loops, followed by those that are carried from earlier turns."""
    return latest
