"""What an `exec` script asks of the tools, as far as its literals show. It is never run."""

import re

from openloops.core.transcript.records import part

_CALL = re.compile(r"\btools\.(\w+)\(")
# A JavaScript string. Requiring the closing quote would make an unclosed one take quadratic time.
_LITERAL = "|".join(rf"{quote}[^{quote}\\]*(?:\\.[^{quote}\\]*)*{quote}?" for quote in "\"'`")
# Comments and other literals are matched too, so that their insides are not read as code.
_PROPERTY = re.compile(
    rf"""(?<!\w)(["']?)(\w{{1,20}})\1\s*:\s*({_LITERAL}|\d+)|{_LITERAL}|//[^\n]*""", re.DOTALL
)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t"}

_json_string = part(str)


def tools_called(script: str) -> set[str]:
    return set(_CALL.findall(script))


def values(script: str, *names: str) -> list[str]:
    """The literal values of the properties with these names, in order."""
    return [_value(literal) for _, name, literal in _PROPERTY.findall(script) if name in names]


def _value(literal: str) -> str:
    if literal.isdigit():
        return literal
    text: str | None = _json_string(literal)
    if text:
        return text
    # JSON has no strings in single quotes or backticks.
    return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), literal[1:-1])
