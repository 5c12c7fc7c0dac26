"""Judges whether a value is a secret, from its name, its syntax and its looks."""

from openloops.core.scrub.code import (
    PASSWORD_WORDS,
    SECRET_WORDS,
    has_operators,
    is_expression,
    is_technical_name,
    is_variable,
    names_a_key,
)
from openloops.core.scrub.labels import Holds
from openloops.core.scrub.languages import CJK, PASSWORDS, words_in
from openloops.core.scrub.ordinary_words import is_listed, is_ordinary, is_phrase
from openloops.core.scrub.placeholders import is_filler, is_placeholder
from openloops.core.scrub.randomness import (
    is_hex,
    is_random,
    is_scrambled,
    is_slug,
    is_symbol_soup,
    split_words,
)
from openloops.core.scrub.values import Syntax, Value
from openloops.core.text import regex

# A plain word is all of the value, and not the start of a remark, if one of these follows it.
_LINE_END = r"""\*{0,2}\.?(?: *(?:\r?\n|\\n|$|#)|["'`]| \((?!\d)|, [A-Z]\w+: )"""
_CLAUSE_END = r"\**(?:[.,;!)](?!\S)|\s*$| ?\n| (?:and|but|if|so|btw|[(—-]) ?\b)"
# `NAME=value` rarely holds code, so there only a plain call, index or attribute is taken for code.
_CODE_IN_A_SETTING = (
    r"[a-z_][\w.:>-]*(?:[(\[][\w.$=,'(\[\])-]*)?$"
    r"|[A-Z][\w.]*[(\[](?:[\w.]*=|[A-Za-z_.]*$)"
    r"|[A-Z][\w.]*\.(?:[A-Z_]{2}|[a-z_]{3})\w*$"
)
_TRANSLATED = PASSWORDS - PASSWORD_WORDS
_HOW_IT_IS_KEPT = r"-(?:hashed|encoded|encrypted|salted|derived|protected|based)$"
_SYMBOLS_IN_A_WORD = r"\d[A-Za-z]{2}|[a-z]\d+!|[a-z][#$&][a-z]"


def is_secret(text: str, value: Value, kind: Holds, syntax: Syntax) -> bool:
    """Whether `value`, tied by `syntax` to a name that holds `kind`, is a credential."""
    if kind is Holds.PASSWORD:
        plausible = _could_be_password(text, value, syntax)
    else:
        is_cut_short = text.startswith("...", value.end) and len(value.text) < 24
        plausible = not is_cut_short and _could_be_generated(value.text, kind, syntax)
    if not plausible:
        return False
    if len(value.text) >= 8 and is_symbol_soup(value.text) and not is_filler(value.text):
        return True
    return not _is_code(text, value, syntax) and not is_placeholder(value.text)


def is_password_of(user: str, password: Value, text: str) -> bool:
    """Whether the second half of `user:password` is a secret. `guest:guest` is only a default."""
    return password.text != user and is_secret(text, password, Holds.PASSWORD, Syntax.SETTING)


def is_chosen_secret(text: str, value: Value, syntax: Syntax) -> bool:
    """Whether the value of a name such as `JWT_SECRET` looks as if a person chose it."""
    if not _is_literal(value, syntax) or len(value.text) < 8:
        return False
    words = split_words(value.text)
    if is_slug(value.text) and not SECRET_WORDS.isdisjoint(words):
        # That is mostly the name under which a secret is kept, unless it ends in a year.
        return bool(regex(r"20\d\d$").search(value.text)) and not is_placeholder(value.text)
    if len(words) >= 5 and is_slug(value.text):
        return not is_placeholder(value.text) and "change" not in words
    return is_secret(text, value, Holds.PASSWORD, syntax)


def _is_literal(value: Value, syntax: Syntax) -> bool:
    return syntax is Syntax.SETTING or (syntax is Syntax.ASSIGNED and value.is_string)


def _is_code(text: str, value: Value, syntax: Syntax) -> bool:
    if names_a_key(value.text):
        return True
    if value.is_string:
        return False
    if has_operators(value.text):
        return True
    if syntax is not Syntax.SETTING and is_technical_name(value.text):
        return True
    if syntax is Syntax.SETTING and not regex(_CODE_IN_A_SETTING).match(value.text):
        return False
    return is_expression(value.text, text[value.end : value.end + 2])


