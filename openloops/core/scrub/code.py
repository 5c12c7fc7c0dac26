"""Tells a variable or an expression from a literal."""

from openloops.core.scrub.randomness import is_random, is_scrambled, is_slug, split_words
from openloops.core.text import regex, word_set

PASSWORD_WORDS = word_set("password passwd passphrase pwd pw")
SECRET_WORDS = word_set(
    "tls cert certs credentials creds secret secrets config name key token auth"
)

# A dotted name, and the bracket of a call, an index or a generic type.
_EXPRESSION = r"[&*!@$]?([A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]\w*)*)(!?[(\[{]|<(?!/))?"


def names_a_key(value: str) -> bool:
    """Whether `value` is the name of a type of key. Full of digits, those look generated."""
    return bool(regex("(?:Private|Public|Secret|Signing)Key(?![0-9])").search(value))


def is_variable(value: str) -> bool:
    """Whether `value` is an identifier that happens to hold a digit, such as `oauth2_secret`."""
    if not value.isidentifier() or value.istitle() or is_random(value, 8):
        return False
    if "_" in value and is_slug(value) and not regex(r"\d\d").search(value):
        return True
    parts = split_words(value)
    names_one = len(parts) > 1 and parts[-1] in PASSWORD_WORDS | SECRET_WORDS
    return names_one and value[0].islower() and not value[-2:].isdigit()


def is_expression(value: str, following: str) -> bool:
    """Whether a bare value, with the text after it, is a call, an index, an attribute or a type."""
    match = regex(_EXPRESSION).match(value + following)
    if not match:
        return False
    head, bracket = match.groups()
    if not bracket and (head.isidentifier() or value[match.end() :].strip("!?")):
        return False
    pieces = regex(r"\W+").split(head)
    if any(is_random(piece, 16) or regex(r"\d[A-Za-z]{1,2}\d").search(piece) for piece in pieces):
        return False
    if bracket:
        return not is_scrambled(head) or bool(regex(r"[a-z]{3}").search(head))
    return not regex(r"[A-Za-z]\d{3}").search(head)
