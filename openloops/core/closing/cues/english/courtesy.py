"""Tell a polite sign-off from a request: it is made of stock words and names nothing."""

from openloops.core.closing.reply import Hit
from openloops.core.closing.table import Done
from openloops.core.text import word_set

_STOCK = word_set("""
    let me us know feel free to reach out ask happy glad help assist please do not hesitate if you
    need want would like have has any anything else something more further other additional
    question questions assistance changes change adjust adjusted adjustments tweak tweaks tweaked
    changed modifications modify run into hit encounter see spot notice find issues problems
    trouble there is are i can could with for today or and , — ; $ comes come up it this that these
    detail details clarification clarify explain explained unclear of part shout ping tell holler
    hope helps make makes sense does how what a hand at all time anytime am here on work edits
    refinements next looks off needs adjusting tweaking elaborate expand go deeper dive answer
    the your features add
""")
_GENERIC = word_set("""
    any anything else more further other additional questions help helps assist assistance
    adjustments tweaks problems issues trouble
""")
# "Anything else?" expects no answer; "Any tweaks?" does.
_IDLE = word_set("else help assist assistance questions adjustments")
_TOPIC = word_set("about regarding to with")
_SPECIFIC = word_set("or and before i me so then but ; — ,")
_SIGNS = word_set("know free happy glad help helps hesitate reach shout ping tell holler")
# A sign-off is short; the bound also keeps this linear.
_LONGEST = 30


def _names_something(hit: Hit) -> bool:
    words, first = hit.span[:2]
    if len(words) - first > _LONGEST:
        return True
    rest = words[first + 1 :]
    if hit.sentence.asks:
        idle = not _IDLE.isdisjoint(rest) and _is_generic(rest)
        # With nothing reported before it, "What would you like next?" is all that the reply says.
        what_next = rest[0] == "what" and rest[-2] == "next" and _STOCK.issuperset(rest)
        return first > 0 or not (idle or (what_next and bool(hit.reply.reports)))
    return _SIGNS.isdisjoint(rest) or not _is_generic(rest)


def _is_generic(words: list[str]) -> bool:
    for at, word in enumerate(words):
        if word in _TOPIC and words[at - 1] in ("questions", "adjustments"):
            return _SPECIFIC.isdisjoint(words[at:])
        if word not in _STOCK:
            return False
    return not _GENERIC.isdisjoint(words)


COURTESY = Done(
    "courtesy",
    """
    ^|,|;|—|and|but|so let|feel|happy|glad|please|do|if|hope|reach|shout|ping|tell|holler|say
    ^ anything|any|is|what|how|need|can|does|would
    """,
    """
    Let me know if you need anything else!
    Anything else I can help with?
    """,
    unless=(_names_something,),
)
