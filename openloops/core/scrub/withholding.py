"""What happens to a credential: its value goes, wherever the session repeats it.

One `SessionSecrets` serves one session. The pass over the transcript teaches it each value that the
scrubber recognises, and `clean` then makes any text of that session fit to store.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openloops.core.redaction import Redaction, redacted_spans
from openloops.core.scrub import Aliases, mask, rewrite_homes, spellings
from openloops.core.scrub.credentials import credentials_holding, find_credentials
from openloops.core.text import plain, regex

REDACTED = "redacted"  # The name in the notice for a value that the user removed.
NOTICE = r"\[withheld: ([a-z-]{1,32})\]"

# Every text that is stored is searched for every value, so their number has to be bounded. Past a
# limit, a credential is still withheld where it is recognised. Tools' output has a lower limit, so
# that one dump of a vault leaves room for what is said afterwards.
MOST_VALUES = 5000
MOST_VALUES_FROM_TOOLS = 1000

# The whole scrubber on all output would slow a first sync by a sixth. It is given only the lines
# that have one of these. Each starts with a literal, which `re` finds far faster than a choice.
_SIGNS_IN_OUTPUT = (
    r"pass(?:w|(?<=_pass)\b)",
    r"secret\w{0,40}[\"']? ?[:=]",
    r"token[\"']? ?[:=]",
    r"key[\"']? ?[:=]",
    r"://[^\s/@:]*:[^\s/@]+@",
)


class Origin(NamedTuple):
    """Where a session first showed a credential. It names the credential without revealing it."""

    pattern_name: str
    offset: int = 0
    at: str = ""  # The time of the text that `offset` counts in, if that is known.


class Occurrence(NamedTuple):
    start: int
    end: int
    origin: Origin


class SessionSecrets:
    """The credentials of one session. It holds their values, so it must never be stored."""

    def __init__(self, aliases: Aliases, redactions: Sequence[Redaction] = ()) -> None:
        self.aliases = aliases
        self.redactions = redactions
        self.origins: dict[str, Origin] = {}  # By value, in the order of learning.
        self._spellings: dict[str, Origin] = {}

    def add(self, value: str, origin: Origin) -> None:
        """Withhold `value` from now on. A value that is known already keeps its origin."""
        if value.strip() and value not in self.origins and len(self.origins) < MOST_VALUES:
            self.origins[value] = origin
            for spelling in spellings.spellings_of(value):
                self._spellings.setdefault(spelling, origin)

    def merge(self, other: "SessionSecrets") -> None:
        """Withhold also what another file of the session showed."""
        for value, origin in other.origins.items():
            self.add(value, origin)

    def learn(self, text: str, at: str = "") -> None:
        """Note the credentials in something that the user or the agent wrote."""
        text = plain(text)
        for name, start, end in find_credentials(text):
            self.add(text[start:end], Origin(name, start, at))

    def learn_from_output(self, output: str, at: str) -> None:
        """Note the credentials that a command printed, as `cat .env` does."""
        for start, end in _telling_lines(output):
            self.learn_from_tool(output[start:end], start, at)

    def learn_from_tool(self, passage: str, offset: int, at: str = "", *, word: str = "") -> None:
        """Note the credentials in a passage of a tool's text, or only those that hold `word`.

        Such text is mostly source code, so a value that could be a name in it is not believed.
        """
        passage = plain(passage)
        found = credentials_holding(word, passage) if word else find_credentials(passage)
        for name, start, end in found:
            value = passage[start:end]
            has_room = len(self.origins) < MOST_VALUES_FROM_TOOLS
            if spellings.looks_generated(value) and (word or has_room):
                self.add(value, Origin(name, offset + start, at))
        # A redacted value needs no name beside it, but `word` may be only its shortened start.
        for start, end, origin in self._redacted(passage):
            self.add(passage[start:end], origin)

    def clean(self, text: str) -> str:
        """Any text of the session, made fit to store. Clean first, and shorten afterwards."""
        return self.withhold(text)[0]

    def withhold(self, text: str, at: str = "", *, cut: bool = False) -> tuple[str, list[Origin]]:
        """The cleaned text, and the origin of each value that was taken out of it.

        With `cut`, the text has been shortened already, so the start of a value goes too.
        """
        text = plain(text)
        recognised = []
        for name, start, end in find_credentials(text):
            self.add(text[start:end], Origin(name, start, at))
            origin = self.origins.get(text[start:end], Origin(name, start, at))
            recognised.append(Occurrence(start, end, origin))
        found = [*self.known_in(text, cut=cut), *recognised]
        if not found:
            return rewrite_homes(text, self.aliases), []
        text, origins = _with_notices(text, found)
        # Taking one value out can bring another to light, which `mask` then takes out.
        return mask(text, self.aliases), origins

    def without_known(self, text: str) -> str:
        """A stored text without the values that are known or redacted, and otherwise unchanged."""
        return _with_notices(text, self.known_in(text, cut=True))[0]

    def known_in(self, text: str, *, cut: bool = False) -> list[Occurrence]:
        """Where `text` repeats a value that is known or redacted."""
        found = list(self._redacted(text))
        is_cut = cut and "…" in text
        for spelling, origin in self._spellings.items():
            spans: list[spellings.Span] = []
            if origin.pattern_name == REDACTED:
                spans += spellings.occurrences(spelling, text)
            elif spelling in text:
                spans += spellings.repetitions(spelling, text)
            if is_cut and spellings.is_distinctive(spelling):
                spans += spellings.stubs(spelling, text)
            found += [Occurrence(start, end, origin) for start, end in spans]
        if found and "[withheld: " in text:
            return _outside_notices(text, found)
        return found

    def _redacted(self, text: str) -> Iterator[Occurrence]:
        for redaction in self.redactions:
            for start, end in redacted_spans(redaction, text):
                yield Occurrence(start, end, Origin(REDACTED))


def _telling_lines(output: str) -> list[spellings.Span]:
    # One byte a character keeps the offsets, which `str.lower` does not always do.
    folded = output.encode("ascii", "replace").lower().decode() + "\n"
    lines = set()
    for sign in _SIGNS_IN_OUTPUT:
        end = 0
        while match := regex(sign).search(folded, end):
            start, end = folded.rfind("\n", 0, match.start()) + 1, folded.find("\n", match.end())
            lines.add((start, end))
    return sorted(lines)


def _outside_notices(text: str, found: list[Occurrence]) -> list[Occurrence]:
    """A value may be a word of a notice, and cleaning a second time must change nothing."""
    inside: set[int] = set()
    for notice in regex(NOTICE).finditer(text):
        inside.update(range(*notice.span()))
    return [one for one in found if not (one.start in inside and one.end - 1 in inside)]


def _with_notices(text: str, found: list[Occurrence]) -> tuple[str, list[Origin]]:
    """Occurrences that overlap get one notice between them."""
    pieces, origins = [], []
    done = 0
    for start, end, origin in sorted(found, key=lambda one: (one.start, -one.end)):
        if start >= done:
            pieces += [text[done:start], f"[withheld: {origin.pattern_name}]"]
            origins.append(origin)
        done = max(done, end)
    return "".join([*pieces, text[done:]]), origins
