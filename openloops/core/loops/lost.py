"""Loops that were said in a part of a transcript which has since been lost.

Only a digest that was set aside still holds them. The turns that could have dealt with them may be
lost too, so they stay open until evidence or a mark closes them.
"""

from collections.abc import Iterable, Sequence

from openloops.core.digest.rows import Row
from openloops.core.loops.loop import MUST, Loop
from openloops.core.times import moment

# The session went on, which overtakes a question, a wait or a turn that was cut off.
_LASTING_KINDS = ("handoff", "deferred")


def lost_loops(row: Row, said: Sequence[Loop], set_aside: Iterable[Loop]) -> list[Loop]:
    """Those of a session's set-aside loops that its present digest cannot know of."""
    started = moment(row["started"])
    numbers = {loop.number for loop in said}
    texts = {loop.text for loop in said}
    lost = []
    for loop in set_aside:
        lasts = loop.weight == MUST and loop.sure and loop.kind in _LASTING_KINDS
        is_new = loop.number not in numbers and loop.text not in texts
        if lasts and is_new and moment(loop.at) < started:
            lost.append(loop)
            numbers.add(loop.number)
            texts.add(loop.text)
    return lost
