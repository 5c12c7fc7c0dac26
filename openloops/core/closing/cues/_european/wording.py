r"""The words of one language, and the notation that they are written in.

A pattern is a regular expression that matches whole words, with these short forms:

    (a|b)      a group that captures nothing
    stem~      the stem with any ending
    a .. b     up to three words of the same clause between the two
    a ... b    up to 80 characters between the two
    <name>     the words that the lexicon has under that name
    <start>    the start of a sentence, or of what follows a label or a dash
    <clause>   the same, or the place after a comma or a bracket
    <end>      the end of the sentence, but for punctuation and a remark in brackets
    é, ü, ё    the letter, or what is typed for it on a keyboard that lacks it
    [é]        only the letter itself, where the accent tells two words apart

A line break stands for `|`. A line that starts with `>` is an example of the pattern above it, and
ends that pattern. In an example, `\n` is a line break.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from openloops.core.closing.matching import lines_of
from openloops.core.text import regex

_SHORT_FORMS = {
    "(": "(?:",
    "~": r"\w*",
    # The word after a gap may have an article joined to it, as in "l'export".
    " .. ": r"(?: [^ ,;:]+){0,3}? (?:\w\w?')?",
    " ... ": r"\b.{1,80}?\b",
    # What follows "`file.py`:" describes the file, though it can look like an order.
    "<start>": r"(?<![\w,;)] )(?<![-\u2010'/(])(?<!CODE: )(?<!CODE [—-] )",
    "<clause>": r"(?<![\w)] )(?<![-\u2010'/])(?<!CODE: )(?<!CODE [—-] )",
    "<end>": r"(?= \(|\W*$)",
    "ä": "(?:ä|ae?)",
    "ö": "(?:ö|oe?)",
    "ü": "(?:ü|ue?)",
    "ß": "(?:ß|ss)",
    **{
        accented: f"[{accented}{plain}]"
        for accented, plain in zip("áàâãçéèêíîñóôõúùûё", "aaaaceeeiinooouuuе", strict=True)
    },
}
# Escapes, sets of characters and groups that start with "(?" hold no short forms.
_PIECE = r"\\.|\[[^\]]*\]|\(\?<?[=!:]|<[a-z-]+>| \.{2,3} |[(~à-üßё]"


class Phrases(NamedTuple):
    """The patterns and the examples of one row, as a table holds them."""

    patterns: str
    examples: str


class Wording(NamedTuple):
    """What one language supplies. Every language has the same keys, but for its own classes."""

    lexicon: Mapping[str, str]  # Classes of words, for patterns and for guards.
    topics: Mapping[str, str]
    statements: Mapping[str, str]  # This and the next two are keyed by the name of a rule.
    headings: Mapping[str, str]
    reports: Mapping[str, str]

    def words(self, name: str) -> str:
        """A regular expression for one class of the lexicon."""
        return self.expand(self.lexicon[name])

    def statement(self, rule: str) -> Phrases:
        return self.phrases(self.statements[rule])

    def phrases(self, text: str) -> Phrases:
        """Patterns that have their examples below them, parted from those and expanded."""
        example = regex(r"^ *> (.*)$", re.MULTILINE)
        parts = example.split(text)
        patterns = [self.expand(part) for part in parts[::2] if part.strip()]
        return Phrases("\n".join(patterns), "\n".join(parts[1::2]))

    def expand(self, pattern: str) -> str:
        """The regular expression for one pattern."""
        return rf"\b{self._group(pattern)}\b"

    def _group(self, pattern: str) -> str:
        return f"(?:{regex(_PIECE).sub(self._piece, '|'.join(lines_of(pattern)))})"

    def _piece(self, found: re.Match[str]) -> str:
        piece = found[0]
        if piece in _SHORT_FORMS:
            return _SHORT_FORMS[piece]
        if piece[0] == "<":
            return self._group(self.lexicon[piece[1:-1]])
        return piece
