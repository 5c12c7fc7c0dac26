from openloops.core.digest.rows import Row
from openloops.surfaces.call import Call
from openloops.surfaces.views._rows import print_left_out, print_rows
from openloops.tools._results import errors_in

_FILTERS = ("source", "project", "confidence", "kind", "branch", "since", "here")
_NOTHING = {
    "open": "no session is open",
    "archive": "no session is archived",
    "done": "no session is marked done",
    "snoozed": "no session is snoozed",
    "all": "no session has a digest",
}


def ls(result: list[Row], call: Call) -> None:
    print_rows(call.screen, result)
    if not result:
        call.screen.line(_why_empty(result, call))
    print_left_out(call.screen, result)


def _why_empty(result: list[Row], call: Call) -> str:
    if errors_in(result):
        return "?  none among the digests that could be read"
    nothing = _NOTHING[(call.options.get("state") or "open").lower()]
    if any(call.options.get(name) for name in _FILTERS):
        return f"({nothing} with these filters)"
    return f"({nothing}, as of the last `ol sync`)"
