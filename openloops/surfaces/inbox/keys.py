"""The keys, as one table from which they are both obeyed and explained."""

from typing import NamedTuple


class Shortcut(NamedTuple):
    shown: str
    meaning: str
    actions: dict[str, str]  # Textual's name for a key, and the action of the app that it runs.


def _one(key: str, meaning: str, action: str) -> Shortcut:
    return Shortcut(key, meaning, {key: action})


_UP_AND_DOWN = {"j": "move(1)", "down": "move(1)", "k": "move(-1)", "up": "move(-1)"}
_PAGES = {"pagedown": "page(1)", "pageup": "page(-1)"}
_ENDS = {"g": "jump(0)", "home": "jump(0)", "G": "jump(-1)", "end": "jump(-1)"}
_TRAYS = {
    **dict.fromkeys(("tab", "right", "l"), "next_tray(1)"),
    **dict.fromkeys(("shift+tab", "left", "h"), "next_tray(-1)"),
    **{str(place + 1): f"tray({place})" for place in range(5)},
}
_SCROLL = {"J": "read_on(1)", "ctrl+d": "read_on(1)", "K": "read_on(-1)", "ctrl+u": "read_on(-1)"}

SHORTCUTS = {
    "Decide": [
        _one("d", "done", "done"),
        _one("s", "snooze until tomorrow", "snooze"),
        _one("S", "snooze until a time that you type", "snooze_until"),
        _one("o", "reopen", "reopen"),
        _one("n", "write a note", "note"),
        _one("a", "add a loop", "add"),
        _one("m", "mute the project", "mute"),
        _one("u", "undo, as many times as you like", "undo"),
        Shortcut("r Enter", "resume the session", {"r": "resume", "enter": "resume"}),
    ],
    "Select several": [
        Shortcut("Space", "this loop", {"space": "select"}),
        _one("x", "all of this session", "select_like('session')"),
        _one("p", "all of this project", "select_like('project')"),
        Shortcut("*", "all that are listed", {"asterisk": "select_all", "ctrl+a": "select_all"}),
    ],
    "Move": [
        Shortcut("j k ↓ ↑", "next, previous", _UP_AND_DOWN),
        Shortcut("PgDn PgUp", "by a page", _PAGES),
        Shortcut("g G", "first, last", _ENDS),
        Shortcut("Tab ← → 1-5", "another tray", _TRAYS),
    ],
    "Read": [
        _one("v", "the whole prompt and reply", "read"),
        Shortcut("J K", "scroll the details", _SCROLL),
        Shortcut("/", "filter, by any word said", {"slash": "filter"}),
        Shortcut("Esc", "clear selection, then filter", {"escape": "clear"}),
    ],
    "Other": [
        _one("R", "sync again", "sync"),
        Shortcut("?", "this help", {"question_mark": "help"}),
        _one("q", "quit", "quit"),
    ],
}

ACTIONS = {
    key: action
    for group in SHORTCUTS.values()
    for shortcut in group
    for key, action in shortcut.actions.items()
}
# These work at any time, even while a line is being typed.
ALWAYS = {"ctrl+c": "quit", "ctrl+q": "quit", "ctrl+z": "suspend_process"}
# A list that has just changed by itself takes none of these, since they were meant for the old one.
DECISIONS = {"done", "snooze", "snooze_until", "reopen", "note", "mute", "resume"}

# The reminders on the last line, each a key and a word.
IN_AN_OPEN_TRAY = "d done,s snooze,n note,u undo,r resume,/ filter,Space select,v view,a add"
IN_A_CLOSED_TRAY = "o reopen,d done,n note,u undo,r resume,/ filter,Space select,v view"
WITH_A_SELECTION = "d done,s snooze,o reopen,Esc unselect,Space select,* all"
WHILE_READING = "j k scroll,Esc back,d done,s snooze,n note,r resume"
IN_THE_HELP = "j k scroll,Esc back"
