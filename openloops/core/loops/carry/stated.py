"""A loop that an earlier turn stated, and whether some other words are about the same thing."""

from openloops.core.closing import ReplyLoop
from openloops.core.loops.carry.clauses import Clause, folded, variables_in
from openloops.core.loops.carry.matters import (
    DEPLOYMENT,
    PREREQUISITE,
    RISK,
    ROTATION,
    Matter,
    act_in,
)
from openloops.core.loops.carry.steps import TurnStep
from openloops.core.loops.likeness import likeness, share
from openloops.core.loops.loop import MUST, WEIGHTS, Loop

# A loop with more words of its own than this is about something else, whatever variable it names.
_MOST_NEW_WORDS = 10


class Stated:
    """In its methods, `known` are fields of a `Vocabulary` whose words are to name nothing."""

    def __init__(self, loop: Loop, matter: Matter, said: ReplyLoop, step: TurnStep, first: int):
        self.loop = loop
        self.matter = matter
        self.said = said
        self.step = step  # The latest step that stated it.
        self.first_step = first  # The number of the earliest.
        self.language = language = step.language
        self.age = 0  # How many prompts the agent has answered since.
        self.words = Clause(folded(loop.text), language)
        # Every loop of its sort has these words. Those for a risk or a place also say which it is.
        noun = "" if matter in (RISK, PREREQUISITE) else matter.noun
        signs = (matter.verb or "setting", noun, "fixing", "deadlines")
        self._signs = tuple(filter(None, signs))
        self.subject = self.words.subject(*self._signs)
        self.variables = variables_in(loop.text)
        self._variables_left = set(self.variables)

    @property
    def is_fresh(self) -> bool:
        """Whether it is in the reply that the user has just read, so that "that" can mean it."""
        return self.age == 0

    def may_be_in(self, text: str) -> bool:
        """A quick look at some folded text. If this is False, no clause of it details the loop."""
        if self.matter.verb:
            has_noun = self.language.pattern(self.matter.noun).search(text) is not None
            return has_noun or any(name in text for name in self.variables)
        return sum(word in text for word in self.subject) >= min(2, len(self.subject))

    def other_words(self, clause: Clause, *known: str) -> set[str]:
        """What a clause speaks of that the loop does not."""
        return clause.subject(*self._signs, "production", *known) - self.subject

    def is_meant_by(self, clause: Clause, *known: str) -> bool:
        """Whether a clause of a prompt is about this. People are brief, so a word may do."""
        if self.matter.verb and clause.has(self.matter.noun):
            return self.is_detailed_by(clause, *known)
        words = clause.subject(*self._signs, *known)
        return share(words, self.subject) > 1 / 2 or self.is_detailed_by(clause, *known)

    def is_detailed_by(self, clause: Clause, *known: str) -> bool:
        """Whether a clause names this very thing, by more than a word shared by chance."""
        if not self.matter.verb:
            words = clause.subject(*self._signs, *known)
            shared = len(words & self.subject)
            if shared < min(2, len(self.subject)):
                return False
            return share(self.subject, words) >= 1 / 3 or share(words, self.subject) >= 3 / 4
        if self.words.has("production") and clause.has("local") and not clause.has("production"):
            return False
        if self.matter is DEPLOYMENT:
            return clause.has("deploying") and not self.other_words(clause, *known)
        if any(name in clause.text for name in self.variables):
            return True
        owners = clause.owners(self.matter.noun, self.matter.verb, "production", "done", *known)
        if not any(owners):
            return bool(owners)  # "The key" is the one that has been spoken of.
        return any(share(words, self.subject) > 1 / 2 for words in owners)

    def covers_variables(self, clause: Clause) -> bool:
        """Strike off the variables that a clause names. It is False while that leaves others."""
        named = {name for name in self.variables if name in clause.text}
        self._variables_left -= named
        return not (named and self._variables_left)

    def is_restated_by(self, loop: Loop) -> bool:
        if not loop.sure or loop.kind in ("cut-off", "unfinished"):
            return False
        later = Clause(folded(loop.text), self.language)
        if not self.matter.verb:
            return are_alike(self.subject, later.subject(*self._signs))
        if (act_in(loop.text, later) is ROTATION) != (self.matter is ROTATION):
            return False
        if loop.weight != MUST and loop.topic != self.matter.topic:
            return False  # As in "Once the key is set, try again", which is a step of its own.
        if self.variables and (variables := variables_in(loop.text)):
            is_cut_short = loop.text.endswith("…") and variables < self.variables
            is_aside = len(self.other_words(later)) > _MOST_NEW_WORDS
            return is_cut_short or (self._variables_left <= variables and not is_aside)
        if self.matter is DEPLOYMENT:
            says_more = self.subject <= later.subject(*self._signs) and loop.kind == "handoff"
            return later.has("deploying") and (says_more or not self.other_words(later))
        return later.has(self.matter.verb, "changing") and self.is_detailed_by(later, "changing")


def are_alike(ours: set[str], theirs: set[str]) -> bool:
    """Whether two loops say the same. Merging two that differ would lose one, so this is strict."""
    is_within = max(share(ours, theirs), share(theirs, ours)) >= 3 / 4
    return is_within and likeness(ours, theirs) >= 1 / 3


def merged(first: Loop, latest: Loop) -> Loop:
    """One loop with the newest words and the heavier weight, which keeps the first one's id."""
    return latest._replace(
        weight=min(first.weight, latest.weight, key=WEIGHTS.index),
        topic=latest.topic or first.topic,
        anchor=first.anchor,
        first_at=first.first_at or first.at,
    )
