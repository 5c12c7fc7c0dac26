"""Weighing the one loop of a digest that was written before loops had weights."""

from openloops.core.closing import loops_in
from openloops.core.digest.rows import Row
from openloops.core.loops.loop import MUST, OPTIONAL, ROUTINE, WEIGHTS

# These rules looked at the structure of an ending, and weigh as they do in `ending.py`.
_BY_RULE = {
    "api-error": MUST,
    "unanswered-ask": MUST,
    "queued-prompt": MUST,
    "unanswered-prompt": MUST,
    "repeated-failure": MUST,
    "mid-turn": MUST,
    "unfinished-tasks": MUST,
    "interrupted": ROUTINE,
    "background-agent": ROUTINE,
    "damaged-end": ROUTINE,
}


def weight_and_topic(row: Row) -> tuple[str, str]:
    """Read the digest's sentence again. If today's rules cannot place it, it is taken as `must`."""
    if row["rule"] in _BY_RULE:
        return _BY_RULE[row["rule"]], ""
    if row["confidence"] != "high":
        return OPTIONAL, ""
    loops = [loop for loop in loops_in(row["left_open"]) if loop.sure]
    if not loops or row["kind"] == "cut-off":
        return MUST, ""
    weight = min((loop.weight for loop in loops), key=WEIGHTS.index)
    return weight, loops[0].topic if len(loops) == 1 else ""
