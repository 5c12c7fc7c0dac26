"""Which question marks wait for the user, and which the reply answers itself."""

from openloops.core.closing import policy
from openloops.core.closing.reply import Reply
from openloops.core.closing.sentences import HEADING, ITEM
from openloops.core.closing.table import AT_END


def is_put_to_user(reply: Reply, at: int) -> bool | None:
    """Whether the question in sentence `at` waits for an answer, or None if that is in doubt."""
    if at in reply.polite:
        return False
    sentences, level = reply.sentences, reply.levels[at]
    if at + 1 == len(sentences):
        return True
    sentence, following = sentences[at], sentences[at + 1]
    personal = reply.has("personal", at)
    if reply.in_manual[at] and not personal:
        return False  # The code asks it: "What it checks: Is the file there?"
    if following.asks and (personal or level):
        return True
    if following.text.startswith(("(", "[")) and following.text.endswith((")", "]")):
        return True  # The answers that it expects, as in "Continue? (y/n)".
    if following.words and reply.has("answer", at + 1):
        return False
    if personal:
        return True
    if sentence.text.endswith("?)") and not sentence.text.startswith("("):
        return None  # An aside, as in "the slow part (the proxy?)".
    if sentence.role != ITEM and (sentence.role == HEADING or sentence.text.endswith("?**")):
        return _is_title_put_to_user(reply, at)
    goes_on = following.line == sentence.line
    if goes_on and sentence.role == ITEM and not level:
        return False  # A step that asks and answers, as in "Cached? Return it."
    if goes_on and sentence.size <= 4:
        return False  # "The cause? A stale lock."
    return level >= AT_END or following.role == ITEM or len(sentences) - at <= 3 or None


def _is_title_put_to_user(reply: Reply, at: int) -> bool | None:
    """A question in a title is answered below it, unless only numbered options follow."""
    rest = reply.sentences[at + 1 : at + policy.REACH]
    if not rest[0].numbered or any(one.role != ITEM for one in rest):
        return False
    return reply.has("choice", at) or None
