"""Credentials with no fixed syntax: a word that looks like one, near a word that names one.

This is the general rule, for whatever the exact rules do not know. It starts from the value, so
that word order and language do not matter. The less a word looks like a secret, the more plainly
its sentence must say that it is one.
"""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.languages import CJK, Topic, words_in
from openloops.core.scrub.looks import Look, is_generated_password, look_of
from openloops.core.scrub.randomness import is_random
from openloops.core.scrub.surroundings import (
    CREDENTIAL_TOPICS,
    Label,
    Surroundings,
    labels_of,
    surroundings_of,
)
from openloops.core.text import regex, word_set

# A word ends at a space, a quote, an escape or a script that is written without spaces.
_WORD = rf"""[^\s"'`\\“”‘’«»„—–→←…\x1b{CJK}]*"""
# How far back from its first digit a word can start.
_LONGEST_START = 120
# A value is judged by its start, however long it is.
_LONGEST_JUDGED = 200
# Inside a word, what sets one value apart from the next: `name=value`, `f(value)`, `a,b`.
_PART = r"(?:[^=,;:()\[\]{}<>|&]|(?<=\d)[|:](?=\w{20})|&(?!\w+=))+(?:={1,2}(?![\w$]))?"
_USER_AND_SLASH = r"(?:[\w.+-]+@[\w.-]+|[a-z][a-z_.-]{1,19})/(?=[^/]+$)"

# A URL has rules of its own, and a value that is encrypted or cut short gives nothing away.
_NOT_A_VALUE = r"://|ENC\[|\w{12}(?:\.\.\.|…)"

# Code that repeats a string is making up a sample.
_REPEATED_STRING = r"""["'] \* \d"""

# In a row such as ("github-token", "ghp_"), the first string names a kind and not the second.
_IN_A_ROW_OF_STRINGS = r"""(?<![\w.])\("[a-z]+(?:-[a-z]+)+", "[^"]*$"""

# What comes right before a value that a sentence hands over.
_HANDED_OVER = (
    r"(?:[:：=→>—–,(-]|\b(?:is|was|be|it's|its|now|to|with|use|try|es|era|sea|con|usa|é|com|para"
    r"|est|avec|ist|lautet|mit|auf|это|на)|[是为為成用はを는은를을]|\n)[\s\"'`*“«„「]*$"
)
_ENDS_CLAUSE = rf"""[`"'*”»]*(?:\s*$|[,;)]| [(—-]| (?:and|but|if|so|y|e|et|und|и) | ?[{CJK}])"""
_EMAIL = r"[\w.+-]@[\w.-]+"
_AFTER_AN_EMAIL = _EMAIL + r"""[`"'*]* ?(?:[/|:,／-]|and|with)?\s{0,4}[`"'*]*$"""
_AFTER_A_USER = r"""\w[`"'*]*(?: ?[/／] ?|:|(?<=["']), ?(?=["']))[`"'*]*$"""
_ASSIGNED_TO_A_NAME = r"""(?:\w=|["']: ?|[a-z][A-Z_]\w+: |\s--[\w-]+ )["']?$"""
# Hashes are mostly commits and images, which these words speak of.
_VERSION_CONTROL = word_set("""
    git fix fixed fixes merged merge pushed push committed revert reverted landed rebased rebase
    cherry head main branch checkout bisect introduced removed diff image layer
""")
_PLACES = word_set("in at of by since from see for on en em no na dans im в")
# Without a label, only a value this long and mixed is taken for a token.
_SHORTEST_UNLABELLED = 24
# A prefix that says what follows it, as in `acme_live_...` or `acme_pat_...`.
_SECRET_PREFIX = (
    r"(?:[a-z]{1,12}[_-]){0,2}(?:live|sk|pat|secret|token|tok|key|api)[_-][A-Za-z0-9]{20}"
)
# What lies between two items of a list.
_NEXT_ITEM = r"""[`"',]*\s+(?:[-*] |\d{1,2}[.)] |and |or )?[`"']?"""


