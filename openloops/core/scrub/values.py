"""Reads the value that follows a name, and judges whether it is a secret."""

from enum import Enum
from typing import NamedTuple

from openloops.core.scrub.base import regex, words
from openloops.core.scrub.names import Holds
from openloops.core.scrub.placeholders import is_placeholder
from openloops.core.scrub.shapes import is_hex, is_random, is_scrambled, is_slug, split_words
from openloops.core.scrub.vocabulary import is_listed, is_ordinary, is_phrase

# A value is judged by its start, so that no text is read once for every name in it.
_LONGEST_JUDGED = 160
_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’"}
_OPENING = r"""(?:[bfru]?(\\{0,3})(["'`“‘])\2{0,2})?"""
# A bare value ends at a space, a quote, a closing tag, an escaped newline or the next setting.
_BARE_END = (
    r"""[\s"`“”’，。、；）]|'(?!\w)|</|\\+[nr"']|[&;,][\w .-]{1,24}=|,[a-z]\w{1,24}[:.]|\]\("""
)
_JOINED = r"""[+.%](?: |\$|[a-z_]\w{0,23}(?:[).]|\+["']))"""
# What shows that a plain word is all of the value, and not the start of a remark.
_LINE_END = r"""\*{0,2}\.?(?: *(?:\r?\n|\\n|$|#)|["'`]| \((?!\d)|, [A-Z]\w+: )"""
_CLAUSE_END = r"\**(?:[.,;!)](?!\S)|\s*$| ?\n| (?:and|but|if|so|btw|[(—-]) ?\b)"
_TRAILING = ".,;:)]}>*|\\"
_KEYWORDS = words("password passwd passphrase pwd pw")
_RESOURCES = words("tls cert certs credentials creds secret secrets config name key token auth")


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


def is_secret(text: str, value: Value, kind: Holds, syntax: Syntax) -> bool:
    """Whether `value`, tied by `syntax` to a name that holds `kind`, is a credential."""
    if kind is Holds.PASSWORD:
        plausible = _could_be_password(text, value, syntax)
    else:
        plausible = _could_be_generated(value.text, kind, syntax)
    return plausible and not _is_code(text, value, syntax) and not is_placeholder(value.text)


def is_password_of(user: str, password: Value, text: str) -> bool:
    """Whether the second half of `user:password` is a secret. The user's name is a default."""
    return password.text != user and is_secret(text, password, Holds.PASSWORD, Syntax.SETTING)


def _could_be_generated(value: str, kind: Holds, syntax: Syntax) -> bool:
    if len(value) < 8 or " " in value:
        return False
    if kind is Holds.SECRET and syntax is not Syntax.BESIDE:
        if is_slug(value) or not value.isascii() or regex(r"[a-z-]+[(=]\w").match(value):
            return False
        if value.isdigit():
            return len(value) >= 16
        return is_random(value, 12) or (is_scrambled(value) and not _is_name(value))
    if len(value) < 10 or not regex(r"[\w+/=.~:|%-]+").fullmatch(value) or is_slug(value):
        return False
    if kind is Holds.KEY:
        # Cache keys and the like end in a hash.
        hashed = is_hex(value) or is_hex(regex("[-:/_]").split(value)[-1])
        return is_random(value, 20) and (syntax is Syntax.SETTING or not hashed)
    is_mixed = not value.islower() and not value.isupper() and is_scrambled(value)
    return is_random(value, 20 if syntax is Syntax.BESIDE else 10 if is_mixed else 12)


