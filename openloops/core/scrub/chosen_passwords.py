"""Decides whether a word that a person could have chosen is given as a password.

A word that meets a password policy needs only a loose tie to a word such as "password" or "login".
A word with a number could as well name a user or a machine, so it needs a close one.
"""

from openloops.core.scrub.languages import CJK, Topic, topic_of, words_in
from openloops.core.scrub.looks import Look, is_numbered_thing, is_word_and_number
from openloops.core.scrub.randomness import is_random
from openloops.core.scrub.surroundings import (
    Label,
    Surroundings,
    is_assigned,
    is_handed_over,
    is_named_last,
)
from openloops.core.text import regex

_ENDS_CLAUSE = (
    rf"""[`"'*”»]*(?:[.?!]?\s*$|[,;)<]| +[(—#|│-]| (?:and|but|if|so|or|y|e|et|und|и) | ?[{CJK}])"""
)
_EMAIL = r"[\w.+-]@[\w.-]+"
_AFTER_AN_EMAIL = (
    _EMAIL + r"""[`"'*]* ?(?://|[/|:,;(／—–-]|and|with|y|e|et|und|и)?\s{0,4}[`"'*]*$"""
)
_AFTER_A_USER = r"""\w[`"'*]*(?: ?[/／] ?|:|(?<=["']), ?(?=["']))[`"'*]*$"""
# After one of these, a word with a number is the name of a user or of a machine.
_NAMES_AN_ACCOUNT = (
    r"(?i)(?:\b(?:user(?:name)?|login|account|as|for|of|on|in|into|at|from|uses|host|server|db|database|ssid"
    r"|usuario|usuário|utilisateur|benutzer|логин|de|do|für|pour|для|в)|\s-[uh]|账号|用户名|在)"
    r"""(?: is)?["'`*]*[ :=：]*["'`*]*$"""
)
# The sentence names the value afterwards, as in "use X as the password".
_NAMED_AFTERWARDS = (
    r"""(?i)["'`*]* +(?:(?:as|is|for|como|comme|als) (?:\w+ ){0,3}|[(#]\s?(?:\w+ )?|// (?:\w+ )?)"""
    r"(?:pass(?!e[ds]|ing)|pw|contrase|senha|mot de)"
)
# Words such as "user" are everywhere, so a loose tie reaches only this many words.
_LOOSE_REACH = 6
# Packages and measures are spelt so far more often than passwords are.
_NAME_OR_AMOUNT = r"[a-z]+\d|\d+[a-z]+|\d+[a-z]{1,3}\d+[a-z]{1,2}"
_TYPED_INTO_A_USER_FIELD = r"""(?i)[#=](?:user(?:name)?|email)["'\])]+(?:, |\.\w+\()["']$"""
_SYMBOL = r"[!@#$%^&*+?~]"


def is_password(value: str, look: Look, labels: list[Label], around: Surroundings) -> bool:
    """Whether the labels around a value, nearest first, make it a password."""
    if look is Look.NUMBERED_WORD and _is_name_of_a_record(value, labels, around):
        return False
    if look is Look.PASSWORD and _is_strong_password(value, labels, around):
        return True
    if is_word_and_number(value) and _is_word_given_as_password(value, labels, around):
        return True
    return look is Look.NUMBERED_WORD and _is_plainly_given(labels, around)


def follows_its_user(labels: list[Label], around: Surroundings) -> bool:
    """Whether the value is the second half of an account, as in "log in as admin / X"."""
    before = around.before[-100:]
    if regex(_EMAIL + r"[`*]* [/／] [`*]*$").search(before):
        return True
    if not regex(_AFTER_A_USER).search(before) and not regex(_AFTER_AN_EMAIL).search(before):
        return False
    # Without spaces round it, a slash mostly makes a path.
    is_pair = regex(r"(?:\b(?:admin|root)|@[\w.-]+)/$|[:：] ?\w+/$").search(before)
    if regex(r"\w/$").search(before) and not is_pair:
        return False
    about_access = (Topic.ACCOUNT, Topic.PASSWORD, Topic.SECRET)
    return any(label.topic in about_access and label.in_same_sentence for label in labels)


def _is_name_of_a_record(value: str, labels: list[Label], around: Surroundings) -> bool:
    """Whether code about accounts passes a name such as "team42", and does not sign in."""
    is_about_accounts = all(label.topic is Topic.ACCOUNT for label in labels)
    if regex(_TYPED_INTO_A_USER_FIELD).search(around.before):
        return True
    signs_in = "login" in words_in(around.before)
    return _is_string(around) and is_about_accounts and not signs_in and is_numbered_thing(value)


def _is_strong_password(value: str, labels: list[Label], around: Surroundings) -> bool:
    has_symbol = bool(regex(_SYMBOL).search(value))
    if follows_its_user(labels, around):
        return True
    if has_symbol and regex(_AFTER_AN_EMAIL).search(around.before):
        return True
    return any(_ties_strong_password(label, value, around) for label in labels)