def values_near_labels(text: str, places: list[int]) -> Iterator[Credential]:
    """The credentials among the words at `places`, which are offsets in rising order."""
    last: Credential | None = None
    for start, end in _values_at(text, places):
        value = text[start : min(end, start + _LONGEST_JUDGED)]
        look = look_of(value)
        if look is None or regex(_REPEATED_STRING).match(text, end):
            continue
        if last and _continues_list(text, last, start, end):
            name: str | None = last.pattern_name
        else:
            name = _pattern_name(value, look, surroundings_of(text, start, end))
        if name:
            last = Credential(name, start, end)
            yield last


def _values_at(text: str, places: list[int]) -> Iterator[tuple[int, int]]:
    word_from = regex(_WORD).match
    end = 0
    for place in places:
        if place < end:
            continue
        backwards = word_from(text[max(end, place - _LONGEST_START) : place][::-1])
        forwards = word_from(text, place)
        assert backwards and forwards
        start, end = place - backwards.end(), forwards.end()
        if end - start >= 6 and not regex(_NOT_A_VALUE).search(text, start, end + 1):
            yield from _values_in_word(text, start, end)


def _values_in_word(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    name = regex(r"\**[A-Za-z_]{3,40}[=:]\**").match(text, start, end)
    whole = _without_punctuation(text, name.end() if name else start, end)
    if whole[1] - whole[0] <= 64 and is_generated_password(text[whole[0] : whole[1]]):
        yield whole
        return
    for part in regex(_PART).finditer(text, start, end):
        first, last = _without_punctuation(text, *part.span())
        user = regex(_USER_AND_SLASH).match(text, first, last) if last - first < 80 else None
        if user and not is_random(text[user.end() : last], 16):
            first = user.end()
        if not text.startswith("(", last):  # That is the name of a function.
            yield first, last


def _without_punctuation(text: str, start: int, end: int) -> tuple[int, int]:
    """The span without the sentence's punctuation and Markdown's emphasis."""
    word = text[start:end].rstrip(".,;:?")
    if word.endswith(")") and word.count(")") > word.count("("):
        word = word[:-1]
    if word.startswith("(") and (word.endswith(")") or ")" not in word):
        start, word = start + 1, word[1:].removesuffix(")")
    for mark in ("**", "__", "*"):
        if word.startswith(mark) and word.endswith(mark):
            start, word = start + len(mark), word[len(mark) : -len(mark)]
    return start, start + len(word.removesuffix("**"))


def _continues_list(text: str, last: Credential, start: int, end: int) -> bool:
    """Whether the value is the next of several alike, as recovery codes are."""
    is_alike = end - start == last.end - last.start
    return is_alike and bool(regex(_NEXT_ITEM).fullmatch(text, last.end, start))


def _pattern_name(value: str, look: Look, around: Surroundings) -> str | None:
    """What to call the value if it is a credential, or else None."""
    if regex(_IN_A_ROW_OF_STRINGS).search(around.before):
        return None
    labels = labels_of(around)
    if look is Look.GENERATED:
        is_secret = _is_token(value, labels, around)
    elif look is Look.HASH:
        is_secret = _is_hex_key(value, labels, around)
    elif look is Look.PASSWORD:
        is_secret = _is_strong_password(value, labels, around)
    else:
        is_secret = _is_weak_password(labels, around)
    if not is_secret:
        return None
    topics = [label.topic for label in labels if label.topic in CREDENTIAL_TOPICS]
    if topics:
        return "password" if topics[0] is Topic.PASSWORD else "named-secret"
    return "named-secret" if look is Look.GENERATED else "password"


def _is_token(value: str, labels: list[Label], around: Surroundings) -> bool:
    if any(label.topic in CREDENTIAL_TOPICS and label.is_in_prose for label in labels):
        return True
    if regex(_SECRET_PREFIX).match(value) or _follows_its_user(labels, around):
        return True
    if len(value) < _SHORTEST_UNLABELLED or value.islower() or value.isupper():
        return False
    # A message that is nothing but the value answers a request for it.
    is_whole_message = not "".join(around).strip("` \n")
    return is_whole_message or any(label.topic is Topic.HANDLING for label in labels)


def _is_hex_key(value: str, labels: list[Label], around: Surroundings) -> bool:
    if regex(_SECRET_PREFIX).match(value):
        return True
    label = next((label for label in labels if label.topic in CREDENTIAL_TOPICS), None)
    if label is None or not label.is_subject or not label.is_in_prose:
        return False
    words = words_in(around.before)
    if words and words[-1] in _PLACES:
        return False
    if len(value) in (40, 64) and not _VERSION_CONTROL.isdisjoint(words):
        return False
    if regex(_ASSIGNED_TO_A_NAME).search(around.before):
        # Then its own name must be the label, and a name that ends in "key" is not enough.
        return label.topic is not Topic.KEY and _is_named_last(around.before)
    if label.in_same_sentence:
        return True
    return len(words) <= 7 and bool(regex(_HANDED_OVER).search(around.before))


def _is_named_last(before: str) -> bool:
    name = before.rstrip("\"' :=").rpartition(" ")[2]
    labels = labels_of(Surroundings("", name, ""))
    return name == "--value" or any(label.topic in CREDENTIAL_TOPICS for label in labels)


def _is_strong_password(value: str, labels: list[Label], around: Surroundings) -> bool:
    has_symbol = bool(regex(r"[!@#$%^&*+?~]").search(value))
    is_handed_over = bool(regex(_HANDED_OVER).search(around.before))
    if _follows_its_user(labels, around):
        return True
    if has_symbol and regex(_AFTER_AN_EMAIL).search(around.before):
        return True
    for label in labels:
        if label.topic is Topic.PASSWORD:
            is_near = label.in_same_sentence or is_handed_over
            if has_symbol or (is_near and label.is_subject):
                return True
        elif label.topic in (Topic.KEY, Topic.HANDLING) and not is_handed_over:
            continue
        elif has_symbol and (label.in_same_sentence or is_handed_over):
            return True
        elif label.in_same_sentence and label.is_subject and is_handed_over:
            is_chosen = regex(r"[a-z]\d{3,4}$").search(value) and label.topic is not Topic.KEY
            if is_chosen or (label.topic is Topic.SECRET and is_random(value, 10)):
                return True
    return False


def _is_weak_password(labels: list[Label], around: Surroundings) -> bool:
    if not regex(_ENDS_CLAUSE).match(around.after):
        return False
    if _follows_its_user(labels, around):
        return True
    if not labels or labels[0].topic is not Topic.PASSWORD or not labels[0].is_subject:
        return False
    if regex(_ASSIGNED_TO_A_NAME).search(around.before):
        return False
    is_near = labels[0].in_same_sentence or len(words_in(around.before)) <= 4
    return is_near and bool(regex(_HANDED_OVER).search(around.before))


def _follows_its_user(labels: list[Label], around: Surroundings) -> bool:
    """Whether the value is the second half of an account, as in "log in as admin / X"."""
    before = around.before[-100:]
    if regex(_EMAIL + r"[`*]* [/／] [`*]*$").search(before):
        return True
    if not regex(_AFTER_A_USER).search(before) and not regex(_AFTER_AN_EMAIL).search(before):
        return False
    if regex(r"\w/$").search(before) and not regex(
        r"(?:\b(?:admin|root)|@[\w.-]+)/$|[:：] ?\w+/$"
    ).search(before):
        return False  # Without spaces round it, a slash mostly makes a path.
    about_access = (Topic.ACCOUNT, Topic.PASSWORD, Topic.SECRET)
    return any(label.topic in about_access and label.in_same_sentence for label in labels)
