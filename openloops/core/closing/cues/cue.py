"""What a row of the cue tables holds, and what a match of one is."""

from typing import NamedTuple

# How prominent a sentence is. The same words mean more in a parting paragraph than in the
# seventh bullet of a change list.
ANYWHERE = 0  # even deep in a list
IN_BODY = 1  # in prose, or in a list near the end
IN_PROSE = 2  # in prose near the start or the end, or wherever it says "I" or "you"
AT_END = 3  # in the last paragraph
IN_BRIEF = 4  # in the last paragraph of a short reply
NOWHERE = 5

# What voids a match, judged from the words around it.
NEGATED = "negated"  # no tests are failing
SUPPOSED = "supposed"  # if the build fails; a test that fails
BYGONE = "bygone"  # previously, the build failed
EXCUSED = "excused"  # one test fails, but that is pre-existing
DESCRIBED = "described"  # added a retry before the upload fails
HABITUAL = "habitual"  # the hook will run on every commit
CONTENT = "content"  # the rest is unchanged; I left those alone
WHOLE = "whole"  # 43 of 43 pass
USAGE = "usage"  # run `serve` to see it
# What voids a match, judged from the rest of the reply.
WORK_DONE = "work done"  # the reply is a report of finished work
DONE_LATER = "done later"  # a later sentence does
FIXED_LATER = "fixed later"  # a later sentence reports a repair or passing checks
LONG = "long"  # the reply is more than a few sentences, and this is not its last


class Cue(NamedTuple):
    """A rule and the patterns, one a line, that fire it."""

    rule: str
    kind: str
    reason: str
    patterns: str
    sure: int = ANYWHERE  # from this prominence up, a match is a verdict
    doubt: int = ANYWHERE  # from this one up, it at least forbids archive
    unless: tuple[str, ...] = ()


class Finding(NamedTuple):
    """A cue met in a sentence."""

    cue: Cue
    at: int  # which sentence
    phrase: str
    sure: bool
    at_end: bool = False
    disputed: bool = False  # stated plainly, in a reply that then signs off