def _ties_strong_password(label: Label, value: str, around: Surroundings) -> bool:
    has_symbol = bool(regex(_SYMBOL).search(value))
    is_given = is_handed_over(around.before)
    is_near = label.in_same_sentence or is_given
    if label.topic is Topic.PASSWORD:
        return has_symbol or (is_near and (label.is_subject or _is_string(around)))
    if label.topic is Topic.SECRET and _is_string_for(label, around):
        return True
    if label.topic in (Topic.KEY, Topic.HANDLING) and not is_given:
        return False
    if has_symbol:
        return is_near
    if not label.is_subject or not _ends_clause(around):
        return False
    if label.topic is Topic.SECRET and label.in_same_sentence and is_random(value, 10):
        return is_given or not is_assigned(around.before)
    if not is_given:
        return False
    is_user = regex(r"(?i)(?:user(?:name)?|login|account|ssid)\W{1,6}$").search(around.before)
    return is_word_and_number(value) and not is_user and label.topic is not Topic.KEY


def _is_word_given_as_password(value: str, labels: list[Label], around: Surroundings) -> bool:
    """Whether a word with a number, such as a season and a year, is meant as a password."""
    is_a_user = regex(r"\b(?:user|as|account) $").search(around.before)
    if regex(_NAMED_AFTERWARDS).match(around.after) and not (
        is_a_user or is_assigned(around.before)
    ):
        return True
    follows_an_email = _ends_clause(around) and regex(_AFTER_AN_EMAIL).search(around.before)
    if follows_an_email and (labels or not is_numbered_thing(value)):
        return True
    if not labels or regex(_NAMES_AN_ACCOUNT).search(around.before):
        return False
    if follows_its_user(labels, around) and (_ends_clause(around) or "," not in around.before[-3:]):
        return True
    if any(_ties_weak_password(label, around) for label in labels[:2]):
        return True
    if is_numbered_thing(value) or not _ends_clause(around):
        return False
    if regex(_NAME_OR_AMOUNT).fullmatch(value) and not _is_string(around):
        return follows_its_user(labels, around) or _is_signed_in_with(around)
    if "-" in value and value.islower() and not is_handed_over(around.before):
        return False
    return any(_ties_loosely(label, around) for label in labels[:2])


def _is_signed_in_with(around: Surroundings) -> bool:
    return bool(regex(r"(?i)(?:log|sign)\w{0,4} ?in (?:as \S+ )?with \W?$").search(around.before))


def _ties_loosely(label: Label, around: Surroundings) -> bool:
    """Whether the label is enough for a word and a number that name nothing in computing."""
    if not label.is_subject or not label.in_same_sentence:
        return False
    last_words = words_in(around.before)[-_LOOSE_REACH:] + words_in(around.after)
    if not any(map(topic_of, last_words)):
        return False
    if is_assigned(around.before):
        return label.topic is not Topic.KEY and is_named_last(around.before)
    if label.topic is Topic.KEY:
        return bool(regex(r"(?i)key\w*(?: = '|>| is )$").search(around.before))
    return label.topic is not Topic.HANDLING or is_handed_over(around.before)


def _ties_weak_password(label: Label, around: Surroundings) -> bool:
    if label.topic not in (Topic.PASSWORD, Topic.SECRET):
        return False
    if _is_string_for(label, around):
        return True
    if not label.is_subject or is_assigned(around.before):
        return False
    is_given = is_handed_over(around.before)
    if label.topic is Topic.SECRET:
        return label.in_same_sentence and is_given and not around.before.endswith(" to ")
    is_short_answer = len(words_in(around.before)) <= 5 and _ends_clause(around)
    return label.in_same_sentence or is_short_answer


def _is_plainly_given(labels: list[Label], around: Surroundings) -> bool:
    """Whether the sentence leaves no doubt, so that any word with a digit in it will do."""
    if not _ends_clause(around):
        return False
    if follows_its_user(labels, around):
        return True
    if not labels or labels[0].topic is not Topic.PASSWORD or not labels[0].is_subject:
        return False
    is_near = labels[0].in_same_sentence or len(words_in(around.before)) <= 4
    return is_near and is_handed_over(around.before) and not is_assigned(around.before)


def _ends_clause(around: Surroundings) -> bool:
    return bool(regex(_ENDS_CLAUSE).match(around.after))


def _is_string(around: Surroundings) -> bool:
    return around.before.endswith(('"', "'"))


def _is_string_for(label: Label, around: Surroundings) -> bool:
    """Whether the value is a string in code, in a statement that the label is part of."""
    if not label.in_same_sentence or not _is_string(around):
        return False
    if regex(r"(?i)default\w*\W+$").search(around.before):
        return True
    return is_named_last(around.before) or not is_assigned(around.before)
