"""The inbox's screen: what goes where, and how it is kept up to date."""

from time import monotonic

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Container, Horizontal

from openloops.core.errors import Problem, in_words
from openloops.core.ids import OPEN
from openloops.core.loops.lists import LoopRow
from openloops.core.loops.loop import OPTIONAL
from openloops.core.text import visible
from openloops.surfaces.inbox import keys, lines
from openloops.surfaces.inbox.desk import Desk
from openloops.surfaces.inbox.details import Room, details
from openloops.surfaces.inbox.panes import LoopList, TextPane
from openloops.surfaces.inbox.prompt import Asking, PromptLine
from openloops.tools._context import LoopContext
from openloops.tools.resume import Resumed

# What fills the screen instead of the list, if anything does.
HELP, READING = "help", "reading"

_SIDE_BY_SIDE = 110  # With fewer columns than this, the details go below the list.
_TROUBLE_STAYS = 4.0  # In seconds. Someone who types fast must still get to read it.

Contexts = dict[tuple[str, str], LoopContext | str]  # A text says why there is none.


def turn_of(row: LoopRow) -> tuple[str, str]:
    """The key of a loop's context, which the loops of one reply share."""
    return row["session"], row["at"]


class InboxLayout(App[Resumed]):
    """It draws a desk. `InboxApp` adds what the keys do."""

    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    CSS = """
    Screen { background: ansi_default; color: ansi_default; overflow: hidden; }
    #tabs, #reminders, #asking { height: 1; }
    #status { height: auto; max-height: 4; }
    #panes { height: 1fr; }
    #list { height: 2fr; }
    #details { height: 3fr; padding: 0 1; border-top: solid ansi_bright_black; }
    #panes.wide { layout: horizontal; }
    .wide #list { width: 1fr; height: 100%; }
    .wide #details { width: 1fr; height: 100%; border: none; border-left: solid ansi_bright_black; }
    #panes.alone #list { display: none; }
    #panes.alone #details { border: none; border-top: solid ansi_bright_black; }
    #label { height: 1; }
    PromptLine, PromptLine:focus { width: 1fr; background: ansi_default; color: ansi_default; }
    PromptLine > .input--cursor {
        background: ansi_default; color: ansi_default; text-style: reverse;
    }
    PromptLine > .input--placeholder { color: ansi_default; text-style: dim; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"  # It has no colours of its own, so it suits a light terminal too.
        self.desk = desk
        self.contexts: Contexts = {}
        self.doing = ""  # What goes on in the background.
        self.filled_by = ""
        self.asking: Asking | None = None
        self._message = Text()
        self._message_stays_until = 0.0
        self._detailed: object = None  # What the details were last drawn from.
        self._read: object = None  # What they were last scrolled in.

        self.list = LoopList(desk, self.redraw)
        self.details = TextPane(self._details, id="details")
        self.prompt = PromptLine()
        self._tabs = TextPane(lambda width: lines.tabs(desk, self.doing, width), id="tabs")
        self._status = TextPane(lambda _: self._message or lines.standing(desk), id="status")
        self._label = TextPane(self._question, id="label")
        self._reminders = TextPane(self._keys_to_recall, id="reminders")
        self._panes = Container(self.list, self.details, id="panes")
        self._asking = Horizontal(self._label, self.prompt, id="asking")
        self._asking.display = False

    def compose(self) -> ComposeResult:
        self._arrange_for(self.size.width)
        yield from (self._tabs, self._panes, self._status, self._asking, self._reminders)

    def on_resize(self, event: events.Resize) -> None:
        self._arrange_for(event.size.width)

    def _arrange_for(self, width: int) -> None:
        is_wide = width >= _SIDE_BY_SIDE
        self._panes.set_class(is_wide, "wide")
        self.list.lines_each = 2 if is_wide else 1

    def say(self, message: str) -> None:
        """Show a message until the next key, unless trouble is being shown."""
        if monotonic() >= self._message_stays_until:
            self._message = Text(f" {visible(message)}" if message else "")

    def complain(self, problems: list[Problem]) -> None:
        if problems:
            more = f" ({len(problems) - 1} more will be printed on exit)" if problems[1:] else ""
            self._message = Text(f" ? {visible(in_words(problems[0]))}{more}", "bold red")
            self._message_stays_until = monotonic() + _TROUBLE_STAYS

    def ask(self, asking: Asking | None, text: str = "") -> None:
        """Open the prompt, or close it."""
        self.asking = asking
        self._asking.display, self._reminders.display = bool(asking), not asking
        self.screen.set_focus(self.prompt if asking else None)
        if asking:
            self.prompt.value, self.prompt.placeholder = text, asking.hint
            self.prompt.cursor_position = len(text)
            self._label.styles.width = self._question(0).cell_len
            self._label.redraw()

    def redraw(self) -> None:
        desk, card = self.desk, self.desk.card
        if self.filled_by == READING and not card:
            self.filled_by = ""
        self._panes.set_class(bool(self.filled_by or not card), "alone")
        if self._read != (self.filled_by, desk.key):
            self._read, self.details.top = (self.filled_by, desk.key), 0
        drawn_from = (self.filled_by, card, card and self.contexts.get(turn_of(card.row)))
        if drawn_from != self._detailed or not card:
            self._detailed = drawn_from
            self.details.redraw()
        self.list.refresh()
        self._tabs.redraw()
        self._reminders.redraw()
        self._status.redraw()
        # Laying the screen out is slow, so it is only done for a message of another height.
        if len(self._status.lines_for(self.size.width)) != self._status.size.height:
            self._status.refresh(layout=True)

    def _details(self, width: int) -> Text:
        if self.filled_by == HELP:
            return lines.help_page(width)
        if card := self.desk.card:
            context = self.contexts.get(turn_of(card.row))
            room = Room(width, self.details.size.height, self.filled_by == READING)
            return details(card.row, context, room)
        return lines.nothing_listed(self.desk, self.doing)

    def _question(self, width: int) -> Text:
        return Text(f" {visible(self.asking.label)} " if self.asking else "", "bold cyan")

    def _keys_to_recall(self, width: int) -> Text:
        if self.filled_by:
            listed = keys.IN_THE_HELP if self.filled_by == HELP else keys.WHILE_READING
        elif self.desk.selected:
            listed = keys.WITH_A_SELECTION
        elif self.desk.tray in (OPEN, OPTIONAL):
            listed = keys.IN_AN_OPEN_TRAY
        else:
            listed = keys.IN_A_CLOSED_TRAY
        return lines.reminders(listed, width)
