"""The parts of the screen. Each draws only the lines that are in view, so none slows with size."""

from collections.abc import Callable

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from openloops.surfaces.inbox import lines
from openloops.surfaces.inbox.cards import Card
from openloops.surfaces.inbox.desk import Desk

_MARGIN = 2  # The list scrolls when the cursor comes this near its edge.
_LEFT_EDGE = 3  # A click on one of a loop's first columns selects it.
_WHEEL = 3  # In lines.
_PLAIN = Style(color="default", bgcolor="default")
_MOST_REMEMBERED = 500  # Loops whose lines are kept, so that a key need only draw those it changed.


class Pane(Widget):
    ALLOW_SELECT = False

    def strip_of(self, line: Text, width: int) -> Strip:
        whole = Text.assemble(line)  # This makes the line's own style a span, which is rendered.
        strip = Strip(whole.render(self.app.console)).apply_style(_PLAIN)
        return strip.adjust_cell_length(width, _PLAIN)


class TextPane(Pane):
    """Wrapped text, which is asked for again whenever the pane is to be drawn anew."""

    def __init__(self, text_for: Callable[[int], Text], *, id: str) -> None:
        super().__init__(id=id)
        self.top = 0
        self._text_for = text_for  # It is given the width.
        self._wrapped: tuple[int, list[Text]] | None = None

    def redraw(self, *, layout: bool = False) -> None:
        self._wrapped = None
        self.refresh(layout=layout)

    def on_resize(self) -> None:
        self.redraw()

    def lines_for(self, width: int) -> list[Text]:
        if self._wrapped is None or self._wrapped[0] != width:
            text = self._text_for(width)
            self._wrapped = width, list(text.wrap(self.app.console, max(width, 2)))
        return self._wrapped[1]

    def scroll_by(self, count: int) -> None:
        last = len(self.lines_for(self.size.width)) - self.size.height
        self.top = max(0, min(self.top + count, last))
        self.refresh()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines_for(width))

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        wrapped, place = self.lines_for(width), self.top + y
        if place >= len(wrapped):
            return Strip.blank(width, _PLAIN)
        if y and y == height - 1 and place + 1 < len(wrapped):
            return self.strip_of(Text(f"↓ {len(wrapped) - place} more lines", "dim"), width)
        return self.strip_of(wrapped[place], width)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(_WHEEL)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-_WHEEL)


class LoopList(Pane):
    def __init__(self, desk: Desk, changed: Callable[[], None]) -> None:
        super().__init__(id="list")
        self.desk = desk
        self.lines_each = 1
        self._changed = changed
        self._top = 0
        self._drawn: dict[tuple[object, ...], tuple[Card, list[Strip]]] = {}

    @property
    def room(self) -> int:
        """How many loops are in view."""
        return max(1, self.size.height // self.lines_each)

    def _follow_cursor(self) -> None:
        cursor, margin = self.desk.cursor, min(_MARGIN, (self.room - 1) // 2)
        top = min(max(self._top, cursor + margin + 1 - self.room), cursor - margin)
        self._top = max(0, min(top, len(self.desk.keys) - self.room))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._follow_cursor()
        if len(self._drawn) > _MOST_REMEMBERED:
            self._drawn.clear()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        desk, width = self.desk, self.size.width
        offset, part = divmod(y, self.lines_each)
        place = self._top + offset
        if place >= len(desk.keys):
            return Strip.blank(width, _PLAIN)
        key = desk.keys[place]
        card, current, selected = desk.cards[key], place == desk.cursor, key in desk.selected
        how = (key, width, self.lines_each, current, selected)
        if how not in self._drawn or self._drawn[how][0] is not card:
            texts = lines.loop_lines(
                card.row, width, self.lines_each, current=current, selected=selected
            )
            self._drawn[how] = card, [self.strip_of(text, width) for text in texts]
        return self._drawn[how][1][part]

    def on_click(self, event: events.Click) -> None:
        place = self._top + event.y // self.lines_each
        if place < len(self.desk.keys):
            self.desk.move_to(place)
            if event.x < _LEFT_EDGE or event.ctrl:
                self.desk.select([self.desk.keys[place]])
            self._changed()

    def on_mouse_scroll_down(self) -> None:
        self.desk.move_to(self.desk.cursor + 1)
        self._changed()

    def on_mouse_scroll_up(self) -> None:
        self.desk.move_to(self.desk.cursor - 1)
        self._changed()
