"""Read an agent's reply: did it finish the work, or leave something open?"""

from openloops.core.closing.decide import Reading, read_closing, read_recap, reports_fixed
from openloops.core.closing.reply_loop import ReplyLoop

__all__ = ["Reading", "ReplyLoop", "loops_in", "read_closing", "read_recap", "reports_fixed"]


def loops_in(text: str, prompt: str = "") -> list[ReplyLoop]:
    """The loops that a reply states, in its own order. `prompt` is what the user had asked."""
    reading = read_closing(text)
    if reading.state != "open":
        return []
    sure = reading.confidence == "high"
    weight = "must" if sure else "optional"
    said = reading.sentence
    loop = ReplyLoop(said, reading.kind, weight, reading.rule, said, sure)
    return [loop._replace(reason=reading.reason, cues=reading.cues)]
