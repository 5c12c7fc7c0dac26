"""A loop that an earlier turn stated, and whether some other words are about the same thing."""

from collections.abc import Iterable

from openloops.core.loops.carry.clauses import Clause, folded, variables_in
from openloops.core.loops.carry.matters import DEPLOYMENT, Matter
from openloops.core.loops.carry.vocabulary import Language
from openloops.core.loops.loop import WEIGHTS, Loop


class Stated:
    def __init__(self, loop: Loop, matter: Matter, language: Language, source: str, step: int):
        self.loop = loop
        self.matter = matter
        self.language = language
        self.source = source  # The line that states it, with its markdown.
        self.first_step = step
        self.is_fresh = True  # The agent has answered no prompt since, so "that" can mean it.
        self.words = Clause(folded(loop.text), language)
        self.known = tuple(filter(None, (matter.verb, matter.noun)))
        self.subject = self.words.subject(*self.known)
        self.variables = variables_in(loop.text)  # Those that are still to be set.

    def is_named_by(self, clause: Clause, *known: str) -> bool:
        """Whether a clause names this very thing. `known` are fields whose words name nothing."""
        if not self.matter.verb:
            return overlap(self.subject, clause.subject(*self.known, *known))
        if self.words.has("production") and _is_elsewhere(clause):
            return False
        if self.matter is DEPLOYMENT:
            others = clause.subject(*self.known, "production", *known)
            return clause.has("deploying") and (len(others) < 2 or bool(others & self.subject))
        if any(name in clause.text for name in self.variables):
            return True
        owners = clause.owners(self.matter.noun, self.matter.verb, "production", "done", *known)
        return any(_mostly_among(words, self.subject) for words in owners)

    def is_meant_by(self, clause: Clause, *known: str) -> bool:
        """Whether a clause names this thing, or only things that the loop names too."""
        if self.is_named_by(clause, *known):
            return True
        words = clause.subject(*self.known, *known)
        return bool(words) and words <= self.subject

    def covers_variables(self, clause: Clause) -> bool:
        """Strike off the variables that a clause names. It is False while others are left."""
        named = {name for name in self.variables if name in clause.text}
        self.variables -= named
        return not (named and self.variables)

    def is_restated_by(self, loop: Loop) -> bool:
        if not loop.sure or loop.kind in ("cut-off", "unfinished"):
            return False
        later = Clause(folded(loop.text), self.language)
        if self.variables and (variables := variables_in(loop.text)):
            return self.variables <= variables and later.has("rotating") == self.words.has("rotating")
        if self.matter.verb:
            return later.has(self.matter.verb) and self.is_named_by(later)
        return are_alike(self.subject, later.subject(*self.known))


def overlap(ours: set[str], theirs: set[str]) -> bool:
    """Whether two texts share enough: three words, or half of the shorter one's."""
    shared = len(ours & theirs)
    return shared >= 3 or (shared > 0 and 2 * shared >= min(len(ours), len(theirs)))


def are_alike(ours: set[str], theirs: set[str]) -> bool:
    """Whether two loops say the same. Merging two that differ would lose one, so this is strict."""
    shared = len(ours & theirs)
    return 4 * shared >= 3 * min(len(ours), len(theirs)) and 3 * shared >= len(ours | theirs) > 0


def merged(first: Loop, latest: Loop) -> Loop:
    """One loop with the newest words and the heavier weight, which keeps the first one's id."""
    return latest._replace(
        weight=min(first.weight, latest.weight, key=WEIGHTS.index),
        topic=latest.topic or first.topic,
        anchor=first.anchor,
        first_at=first.first_at or first.at,
    )


def _mostly_among(words: set[str], others: Iterable[str]) -> bool:
    return not words or 2 * len(words.intersection(others)) > len(words)


def _is_elsewhere(clause: Clause) -> bool:
    return "local" in clause.text and not clause.has("production")
