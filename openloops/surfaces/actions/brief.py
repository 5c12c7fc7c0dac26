"""What bare `ol` does around its list, when a person and not a program reads it."""

from openloops.adapters.last_look import note_look
from openloops.surfaces.call import Call
from openloops.tools._catalog import USUAL_LIMIT
from openloops.tools.brief import Brief, Screenful


def ask_for_a_screenful(call: Call) -> None:
    if call.options["limit"] is USUAL_LIMIT and not call.json:
        call.options["limit"] = Screenful(call.screen.height or 0)


def note_the_look(result: Brief, call: Call) -> None:
    """A filtered list does not count, since it says nothing of what settled elsewhere."""
    is_filtered = any(value for name, value in call.options.items() if name != "limit")
    if not call.json and not is_filtered and result["sync"]["digests"] and result["complete"]:
        note_look()
