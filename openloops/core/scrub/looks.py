"""What a word looks like on its own, before anything around it is read."""

from enum import Enum, auto
from functools import lru_cache

from openloops.core.scrub.code import is_expression, is_technical_name, is_variable
from openloops.core.scrub.ordinary_words import is_listed
from openloops.core.scrub.placeholders import is_filler, is_placeholder
from openloops.core.scrub.randomness import is_hex, is_random, is_slug, is_symbol_soup, split_words
from openloops.core.text import regex, word_set


class Look(Enum):
    """How a word could be a secret."""

    GENERATED = auto()  # It is long and random, as a token is.
    HASH = auto()  # It is hex or a uuid, as some keys are, but so are commits and ids.
    PASSWORD = auto()  # It mixes cases, digits and symbols as a password policy demands.
    NUMBERED_WORD = auto()  # It is a weak password, or else the name of something.


# Below this length a random word is as likely a short hash or an id as a token.
SHORTEST_GENERATED = 16
_SHORTEST_WITHOUT_DIGITS = 20
_SHORTEST_PASSWORD = 6

# The ids of well-known services, public keys and hashes all look generated.
_PUBLIC_ID = (
    r"(?!cs_[0-9a-f]{40})(?:toolu|srvtoolu|msg|req|resp|call|ses|run|thread|asst|file|chatcmpl|org|proj|user|usr|cus"
    r"|sub|price|prod|pi|pm|ch|in|evt|acct|cs|pk|phc|dpl|prj|team|job|txn|sb_publishable)[_-]"
    r"|sha\d+[-:]|SHA\d+:|h1:|AAAA[BCE]|\$2[aby]\$|\$argon|\$\d\$|pbkdf2|age1|iVBOR|G-|UA-"
    r"|A[CP][0-9a-f]{32}$|0[01][0-9A-HJKMNP-TV-Z]{24}$|c[lm][a-z0-9]{23}$"
)
# Each of these marks a notation that mixes letters, digits and symbols as a password does.
_NOTATIONS = (
    r"\d\.[\dx]|@v?\d{1,2}!?$",  # A version.
    r"@[\w-]+\.[a-z]{2}",  # An e-mail address.
    r"\.[a-z]{1,5}(?:$|[:#])",  # A file.
    r"\d{4}-\d\d-\d\d",  # A date.
    r"^(?:PR|pr|[Ii]ssue|GH|gh|[Bb]ug)s?#|#PR-|^[A-Z]{2,10}-\d+",  # An issue.
    r"(?:Ctrl|Cmd|Alt|Shift)\+",  # A shortcut on the keyboard.
    r"^[~+-]?\d+[+%-]-?[A-Za-z]+(?:-[a-z]+)*$",  # An amount with a sign before its unit.
    r"^[~+-]?\d+(?:[A-Za-z]{1,4}|chars|bytes|tokens|times)(?:-[a-z]+)*$",  # Any other amount.
    r"^-",  # An option.
    r"^[0-9a-f]{6,15}$|\.\.",  # A commit, or a range of them.
    r"^#(?:[0-9a-fA-F]+|[a-z\d_-]+|[A-Z]+\d+)$",  # A colour, or an anchor in a page.
    r"^\d+\*|^[a-z_]+\*\d+$",  # A product of numbers.
    r"%[0-9A-F]{2}.*%[0-9A-F]{2}|^[A-Za-z]+%(?:20|2C)[A-Za-z]+$",  # Escapes in a URL.
    r"&(?:nbsp|#\d+)$",  # An entity of HTML.
    r"^!?[A-Z\d]+(?:[+-][A-Z\d]+)+$",  # A cipher.
    r"^\w+!\$?[A-Z]{1,2}\$?\d{1,5}$",  # A cell of a spreadsheet.
)
_NOTATION = "|".join(_NOTATIONS)
# Code spells a name as three or more words, with at most one short number among them.
_LONG_NAME = (
    r"[A-Za-z][a-z]+(?:[A-Z][a-z]{2,}|To|If|On|Of|In|By|Id){2,}(?:\d{1,3}(?:[A-Z][a-z]{2,})*)?"
)
_WORD_AND_NUMBER = (
    r"[^\W\d_]{3,20}(?:[_.][^\W\d_]{3,12})?[_.]?\d{2,8}[!.]?"
    r"|(?:[A-Za-z][a-z]{2,12}-){2,3}\d{2,4}!?"
    r"|(?=(?:\d*[A-Za-z]){4})(?=[A-Za-z]*\d)[A-Za-z\d]{6,20}!?"
    r"|[a-z]{3,12}_[a-z]{3,12}\d"
)
_NUMBERED_THINGS = word_set("""
    node worker host server web app box vm pod cluster shard replica client device build release
    version rev patch issue bug ticket task job step phase round stage sprint epic story case
    test spec scenario fixture sample order invoice item product room team group org tenant
    customer project repo branch feature fix form page template table column slot port error
    code rule policy migration model chunk part batch day week year gpt opus sonnet haiku llama
    middleware chromium chrome firefox safari macos pixel win rfc cve pep abc xyz foo bar def
""")
_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_HASH_AT_THE_END = rf"[-_:.](?:[0-9a-f]{{8,}}|{_UUID})$"
# A licence key is written in groups.
_IN_GROUPS = r"[A-Za-z0-9]{4,6}(?:-[A-Za-z0-9]{4,6}){2,7}|[A-Z0-9]{7,9}(?:-[A-Z0-9]{7,9}){2,7}"


