"""Passwords that a label in another language than English introduces.

nearby_labels.py finds any value that looks like a password. This rule adds the values that
do not, such as a plain word or a number, and so it needs the value right after its label.
"""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.labels import Holds
from openloops.core.scrub.languages import CJK
from openloops.core.scrub.named_value_checks import is_secret
from openloops.core.scrub.randomness import is_scrambled
from openloops.core.scrub.values import Syntax, read_value, whole_end
from openloops.core.text import regex

_PREPOSITIONS = "de|del|do|da|du|des|para|pour|für|fuer|vom|von|zum|от|для|к|на"
_WHOSE = rf"(?: (?:{_PREPOSITIONS})(?: [^\s:,]{{1,30}}){{1,5}}?)"
_VERBS = (
    "es|era|será|sería|é|fica|ficou|est|c'est|était|sera|ist|war|lautet|это|будет|был|теперь|такой"
)
_ADVERBS = "ahora|agora|maintenant|jetzt|nun|siempre|simplemente|просто"
_SIGN = r"""["'`*\]]{0,3}\s{0,2}(?:[:：=]|=>|->|→|[—–-](?= ))\**\s{0,4}(?:```\w{0,9}\n)?\**"""
_SPACED_LINK = (
    rf"(?:{_WHOSE}|(?:_\w{{1,20}}| [^\W\d]{{2,14}}))??"
    rf"(?:{_SIGN}|(?: (?:{_ADVERBS}))? (?:{_VERBS})(?: (?:{_ADVERBS}))? ?:? \**)|(?P<bare> )"
)
_UNSPACED_LINK = (
    rf"(?:{_SIGN}|(?:[都就也还已经现在默认]{{0,4}}(?:是|[改设置重修换更]{{0,2}}[为為成]了?)|[はを는은를을])"
    r"[:：、]? ?|(?P<bare> ?))"
)
_UNSPACED_LABELS = (
    "密[码碼]|口令|パスワード|パスフレーズ|パスコード|パス(?=[:：])|暗証番号"
    "|비밀번호|비번|패스워드|암호"
)
_ACCOUNT_AND_USER = r"(?:账号|帐号|账户|アカウント|계정|[Лл]огин)[^\n:：]{0,6}[:：] ?[\w.@-]{2,40}"
# Each row has text that the lower-case copy must hold, and then the pattern of a label with what
# links it to its value. That copy has "?" for each character outside ASCII. The group named "bare"
# matches where nothing but a space links the two.
_LABELS = (
    ("contrase", rf"(?i:contrase(?:ñ|n|nh)a(?:{_SPACED_LINK}))"),
    ("clave", rf"(?i:clave(?:{_SPACED_LINK}))"),
    ("senha", rf"(?i:(?<![a-z])senha(?:{_SPACED_LINK}))"),
    ("de passe", rf"(?i:mot de passe(?:{_SPACED_LINK}))"),
    ("_passe", rf"(?i:mot_de_passe(?:{_SPACED_LINK}))"),
    ("-passe", rf"(?i:palavra-passe(?:{_SPACED_LINK}))"),
    ("mdp", rf"(?i:\bmdp(?:{_SPACED_LINK}))"),
    ("wort", rf"(?i:(?:pass|kenn)wort(?:{_SPACED_LINK}))"),
    ("??????", rf"[Пп](?i:арол(?:ь|ем)(?:{_SPACED_LINK}))"),
    ("??", rf"(?:{_UNSPACED_LABELS}){_UNSPACED_LINK}"),
    ("??", rf"{_ACCOUNT_AND_USER} ?[/／] ?"),
)
# One of these shows that a plain word is the whole value, and not the start of a remark.
_VALUE_ENDS = (
    r"\**(?:\s*$|\s*\n|[.,;!)](?!\S)|[。，、；）！]| \("
    r"| ?(?:です|でお|にし|に[変設]|입니|이에|예요|이야|으?로 ))"
)


def translated_labels(text: str, folded: str) -> Iterator[Credential]:
    """The passwords after labels such as "contraseña:" and "密码是"."""
    for sign, pattern in _LABELS:
        if sign not in folded:
            continue
        at = 0
        while label := regex(pattern).search(text, at):
            at = label.end()
            value = read_value(text, at)
            if value is None or regex(f"[{CJK}]").search(value.text):
                continue
            is_plain = not is_scrambled(value.text)
            is_linked = (
                label.groupdict().get("bare") is None or bool(value.quote) or value.text.isdigit()
            )
            ends = bool(value.quote or regex(_VALUE_ENDS).match(text, value.end))
            if is_plain and not (is_linked and ends and _can_be_plain(label[0], value.text)):
                continue
            syntax = Syntax.ASSIGNED if value.is_string else Syntax.TOLD
            # The value has been seen to end, so it is judged as if the text ended with it.
            if is_secret(
                value.text, value._replace(start=0, end=len(value.text)), Holds.PASSWORD, syntax
            ):
                at = whole_end(text, value)
                yield Credential("password", value.start, at)


def _can_be_plain(label: str, value: str) -> bool:
    """Spanish "clave" is also the key of a table or of a problem, so a word after it is prose."""
    return not label.lower().startswith("clave") or value.isdigit()
