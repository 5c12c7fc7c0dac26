"""What a language's table holds, and which tables apply to a text."""

import re
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from openloops.core.closing.detect import ENGLISH, languages_of
from openloops.core.closing.sentences import sentence_of

_SAMPLE = 100  # A text's language is judged by this many characters from each of its ends.
_PLAINLY_ENGLISH = 300  # A text with a "the" for every this many characters needs no closer look.
_WORDS_REMEMBERED = 20_000
_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256))


class Vocabulary(NamedTuple):
    """Each text is a regular expression for lower-case text, in which a line break means "or"."""

    # What is worth carrying.
    secrets: str  # "Key", "password".
    rotating: str  # Verbs that can only mean making a secret worthless.
    changing: str  # "Change", "replace": these may mean that, or a mere edit.
    setting: str  # Putting a secret in its place.
    migrations: str
    running: str  # Carrying out a migration.
    deploying: str
    risks: str  # "Unauthenticated", "injection".
    unbuilt: str  # "Not implemented", "stub".
    decisions: str  # The words of a heading over questions.
    prerequisites: str  # "You must", "in the dashboard".
    deadlines: str  # "Before the release".
    trying: str  # "Test", "reload": a step that only looks at the work.
    production: str
    local: str  # "Locally", "the development database".

    # How a clause speaks of it.
    done: str  # Marks of the past.
    undone: str  # Marks of denial, of the future, of a duty or of a condition.
    asking: str  # Marks of a question that has no question mark.
    requesting: str  # "Can you": the question is an order.
    completing: str  # "Done", "took care of": stands for any verb.
    fixing: str
    skipping: str  # "Skip", "no need".
    obsolete: str  # "No longer needed".
    removing: str  # "Revert", "get rid of".

    # What a prompt says with no need to name it.
    answers: str  # Opens an answer: "yes", "no", "the second".
    proceeding: str  # "Carry on", "do the rest".
    finished: str  # The whole of a clause such as "done".
    works: str
    fails: str

    # What says nothing about the subject.
    fillers: str
    links: str  # Joins a noun to its owner, as "of" does.
    breaks: str  # Starts a new clause, as "but" does.
    reported: str = ""  # "Added": forms of the verbs above that cannot ask for anything.
    # For each sort of loop above, the starts of words, one of which is in any line that states it.
    # They spare most lines most patterns. Where a table has none, every pattern is tried.
    signs: Mapping[str, str] = {}
    spaced: bool = True  # Whether a pattern has to match whole words.


class Vocabularies:
    """One or more tables, read as one. English is always among them, since everyone borrows it."""

    def __init__(self, names: frozenset[str]) -> None:
        self.names = names
        self._patterns: dict[str, re.Pattern[str]] = {}
        self._fields_of = lru_cache(_WORDS_REMEMBERED)(self._look_up)

    def pattern(self, field: str) -> re.Pattern[str]:
        """The pattern of a field of the `Vocabulary`, which is compiled when it is first used."""
        if field not in self._patterns:
            # English comes last, so that its words never hide the start of a longer phrase.
            names = sorted(self.names, key=lambda name: (name == ENGLISH, name))
            sources = [_source(_vocabulary(name), field) for name in names]
            self._patterns[field] = re.compile("|".join(filter(None, sources)))
        return self._patterns[field]

    def may_have(self, line: str) -> set[str] | None:
        """The fields whose signs are in a line, or None if that cannot be told."""
        if not self._signs:
            return None
        # Bytes are split into words several times faster than any pattern could do it.
        words = line.encode("ascii", "replace").lower().translate(_LETTERS_ONLY).split()
        return set().union(*map(self._fields_of, words))

    @cached_property
    def _signs(self) -> list[tuple[str, tuple[bytes, ...]]]:
        tables = [_vocabulary(name).signs for name in self.names]
        rows = [row for table in tables for row in table.items()] if all(tables) else []
        return [(field, tuple(starts.encode().split())) for field, starts in rows]

    def _look_up(self, word: bytes) -> list[str]:
        return [field for field, starts in self._signs if word.startswith(starts)]

    def joined(self, other: "Vocabularies") -> "Vocabularies":
        return _language(self.names | other.names)


def language_of(text: str) -> Vocabularies:
    if text.count(" the ") * _PLAINLY_ENGLISH > len(text) > 2 * _SAMPLE:
        return _language(frozenset({ENGLISH}))
    sample = text if len(text) <= 2 * _SAMPLE else f"{text[:_SAMPLE]} {text[-_SAMPLE:]}"
    [name] = languages_of([sentence_of(sample)])
    return _language(frozenset({ENGLISH, name if _has_table(name) else ENGLISH}))


@cache
def _language(names: frozenset[str]) -> Vocabularies:
    return Vocabularies(names)


@cache
def _has_table(name: str) -> bool:
    return bool(name) and find_spec(f"{__package__}.languages.{name}") is not None


def _vocabulary(name: str) -> Vocabulary:
    vocabulary: Vocabulary = import_module(f"{__package__}.languages.{name}").VOCABULARY
    return vocabulary


def _source(vocabulary: Vocabulary, field: str) -> str:
    lines = [line.strip() for line in getattr(vocabulary, field).splitlines()]
    source = "|".join(filter(None, lines))
    return rf"\b(?:{source})(?!\.?\w)" if source and vocabulary.spaced else source
