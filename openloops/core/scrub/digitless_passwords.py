"""Passwords without a digit, such as three words joined by dashes or a word and a symbol.

These look like prose, so they are searched for only after a word for a password or a login, and
count only where they stand in a password's place.
"""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.chosen_passwords import follows_its_user
from openloops.core.scrub.code import PASSWORD_WORDS, SECRET_WORDS
from openloops.core.scrub.languages import CJK, Topic, topic_of, words_in
from openloops.core.scrub.looks import is_generated_password
from openloops.core.scrub.ordinary_words import is_ordinary, is_phrase
from openloops.core.scrub.placeholders import is_placeholder
from openloops.core.scrub.randomness import split_words
from openloops.core.scrub.surroundings import labels_of, surroundings_of
from openloops.core.text import regex

_LABEL = r"pass(?!e[ds]|ing|[ _]?through)|pw|log ?in|cred|senha|contrase|wort"
_REACH = 100
_REACH_BACK = 24
_UNUSUAL_WORD = (
    r"(?<![\w./@#$%^&*!-])(?:[A-Za-z]{3,12}(?:-[A-Za-z]{3,12}){2,5}|[A-Za-z]{5,24}!{1,3}"
    r"|[A-Za-z]{1,24}[@#$&*][A-Za-z!@$]{3,20}|[A-Za-z]{0,24}[!@#$%^&][A-Za-z!@#$%^&*]{5,40})"
    rf"""(?=["'`*]{{0,2}}(?:[.?]?(?:\s|$)|[,;)\]]|[{CJK}]))"""
)
# Test code types this string into a field, or gives it to a function that signs in.
_STRING_IN_A_PASSWORDS_PLACE = (
    r"""(?i:(?:fill|type|typeText|send_?keys|enterPassword|setValue)\("""
    r"""|(?:fill|type|enterText|log_?in|sign_?in|auth|password|credentials)\w{0,9}"""
    r"""\([^\n]{1,60}, ?)["']([A-Za-z]{7,24})["']\)"""
)
_DIRECTLY_GIVEN = r"""(?:[:：=→(]|\b(?:is|be|its|it's|es|é|est|ist|lautet))\s*[`*]*$"""


def passwords_without_digits(text: str, folded: str) -> Iterator[Credential]:
    """The passwords that follow a label, and that have no digit to be noticed by."""
    for start, end in _stretches_after_labels(text, folded):
        spans = [word.span() for word in regex(_UNUSUAL_WORD).finditer(text, start, end)]
        if "(" in text[start:end]:
            calls = regex(_STRING_IN_A_PASSWORDS_PLACE).finditer(text, start, end)
            spans += [call.span(1) for call in calls]
        for first, last in spans:
            is_whole_word = not text[last : last + 1].isalnum() or not text[last].isascii()
            if is_whole_word and _is_password(text, first, last):
                yield Credential("password", first, last)


def _stretches_after_labels(text: str, folded: str) -> list[tuple[int, int]]:
    """The parts of lines around each label, joined where they overlap."""
    stretches: list[tuple[int, int]] = []
    for label in regex(_LABEL).finditer(folded):
        start = max(0, label.start() - _REACH_BACK)
        line_end = text.find("\n", label.end(), label.end() + _REACH)
        end = label.end() + _REACH if line_end < 0 else line_end
        if stretches and start <= stretches[-1][1]:
            start = stretches.pop()[0]
        stretches.append((start, end))
    return stretches


def _is_password(text: str, start: int, end: int) -> bool:
    if not _could_be_chosen(text[start:end]):
        return False
    around = surroundings_of(text, start, end)
    labels = [label for label in labels_of(around) if label.in_same_sentence]
    if follows_its_user(labels, around) and not around.before.endswith((":", '"', "'")):
        return True
    if not labels:
        return False
    if around.before.endswith(('"', "'")):
        is_argument = bool(regex(r"""[(,] ?["']$""").search(around.before))
        is_last = around.after[1:2] == ")"
        return is_argument and is_last and _names_a_password_or_login(around.before)
    if labels[0].topic is not Topic.PASSWORD or not labels[0].is_subject:
        return False
    follows_label = Topic.PASSWORD in map(topic_of, words_in(around.before)[-1:])
    return follows_label or bool(regex(_DIRECTLY_GIVEN).search(around.before))


def _names_a_password_or_login(code: str) -> bool:
    return any(word == "login" or topic_of(word) is Topic.PASSWORD for word in words_in(code))


def _could_be_chosen(value: str) -> bool:
    if is_generated_password(value):
        return True
    words = split_words(value)
    if is_placeholder(value) or not (PASSWORD_WORDS | SECRET_WORDS).isdisjoint(words):
        return False
    if len(words) == 1:
        return not is_ordinary(words[0])
    is_name_in_code = value.isalpha() and value[0].islower()
    return not is_name_in_code and not is_phrase(" ".join(words))
