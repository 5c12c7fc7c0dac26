"""Values that stand where a credential would, and are not one."""

from itertools import pairwise

from openloops.core.scrub.randomness import is_random, split_words
from openloops.core.text import regex, word_set

# One of these in a value says that somebody made it up.
_MADE_UP = word_set("""
    your yours example sample placeholder dummy fake mock redacted withheld masked here goes
    insert replace replaceme changeme changethis changeit todo fixme tbd foo foobar invalid
    test testing wrong bogus omitted removed hidden xxx
    aqui ejemplo exemplo exemple votre beispiel dein deine hier
""")
# A value made of nothing but these describes a credential.
_DESCRIBES = (
    "my|your|the|some|any|new|old|test|fake|dummy|example|sample|wrong|bad|valid|dev|local|"
    "db|user|name|admin|root|app|api|access|auth|client|refresh|bearer|session|private|actual|"
    "real|strong|secure|change|me|it|this|please|pass|word|wd|phrase|pwd?|secret|token|key|"
    "value|string|bar|baz|[-_. ]"
)
# Samples in manuals end by counting: "mykey123", "a_bad_idea_12345".
_COUNTED_OFF = (
    rf"(?:{_DESCRIBES}){{0,4}}(?:key|token|secret)[-_]?123\d{{0,3}}"
    r"|(?:[a-z]{1,9}[-_]){4,12}123\d*"
)
# These terms, versions, dates and amounts mix letters with digits.
_TERMS = (
    r"(?i)(?:sha|md|aes|rsa|hs|rs|es|ed|ec|x|p|v|utf|base|b|u?int|[uif]|float|bytes?|argon|pbkdf|"
    r"oauth|ipv|https?|tls|ssl|pkcs|rfc|iso|crc|blake|ntlmv|fido|saml|n?(?:var)?char|win|python|py|arg|var|val|s|h)"
    r"[-v]?\d[\d.]{0,5}(?:[a-z]{1,2}|(?:[-_/][a-z0-9]+)+)?|[2m]fa|utf8mb4|(?:min|max)\d+chars|1password|0x[0-9a-f]{40}|[a-z]\d{1,2}[ensy]|"
    r"[<>=~^]*v?\d+(?:\.[\dx]+)+(?:-[\w.]+)?|\d{4}-\d\d-\d\d[\w:.+-]*|"
    r"\d[\d,.-]*(?:\+?-?(?:char|bit|byte|digit|day|hour|min|sec)[a-z-]*|[kmhds]|ms|px|r?em|[kmg]b)"
)
# Nobody gives a placeholder the capital, the digit and the symbol that a password policy demands.
_MEANT_TO_BE_USED = r"(?=.*[A-Z])(?=.*[a-z])(?=.*\d)(?=.*[!@#$%&*])\S{7,40}$"
_BLANKED = ("xxxxx", "XXXXX", "***", "•••", "...", "…", "EXAMPLE", "a-zA-Z")
_FILE_TYPES = word_set("""
    json yaml yml toml txt pem key crt cer pub p8 p12 pfx jks env ini cfg conf xml md py js ts
    tsx jsx go rs rb java sh html gpg asc enc db csv log der age kdbx png jpg pdf zip gz
""")


def is_reference(value: str) -> bool:
    """Whether `value` names a variable, a template slot or a place where the secret is kept."""
    if value[0] in "<[{(" and (value[-1] in ">]})" or not is_random(value, 8)):
        return True
    if any(mark in value for mark in ("${", "$(", "{{", "#{", "%(", "<%", "://", "[withheld")):
        return True
    if match := regex(r"\\?\$(?:env:)?([\w.:>-]+)|%(\w+)%?|[@:!*&](\w+)").fullmatch(value):
        name = match[match.lastindex or 0]
        return name.isupper() or len(name) < 3 or not regex(r"\d[A-Za-z]|\d\d").search(name)
    return bool(
        regex(
            r"[{<][A-Za-z_][\w .-]*[}>]|\{[a-z_][\w.]{3,}[(\[]|^@+[A-Z_]+@+$|"
            r"\{\d?\}|%[sv]\b|(?:^|[-_/:])\$[A-Z][A-Z_]{2}|\$\w+(?:\[|->|:\$)|^\\&|"
            r"^(?:arn|vault|env|file|ssm|keyring|secret|ref|sha\d+|SHA\d+):|^ENC[\[(]|^%\w+\("
        ).search(value)
    )


def is_path(value: str) -> bool:
    """Whether `value` is the path of a file or a host. Base64 can start with a slash too."""
    if value.rpartition(".")[2] in _FILE_TYPES and "." in value:
        return True
    if regex(r"[a-z][a-z.-]*\.(?:com|org|net|io)").fullmatch(value):
        return True
    if value.startswith(("~/", "./", "../", "~other", "~\\", ".\\")) or value[1:3] == ":\\":
        return True
    return "/" in value and bool(
        regex(r"/[a-z]{2,}/|/Users/").match(value)
        or (regex(r"[\w./@-]+").fullmatch(value) and not is_random(value, 9))
    )


def is_filler(value: str) -> bool:
    """Whether `value` was typed to fill a space: one letter, the alphabet, "your-key-here"."""
    lowered = value.lower()
    if len(set(lowered) - set("-_.")) <= 2:
        return True
    if any(mark in value for mark in _BLANKED):
        return True
    if regex(r"(?<![a-z0-9])x{3,}$").search(lowered):
        return True
    if len(value) >= 16 and _outside_runs(value) < 6:
        return True
    if any(word in lowered for word in ("example", "placeholder", "redacted")):
        return True
    if regex(_MEANT_TO_BE_USED).match(value):
        return False
    if "changeme" in lowered:
        return True
    # A long random value can hold a short word by chance, so the rest must be words too.
    return not _MADE_UP.isdisjoint(split_words(value)) and not _is_mostly_random(value)


def _is_mostly_random(value: str) -> bool:
    for piece in (value, *regex("[-_]").split(value)):
        is_large_part = len(value) > 40 or len(piece) * 2 > len(value) - 12
        if is_large_part and is_random(piece, 12):
            return True
    return False


def is_placeholder(value: str) -> bool:
    """Whether `value` is anything but a literal secret, whatever name it is given to."""
    return (
        not any(map(str.isalnum, value))
        or is_reference(value)
        or is_path(value)
        or is_filler(value)
        or _describes_a_credential(value)
        or bool(regex(_COUNTED_OFF).fullmatch(value.lower()))
        or bool(regex(_TERMS).fullmatch(value))
    )


def _describes_a_credential(value: str) -> bool:
    # The digit is there to satisfy a password policy, so the value is in use.
    if regex(r"(?:(?:[A-Z][a-z]+){2,}|(?:my|db|user|admin|root|app)[a-z]{4,})\d").fullmatch(value):
        return False
    return bool(regex(rf"(?:{_DESCRIBES}){{1,8}}\d?").fullmatch(value.lower()))


def _outside_runs(value: str) -> int:
    """How many characters break a run such as `abcdef` or `7890`."""
    codes = value.lower().encode(errors="replace")
    # From "9" to "0" is nine codes back.
    return sum(right - left not in (1, -9) for left, right in pairwise(codes))
