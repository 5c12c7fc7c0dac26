"""The line on which the user types a filter, a note, a time or a new loop."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from openloops.core.text import one_line, plain

_EDITING = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}


class Asking(NamedTuple):
    label: str
    answered: Callable[[str], None]
    hint: str = ""
    typed: Callable[[str], None] | None = None  # It is told of every edit, and "" on Escape.
    is_yes_or_no: bool = False  # One key answers it, and only `y` is yes.


class PromptLine(Input):
    """Keys are handed to it one by one, and not left in its own queue.

    Otherwise a key that is typed fast could be taken before the one that opens or ends the prompt,
    and a `d` of a note would mark a loop done.
    """

    def __init__(self) -> None:
        super().__init__(select_on_focus=False, compact=True)
        self.cursor_blink = False

    async def edit(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Paste):
            self.replace(one_line(plain(event.text)), *self.selection)
        elif event.is_printable and event.character:
            self.replace(event.character, *self.selection)
        elif event.key in _EDITING:
            await self.run_action(_EDITING[event.key])
