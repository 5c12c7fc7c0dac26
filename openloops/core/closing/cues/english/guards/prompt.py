"""Guards that look at what the user had asked."""

from functools import lru_cache

from openloops.core.closing.cues.english.guards.reach import TEXT
from openloops.core.closing.reply import Hit
from openloops.core.text import regex

_QUESTION = r"\?|^(?:what|why|how|where|which|is|are|does|should|explain|describe|compare)\b"
_REQUEST = r"\b(?:(?:can|could|would|will) (?:you|u)(?! explain| tell| describe)|please|fix)\b"
_HOW_TO = r"\bhow (?:do|can|would|should|could) (?:i|we|you)\b|\bhow to\b|\bwhat command"
_REPAIR = r"error|exception|traceback|fail|broken|bug|crash|\bfix|\bstill\b|n.?t work|not work"


def answers_question(hit: Hit) -> bool:
    """The user asked for an explanation and the reply did no work, so its advice is the answer."""
    return not hit.reply.reports_work and _is_question(hit.reply.prompt[-TEXT:])


def answers_how_to(hit: Hit) -> bool:
    """The user asked how to do something, so the reply's steps are the answer."""
    prompt = hit.reply.prompt[-TEXT:]
    return not hit.reply.reports_work and bool(regex(_HOW_TO).search(prompt.lower()))


def no_repair_was_asked(hit: Hit) -> bool:
    """The prompt neither reports a fault nor asks for a change."""
    prompt = hit.reply.prompt[:TEXT].lower()
    return answers_question(hit) or not regex(_REPAIR).search(prompt)


@lru_cache(maxsize=1)
def _is_question(prompt: str) -> bool:
    text = prompt.lower().strip()
    return bool(regex(_QUESTION).search(text)) and not regex(_REQUEST).search(text)
