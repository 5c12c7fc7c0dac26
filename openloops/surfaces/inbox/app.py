"""What the inbox does on each key, and when the background has news."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, Literal

from textual import events

from openloops.core.errors import Problem, UsageError, in_words
from openloops.core.ids import OPEN
from openloops.core.loops.lists import LoopRow
from openloops.core.loops.marks import DONE
from openloops.surfaces.inbox import changes, keys
from openloops.surfaces.inbox.background import Errands
from openloops.surfaces.inbox.cards import Card
from openloops.surfaces.inbox.desk import Desk
from openloops.surfaces.inbox.layout import HELP, READING, InboxLayout, turn_of
from openloops.surfaces.inbox.lines import news_of
from openloops.surfaces.inbox.prompt import Asking
from openloops.tools._context import LoopContext
from openloops.tools.inbox import TRAYS, Inbox
from openloops.tools.resume import Resumed

_READ_AHEAD = 4  # The contexts of this many loops below the cursor are read in advance.
_SCROLLING = ("move", "page", "jump", "read_on")
_WAYS_BACK = ("quit", "clear", "read")  # From a page that fills the screen, to the list.
_REACTION_TIME = 0.5  # In seconds.


class InboxApp(InboxLayout):
    """Its result is the session to resume, if the user chose one."""

    def __init__(self, inbox: Inbox, options: Mapping[str, Any]) -> None:
        super().__init__(Desk(inbox))
        self.background = Errands(options, self._deliver)
        self._asked_for: set[tuple[str, str]] = set()  # The contexts that are being read.
        self._cursor_jumped_at = -_REACTION_TIME

    def on_mount(self) -> None:
        self.doing = "syncing"
        self.say(news_of(self.desk.inbox["news"]))
        self.complain(self.desk.inbox["errors"])
        self.call_after_refresh(self._begin_reading)

    def _begin_reading(self) -> None:
        """This waits for the first screen, with which it would compete for the processor."""
        self.redraw()
        is_partial = any(tray["more"] for tray in self.desk.inbox["trays"].values())
        self.background.load(self._loaded, self._progressed, before_sync=is_partial)

    # Keys

    async def on_event(self, event: events.Event) -> None:
        """Every key is obeyed here, and in full, before the next is looked at."""
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        key = event.key if isinstance(event, events.Key) else ""
        self.say("")
        if key in keys.ALWAYS:
            await self.run_action(keys.ALWAYS[key])
        elif self.asking:
            await self._answer(self.asking, event, key)
        elif key in keys.ACTIONS:
            await self._obey(keys.ACTIONS[key])
        self.redraw()

    async def _obey(self, action: str) -> None:
        is_scrolling = action.startswith(_SCROLLING)
        leaves_page = action in _WAYS_BACK or (self.filled_by == HELP and not is_scrolling)
        if self.filled_by and leaves_page:
            self.filled_by = ""
        elif action in keys.DECISIONS and monotonic() - self._cursor_jumped_at < _REACTION_TIME:
            self.say("The loop that you were on has just left the list, so that key did nothing.")
        elif self.desk.card or action not in keys.DECISIONS:
            await self.run_action(action)

    async def _answer(self, asking: Asking, event: events.Key | events.Paste, key: str) -> None:
        if asking.is_yes_or_no or key in ("enter", "escape"):
            text = self.prompt.value.strip()
            self.ask(None)
            if key == "y" or (key == "enter" and text):
                asking.answered(text)
            elif asking.typed:
                asking.typed("")
        elif key in ("up", "down") and asking.typed:
            await self.run_action(keys.ACTIONS[key])
        else:
            await self.prompt.edit(event)
            if asking.typed:
                asking.typed(self.prompt.value.strip())

    def on_click(self, event: events.Click) -> None:
        if "tray" in event.style.meta:
            self.action_tray(event.style.meta["tray"])
            self.redraw()

    # Moving and selecting

    def action_move(self, count: int) -> None:
        if self.filled_by:
            self.details.scroll_by(count)
        else:
            self.desk.move_to(self.desk.cursor + count)

    def action_page(self, direction: int) -> None:
        room = self.details.size.height - 1 if self.filled_by else self.list.room
        self.action_move(direction * room)

    def action_jump(self, end: int) -> None:
        self.action_move(10**9 if end else -(10**9))

    def action_read_on(self, direction: int) -> None:
        self.details.scroll_by(direction * max(1, self.details.size.height // 2))

    def action_tray(self, place: int) -> None:
        self.filled_by = ""
        self.desk.open_tray(TRAYS[place % len(TRAYS)])

    def action_next_tray(self, direction: int) -> None:
        self.action_tray(TRAYS.index(self.desk.tray) + direction)

    def action_read(self) -> None:
        self.filled_by = READING

    def action_help(self) -> None:
        self.filled_by = HELP

    def action_select(self) -> None:
        if self.filled_by:  # As in any pager.
            self.action_page(1)
        elif key := self.desk.key:
            self.desk.select([key])
            self.action_move(1)

    def action_select_like(self, field: Literal["session", "project"]) -> None:
        desk = self.desk
        if card := desk.card:
            self._select(
                [key for key in desk.keys if desk.cards[key].row[field] == card.row[field]]
            )

    def action_select_all(self) -> None:
        self._select(self.desk.keys)

    def _select(self, chosen: list[str]) -> None:
        self.filled_by = ""
        if self.desk.inbox["trays"][self.desk.tray]["more"]:
            self.say("Not all of this tray has been read yet; try again in a moment.")
        else:
            self.desk.select(chosen)

    def action_clear(self) -> None:
        if self.desk.selected:
            self.desk.selected.clear()
        else:
            self.desk.narrow("")

    def action_filter(self) -> None:
        self.filled_by = ""
        hint = "any words of a loop, or of its conversation"
        self.ask(Asking("/", self._narrow, hint, typed=self._narrow), self.desk.filter)

    def _narrow(self, text: str) -> None:
        if text and text != self.desk.filter:
            self.background.search(text, self._searched)
        self.desk.narrow(text)

    # Deciding

    def action_done(self) -> None:
        if self.desk.tray == DONE:
            self.say("That is done already; o reopens it.")
        else:
            self._make(changes.done(self.desk.chosen()))

    def action_reopen(self) -> None:
        if self.desk.tray == OPEN:
            self.say("That is open already.")
        else:
            self._make(changes.reopen(self.desk.chosen()))

    def action_snooze(self) -> None:
        self._make(changes.snooze(self.desk.chosen(), "tomorrow"))

    def action_snooze_until(self) -> None:
        snooze = partial(changes.snooze, self.desk.chosen())
        self._ask_for("Snooze until:", snooze, "3h, 2d, monday, 2w or a date")

    def action_note(self) -> None:
        key, card = self.desk.key, self.desk.card
        if key and card:
            # The loop may have changed by the time that the note has been typed.
            self._ask_for(
                "Note:", lambda text: changes.note(key, self.desk.cards.get(key, card), text)
            )

    def action_add(self) -> None:
        self.filled_by = ""
        self._ask_for("New loop:", changes.add)

    def _ask_for(
        self, label: str, change_of: Callable[[str], changes.Change], hint: str = ""
    ) -> None:
        """What was typed stays on the line if it will not do, so that it can be corrected."""

        def answered(text: str) -> None:
            try:
                self._make(change_of(text))
            except UsageError as mistake:
                self.say(str(mistake))
                self.ask(asking, text)

        asking = Asking(label, answered, hint)
        self.ask(asking)

    def action_mute(self) -> None:
        if self.desk.card and (project := self.desk.card.row["project"]):
            self._make(changes.mute(project, self.desk.cards))
        else:
            self.say("This loop belongs to no project.")

    def action_undo(self) -> None:
        if self.desk.undoable:
            self._make(changes.undo(self.desk.undoable.pop()))
        else:
            self.say("Nothing to undo. `ol undo` takes back what was done before this inbox.")

    def _make(self, change: changes.Change) -> None:
        self.desk.begin(change)
        self.background.save(change, self._saved, self._not_saved)
        self.say(change.summary if change.undoes else f"{change.summary}  (u undoes it)")

    def action_sync(self) -> None:
        self.background.load(self._loaded, self._progressed, before_sync=False)

    def action_resume(self) -> None:
        if key := self.desk.key:
            self._resume(key, afresh=False)

    def _resume(self, key: str, *, afresh: bool) -> None:
        self.say("Resuming…")
        self.background.resume(key, partial(self._resumable, key), afresh=afresh)

    def leave(self) -> None:
        """Exit as if by `q`. A signal's handler may call this."""
        with suppress(RuntimeError):  # The inbox has ended already.
            asyncio.get_running_loop().call_soon_threadsafe(self.exit)

    # News from the background

    def _deliver(self, callback: Any, *arguments: Any) -> None:
        """Any thread may call this. The callback runs among the keys, and never during one."""

        def run() -> None:
            callback(*arguments)
            self.redraw()

        self.call_later(run)

    def redraw(self) -> None:
        super().redraw()
        desk = self.desk
        near = [desk.cards[key].row for key in desk.keys[desk.cursor :][: _READ_AHEAD + 1]]
        unread = {turn_of(row): row for row in near if turn_of(row) not in self.contexts}
        if unread.keys() - self._asked_for:
            self._asked_for = set(unread)
            self.background.read_contexts(list(unread.values()), self._contexts_read)

    def _contexts_read(
        self, rows: list[LoopRow], contexts: list[LoopContext] | None, trouble: Problem | None
    ) -> None:
        if trouble:
            self.contexts.update(dict.fromkeys(map(turn_of, rows), in_words(trouble)))
        else:
            self.contexts.update(zip(map(turn_of, rows), contexts or (), strict=True))

    def _searched(self, text: str, sessions: set[str] | None, trouble: Problem | None) -> None:
        self.complain([trouble] if trouble else [])
        self.desk.widen(text, sessions or ())

    def _loaded(self, inbox: Inbox, cards: dict[str, Card], begun_at: float) -> None:
        key = self.desk.key
        self.desk.load(inbox, cards, begun_at)
        if key and key != self.desk.key:
            self._cursor_jumped_at = monotonic()
            self.say("The loop that you were on has left the list.")

    def _progressed(self, doing: str, problems: list[Problem]) -> None:
        self.doing = doing
        self.complain(problems)

    def _saved(self, change: changes.Change, rows: list[LoopRow], problems: list[Problem]) -> None:
        self.desk.confirm(change, rows)
        self.complain(problems)

    def _not_saved(self, change: changes.Change, trouble: Problem) -> None:
        self.desk.take_back(change)
        self.complain([trouble])

    def _resumable(self, key: str, result: Resumed | None, trouble: Problem | None) -> None:
        if result is None:
            self.complain([trouble] if trouble else [])
        elif result["error"]:
            self.say(f"{result['errors'][0]['what']}.")
            question = "Hand it to a new session? [y/N]"
            self.ask(Asking(question, lambda _: self._resume(key, afresh=True), is_yes_or_no=True))
        else:
            self.exit(result)
