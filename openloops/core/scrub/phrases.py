"""Secrets that are made of several words or of digits: app passwords, seed phrases and PINs."""

import re
from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.languages import Topic
from openloops.core.scrub.ordinary_words import is_listed, is_phrase
from openloops.core.scrub.placeholders import is_filler
from openloops.core.scrub.randomness import is_random
from openloops.core.scrub.surroundings import labels_of, surroundings_of
from openloops.core.text import regex, word_set

# Google and Apple give four groups of four letters, and WordPress gives six with digits.
_GROUPS = (
    r"(?<![A-Za-z0-9'-])(?:[A-Za-z0-9]{4}(?: [A-Za-z0-9]{4}){3,9}|[a-z]{4}(?:-[a-z]{4}){3})"
    r"(?![A-Za-z0-9-])"
)
_MIDDLE_GROUPS = r"[ -][A-Za-z0-9]{4}[ -][A-Za-z0-9]{4}[ -][A-Za-z0-9]{4}(?![A-Za-z0-9])"
_SEED_LABEL = (
    r"(?i:mnemonic|(?:seed|recovery|secret|backup)[ _](?:phrase|words)|wallet seed|助记词)"
)
_SEED_SIGNS = ("mnemonic", "phrase", "words", "wallet seed")
_SEED = (
    _SEED_LABEL
    + r"[^\n:=：]{0,40}?(?:[:=：]| is)[\s\"'`*]{0,9}((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b"
)
# No list of seed words has these, and few sentences of twelve words are without them.
_GRAMMAR = word_set("the and for with from are was not its which your should")
_PASSPHRASE = (
    r"(?:[Pp]ass ?phrase(?: (?:for|of|to)(?: \w{1,20}){1,4}?)?(?: is:?| ?[:=]) "
    r'|wpa-psk |ssh-keygen [^\n]{0,80}-N (?="))'
    r"[\"`]?(\w{2,12}(?: \w{1,12}){2,7})(?=[\"`]|\.?(?:\n|$))"
)
_PIN = (
    r"(?:PIN|\bpin(?= code| is))(?: code| number)?(?: for(?: \w{1,20}){1,4}?)?"
    r"(?: is|\**:\**|=) ?[`\"']?(\d{4,8})\b"
)


def app_passwords(text: str, folded: str) -> Iterator[Credential]:
    """Groups of four random letters, near a word for a password."""
    for match in _groups_of_four(text):
        groups = list(regex(r"\w{4}").finditer(text, *match.span()))
        # A short word of the sentence can stand next to the groups.
        while len(groups) > 4 and _is_word(groups[0][0]):
            groups.pop(0)
        while len(groups) > 4 and _is_word(groups[-1][0]):
            groups.pop()
        start, end = groups[0].start(), groups[-1].end()
        letters = "".join(group[0] for group in groups)
        if not is_random(letters, 16) or is_filler(letters):
            continue
        if sum(_is_word(group[0]) for group in groups) > 1:
            continue
        labels = labels_of(surroundings_of(text, start, end))
        if any(label.topic in (Topic.PASSWORD, Topic.SECRET, Topic.ACCOUNT) for label in labels):
            yield Credential("password", start, end)


def _groups_of_four(text: str) -> Iterator[re.Match[str]]:
    """The matches of `_GROUPS`, found from the second group on because that is quicker."""
    at = 0
    while middle := regex(_MIDDLE_GROUPS).search(text, at):
        match = regex(_GROUPS).match(text, max(0, middle.start() - 4))
        at = match.end() if match else middle.start() + 1
        if match:
            yield match


def _is_word(group: str) -> bool:
    return is_listed(group) or group.lower() in ("para", "pour", "avec", "dans", "mail", "smtp")


def seed_phrases(text: str, folded: str) -> Iterator[Credential]:
    """The twelve or more words that restore a wallet."""
    if not any(sign in folded for sign in _SEED_SIGNS) and "助记词" not in text:
        return
    for match in regex(_SEED).finditer(text):
        words = match[1].split()[:12]
        # The phrases of test wallets repeat one word.
        if _GRAMMAR.isdisjoint(words) and len(set(words)) > 8:
            yield Credential("seed-phrase", *match.span(1))


def passphrases(text: str, folded: str) -> Iterator[Credential]:
    """Three or more unrelated words that a sentence gives as a passphrase."""
    if not any(sign in text for sign in ("phrase", "wpa-psk", "ssh-keygen")):
        return
    for match in regex(_PASSPHRASE).finditer(text):
        is_quoted = text.startswith('"', match.end())
        if is_quoted or (_GRAMMAR.isdisjoint(match[1].split()) and not is_phrase(match[1])):
            yield Credential("password", *match.span(1))


def recovery_keys(text: str, folded: str) -> Iterator[Credential]:
    """The eight groups of six digits that unlock a BitLocker drive."""
    for match in regex(r"-(?<=\b\d{6}-)\d{6}(?:-\d{6}){6}\b").finditer(text):
        yield Credential("password", match.start() - 6, match.end())


def pins(text: str, folded: str) -> Iterator[Credential]:
    """The digits after "PIN:" or "the PIN is"."""
    for match in regex(_PIN).finditer(text):
        yield Credential("password", *match.span(1))