@lru_cache(maxsize=256)
def look_of(word: str) -> Look | None:
    """How `word` could be a secret, or None if it is plainly something else."""
    if len(word) < _SHORTEST_PASSWORD or regex(_PUBLIC_ID).match(word):
        return None
    if not word.isalnum() and is_generated_password(word):
        return Look.PASSWORD
    look = _as_token(word) or _as_password(word)
    if look is None or is_placeholder(word) or is_technical_name(word):
        return None
    return look


def is_word_and_number(word: str) -> bool:
    """Whether `word` is a word or two with digits among them, as the commonest passwords are."""
    if not regex(_WORD_AND_NUMBER).fullmatch(word):
        return False
    if regex("(?i)token|auth|key").match(word):
        return False
    # With one digit or with dashes it is mostly a name, so it must name nothing that is known.
    is_name_like = regex(r"^\D+\d\D*$|^[a-z]+-").search(word)
    return not is_name_like or not any(map(_is_known_thing, split_words(word)))


def is_numbered_thing(word: str) -> bool:
    """Whether `word` counts something that programs have many of, as `worker12` does."""
    words = split_words(word)
    return bool(words) and _is_known_thing(words[-1])


def _is_known_thing(word: str) -> bool:
    return word in _NUMBERED_THINGS or is_listed(word)


def is_generated_password(word: str) -> bool:
    """Whether `word` came from a password generator, so that its punctuation is part of it."""
    if len(word) < 8 or not is_symbol_soup(word) or is_filler(word):
        return False
    # Patterns, escapes and shell code are full of punctuation too.
    is_syntax = regex(r"\\[a-z.]|[aA0]-[zZ9]|>&\d|://|%[0-9A-F]{2}.*%[0-9A-F]{2}").search(word)
    return not is_syntax and word != word.lower()


def _as_token(word: str) -> Look | None:
    if len(word) < SHORTEST_GENERATED or not regex(r"(?a)[\w+/.~|:%-]+=*").fullmatch(word):
        return None
    if (len(word) < _SHORTEST_WITHOUT_DIGITS and word.isalpha()) or _is_path_or_name(word):
        return None
    if is_hex(word):
        return Look.HASH if is_random(word, SHORTEST_GENERATED) else None
    if ending := regex(_HASH_AT_THE_END).search(word):
        return Look.HASH if len(ending[0]) > 24 and "/" not in word else None
    if regex(r"[0-9a-f]{32}\.[A-Za-z0-9]{16}").fullmatch(word):
        return Look.GENERATED
    if regex(_IN_GROUPS).fullmatch(word) and is_random(word, SHORTEST_GENERATED):
        return Look.GENERATED
    if regex(_LONG_NAME).fullmatch(word) or regex(r"[A-Z]{4,}-[A-Z]{3}|\.__").search(word):
        return None
    pieces = regex("[A-Za-z0-9]{10,}").findall(regex("%[0-9A-F]{2}").sub(" ", word))
    if not any(is_random(piece, 10) for piece in pieces) or is_slug(word):
        return None
    return Look.GENERATED


def _is_path_or_name(word: str) -> bool:
    is_path = "/" in word and regex(r"(?:^|/)[a-z.]{3,}[/-]|[._-].*/|/.*[._-]").search(word)
    is_file = regex(r"\.[a-z]{2,5}(?:$|[/:])").search(word)
    return bool(is_path or is_file or regex(r"[a-z]{4,}_[a-z]{3,}_[a-z]{5,}").match(word))


def _fewest_letters(word: str) -> int:
    """Two letters make a password only where they are of both cases, as a policy demands."""
    return 2 if regex(r"[A-Z][a-z][!@#$]?\d{5}").match(word) else 3


def _as_password(word: str) -> Look | None:
    if len(word) > 40 or not regex(r"[\w!@#$%^&*+?~.=-]+").fullmatch(word):
        return None
    digits = sum(map(str.isdigit, word))
    if (
        not digits
        or sum(map(str.isalpha, word)) < _fewest_letters(word)
        or regex(_NOTATION).search(word)
    ):
        return None
    if word.isupper() and not regex("[A-Z]{3}").search(word):
        return None
    if is_expression(word, "") and not word[-2:].strip("!").isdigit():
        return None
    has_symbol = bool(regex(r"[!@#$%^&*+?~]").search(word))
    if not has_symbol and is_variable(word):
        return None
    has_both_cases = word not in (word.lower(), word.upper())
    if has_symbol and (has_both_cases or digits > 1) and len(word) >= 7:
        return Look.PASSWORD
    has_digit_inside = bool(regex(r"[A-Za-z]\d[a-z]").search(word))
    if has_both_cases and len(word) >= 8 and (digits > 1 or has_digit_inside):
        return None if word[0].islower() and regex(_LONG_NAME).fullmatch(word) else Look.PASSWORD
    return Look.NUMBERED_WORD
