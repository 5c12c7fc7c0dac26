"""Finds the patterns of a language's table in sentences, whichever notation they are in."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Generic, NamedTuple, TypeVar

from openloops.core.closing.patterns import Matcher
from openloops.core.closing.sentences import Sentence
from openloops.core.closing.table import NOWHERE, Cue, Done, Language
from openloops.core.closing.words import folded
from openloops.core.text import regex

T = TypeVar("T")

# How many characters on each side of a match a guard can see. The bound keeps time linear.
_CONTEXT = 200


class Span(NamedTuple):
    """Where a pattern matched: `words[first : last + 1]`.

    For a regular expression the words are three: the text before the match, the match, and the
    text after it.
    """

    words: list[str]
    first: int
    last: int
    start: int  # In words or in characters, for comparing two matches in one sentence.
    stop: int


def lines_of(patterns: str) -> list[str]:
    return [line.strip() for line in patterns.splitlines() if line.strip()]


class Patterns(Generic[T]):
    """Rows of patterns, each with the lowest prominence at which it applies, and a value."""

    def __init__(self, rows: Iterable[tuple[str, int, T]], language: Language):
        self._rows = [(lines_of(text), floor, value) for text, floor, value in rows if text]
        self._matcher = None
        if language.classes is not None:
            each = ((line, floor, value) for lines, floor, value in self._rows for line in lines)
            self._matcher = Matcher(each, language.classes)

    @cached_property
    def _regexes(self) -> list[tuple[str, int, T]]:
        return [("|".join(lines), floor, value) for lines, floor, value in self._rows]

    def find(self, sentence: Sentence, level: int = NOWHERE) -> Iterator[tuple[T, Span]]:
        if self._matcher:
            for value, first, last in self._matcher.find(sentence.words, level):
                yield value, Span(sentence.words, first, last, first, last + 1)
            return
        text = folded(sentence.text)
        for source, floor, value in self._regexes:
            if level >= floor:
                for found in regex(source).finditer(text):
                    start, stop = found.span()
                    before, after = (
                        text[max(0, start - _CONTEXT) : start],
                        text[stop : stop + _CONTEXT],
                    )
                    yield value, Span([before, found[0], after], 1, 1, start, stop)


class Table:
    """A language's table, made ready for matching one part at a time, as each is first needed."""

    def __init__(self, language: Language):
        self.language = language
        self._plain: dict[str, Patterns[None]] = {}

    @cached_property
    def cues(self) -> Patterns[Cue | Done]:
        rows: list[Cue | Done] = [*self.language.done, *self.language.cues]
        return Patterns(((row.patterns, row.doubt, row) for row in rows), self.language)

    @cached_property
    def headings(self) -> Patterns[Cue]:
        rows = self.language.headings
        return Patterns(((row.patterns, row.doubt, row) for row in rows), self.language)

    @cached_property
    def topics(self) -> Patterns[str]:
        rows = self.language.topics.items()
        return Patterns(((patterns, 0, topic) for topic, patterns in rows), self.language)

    def has(self, patterns: str, sentence: Sentence) -> bool:
        """Whether any of these patterns, which are in the table's notation, is in the sentence."""
        if patterns not in self._plain:
            self._plain[patterns] = Patterns([(patterns, 0, None)], self.language)
        return next(self._plain[patterns].find(sentence), None) is not None


# Stands in for a language that has no table. It matches nothing.
NO_TABLE = Table(Language(cues=(), headings=(), done=(), topics={}))


@cache
def table_for(name: str) -> Table:
    """The table in `cues/<name>`, which is imported only now that the language has been met."""
    module = f"openloops.core.closing.cues.{name}"
    return Table(import_module(module).LANGUAGE) if name and find_spec(module) else NO_TABLE
