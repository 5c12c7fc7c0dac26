"""Reads the value that follows a name."""

from enum import Enum
from typing import NamedTuple

from openloops.core.text import regex

# A value is judged by its start, so that no text is read once for every name in it.
_LONGEST_JUDGED = 160
_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’"}
_OPENING = r"""(?:[bfru]?(\\{0,3})(["'`“‘])\2{0,2})?"""
# A bare value ends at a space, a quote, a closing tag, an escaped newline or the next setting.
_BARE_END = (
    r"""[\s"`“”’，。、；）]|'(?!\w)|</|\\+[nr"']|[&;,][\w .-]{1,24}=|,[a-z]\w{1,24}[:.]|\]\("""
)
# After a quote, this is code that adds to a string.
_JOINED = r"""[+.%](?: |\$|[a-z_]\w{0,23}(?:[).]|\+["']))"""
_TRAILING = ".,;:)]}>*|\\"


class Syntax(Enum):
    """How a value is tied to its name, from the surest to the least sure."""

    SETTING = "`NAME=value`, a flag, a URL or XML: a bare word is a literal"
    ASSIGNED = "`name = value` or `name: value`: a bare word may be code or prose"
    TOLD = "the name is value"
    BESIDE = "name value"


class Value(NamedTuple):
    """A value's text, up to the length that is judged, and where it lies."""

    text: str
    start: int
    end: int
    quote: str

    @property
    def is_string(self) -> bool:
        """Whether it is in quotes. Backticks can hold code as well as a literal."""
        return self.quote in ("'", '"')


def read_value(text: str, at: int) -> Value | None:
    """The quoted or bare value that starts at `at`."""
    opening = regex(_OPENING).match(text, at)
    assert opening
    start = opening.end()
    window = text[start : start + _LONGEST_JUDGED]
    if opening[2]:
        # Such a quote closes a string that the name is in: input("Password: ").
        if not window or window[0] in " \n\t),;]}" or regex(_JOINED).match(window):
            return None
        closing = opening[1] + _QUOTES[opening[2]]
        length = window.find(closing)
        while length > 0 and window[length - 1] == "\\" and not opening[1]:
            length = window.find(closing, length + 1)
        if length >= 0 and "\n" not in window[:length]:
            return Value(window[:length], start, start + length, opening[2]) if length else None
    stop = regex(_BARE_END).search(window)
    bare = window[: stop.start()] if stop else window
    if stop or len(window) < _LONGEST_JUDGED:
        bare = bare.rstrip(_TRAILING)
    return Value(bare, start, start + len(bare), opening[2] or "") if bare else None


def whole_end(text: str, value: Value) -> int:
    """Where the value ends, however long it is."""
    if len(value.text) < _LONGEST_JUDGED:
        return value.end
    stop = regex(_BARE_END).search(text, value.end)
    return stop.start() if stop else len(text)
