"""Credentials with no fixed syntax: a word that looks like one, near a word that names one.

This is the general rule, for whatever the exact rules do not know. It starts from the value, so
that word order and language do not matter. The less a word looks like a secret, the more plainly
its sentence must say that it is one.
"""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.candidates import values_at
from openloops.core.scrub.chosen_passwords import follows_its_user, is_password
from openloops.core.scrub.languages import Topic, words_in
from openloops.core.scrub.looks import Look, look_of
from openloops.core.scrub.surroundings import (
    CREDENTIAL_TOPICS,
    Label,
    Surroundings,
    is_assigned,
    is_handed_over,
    is_named_last,
    labels_of,
    surroundings_of,
)
from openloops.core.scrub.unlabelled import is_unlabelled_secret
from openloops.core.text import regex, word_set

# A value is judged by its start, however long it is.
_LONGEST_JUDGED = 200

# In a row such as ("github-token", "ghp_"), the first string names a kind and not the second.
_IN_A_ROW_OF_STRINGS = r"""(?<![\w.])\("[a-z]+(?:-[a-z]+)+", "[^"]*$"""

# Hashes are mostly commits and images, which these words speak of.
_VERSION_CONTROL = word_set("""
    git fix fixed fixes merged merge pushed push committed revert reverted landed rebased rebase
    cherry head main branch checkout bisect introduced removed diff image layer
""")
_IN_A_MAP_OF_SECRETS = r"""(?i)(?:tokens|secrets|api_?keys)["']?\s?[:=]\s?[{\[][^}\]]*$"""
_PLACES = word_set("in at of by since from see for on en em no na dans im в")
# Without a label, only a value this long and mixed is taken for a token.
_SHORTEST_UNLABELLED = 24
# Some prefixes say that a secret follows, as in `acme_live_...` or `acme_pat_...`.
_SECRET_PREFIX = (
    r"(?:[a-z]{1,12}[_-]){0,2}(?:live|cs(?=_[0-9a-f]{40})|[a-z]{0,2}k\d?|pat|secret|token|tok|key|api)[_.-][A-Za-z0-9]{20}"
    r"|(?:api|sdk)-[0-9a-f]{8}-"
)
# This lies between two items of a list.
_NEXT_ITEM = r"""[`"',]*\s+(?:[-*] |\d{1,2}[.)] |and |or )?[`"']?"""


def values_near_labels(text: str, places: list[int], word: str = "") -> Iterator[Credential]:
    """The credentials among the words at `places`, which are offsets in rising order.

    With `word`, those that do not hold it may be left out.
    """
    last: Credential | None = None
    for start, end in _values_like(word, text, places) if word else values_at(text, places):
        value = text[start : min(end, start + _LONGEST_JUDGED)]
        look = look_of(value)
        if look is None or _is_part_of_a_sample(text, start, end):
            continue
        if last and _continues_list(text, last, start, end):
            name: str | None = last.pattern_name
        else:
            name = _pattern_name(value, look, surroundings_of(text, start, end))
        if name:
            last = Credential(name, start, end)
            yield last


def _values_like(word: str, text: str, places: list[int]) -> list[tuple[int, int]]:
    """The values that hold `word`, and any that could come before one in a list of their like."""
    # The last place that counts is in the last word that holds it, and that ends at a space.
    last = regex(r"\S*").match(text, max(0, text.rfind(word)))
    assert last
    spans = list(values_at(text, [place for place in places if place < last.end()]))
    lengths = {end - start for start, end in spans if word in text[start:end]}
    return [(start, end) for start, end in spans if end - start in lengths]


def _is_part_of_a_sample(text: str, start: int, end: int) -> bool:
    """Whether code repeats the string or adds it to another, as tests do to make up a token."""
    is_added = text.endswith(('" + "', "' + '"), 0, start)
    return is_added or text.startswith(('" * ', "' * "), end)


def _continues_list(text: str, last: Credential, start: int, end: int) -> bool:
    """Whether the value is the next of several alike, as recovery codes are."""
    is_alike = end - start == last.end - last.start
    return is_alike and bool(regex(_NEXT_ITEM).fullmatch(text, last.end, start))


def _pattern_name(value: str, look: Look, around: Surroundings) -> str | None:
    """What to call the value if it is a credential, or else None."""
    if regex(_IN_A_ROW_OF_STRINGS).search(around.before):
        return None
    nearest_first = labels_of(around)
    labels = [label for label in nearest_first if label.topic is not Topic.PUBLIC]
    if look is Look.GENERATED:
        is_secret = _is_token(value, labels, around)
    elif look is Look.HASH:
        is_secret = _is_hex_key(value, labels, around)
    else:
        is_secret = is_password(value, look, labels, around)
    if not is_secret and not is_unlabelled_secret(value, look, nearest_first, around):
        return None
    topics = [label.topic for label in labels if label.topic in CREDENTIAL_TOPICS]
    if topics:
        return "password" if topics[0] is Topic.PASSWORD else "named-secret"
    return "named-secret" if look in (Look.GENERATED, Look.HASH) else "password"


def _is_token(value: str, labels: list[Label], around: Surroundings) -> bool:
    if any(label.topic in CREDENTIAL_TOPICS and label.is_in_prose for label in labels):
        return True
    if regex(_SECRET_PREFIX).match(value) or follows_its_user(labels, around):
        return True
    if value.islower() or value.isupper():
        return False
    about_access = (Topic.ACCOUNT, Topic.HANDLING)
    is_about_access = any(one.topic in about_access and one.in_same_sentence for one in labels)
    is_in_code = is_assigned(around.before) or around.before.endswith(('("', "('"))
    if is_about_access and value.isalnum() and is_handed_over(around.before) and not is_in_code:
        return True
    if len(value) < _SHORTEST_UNLABELLED:
        return False
    # A message that is nothing but the value answers a request for it.
    is_whole_message = not "".join(around).strip("` \n")
    return is_whole_message or any(label.topic is Topic.HANDLING for label in labels)


def _is_hex_key(value: str, labels: list[Label], around: Surroundings) -> bool:
    if regex(_SECRET_PREFIX).match(value):
        return True
    if regex(_IN_A_MAP_OF_SECRETS).search(around.before):
        return True
    label = next((label for label in labels if label.topic in CREDENTIAL_TOPICS), None)
    if label is None or not label.is_subject or not label.is_in_prose:
        return False
    words = words_in(around.before)
    if words and words[-1] in _PLACES and ":" not in around.before[-3:]:
        return False
    if len(value) in (40, 64) and not _VERSION_CONTROL.isdisjoint(words):
        return False
    if value.isupper() and len(value) == 40:  # GnuPG writes fingerprints so.
        return False
    if is_assigned(around.before):
        # Then its own name must be the label, and a name that ends in "key" is not enough.
        return label.topic is not Topic.KEY and is_named_last(around.before)
    if label.in_same_sentence:
        return True
    return len(words) <= 7 and is_handed_over(around.before)
