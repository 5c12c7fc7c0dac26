"""The loops of earlier turns that the rest of the session left alone."""

from openloops.core.loops.carry.follow import with_carried
from openloops.core.loops.carry.steps import Clean

__all__ = ["Clean", "with_carried"]
