"""Credentials in a table, in a column headed "Password" or the like."""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.labels import Holds, holds
from openloops.core.scrub.languages import PASSWORDS, words_in
from openloops.core.scrub.named_value_checks import is_secret
from openloops.core.scrub.values import Syntax, read_value, whole_end
from openloops.core.text import regex

_RULER = r"\n[ |:]{0,9}--[-|+: \r]*"
_CSV_HEADINGS = r"(?m)^(?:[\w ]{1,30}([,;\t])){1,12}password(?:\1[\w ]{1,30}){0,12}\r?$"
_CSV_ROW = r"\n.+"
_CELL = r"[ *]*(?P<user>\S+ / )?(?P<value>[^ *]\S*) *$"
_ROW = r"\n[^\n|]*\|.*"


def secret_columns(text: str, folded: str) -> Iterator[Credential]:
    """The cells below a heading that names a credential."""
    if "|" not in folded:
        return
    at = 0
    while ruler := regex(_RULER).search(folded, at):
        at = ruler.end()
        headings = text[text.rfind("\n", 0, ruler.start()) + 1 : ruler.start()]
        columns = _secret_headings(headings, "|")
        while columns and (row := regex(_ROW).match(text, at)):
            yield from _in_row(at + 1, row[0][1:], "|", columns)
            at = row.end()


def comma_separated_columns(text: str, folded: str) -> Iterator[Credential]:
    """The fields below a "password" heading in CSV."""
    if not regex(r"password(?<=[,;\t]password)").search(folded):
        return
    at = 0
    while headings := regex(_CSV_HEADINGS).search(folded, at):
        at = headings.end()
        separator = headings[1]
        columns = _secret_headings(headings[0], separator)
        while row := regex(_CSV_ROW).match(text, at):
            if row[0].count(separator) != headings[0].count(separator):
                break
            yield from _in_row(at + 1, row[0][1:], separator, columns)
            at = row.end()


def _secret_headings(headings: str, separator: str) -> dict[int, Holds]:
    """What each column holds, for the columns whose heading names a credential."""
    columns: dict[int, Holds] = {}
    for index, cell in enumerate(headings.split(separator)):
        heading = cell.strip()[:40]
        words = words_in(heading)
        is_password = bool(words) and words[-1] in PASSWORDS
        if words[-1:] == ["pass"] and regex("(?i)user|mail|login").search(headings):
            is_password = True
        kind = Holds.PASSWORD if is_password else holds(heading)
        if kind and kind is not Holds.KEY:
            columns[index] = kind
    return columns


def _in_row(at: int, row: str, separator: str, columns: dict[int, Holds]) -> Iterator[Credential]:
    for index, cell in enumerate(row.split(separator)):
        kind = columns.get(index)
        word = regex(_CELL).match(cell) if kind else None
        if kind and word:
            if word["user"]:
                kind = Holds.PASSWORD
            value = read_value(cell, word.start("value"))
            syntax = Syntax.TOLD if kind is Holds.PASSWORD else Syntax.BESIDE
            if value and is_secret(cell, value, kind, syntax):
                yield Credential(kind.pattern_name, at + value.start, at + whole_end(cell, value))
        at += len(cell) + 1
