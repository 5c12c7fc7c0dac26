"""The reader's policy: what holds in every language, as data.

The strength and weight of each cue are on its own row, in `cues/`.
"""

from typing import NamedTuple

from openloops.core.closing.table import Cue, Kind, Outcome, Weight

# Sizes, in sentences.
TERSE = 3  # A reply this short is all ending.
ENDING = 6  # How far back the ending of a longer one reaches.
OPENING = 4  # Work that is reported this early makes the reply a report of work.
MANY_REPORTS = 3  # So does work that is reported this often.
REACH = 40  # How far away a loop's context is looked for. The bound keeps time linear.

LONGEST_TEXT = 300  # In characters.
LONGEST_TITLE = 10  # In words. A longer line is read as a sentence, and not as a heading.
SLIGHT_STEP = 8  # In words. Numbered steps that are no longer are parts of one procedure.
SLIGHT_QUESTION = 5  # In words. Listed questions that are no longer are one loop.
SHORTEST_DOCUMENT = 20  # In words. A reply of so many, all in a fence, is an answer.
SHORTEST_ANSWER = 6  # In words, where the prompt was a question.
MOST_LOOPS = 15  # A reply with more is a document. Its weightiest loops stand for it.
MOST_CUES = 6

# Both run from what asks most of the user to what asks least.
WEIGHTS: tuple[Weight, ...] = ("must", "routine", "optional")
KINDS: tuple[Kind, ...] = ("question", "handoff", "failing", "deferred", "waiting", "unfinished")

REASONS: dict[Kind, str] = {
    "question": "the reply asked for an answer or a go-ahead",
    "handoff": "the reply left a step for the user to take",
    "deferred": "the reply named work that remained",
    "waiting": "the reply was waiting for something, or announced more work",
    "failing": "the reply said that something was failing",
    "unfinished": "the reply left doubt about how the work ended",
}

# These steps deliver finished work. A loop about them alone is never made optional by politeness.
DELIVERY_TOPICS = frozenset({"commit", "push", "pull-request", "merge"})
# A loop that is only about these is the usual follow-through, unless it reports a failure.
ROUTINE_TOPICS = DELIVERY_TOPICS | {"ci", "tests", "try"}
# A loop that is about one of these is a prerequisite or a risk, unless it is called optional.
MUST_TOPICS = frozenset({"secret", "migrate", "security"})
# A loop that is about one of these is at least routine, unless it is called optional.
LISTED_TOPICS = DELIVERY_TOPICS | {"deploy"}
# A loop about several things has no topic, unless one of them implies the rest.
IMPLIED_TOPICS = {
    "commit": {"push"},
    "pull-request": {"push", "commit"},
    "merge": {"ci"},
    "secret": {"try", "security", "proceed"},
    "tests": {"ci"},
    "migrate": {"try", "proceed"},
    "deploy": {"try"},
}


_ANY = 10**9


class Meaning(NamedTuple):
    """What a report of one outcome does to the verdict."""

    reason: str  # Why it earns archive. Empty if it does not.
    shows_work_within: int = 0  # It shows that work was done if it is among this many sentences.


# Where a reply has no loop, the first of these that it reports is the rule of its verdict.
OUTCOMES: dict[Outcome, Meaning] = {
    "signed-off": Meaning("the reply said that nothing was left"),
    "done": Meaning("the reply reported the work done", _ANY),
    "fixed": Meaning("the reply reported a repair", _ANY),
    # An explanation uses these words too, so they show work only where they open the reply.
    "passing": Meaning("the reply reported that things worked or checks passed", 2),
    "in-place": Meaning("the reply reported the work done", 2),
    "all-clear": Meaning("the reply found nothing to do"),
    "changed": Meaning("the reply described the result of its work", 1),
    "answered": Meaning("the reply gave an answer and handed nothing back"),
    "withdrawn": Meaning(""),  # It takes back a request in the two sentences before it.
    "courtesy": Meaning(""),  # The rest of its sentence is ignored.
}


def _rule(rule: str, kind: Kind, weight: Weight, reason: str, topic: str = "") -> Cue:
    return Cue(rule, kind, weight, "", topic=topic, reason=reason)


# Loops that are known by their form, in any language.
QUESTION = _rule("question", "question", "must", "the reply put a question to the user", "decision")
UNTICKED = _rule("unticked", "deferred", "must", "the reply left a box unticked")
OPEN_ROW = _rule("status-table", "deferred", "must", "a table marked something as not done")

# Grounds for doubt.
MUSING = _rule("musing", "question", "optional", "the reply may not have answered its question")
NO_WORDS = _rule("no-words", "unfinished", "optional", "the reply held no prose to read")
FOREIGN = _rule("other-language", "unfinished", "optional", "the reply's language has no cues")
BROKEN_OFF = _rule("broken-off", "unfinished", "optional", "the reply stopped in mid-sentence")
NO_CUE = _rule("no-cue", "unfinished", "optional", "the reply did not say how the work ended")
