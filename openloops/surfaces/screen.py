"""The terminal, or the pipe that stands in for it. Whatever is printed here stays text."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from time import localtime, strftime
from typing import NamedTuple

from openloops.core.errors import Problem, in_words
from openloops.core.text import visible, without_escapes
from openloops.core.times import moment

# A full disk fails once for every session, and the same line a thousand times helps nobody.
MOST_ERRORS_SHOWN = 20

_COLOURS = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}


class Styled(NamedTuple):
    text: str
    style: str


Line = Sequence[str | Styled]


class Screen:
    def __init__(self) -> None:
        self.has_reported_errors = False
        self.terminal = sys.stdout.isatty()
        self._is_unicode = (sys.stdout.encoding or "utf").lower().startswith("utf")
        self.colour = (
            self.terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        )

    @property
    def _size(self) -> tuple[int, int] | None:
        with suppress(ValueError, OSError):
            if self.terminal:
                columns, lines = os.get_terminal_size()
                columns = int(os.environ.get("COLUMNS") or columns)
                return columns or 80, int(os.environ.get("LINES") or lines) or 24
        return None

    @property
    def width(self) -> int | None:
        """The terminal's width in columns, or None on a pipe, where nothing is cut."""
        return self._size[0] if self._size else None

    @property
    def height(self) -> int | None:
        return self._size[1] if self._size else None

    def lines_taken_by(self, text: str) -> int:
        width = self.width or len(text) + 1
        lines = without_escapes(text).splitlines()
        return sum(max(0, cells(line) - 1) // width + 1 for line in lines)

    def line(self, *parts: str | Styled, fit: bool = False) -> None:
        """Print one line. With `fit`, cut it at the terminal's edge."""
        room = self.width if fit else None
        shown = []
        for part in parts:
            text, style = (part, "") if isinstance(part, str) else part
            text = visible(text)
            if room is not None:
                text = cut(text, room)
                room -= cells(text)
            coloured = style and text and self.colour
            shown.append(f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if coloured else text)
        line = "".join(shown)
        if not self._is_unicode:
            line = line.replace(" · ", " - ")  # It would turn into `?`, which means unknown.
        sys.stdout.write(line + "\n")

    def paragraph(self, text: str, style: str = "dim") -> None:
        """Print prose, wrapped at the terminal's edge."""
        for line in self.wrapped(text, style):
            self.line(*line)

    def wrapped(self, text: str, style: str = "dim") -> list[Line]:
        lines = [text]
        if self.width:
            from textwrap import wrap

            lines = wrap(text, self.width, break_on_hyphens=False)
        return [[Styled(line, style)] for line in lines]

    def note(self, message: str) -> None:
        """A message for the user, on stderr and after the output so far."""
        with suppress(OSError):
            sys.stdout.flush()
        lines = (visible(line) for line in message.split("\n"))
        with suppress(OSError):  # If stderr fails too, the exit status is all that is left.
            print("ol:", "\n".join(lines), file=sys.stderr)

    def report(self, errors: Sequence[Problem], *, quietly: bool = False) -> None:
        """Print a result's errors on stderr, and note that the exit status must be 1."""
        if errors:
            self.has_reported_errors = True
        if quietly:
            return
        for error in errors[:MOST_ERRORS_SHOWN]:
            self.note(in_words(error))
        if len(errors) > MOST_ERRORS_SHOWN:
            self.note(f"and {len(errors) - MOST_ERRORS_SHOWN} more; --json lists them all")

    def json(self, result: object) -> None:
        import json

        print(json.dumps(result, indent=2))


def cells(text: str) -> int:
    """How many columns `text` takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def cut(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    from rich.cells import set_cell_size

    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def pad(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def local_time(stamp: str) -> str:
    """A timestamp in the user's zone, such as `2026-08-27 10:05`, or else `undated`."""
    seconds = moment(stamp)
    return strftime("%Y-%m-%d %H:%M", localtime(seconds)) if seconds > 0 else "undated"
