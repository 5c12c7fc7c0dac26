"""Credentials in a Markdown table, in a column headed "Password" or the like."""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.judge import is_secret
from openloops.core.scrub.labels import Holds, holds
from openloops.core.scrub.values import Syntax, read_value, whole_end
from openloops.core.text import regex

_RULER = r"\n[ |:]{1,9}--[-|: \r]*"
_ROW = r"\n[^\n|]*\|.*"


def secret_columns(text: str, folded: str) -> Iterator[Credential]:
    """The cells below a heading that names a credential."""
    if "|" not in folded:
        return
    at = 0
    while ruler := regex(_RULER).search(folded, at):
        at = ruler.end()
        columns = _telling(text[text.rfind("\n", 0, ruler.start()) + 1 : ruler.start()])
        while columns and (row := regex(_ROW).match(text, at)):
            yield from _in_row(at + 1, row[0][1:], columns)
            at = row.end()


def _telling(headings: str) -> dict[int, Holds]:
    kinds = [holds(heading.strip()[:40]) for heading in headings.split("|")]
    return {index: kind for index, kind in enumerate(kinds) if kind and kind is not Holds.KEY}


def _in_row(at: int, row: str, columns: dict[int, Holds]) -> Iterator[Credential]:
    for index, cell in enumerate(row.split("|")):
        if (kind := columns.get(index)) and (word := regex(r"[ *]*([^ *]\S*) *$").match(cell)):
            value = read_value(cell, word.start(1))
            if value and is_secret(cell, value, kind, Syntax.BESIDE):
                yield Credential(kind.pattern_name, at + value.start, at + whole_end(cell, value))
        at += len(cell) + 1