def _could_be_generated(value: str, kind: Holds, syntax: Syntax) -> bool:
    """Whether `value` is as long and as random as a name that holds `kind` requires."""
    if len(value) < 8 or " " in value or not value.isascii() or is_slug(value):
        return False
    if regex(r"[A-Z]{2,}_[A-Z_]+=.").match(value):
        return False  # It is a setting, which is judged by its own name.
    if kind is Holds.SECRET and syntax is not Syntax.BESIDE:
        if value.isdigit():
            return len(value) >= 16
        is_option = regex(r"[a-z-]+[(=]\w").match(value) and len(value) < 20
        is_mixed = is_scrambled(value) and not is_variable(value)
        is_unbroken = len(value) >= 16 and value.isalpha() and value.islower()
        return not is_option and (is_mixed or is_unbroken or is_random(value, 12))
    if not regex(r"[\w+/=.~:|%-]+").fullmatch(value):
        is_assigned_token = kind is Holds.TOKEN and syntax is Syntax.ASSIGNED
        return is_assigned_token and len(value) >= 16 and is_symbol_soup(value)
    if kind is Holds.KEY:
        # Cache keys and the like end in a hash.
        hashed = is_hex(value) or is_hex(regex("[-:/_]").split(value)[-1])
        return is_random(value, 20) and (syntax is Syntax.SETTING or not hashed)
    if syntax is Syntax.BESIDE:
        return is_random(value, 20)
    is_mixed = not value.islower() and not value.isupper() and is_scrambled(value)
    return is_random(value, 10 if is_mixed else 12)


def _could_be_password(text: str, value: Value, syntax: Syntax) -> bool:
    """Whether a person could have chosen `value`. A plain word needs a sure syntax."""
    word = value.text
    if len(word) < 3 or word.startswith("}") or is_listed(word.rstrip("!?")):
        return False
    if _is_translation(word):
        return False
    if " " in word:
        if syntax is Syntax.SETTING and regex(r"(?=.*\d)[\w!&]+(?: [\w!&]+){1,3}").fullmatch(word):
            return True
        return syntax is not Syntax.BESIDE and value.quote != "`" and _is_passphrase(word)
    if word.isdigit():
        return len(word) >= 4 and (syntax is not Syntax.BESIDE or bool(value.quote))
    is_literal = _is_literal(value, syntax)
    if is_scrambled(word):
        is_option_or_issue = word[0] in "#-" and not is_random(word, 8)
        is_remark = is_option_or_issue or regex(_HOW_IT_IS_KEPT).search(word)
        return is_literal or (len(word) >= 5 and not is_remark and not is_variable(word))
    is_jumbled = regex(r"[a-z][A-Z]{2,4}[a-z]|[a-z][A-Z][a-z][A-Z]").search(word)
    if is_random(word, 6 if is_jumbled else 12) and not is_slug(word):
        return True
    if regex(r"[A-Z][a-z]+(?:[A-Z][a-z]+)+!{1,3}").fullmatch(word) and len(word) >= 8:
        return not is_phrase(" ".join(split_words(word))) or is_literal
    if not word[0].isalpha() or _describes(word):
        return False
    return is_literal or (syntax is not Syntax.BESIDE and _stands_out(text, value, syntax))


def _is_translation(value: str) -> bool:
    """Whether a value is text for the screen in another language, such as "Mot de passe"."""
    if regex(f"[{CJK}]").search(value):
        return not regex(r"[!-~]{4}$").search(value) or " " in value
    return not is_scrambled(value) and not _TRANSLATED.isdisjoint(words_in(value))


def _describes(word: str) -> bool:
    """Whether a value of letters names or describes a password: `dbPassword`, `too-short`."""
    parts = split_words(word)
    if word.isalpha() and word[0].isupper():
        return len(parts) > 1 and all(is_ordinary(part) or part in PASSWORD_WORDS for part in parts)
    if not PASSWORD_WORDS.isdisjoint(parts):
        return True
    return len(parts) > 1 and (is_phrase(" ".join(parts)) or (word.isupper() and "_" in word))


def _stands_out(text: str, value: Value, syntax: Syntax) -> bool:
    """Whether a word that could be prose or a variable is rare, and stands alone."""
    word = value.text
    if len(word) < 5 or not word.isascii() or is_ordinary(word.lower().rstrip("!?")):
        return False
    parts = split_words(word)
    if len(parts) > 1 and not _is_joined_by_hand(parts, word):
        return False
    ending = _CLAUSE_END if syntax is Syntax.TOLD else _LINE_END
    return bool(value.quote or regex(ending).match(text[value.end : value.end + 24]))


def _is_joined_by_hand(parts: list[str], word: str) -> bool:
    """Whether several words are joined as in a password, and not as in a variable's name."""
    if word[0].isupper() and word.isalpha():
        return not is_ordinary(parts[-1]) and PASSWORD_WORDS.isdisjoint(parts)
    return len(parts) >= 3 and word.count("-") == len(parts) - 1


def _is_passphrase(phrase: str) -> bool:
    if not PASSWORD_WORDS.isdisjoint(split_words(phrase)) or is_phrase(phrase):
        return False
    if phrase.count(" ") >= 2 and regex(r"[A-Za-z0-9 !]+").fullmatch(phrase):
        return True
    return phrase.count(" ") <= 2 and bool(regex(_SYMBOLS_IN_A_WORD).search(phrase))
