"""Finds the credentials in a text, by running every rule that could match it.

docs/extending.md says where to add a vendor's format, a command or a word.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from openloops.core.scrub import phrases, positions, shortcuts, vendors, web
from openloops.core.scrub.assignments import named_values
from openloops.core.scrub.base import Credential
from openloops.core.scrub.digitless_passwords import passwords_without_digits
from openloops.core.scrub.nearby_labels import values_near_labels
from openloops.core.scrub.private_keys import private_keys
from openloops.core.scrub.secret_stores import stored_secrets
from openloops.core.scrub.tables import comma_separated_columns, secret_columns
from openloops.core.scrub.translations import translated_labels
from openloops.core.text import regex

# A rule is given the text, and a lower-case copy of it with the same offsets.
Rule = Callable[[str, str], Iterable[Credential]]

_PASSWORD_KEYWORDS = ("pass", "pw", "contrase", "clave", "senha", "mdp", "wort", "??")
_SEED_KEYWORDS = ("mnemonic", "phrase", " words", "wallet seed")
_STORE_KEYWORDS = (
    "secret",
    "pass",
    "key",
    "token",
    "securestring",
    "kv put",
    "vault write",
    "crypt",
    "put-param",
)

# A rule is run only on a text that holds one of the keywords beside it.
# A new keyword must also be listed in shortcuts.py. Where two rules find one value, the earlier
# rule names it.
RULES: tuple[tuple[Rule, tuple[str, ...]], ...] = (
    (private_keys, ("key", "private-lines")),
    (web.user_info, ("@",)),
    (web.signed_urls, ("=",)),
    (web.keys_in_urls, ("://",)),
    (web.session_cookies, ("=",)),
    (web.bearer_tokens, ("bearer",)),
    (web.basic_pairs, ("basic ",)),
    (web.authorization_headers, ("auth",)),
    (web.cookies, ("cookie", " -")),
    (partial(named_values, "pass"), ("pass",)),
    (partial(named_values, "pw"), ("pw",)),
    (partial(named_values, "psk"), ("psk",)),
    (partial(named_values, "secret"), ("secret",)),
    (partial(named_values, "token"), ("token",)),
    (partial(named_values, "key"), ("key",)),
    (partial(named_values, "auth"), ("auth",)),
    (partial(named_values, "cred"), ("cred",)),
    (partial(named_values, "_pat"), ("_pat",)),
    (translated_labels, _PASSWORD_KEYWORDS),
    (secret_columns, (*_PASSWORD_KEYWORDS, "key", "token", "secret", "cred")),
    (comma_separated_columns, ("pass",)),
    (stored_secrets, _STORE_KEYWORDS),
    (positions.command_passwords, (" -", '"-p', "securestring", " config ", "net use")),
    (positions.password_files, ("pass", "@", ":5432:", "sudo ", "sql", "crypt")),
    (positions.device_settings, ("secret", "pass", "key", "community ")),
    (positions.sql_passwords, ("ed by ", "setuser ")),
    (
        positions.call_arguments,
        (
            "auth",
            "login",
            "pass",
            "pw",
            "cred",
            "@",
            "jwt.",
            "crypt",
            "hash",
            "sql",
            "wifi.",
            "connection(",
        ),
    ),
    (positions.logins, ("login", "log in", "cred", "pass", "@")),
    (passwords_without_digits, (*_PASSWORD_KEYWORDS, "login", "log in", "cred")),
    (phrases.app_passwords, (*_PASSWORD_KEYWORDS, "login")),
    (phrases.seed_phrases, (*_SEED_KEYWORDS, "??")),
    (phrases.passphrases, ("phrase", "psk", "key")),
    (phrases.recovery_keys, ("key", "pass")),
    (phrases.pins, ("pin",)),
)

# These bound the memory that the latest texts and their results take. Most sessions have fewer.
_MOST_REMEMBERED = 512
_LONGEST_REMEMBERED = 20_000

# This matches the notice for a credential, in today's form and in that of release 1.0.0.
_NOTICE = r"(?<=\[)withheld: (?:[a-z-]{1,32}|matched the [a-z-]{1,32} pattern at offset \d+)(?=\])"


def find_credentials(text: str) -> list[Credential]:
    """Every credential in `text`, in order. No two overlap.

    A span is the value alone, without its name or quotes. Where the value's end is uncertain,
    the span runs to the end of the line or block.
    """
    if len(text) > _LONGEST_REMEMBERED:
        return _outside_notices(text)
    return list(_remembered(text))


def credentials_holding(word: str, text: str) -> list[Credential]:
    """Those of `find_credentials` that hold `word`. The text's other words are not judged."""
    found = _outside_notices(text, word)
    return [one for one in found if word in text[one.start : one.end]]


def find_credential(text: str) -> Credential | None:
    """The earliest credential in `text`."""
    found = find_credentials(text)
    return found[0] if found else None


def withhold_credentials(text: str) -> str:
    """Replace each credential by a notice that names its kind."""
    pieces = []
    done = 0
    for pattern_name, start, end in find_credentials(text):
        pieces += [text[done:start], f"[withheld: {pattern_name}]"]
        done = end
    return "".join([*pieces, text[done:]])


@lru_cache(_MOST_REMEMBERED)
def _remembered(text: str) -> tuple[Credential, ...]:
    """A sync searches a text when it reads it, and again moments later when it stores it."""
    return tuple(_outside_notices(text))


def _outside_notices(text: str, word: str = "") -> list[Credential]:
    found = _run_rules(text, word)
    if found and "[withheld: " in text:
        # A notice has words such as "token" in it, which must not count as labels.
        found = _run_rules(regex(_NOTICE).sub(lambda notice: "*" * len(notice[0]), text), word)
    return found


def _run_rules(text: str, word: str = "") -> list[Credential]:
    # One byte a character keeps the offsets, and is far quicker to fold and search.
    narrow = text.encode("ascii", "replace")
    folded = narrow.lower().decode()
    runs = shortcuts.generated_runs(text, narrow)
    found = vendors.vendor_tokens(text, runs)
    for rule in _rules_for(shortcuts.keywords_in(folded)):
        found += rule(text, folded)
    places = shortcuts.mixed_words(narrow)
    if runs:
        places = sorted(places + [start for start, _ in runs])
    if places:
        found += _not_yet_found(values_near_labels(text, places, word), found, len(text))
    return _merged(found) if len(found) > 1 else found


@lru_cache(maxsize=1024)
def _rules_for(keywords: frozenset[str]) -> list[Rule]:
    return [rule for rule, wanted in RULES if not keywords.isdisjoint(wanted)]


def _not_yet_found(
    guesses: Iterable[Credential], found: list[Credential], length: int
) -> list[Credential]:
    """The guesses that touch no exact finding. An exact rule knows better where its value lies."""
    if not found:
        return list(guesses)
    taken = bytearray(length)
    for _, start, end in _merged(found):
        taken[start:end] = b"\1" * (end - start)
    return [guess for guess in guesses if 1 not in taken[guess.start : guess.end]]


def _merged(found: list[Credential]) -> list[Credential]:
    """The findings in order, with those that overlap joined under the name of the first."""
    merged: list[Credential] = []
    for credential in sorted(found, key=lambda credential: credential.start):
        if merged and credential.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(merged[-1].end, credential.end))
        else:
            merged.append(credential)
    return merged
