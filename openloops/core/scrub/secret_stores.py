"""Values that a command puts into a store of secrets, such as `wrangler secret put`."""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.labels import Holds, holds
from openloops.core.scrub.looks import Look, look_of
from openloops.core.scrub.named_value_checks import is_secret
from openloops.core.scrub.values import Syntax, read_value, whole_end
from openloops.core.text import regex

# These commands take nothing but secrets. Most are known by their verb, whatever the program. Each
# pattern starts with fixed text, which `re` finds far faster than a choice.
_STORES_A_SECRET = (
    r"secret(?:s?[ :](?:put|set|add|create|update|versions add)\b|-tool store|(?<=--secret) "
    r"|(?<=create[ -]secret)|(?<=update[ -]secret)|(?<=put[ -]secret))",
    r"pass(?:word(?:(?<=-generic-password)|(?<=-internet-password)|-stdin)|wd --stdin| insert)",
    r"k(?:eyring set|v put)",
    r"SecureString",
    r"vault write",
    r"_string(?<=encrypt_string)",
    r"-with-token",
)
# These commands take any setting, so the setting's name must say that it is secret.
_STORES_A_SETTING = (
    r"put-parameter",
    r"v(?:(?<=env)|ariables?|ars)[ :](?:add|set|create)\b",
    r"fig(?<=config)[ :](?:add|set|create)\b",
)
# This much of a command is read on each side of its verb.
_REACH = 400
_REST_OF_COMMAND = rf"(?:[^\n|;&`]|(?<=\\)\n|(?<=\w)[;&](?=\w)){{0,{_REACH}}}"
_PIPED = r"""(?:echo|printf)(?: -[ne]{1,2})?(?: ["']?%s(?:\\n)?["']?)? (?=[^\n]{3,300}\|[^\n|]*$)"""
_GIVEN = (
    r" (?:--(?:value|body|secret-string|string-value|plaintext|data|secret-value)[ =]|-[bw] "
    r"|<<< ?|--from-literal[ =][\w.-]+=|value=)"
)
_HERE_DOCUMENT = r"<<-? ?[\"']?\w+[\"']?$"
_AFTER_ITS_NAME = r"""\s["']?([A-Za-z][\w:./-]*)["']?(?:=| (?![-<]))"""


def stored_secrets(text: str, folded: str) -> Iterator[Credential]:
    """The values that are piped or passed to a command that stores them."""
    done = 0
    patterns = _STORES_A_SECRET + _STORES_A_SETTING
    verbs = [verb for pattern in patterns for verb in regex(pattern).finditer(text)]
    for verb in sorted(verbs, key=lambda verb: verb.start()):
        if verb.start() < done:
            continue
        rest = regex(_REST_OF_COMMAND).match(text, verb.end())
        assert rest
        done = rest.end()
        kinds = [holds(name) for name in regex(r"[\w-]+").findall(rest[0])]
        is_password = Holds.PASSWORD in kinds or "passw" in verb[0]
        is_declared_secret = verb.re.pattern in _STORES_A_SECRET or "SecureString" in rest[0]
        if is_declared_secret or any(kinds):
            for at in _value_places(text, verb.start(), done):
                yield from _judged(text, at, is_password=is_password or is_declared_secret)
        for name in regex(_AFTER_ITS_NAME).finditer(text, verb.end(), done):
            kind = holds(name[1].replace(":", "_"))
            if kind and not name[1].islower():
                yield from _judged(text, name.end(), is_password=kind is Holds.PASSWORD)


def _value_places(text: str, start: int, end: int) -> Iterator[int]:
    """Where a value starts, for the command whose verb is at `start` and that ends at `end`."""
    earliest = max(0, start - _REACH)
    # Continued lines are joined by as many spaces, so that offsets stay as they are.
    before = text[earliest:start].replace("\\\n", "  ").replace("|\n", "| ")
    pipes = list(regex(_PIPED).finditer(before))
    if pipes:
        yield earliest + pipes[-1].end()
    line_start = earliest + before.rfind("\n") + 1
    for option in regex(_GIVEN).finditer(text, line_start, end):
        yield option.end()
    if regex(_HERE_DOCUMENT).search(text, start, end) and end < len(text):
        yield end + 1


def _judged(text: str, at: int, *, is_password: bool) -> Iterator[Credential]:
    value = read_value(text, at)
    if value is None:
        return
    look = look_of(value.text)
    if look in (Look.GENERATED, Look.HASH) or (look and not is_password):
        yield Credential("named-secret", value.start, whole_end(text, value))
    elif is_password and is_secret(text, value, Holds.PASSWORD, Syntax.SETTING):
        yield Credential("password", value.start, whole_end(text, value))
