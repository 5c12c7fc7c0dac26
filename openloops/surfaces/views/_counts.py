"""The lines under the default list, which count what it shows and what it leaves out."""

import re
import time

from openloops.core.loops.lists import LoopCounts
from openloops.core.times import age, moment
from openloops.surfaces.screen import Screen
from openloops.tools.loops import Loops

_PULL_REQUEST = r"\bPRs?\b|pull request|/pull/\d"


def last_line(screen: Screen, loops: Loops, counts: LoopCounts, more: int) -> str:
    """`more` is the number of loops that belong on the list, and had no room on it."""
    listed = counts["must"] + counts["routine"]
    lighter = {"old routine": counts["older"], "optional": counts["optional"]}
    put_away = {"snoozed": counts["snoozed"], "muted": counts["muted"]}
    unattended = {"script-driven": counts["scripted"], "running": counts["running"]}
    if loops["errors"]:
        parts = [f"{listed} open, and ? more: some digests, marks or evidence could not be read"]
    elif listed:
        parts = [f"{listed} open"]
    else:
        parts = ["Nothing needs you" if any((lighter | unattended).values()) else "Nothing open"]
    news = loops["news"]
    closed = {
        "settled": news["settled"],
        "continued": news["continued"],
        "closed by an agent": news["closed_by_agents"],
    }
    if any(closed.values()):
        parts.append(_some(closed) + (" since you last looked" if loops["last_look"] else ""))
    left_out = {"of these": more} | lighter | put_away | unattended
    if not any(left_out.values()):
        return " · ".join(parts)
    is_in_inbox = screen.terminal and bool(more or any(lighter.values()) or counts["snoozed"])
    command = "ol inbox" if is_in_inbox else "ol loops --state all -l 0"
    line = " · ".join([*parts, f"not shown: {_some(left_out)} (`{command}`)"])
    if screen.width and len(line) > screen.width:
        return " · ".join([*parts, f"{sum(left_out.values())} not shown (`{command}`)"])
    return line


def _some(numbers: dict[str, int]) -> str:
    return ", ".join(f"{number} {name}" for name, number in numbers.items() if number)


def last_check(loops: Loops) -> str:
    """A list never asks GitHub, so where that matters it says how old its knowledge is."""
    rows = loops["rows"]
    if not any(row["pull_request"] or re.search(_PULL_REQUEST, row["text"]) for row in rows):
        return ""
    if not loops["checked_at"]:
        return "GitHub has not been checked from this machine (`ol check`)."
    ago = age(time.time() - moment(loops["checked_at"]))
    return f"GitHub was last checked {ago} ago (`ol check`)."
