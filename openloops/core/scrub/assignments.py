"""Credentials known by the name that they are given: `DB_PASS=...`, "the password is ..."."""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.labels import Holds, holds
from openloops.core.scrub.name_value_links import linked_value
from openloops.core.scrub.named_value_checks import is_chosen_secret, is_secret
from openloops.core.scrub.values import Syntax, Value, whole_end
from openloops.core.text import regex

_LONGEST_NAME = 64
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_-"
_USER_THEN_PASS = r"(?i)\b(?:user(?:name)?|login):? (?!tests? |\w+s )\S+(?:,| and| /)?\s+$"
# Mostly a keyword is a word of a sentence, with a plain word or a full stop after it. This
# pattern rules those out cheaply.
_IN_A_SENTENCE = (
    r"(?!word|wd|phrase|code)[a-z]{0,12}(?:[.,;](?!\S)|\n|`? "
    r"(?!(?:is|was|has|set|to|for|of|on|from|i|we|you|they) |\([\w ]{1,20}\)\**:)"
    r"(?:\(|`?[a-z]{1,15}(?:\s(?!= )|[.,;:)*`](?!\w))))"
)


def named_values(keyword: str, text: str, folded: str) -> Iterator[Credential]:
    """The credentials that are given to a name with `keyword` in it."""
    in_a_sentence, rest_of_name = regex(_IN_A_SENTENCE).match, regex(r"[\w-]{0,40}").match
    at = folded.find(keyword)
    while at >= 0:
        end = at + len(keyword)
        is_prose = folded[at - 1 : at] in " \n*`(" and bool(in_a_sentence(folded, end))
        if is_prose and keyword == "pass":
            is_prose = not regex(_USER_THEN_PASS).search(text[max(0, at - 48) : at])
        if not is_prose and (rest := rest_of_name(folded, end)):
            end = rest.end()
            if finding := _after_name(text, folded, at, end):
                yield finding
                end = finding.end
        at = folded.find(keyword, end)


def _after_name(text: str, folded: str, keyword_at: int, end: int) -> Credential | None:
    lead = folded[max(0, keyword_at - _LONGEST_NAME) : keyword_at]
    start = keyword_at - len(lead) + len(lead.rstrip(_NAME_CHARACTERS))
    name = text[start:end]
    kind = holds(name)
    if kind is None or text[end : end + 1] in "./;}":
        return None
    before = text[max(0, start - _LONGEST_NAME) : start]
    kind = _in_context(kind, name, before, text[end])
    if kind is None:
        return None
    linked = linked_value(text, before, name, end)
    if linked is None or not _is_secret(text, name, kind, *linked):
        return None
    return Credential(kind.pattern_name, linked[0].start, whole_end(text, linked[0]))


def _in_context(kind: Holds, name: str, before: str, following: str) -> Holds | None:
    """What the name holds, given the text before it and the character after it."""
    if before.endswith(("/etc/", "://")) or (before.endswith(":") and "arn:" in before):
        return None
    if name.upper() == "REDIS_AUTH" or name == "--pass":
        return Holds.PASSWORD
    if name.lower() == "pass":
        if before.endswith(("<", "'#", '"#')) or (before.endswith('"') and following == '"'):
            return Holds.PASSWORD
        user = "(?i)user|login|email" if following in ":=" else _USER_THEN_PASS
        if regex(user).search(before) or before.endswith(("char ", "char* ", "char *")):
            return Holds.PASSWORD
    # In prose the qualifier is a word of its own: "API key", "public key".
    is_qualified = name.isalpha() and before.endswith(" ") and before[-2:-1].isalpha()
    if is_qualified and kind is not Holds.PASSWORD and name.lower() != "auth":
        return holds(f"{before.split()[-1]} {name}")
    return kind


def _is_secret(text: str, name: str, kind: Holds, value: Value, syntax: Syntax) -> bool:
    if kind is Holds.TOKEN and syntax is Syntax.SETTING:
        kind = Holds.SECRET
    if is_secret(text, value, kind, syntax):
        return True
    is_chosen = kind is Holds.SECRET and name.lower().endswith(
        ("secret", "secret_key", "secretkey", "_pass")
    )
    return is_chosen and is_chosen_secret(text, value, syntax)
