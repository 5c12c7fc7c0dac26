"""One commitment, as the session stated it."""

from collections.abc import Iterable
from typing import NamedTuple

from openloops.core.text import checksum

# Until someone acts on a `must` loop, the work is incomplete or something is at risk. A `routine`
# one is the usual follow-through, such as a commit. An `optional` one could be dropped at no loss.
MUST, ROUTINE, OPTIONAL = WEIGHTS = ("must", "routine", "optional")

_DIGITS = 3  # A loop's number has this many, unless an earlier loop of the session has those.


class Loop(NamedTuple):
    kind: str
    weight: str
    text: str  # The session's own words, with the part to act on first.
    at: str  # The time of the turn that said it.
    rule: str  # The rule that found it.
    topic: str = ""  # What it is about, such as "commit" or "secret", where that is plain.
    sure: bool = True
    branch: str = ""  # The branch that the session was on when it said this.
    first_at: str = ""  # When it was first said, if a later turn restated it.
    number: str = ""  # The part of its id after the session's. `numbered` fills it in.

    # A digest stores none of what follows.
    anchor: str = ""  # Where it stands in the transcript, in words that no rule chooses.
    reason: str = ""
    cues: tuple[str, ...] = ()


def numbered(loops: Iterable[Loop]) -> list[Loop]:
    """Give each loop of a session its number.

    Counting them would renumber the rest whenever a new turn settles one, or a new release finds
    one more. So the number is made from the loop's anchor, and owes nothing to the other loops.
    """
    result = list(loops)
    taken = set()
    # If two loops would get one number, the older one keeps it.
    for place, loop in sorted(enumerate(result), key=lambda pair: pair[1].first_at or pair[1].at):
        smallest = 10 ** (_DIGITS - 1)
        while (number := str(smallest + checksum(loop.anchor) % (9 * smallest))) in taken:
            smallest *= 10
        taken.add(number)
        result[place] = loop._replace(number=number)
    return result


def heaviest_first(loops: Iterable[Loop]) -> list[Loop]:
    """Loops of equal weight keep their order."""
    return sorted(loops, key=lambda loop: (WEIGHTS.index(loop.weight), not loop.sure))
