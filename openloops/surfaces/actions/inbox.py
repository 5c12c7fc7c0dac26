"""Gives the terminal to the inbox, and then to the agent if the user resumes a session."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from openloops.adapters.last_look import note_look
from openloops.core.errors import UsageError
from openloops.surfaces.call import Call
from openloops.tools.inbox import Inbox

# In seconds. Python's own 5 ms, paid at each wait, would add up to a lag on every key.
_TURN_OF_A_THREAD = 0.0005


def require_terminal(call: Call) -> None:
    if call.json:
        return
    if not (call.screen.terminal and sys.stdin.isatty()) or os.environ.get("TERM") == "dumb":
        raise UsageError(
            "the inbox needs a terminal; without one, `ol` lists the loops, and `ol done ID`, "
            "`ol snooze ID` and `ol note ID TEXT` deal with them"
        )


def open_inbox(result: Inbox, call: Call) -> None:
    if call.json:
        return
    from openloops.surfaces.inbox.app import InboxApp

    sys.setswitchinterval(_TURN_OF_A_THREAD)
    app = InboxApp(result, call.options)
    with _leaving_on_signals(app.leave) as received:
        try:
            resumed = app.run()
        finally:
            app.background.close()
    # A filtered inbox says nothing of what settled elsewhere.
    if not any(value for name, value in call.options.items() if name != "limit"):
        note_look()
    call.screen.report([one for one in app.background.problems if one not in result["errors"]])
    if received:
        raise SystemExit(128 + received[0])
    if app.return_code:
        raise SystemExit(app.return_code)
    if resumed:
        from openloops.surfaces.actions.resume import start_agent

        start_agent(resumed, call)


@contextmanager
def _leaving_on_signals(leave: Callable[[], None]) -> Iterator[list[int]]:
    """Dying at once would leave the terminal unusable, and the last changes unsaved."""
    received: list[int] = []

    def handle(number: int, frame: object) -> None:
        received.append(number)
        leave()

    fatal = [
        one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
    ]
    before = {number: signal.signal(number, handle) for number in fatal}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
