"""Cuts shell text into words and operators, keeping quotes and substitutions whole."""

from collections.abc import Iterator

from openloops.core.text import regex

_OPERATOR = r"&&|\|[|&]?|[\d&]?(?:>>?|<+)(?!\()(?:&[\d-]?)?|[;&\n()]"
_BETWEEN_TOKENS = r"(?:[^\S\n]|\\\n)*(?:#.*)?"
_ENDS_A_WORD = " \t\r\n;&|()<>"
# Stretches of characters that open and close nothing, in a word and inside a quotation or brackets.
_ORDINARY = r"""[^ \t\r\n;&|()<>\\`'"$]*"""
_ORDINARY_INSIDE = r"""[^()<>}\\`'"$]*"""
_PLAIN_QUOTATION = r""""[^"\\`$]*"|'[^']*'"""
# This finds an operator, or as much of a word as has nothing nested in it. Mostly that is all.
_TOKEN_START = (
    rf"{_BETWEEN_TOKENS}(?P<token>(?P<operator>{_OPERATOR})"
    rf"|{_ORDINARY}(?:(?:{_PLAIN_QUOTATION}){_ORDINARY})*)"
)
_QUOTING = r"""\\(.)|"((?:\\.|[^"\\])*)"|'([^']*)'"""


def tokens(command: str) -> list[str]:
    """The words, operators and redirections, as they were typed. Comments are dropped."""
    found = []
    next_token = regex(_TOKEN_START).match
    end = 0
    while (match := next_token(command, end)) and match.start("token") < len(command):
        start, end = match.span("token")
        goes_on = not match["operator"] and command[end : end + 1] not in _ENDS_A_WORD
        if goes_on or start == end:
            end = _end_of_word(command, end)
        found.append(command[start:end])
    return found


def unquoted(word: str) -> str:
    """A word without its quotes and backslashes. Nothing in it is expanded."""
    if "'" not in word and '"' not in word and "\\" not in word:
        return word
    return regex(_QUOTING).sub(lambda quoted: quoted[1] or quoted[2] or quoted[3] or "", word)


def substitutions(word: str) -> list[str]:
    """The commands in a word's outermost `$(...)`, `<(...)` and backticks."""
    return list(_substitutions(word, in_quotes=False))


def _substitutions(text: str, *, in_quotes: bool) -> Iterator[str]:
    position = 0
    while position < len(text):
        end = _end_of_piece(text, position, in_quotes=in_quotes)
        piece = text[position:end]
        if piece.startswith(("$(", "<(", ">(")) and not piece.startswith("$(("):
            yield piece[2:].removesuffix(")")
        elif piece.startswith("`"):
            yield piece.strip("`")
        elif piece.startswith('"') and not in_quotes:
            yield from _substitutions(piece[1:].removesuffix('"'), in_quotes=True)
        position = end


def _end_of(pattern: str, text: str, start: int) -> int:
    found = regex(pattern).match(text, start)
    return found.end() if found else start


def _end_of_word(text: str, start: int) -> int:
    position = _end_of_piece(text, start)
    while True:
        position = _end_of(_ORDINARY, text, position)
        if position == len(text) or text[position] in _ENDS_A_WORD:
            return position
        position = _end_of_piece(text, position)


def _end_of_piece(text: str, start: int, *, in_quotes: bool = False) -> int:
    """Where the character, escape, quotation or substitution at `start` ends.

    One that is never closed runs to the end of the text.
    """
    position, closer = _past_opening(text, start, in_quotes)
    # A list and not recursion, since a transcript may hold thousands of opening brackets.
    closers = [closer] if closer else []
    while closers and (position := _end_of(_ORDINARY_INSIDE, text, position)) < len(text):
        if text[position] == closers[-1]:
            closers.pop()
            position += 1
            continue
        position, closer = _past_opening(text, position, in_quotes=closers[-1] == '"')
        if closer:
            closers.append(closer)
    return position


def _past_opening(text: str, start: int, in_quotes: bool) -> tuple[int, str]:
    """The position after what begins at `start`, and the character that has yet to close it."""
    first, opening = text[start], text[start : start + 2]
    if first == "\\":
        return min(start + 2, len(text)), ""
    if first == "`" or (first == "'" and not in_quotes):
        return text.find(first, start + 1) + 1 or len(text), ""
    if opening == "$(" or (opening in ("<(", ">(") and not in_quotes):
        return start + 2, ")"
    if opening == "${":
        return start + 2, "}"
    if first in '"(' and not in_quotes:
        return start + 1, ")" if first == "(" else '"'
    return start + 1, ""
