"""Joins a rule, which is the same in all three languages, to one language's words for it."""

from collections.abc import Mapping
from typing import NamedTuple

from openloops.core.closing.cues._east_asian.guards import tells_the_cause
from openloops.core.closing.guards import followed_by, near, preceded_by
from openloops.core.closing.matching import lines_of
from openloops.core.closing.table import ANYWHERE, Cue, Done, Guard, Outcome
from openloops.core.text import regex


class RowRule(NamedTuple):
    """A row with no words yet, and the names of the `Grammar.contexts` that void its matches."""

    cue: Cue
    void_if: tuple[str, ...] = ()


class NearbyWords(NamedTuple):
    """Patterns for the text before a match, after it, and anywhere in its sentence."""

    before: str = ""
    after: str = ""
    near: str = ""


class Grammar(NamedTuple):
    """What one language's rows have in common. Every string of patterns has one a line."""

    # A pattern may say `<name>` for any of the words under that name.
    terms: Mapping[str, str]
    # How the language shows that a match is negated ("does not fail"), supposed ("if it fails"),
    # bygone ("it used to fail"), excused ("on main too") or described ("so that it fails").
    contexts: Mapping[str, NearbyWords]
    # For a language with two scripts, the other forms of each character.
    variants: Mapping[str, str] = {}

    def spell(self, patterns: str) -> str:
        """The patterns as plain regular expressions, which match in either script."""
        spelled = regex("<([a-z]+)>").sub(
            lambda name: f"(?:{'|'.join(self.terms[name[1]].split())})", patterns
        )
        if not self.variants:
            return spelled
        return regex(r"\[[^\]]*\]|[^ -~\s]").sub(lambda part: self._with_variants(part[0]), spelled)

    def _with_variants(self, part: str) -> str:
        """One character, or one set of them, as a set that has their other forms too."""
        others = "".join(self.variants.get(letter, "") for letter in part)
        return f"[{part.strip('[]')}{others}]" if others else part

    def guard(self, context: str) -> Guard:
        """Voids a match that stands in the context of this name."""
        before, after, anywhere = (
            self.spell("|".join(lines_of(patterns))) for patterns in self.contexts[context]
        )
        guards = []
        if before:
            guards.append(preceded_by(before))
        if after:
            guards.append(followed_by(f"^(?:{after})"))
        if anywhere:
            guards.append(near(anywhere))
        return lambda hit: any(guard(hit) for guard in guards)

    def cue(self, rule: RowRule, patterns: str, examples: str, *void_if: str) -> Cue:
        """The row for a rule. `void_if` names contexts besides those of the rule itself."""
        guards = (*map(self.guard, (*rule.void_if, *void_if)), *rule.cue.unless)
        if "bygone" in rule.void_if:
            guards += (tells_the_cause,)  # A heading can show the past where no tense does.
        return rule.cue._replace(patterns=self.spell(patterns), examples=examples, unless=guards)

    def done(
        self, outcome: Outcome, patterns: str, examples: str, *void_if: str, doubt: int = ANYWHERE
    ) -> Done:
        guards = tuple(map(self.guard, void_if))
        return Done(outcome, self.spell(patterns), examples, doubt, guards)
