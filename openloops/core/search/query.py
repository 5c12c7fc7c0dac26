"""What a user typed, as terms that must all occur, and how well a text matches them."""

from collections.abc import Iterable
from typing import NamedTuple

from openloops.core.search.tokens import spaced, tokens
from openloops.core.text import regex

# A term that begins with fewer bytes than this is inside too many words, so it has to begin one.
SHORTEST_INSIDE = 3

# A word that is pasted from a sentence brings these with it.
_BEFORE_A_WORD = "\"'“‘([{"
_AFTER_A_WORD = "\"'”’()]},;:?!.。、？！"


class Term(NamedTuple):
    """Tokens that follow one another. The last may go on, and the first may be a word's end."""

    tokens: tuple[bytes, ...]

    @property
    def may_start_inside(self) -> bool:
        return len(self.tokens[0]) >= SHORTEST_INSIDE

    def is_in(self, text: bytes) -> bool:
        """`text` is `spaced`, here and below."""
        return (b"" if self.may_start_inside else b" ") + b" ".join(self.tokens) in text

    def times_whole_in(self, text: bytes) -> int:
        """How often it occurs as whole words."""
        return text.count(b" %s " % b" ".join(self.tokens))


class Fit(NamedTuple):
    """How well something matches a query. A better fit compares as greater."""

    terms: int = 0  # How many of the terms it holds.
    has_phrase: bool = False  # It holds them all as whole words, one after another.
    whole_terms: int = 0  # How many it holds as whole words.
    weight: float = 0  # This grows with how often it holds them.


class Ranking(NamedTuple):
    hits: list[str]  # The sessions that match, best first.
    sessions: list[str]  # All that were searched.


class Query(NamedTuple):
    terms: tuple[Term, ...]
    phrase: Term  # All that was typed, as one term.

    def fit(self, texts: Iterable[bytes]) -> Fit:
        """How well some `spaced` texts match together."""
        found, has_phrase = set(), False
        times = dict.fromkeys(self.terms, 0)
        for text in texts:
            for term in self.terms:
                if term.is_in(text):
                    found.add(term)
                    times[term] += term.times_whole_in(text)
            has_phrase = has_phrase or (
                len(self.terms) > 1 and self.phrase.times_whole_in(text) > 0
            )
        weight = sum(count / (count + 1) for count in times.values())
        return Fit(len(found), has_phrase, sum(map(bool, times.values())), weight)

    def is_met(self, fit: Fit) -> bool:
        return fit.terms == len(self.terms)

    def is_perfect(self, fit: Fit) -> bool:
        return fit.whole_terms == len(self.terms) and (fit.has_phrase or len(self.terms) == 1)

    def is_hit(self, word: str) -> bool:
        """Whether a word of a passage holds a term, or is a word of one."""
        text = spaced(word)
        if any(term.is_in(text) for term in self.terms):
            return True
        bare = _term(word)
        in_terms = (bare.times_whole_in(b" %s " % b" ".join(term.tokens)) for term in self.terms)
        return any(map(str.isalnum, word)) and any(in_terms)


def query_of(typed: str) -> Query:
    """Each word is a term, and so is what stands between double quotes. Nothing else is special."""
    terms = []
    for quoted, word in regex(r'(?<!\S)["“]([^"“”]+)["”](?!\S)|(\S+)').findall(typed):
        terms.append(_term(quoted or word))
    return Query(tuple(dict.fromkeys(term for term in terms if term.tokens)), _term(typed.strip()))


def _term(word: str) -> Term:
    bare = word.lstrip(_BEFORE_A_WORD).rstrip(_AFTER_A_WORD)
    return Term(tuple(tokens(bare if any(map(str.isalnum, bare)) else word)))
