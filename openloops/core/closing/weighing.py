"""How strongly a reply leans open, where no explicit cue decides it.

Each sentence's traits add up to the log of its odds of leaving something open, and the odds of
the sentences add up to the reply's. So one heavy sentence is not outvoted by many light ones.
"""

from functools import cache
from math import exp, log
from typing import NamedTuple

from openloops.core.closing import traits
from openloops.core.closing.courtesy import is_idle_question, without_courtesy
from openloops.core.closing.cues.cue import Finding
from openloops.core.closing.sentences import PROSE, Sentence
from openloops.core.closing.settling import reports_work
from openloops.core.closing.weights import WEIGHTS

# The log odds at which a verdict turns.
FORGIVE = -2.25  # below this, faint cues do not keep a reply open
VETO = -1.1  # above this, a reply is not archived even with no cue against it
SHAKY = -0.25  # below this, a cue that is not explicit gives only low confidence
PLAIN = 0.25  # above this, a sentence with a faint cue gives high confidence

_ENDING = 3  # sentences
# In words: in a sentence longer than usual each counts for less, and past the limit for nothing.
_USUAL, _LONGEST = 10, 60
_MOST_GROUNDS = 3


class Traits(NamedTuple):
    """What is weighed in one sentence."""

    words: set[str]
    share: float  # how much each of the words counts
    marks: list[str]  # its sorts of word, cues and place, which count in full
    length: tuple[str, float]  # of the whole reply

    def counts(self) -> dict[str, float]:
        """Each trait and how much it counts."""
        counts = dict.fromkeys(self.words, self.share) | dict.fromkeys(self.marks, 1.0)
        return counts | dict([self.length])


class Weight(NamedTuple):
    """The log odds that a reply is open, in all and by sentence."""

    total: float
    by_sentence: dict[int, float]


def weigh(described: dict[int, Traits]) -> Weight:
    """Weigh the sentences that `describe` gave."""
    table = _table()
    # In tenths, whole numbers add up the same in whatever order a set gives them.
    scores = {
        at: (
            share * sum(filter(None, map(table.get, words)))
            + sum(filter(None, map(table.get, marks)))
            + length * table.get(name, 0)
        )
        / 10
        for at, (words, share, marks, (name, length)) in described.items()
    }
    top = max(scores.values())
    return Weight(top + log(sum([exp(score - top) for score in scores.values()])), scores)


def grounds(sentence: Traits) -> tuple[str, ...]:
    """The words that weigh most towards open in a sentence, each with its sort."""
    table = _table()
    heavy = sorted(
        (-sum(table.get(trait, 0) for trait in (word, *traits.sorts_of(word))), word)
        for word in sentence.words
    )
    return tuple(word.removeprefix("^") for weight, word in heavy[:_MOST_GROUNDS] if weight < 0)


def describe(
    sentences: list[Sentence],
    prominences: list[int],
    findings: list[Finding],
    standing: list[Finding],
) -> dict[int, Traits]:
    """The traits of a reply's prose, its first and last sentences, and any with an open cue."""
    spoken = [at for at, sentence in enumerate(sentences) if sentence.words]
    prose = [at for at in spoken if sentences[at].role == PROSE]
    met: dict[int, list[Finding]] = {at: [] for at in (spoken[0], *prose, *spoken[-_ENDING:])}
    for finding in standing:
        met.setdefault(finding.at, []).append(finding)
    for finding in findings:
        if not finding.cue.kind and finding.at in met:
            met[finding.at].append(finding)
    sort = "report" if reports_work(findings) else "talk"
    length = (f"(length of {sort})", log(len(spoken)))
    described = {}
    for at, found in met.items():
        sentence = sentences[at]
        idle = sentence.asks and is_idle_question(sentence.words)
        words = [] if idle else without_courtesy(sentence.words)[:_LONGEST]
        marks = ["(any)", f"({sort})", f"({sentence.role})", f"(prominence {prominences[at]})"]
        marks += traits.grammar(words)
        if found:
            marks += traits.cues(words, found, sort)
        if at == spoken[0]:
            marks.append("(first)")
        if at == spoken[-1]:
            marks.append("(last)")
        share = (_USUAL / max(len(words), _USUAL)) ** 0.5
        described[at] = Traits(traits.wording(words), share, marks, length)
    return described


@cache
def _table() -> dict[str, int]:
    rows = (line.split(maxsplit=1) for line in WEIGHTS.strip().splitlines())
    return {trait: int(tenths) for tenths, rest in rows for trait in rest.split(" | ")}
