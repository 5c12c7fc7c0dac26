"""Read an agent's reply: did it finish the work, or which loops did it leave open?"""

from openloops.core.closing.decide import Reading, loops_in, read_closing, read_recap, reports_fixed
from openloops.core.closing.reply_loop import ReplyLoop

__all__ = ["Reading", "ReplyLoop", "loops_in", "read_closing", "read_recap", "reports_fixed"]
