"""Credentials in a Markdown table, in a column headed "Password" or the like."""

from collections.abc import Iterator

from openloops.core.scrub.base import Finding, regex
from openloops.core.scrub.names import Holds, holds
from openloops.core.scrub.values import Syntax, is_secret, read_value, whole_end


def secret_columns(text: str, folded: str) -> Iterator[Finding]:
    """The cells below a heading that names a credential."""
    if "|" not in folded or "---" not in folded:
        return
    columns: dict[int, Holds] = {}
    previous = ""
    at = 0
    for line in text.split("\n"):
        if "|" not in line:
            columns = {}
        elif not line.strip("|-: \r"):
            columns = _telling(previous)
        elif columns:
            yield from _in_row(text, at, line, columns)
        previous = line
        at += len(line) + 1


def _telling(headings: str) -> dict[int, Holds]:
    kinds = [holds(heading.strip()[:40]) for heading in headings.split("|")]
    return {index: kind for index, kind in enumerate(kinds) if kind and kind is not Holds.KEY}


def _in_row(text: str, at: int, row: str, columns: dict[int, Holds]) -> Iterator[Finding]:
    for index, cell in enumerate(row.split("|")):
        if (kind := columns.get(index)) and (word := regex(r"[ *]*([^ *]\S*) *$").match(cell)):
            value = read_value(text, at + word.start(1))
            if value and is_secret(text, value, kind, Syntax.BESIDE):
                yield Finding(kind.pattern_name, value.start, whole_end(text, value))
        at += len(cell) + 1
