"""One digest: rendered on a terminal, and as it is stored on a pipe."""

import sys
from typing import Annotated

from openloops.core.digest import header
from openloops.core.text import plain
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen, Styled, local_time
from openloops.tools._options import Option


def show(
    result: dict[str, str],
    call: Call,
    *,
    raw: Annotated[bool, Option("print the file as it is, on a terminal too")] = False,
) -> None:
    text = plain(result["text"])
    if call.screen.terminal and not raw:
        _render(call.screen, result, header.split(text)[1])
    else:
        sys.stdout.write(text + "\n")
    if "mark" in result:
        until = f" until {local_time(result['snoozed_until'])}" if "snoozed_until" in result else ""
        call.screen.line(Styled(f"You marked this session {result['mark']}{until}.", "green"))
    if result["resumable"] == "false":
        call.screen.note("its transcript is not on this machine; `ol resume` can use the digest")


def _render(screen: Screen, fields: dict[str, str], body: str) -> None:
    from openloops.surfaces.markdown import print_markdown

    when = local_time(fields.get("last_turn") or fields.get("ended", ""))
    facts = (when, *(fields.get(name) for name in ("project", "branches", "agent", "source")))
    screen.paragraph(" · ".join(filter(None, facts)))
    print_markdown(screen, body)
