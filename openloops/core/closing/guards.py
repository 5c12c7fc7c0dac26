"""Guards that any language can use. A guard returns true to void a match.

A `Done` row may use only the first three, since the others rest on what such rows found.
"""

from openloops.core.closing import policy
from openloops.core.closing.reply import Hit
from openloops.core.closing.sentences import HEADING
from openloops.core.closing.table import Guard
from openloops.core.text import regex


def preceded_by(pattern: str) -> Guard:
    """Voids a match if the text before it holds this regex. End it with `$` to mean "just"."""
    return lambda hit: bool(regex(pattern).search(hit.before))


def followed_by(pattern: str) -> Guard:
    """Voids a match if the text after it holds this regex. Start it with `^` to mean "just"."""
    return lambda hit: bool(regex(pattern).search(hit.after))


def near(pattern: str) -> Guard:
    """Voids a match if its sentence holds this regex, on either side of it or within it."""
    return lambda hit: bool(regex(pattern).search(hit.before + hit.matched + hit.after))


def work_done(hit: Hit) -> bool:
    """The reply is a report of finished work."""
    return hit.reply.reports_work


def no_work_done(hit: Hit) -> bool:
    return not hit.reply.reports_work


def done_later(hit: Hit) -> bool:
    """A later sentence reports work done or checks passed."""
    return max(hit.reply.last_work, hit.reply.last_repair) > hit.at


def fixed_later(hit: Hit) -> bool:
    """A later sentence reports a repair or checks passed."""
    return hit.reply.last_repair > hit.at


def repaired_later(hit: Hit) -> bool:
    """A later sentence reports a repair. Checks that pass say nothing of a risk."""
    return hit.reply.last("fixed") > hit.at


def in_long_reply(hit: Hit) -> bool:
    """The reply is more than a few sentences, and this is not its last."""
    count = len(hit.reply.sentences)
    return count > policy.OPENING and hit.at < count - 1


def in_heading(hit: Hit) -> bool:
    return hit.sentence.role == HEADING


def in_manual(hit: Hit) -> bool:
    """The sentence is an item under a heading such as "Usage"."""
    return hit.reply.in_manual[hit.at]
