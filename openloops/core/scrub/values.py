"""Reads the value that follows a name."""

from enum import Enum
from typing import NamedTuple

from openloops.core.scrub.languages import CJK
from openloops.core.scrub.randomness import is_symbol_soup
from openloops.core.text import regex

# A value is judged by its start, so that no text is read once for every name in it.
_LONGEST_JUDGED = 160
_QUOTES = {
    '"': '"',
    "'": "'",
    "`": "`",
    "“": "”",
    "‘": "’",
    "«": "»",
    "„": "“",
    "「": "」",
    "『": "』",
}
_OPENING = r"""(?:[bfruN@]?(\\{0,3})(["'`“‘«„「『])\2{0,2}(?:(?<=«)\s)?)?"""
# A bare value ends at a space, a quote, a closing tag, an escaped newline or the next setting.
# It also ends where Chinese, Japanese or Korean text goes on, since that needs no space.
_BARE_END = (
    r"""[\s"`“”’»，。、；）]|'(?!\w)|</|\\+[nr"']|[&;,][\w .-]{1,24}=|,[a-z]\w{1,24}[:.]|\]\("""
    rf"|(?<=[!-~])[{CJK}]"
)
# After a quote, this is code that adds to a string.
_JOINED = r"""[+.%](?: |\$|[a-z_]\w{0,23}(?:[).]|\+["']))"""
_TRAILING = ".,;:)]}>*|\\"
# Where a line is one setting, its value runs to the end of the line, whatever is in it.
_SETTING_LINE = r"(?:^|\n)[ \t]*(?:export |- )?[\w.-]+(?:=|: | = )$"
_REST_OF_SETTING = (
    r"""(?![,;.\\]?(?:\s|$)|["'`][,;)]*(?:\s|$)|[;&]\w{3,}[ \w]*=|\\n)[!-~]{1,160}(?=\r?\n|$| #)"""
)
_MORE_WORDS = r"(?: [^\s(#]{1,40}){1,24}(?=\r?\n|$| [(#])"
_BLOCK_START = r"[|>][+-]?\r?\n([ \t]+)$"
# A value's name and the start of its line are looked for this far before it.
_LONGEST_LEAD = 80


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
        return self.quote not in ("", "`")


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
            # Cypress ends typed text with the name of a key, and French puts a space before "»".
            quoted = window[:length].removesuffix("{enter}")
            if opening[2] == "«":
                quoted = quoted.rstrip()
            return Value(quoted, start, start + len(quoted), opening[2]) if quoted else None
    stop = regex(_BARE_END).search(window)
    bare = window[: stop.start()] if stop else window
    if stop or len(window) < _LONGEST_JUDGED:
        bare = bare.rstrip(_TRAILING)
    return Value(bare, start, start + len(bare), opening[2] or "") if bare else None


def whole_end(text: str, value: Value) -> int:
    """Where the value ends, however long it is. In doubt, that is the end of its line or block."""
    if value.quote:
        return _quoted_end(text, value)
    lead = text[max(0, value.start - _LONGEST_LEAD) : value.start]
    if block := regex(_BLOCK_START).search(lead):
        return _end_of(rf".*(?:\n[ \t]{{{len(block[1])}}}.*)*", text, value.end)
    if len(value.text) >= _LONGEST_JUDGED:
        stop = regex(_BARE_END).search(text, value.end)
        return stop.start() if stop else len(text)
    if regex(r"(?i)phrase\**[:=]\** ?$").search(lead):
        return _end_of(_MORE_WORDS, text, value.end)
    if regex(_SETTING_LINE).search(lead):
        return _end_of(_REST_OF_SETTING, text, value.end)
    # A generated password can hold the very characters that end other values.
    end = _end_of(r"""[!#-&(-_a-~]{0,40}[\w!@#$%^&+=~]""", text, value.end)
    is_next_setting = regex(r"[&;,][\w .-]{3,24}[=:]|</|\\").match(text, value.end)
    return end if not is_next_setting and is_symbol_soup(text[value.start : end]) else value.end


def _quoted_end(text: str, value: Value) -> int:
    closing = _QUOTES[value.quote]
    if regex(rf"\\{{0,3}}\s?{closing}").match(text, value.end):
        return value.end
    return _end_of(rf"[^\r\n{closing}]*[^\s\\{closing}]", text, value.end)


def _end_of(pattern: str, text: str, at: int) -> int:
    """Where a match of `pattern` at `at` ends, or `at` if there is none."""
    match = regex(pattern).match(text, at)
    return match.end() if match else at
