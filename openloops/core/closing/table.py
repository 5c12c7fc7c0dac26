"""What the table of a language holds. `docs/extending.md` explains how to write one."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from openloops.core.closing.sentences import Sentence

if TYPE_CHECKING:
    from openloops.core.closing.reply import Hit

Kind = Literal["question", "handoff", "deferred", "waiting", "failing", "unfinished"]
Weight = Literal["must", "routine", "optional"]
# What each of these does to a verdict is in `policy.OUTCOMES`.
Outcome = Literal[
    "signed-off",
    "done",
    "fixed",
    "passing",
    "in-place",
    "all-clear",
    "changed",
    "answered",
    "withdrawn",
    "courtesy",
]
# A guard returns true to void a match.
Guard = Callable[["Hit"], bool]

# How prominent a sentence is. The same words mean more in a parting paragraph than in the
# seventh bullet of a list of changes.
ANYWHERE = 0  # Even deep in a list.
IN_BODY = 1  # In prose, or in a list near the end.
IN_PROSE = 2  # In prose near the start or the end, or wherever it says "I" or "you".
AT_END = 3  # In the last paragraph.
IN_BRIEF = 4  # In the last paragraph of a short reply.
NOWHERE = 5


class Cue(NamedTuple):
    """Words that state a loop, or a heading whose items are loops."""

    rule: str
    kind: Kind
    weight: Weight
    patterns: str  # One a line.
    examples: str = ""  # One reply a line. Tests require that each pattern fires on one of them.
    topic: str = ""  # Used where the loop's own words name no topic.
    after_work: Weight | None = None  # The weight instead, if the reply reports work done.
    sure: int = ANYWHERE  # From this prominence up, a match is a loop.
    doubt: int = ANYWHERE  # From this prominence up, a match at least forbids archive.
    unless: tuple[Guard, ...] = ()
    firm: bool = False  # The weight holds whatever the topic, and overrules cues of its kind.
    together: bool = False  # For a heading: its items are the steps or options of one loop.
    itemises: bool = False  # If its sentence introduces a list, each item is a loop.
    reason: str = ""  # By default, the reason that `policy.REASONS` gives for the kind.


class Done(NamedTuple):
    """Words that report finished work, give an answer, or are only polite."""

    rule: Outcome
    patterns: str
    examples: str = ""
    doubt: int = ANYWHERE  # A match counts from this prominence up.
    unless: tuple[Guard, ...] = ()


def _is_short(sentence: Sentence) -> bool:
    return sentence.size <= 6 and "`" not in sentence.text


def _is_long(sentences: list[Sentence]) -> bool:
    return sum(sentence.size for sentence in sentences) >= 20


class Language(NamedTuple):
    """All that the reader knows of one language. Each plain string holds patterns, one a line."""

    cues: tuple[Cue, ...]
    headings: tuple[Cue, ...]  # Matched against headings and labels, with no colon at their end.
    done: tuple[Done, ...]
    # Patterns for each of `TOPICS`. Those under "other" name work that has no topic, so that
    # "merge it and update the docs" is not taken for a mere merge.
    topics: Mapping[str, str]
    optional: str = ""  # "If you like", "nice to have": makes a loop optional.
    owed: str = ""  # "The remaining", "the next task": what is offered is no extra.
    groundwork: str = ""  # "Wrote the plan": what is reported is not yet the work itself.
    inspection: str = ""  # "Review this": the start of a prompt that asks for no change.
    personal: str = ""  # "I", "you": makes a sentence prominent, and a question a real one.
    nothing: str = ""  # "None": all that stands under a heading with no loops.
    notes: str = ""  # Headings such as "Note" and "Caveats", whose items are prominent.
    manuals: str = ""  # Headings such as "Usage", whose items ask nothing of the user.
    choice: str = ""  # "Which", "option": the sentence needs its options quoted with it.
    answer: str = ""  # "Yes", "because": opens the answer to the reply's own question.
    dangling: str = ""  # The last words of a sentence that was cut short.
    status_column: str = ""  # The head of a table's column that says how each row stands.
    open_status: str = ""  # A cell of that column that says "not done".
    # Whether a sentence says too little to be quoted alone.
    is_vague: Callable[[Sentence], bool] = _is_short
    # Whether a reply that reports no work has the substance of an answer.
    explains: Callable[[list[Sentence]], bool] = _is_long
    # With classes of words, patterns are in the notation of `patterns.py`. Without, they are
    # regular expressions, matched against `words.folded(sentence)`.
    classes: Mapping[str, frozenset[str]] | None = None
