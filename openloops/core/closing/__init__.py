"""Read an agent's closing words: did they finish the work, or leave something open?"""

from openloops.core.closing.decide import Reading, read_closing, read_recap, reports_fixed

__all__ = ["Reading", "read_closing", "read_recap", "reports_fixed"]