def _could_be_password(text: str, value: Value, syntax: Syntax) -> bool:
    word = value.text
    if len(word) < 3 or word.startswith("}") or is_listed(word.rstrip("!?")):
        return False
    literal = syntax is Syntax.SETTING or (syntax is Syntax.ASSIGNED and value.quote in ("'", '"'))
    if " " in word:
        spoken = syntax is not Syntax.BESIDE and value.quote != "`"
        return spoken and _is_passphrase(word)
    if word.isdigit():
        return len(word) >= 4 and (syntax is not Syntax.BESIDE or bool(value.quote))
    if is_scrambled(word):
        return literal or (len(word) >= 5 and not _is_name(word) and word[0] not in "#-")
    if is_random(word, 12) and not is_slug(word):
        return True
    parts = split_words(word)
    if not parts or not _KEYWORDS.isdisjoint(parts) or not word[0].isalpha():
        return False
    if len(parts) > 1 and (is_phrase(" ".join(parts)) or (word.isupper() and "_" in word)):
        return False
    if literal:
        return True
    if is_ordinary(word.lower().rstrip("!?")):
        return False
    if (
        len(word) < 5
        or not word.isascii()
        or (len(parts) > 1 and not _is_joined_by_hand(parts, word))
    ):
        return False
    if value.quote:
        return syntax is Syntax.ASSIGNED or syntax is Syntax.TOLD
    if syntax is Syntax.BESIDE:
        return False
    ending = _CLAUSE_END if syntax is Syntax.TOLD else _LINE_END
    return bool(regex(ending).match(text[value.end : value.end + 24]))


def could_be_chosen_secret(value: Value) -> bool:
    """Whether a literal given to a name such as `JWT_SECRET` is no name of a stored secret."""
    return len(value.text) >= 8 and (
        not is_slug(value.text) or _RESOURCES.isdisjoint(split_words(value.text))
    )


def _is_passphrase(phrase: str) -> bool:
    plain = regex(r"[A-Za-z0-9 !]+").fullmatch(phrase) and phrase.count(" ") >= 2
    return (
        bool(
            plain
            or (
                phrase.count(" ") < 3
                and regex(r"\d[A-Za-z]{2}|[a-z]\d+!|[a-z][#$&][a-z]").search(phrase)
            )
        )
        and _KEYWORDS.isdisjoint(split_words(phrase))
        and not is_phrase(phrase)
    )


def _is_joined_by_hand(parts: list[str], word: str) -> bool:
    """Whether several words are joined as in a password, and not as in a variable's name."""
    if word[0].isupper() and word.isalpha():
        return not any(map(is_ordinary, parts))
    return len(parts) >= 3 and word.count("-") == len(parts) - 1


def _is_name(value: str) -> bool:
    """Whether `value` is an identifier that happens to hold a digit, such as `oauth2_secret`."""
    if not value.isidentifier():
        return False
    parts = split_words(value)
    return (
        len(parts) > 1
        and not is_random(value, 8)
        and (
            ("_" in value and is_slug(value) and not regex(r"\d\d").search(value))
            or (parts[-1] in _KEYWORDS | _RESOURCES and not regex(r"\d\d$").search(value))
        )
    )


def _is_code(text: str, value: Value, syntax: Syntax) -> bool:
    """Whether a bare value is a call, an index, an attribute or a generic type."""
    if value.quote in ("'", '"'):
        return False
    if regex("(?:Private|Public|Secret|Signing)Key").search(value.text):
        return True
    if syntax is Syntax.SETTING and regex(r"[A-Z][a-z]+(?:\.[A-Z][a-z]+|\([^=]*\d\S*)").fullmatch(
        value.text
    ):
        return False
    source = text[value.start : value.end + 2]
    match = regex(
        r"[&*!@$]?([A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]\w*)*)(!?[(\[{]|<(?!/))?"
    ).match(source)
    if not match:
        return False
    head = match[1]
    if not match[2] and (head.isidentifier() or value.text[match.end() :].strip("!?")):
        return False
    pieces = regex(r"\W+").split(head)
    if any(is_random(piece, 16) or regex(r"\d[A-Za-z]{1,2}\d").search(piece) for piece in pieces):
        return False
    if match[2]:
        return not is_scrambled(head) or bool(regex(r"[a-z]{3}").search(head))
    return not regex(r"[A-Za-z]\d{3}").search(head)
