"""Tells a variable or an expression from a literal."""

from openloops.core.scrub.ordinary_words import is_listed
from openloops.core.scrub.randomness import (
    is_random,
    is_scrambled,
    is_slug,
    reads_as_words,
    split_words,
)
from openloops.core.text import regex, word_set

PASSWORD_WORDS = word_set("password passwd passphrase pwd pw")
SECRET_WORDS = word_set(
    "tls cert certs credentials creds secret secrets config name key token auth"
)

_NAMES_OF_SECRETS = PASSWORD_WORDS | SECRET_WORDS

# These terms of computing hold a digit, and so explain the one in a name such as `Uint8Array`.
_SIZED_TERMS = (
    "u?int|float|bytes?|utf|base|sha|md|aes|rsa|[hrep]s|ed|x|curve|secp|crc|blake|keccak|ripemd"
    "|chacha|poly|salsa|bip|erc|pkcs|rfc|iso|win|fips|ecdsa|bls|sr|ristretto|nist|[puif]|bit"
)
_SIZES = "8|12|16|20|32|39|44|58|64|128|160|192|256|384|448|509|512|521|721|1305|2048|4096|25519"
_NUMBERED_TERMS = (
    "oauth|auth|argon|pbkdf|web|ipv|http|tls|ssl|fido|saml|ec|vec|mat|sqlite|boto|psycopg|jinja"
    "|urllib|python|gpt|log|neo|ntlm|wpa|socks|pop|mysql|smb|sha|md|blake|pkcs|[svr]"
)
_VERSIONED_TERMS = (
    "bcrypt|iphone|ios|android|windows|postgres|postgresql|node|java|office|ubuntu|debian|react"
    "|angular"
)
_TERMS_WITH_DIGITS = (
    r"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
    rf"(?i:(?:{_SIZED_TERMS})[-_]?(?:{_SIZES})(?:[kr]1)?|(?:{_NUMBERED_TERMS})\d"
    rf"|(?:{_VERSIONED_TERMS})(?:\d\d|365)|python3\d\d?|i18n|l10n|a11y|k8s|e2e|b2b|2fa|1password|route53)(?!\d)"
)
# A name that ends in one of these is that of a type, whatever digits it holds.
_TYPE_NAME = (
    r"[A-Za-z]{2,}\d{1,5}(?:[a-z]\d?)?(?:[A-Z][a-z]+)*(?:Array|Buffer|Token|Hash|Hasher|Key|Keypair|Pair"
    r"|String|Bytes|Type|Config|Options|Params|Client|Provider|Credentials?|Error|Exception|Request"
    r"|Response|Result|Schema|Field|Encoder|Service|Handler|Manager|Factory|Context|Props|Data"
    r"|Program|Signer|Verifier|Account|Input|Payload|Claims|Secret|Digest|Store|Info)"
)
_OPERATOR = r"^[!(]{2}|\?\?|\|\|?|&&|[=!]==?|=>|\?\.|^\[\w*\]|^&?\[\w+;|^\.\.\."

# The groups are a dotted name, and the bracket of a call, an index or a generic type.
_EXPRESSION = r"[&*!@$+~]{0,2}([A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]\w*)*)(!?[(\[{]|<(?!/))?"


def names_a_key(value: str) -> bool:
    """Whether `value` is the name of a type of key. Full of digits, those look generated."""
    return bool(regex("(?:Private|Public|Secret|Signing)Key(?![0-9])").search(value))


def is_technical_name(value: str) -> bool:
    """Whether `value` is words and terms of computing, such as `OAuth2Token` or `Uint8Array`."""
    if not regex(r"[\w.-]+").fullmatch(value):
        return False
    rest, terms = regex(_TERMS_WITH_DIGITS).subn(" ", value)
    if terms and not regex(r"\d").search(rest) and not _has_random_letters(rest):
        return len(value) < 14 or bool(regex("[a-z]{3}|[A-Z]{3}[_-]").search(value))
    return bool(regex(_TYPE_NAME).fullmatch(value)) and not is_random(value, 16)


def _has_random_letters(text: str) -> bool:
    """Whether `text` has scraps of mixed case, which no abbreviation in a name explains."""
    scraps = [word for word in split_words(text) if len(word) <= 2]
    return len(scraps) > 2 or is_random(text.lower(), 8)


def has_operators(value: str) -> bool:
    """Whether a bare value is names joined by operators, such as `!!env.X` or `string|null`."""
    if not regex(_OPERATOR).search(value) or not regex(r"[a-z]{3}|u8").search(value):
        return False
    names = regex(r"\w+").findall(value)
    return all(name.isdigit() or reads_as_words(name) or is_technical_name(name) for name in names)


def is_variable(value: str) -> bool:
    """Whether `value` is an identifier that happens to hold a digit, such as `oauth2_secret`."""
    if not value.isidentifier() or value.istitle() or is_random(value, 8):
        return False
    if regex(r"[a-z][0134][a-z]{2}").search(value) and not is_technical_name(value):
        return False  # The digit stands for a vowel.
    parts = split_words(value)
    if "_" in value and is_slug(value) and not regex(r"\d\d").search(value):
        is_two_rare_words = len(parts) == 2 and min(map(len, parts)) > 3 and value.islower()
        is_two_rare_words &= not any(is_listed(part) or part in _NAMES_OF_SECRETS for part in parts)
        return not (is_two_rare_words and value[-1].isdigit() and value[-2] != "_")
    names_one = len(parts) > 1 and parts[-1] in _NAMES_OF_SECRETS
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
