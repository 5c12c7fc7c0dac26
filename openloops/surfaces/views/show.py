"""One session or loop: rendered and paged on a terminal. A pipe gets a digest as it is stored."""

import io
import sys
from contextlib import redirect_stdout
from typing import Annotated, Any

from openloops.adapters import pager
from openloops.core.digest import header, sections
from openloops.core.text import plain
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen, Styled, local_time
from openloops.surfaces.views._loops import print_loops
from openloops.tools._context import LoopContext
from openloops.tools._options import Option
from openloops.tools.show import ShownTurn

_ALL_LINES = 100  # No loop's text is cut here.


def show(
    result: dict[str, Any],
    call: Call,
    *,
    raw: Annotated[bool, Option("print the digest's file as it is, on a terminal too")] = False,
) -> None:
    screen, page = call.screen, io.StringIO()
    first_line = 0
    with redirect_stdout(page):
        if "conversation" in result:
            opens_at = call.options.get("turn") or result.get("context", {}).get("turn", 0)
            first_line = _print_conversation(screen, result, opens_at, page)
        elif raw or not (screen.terminal or "context" in result):
            _print_as_stored(screen, result)
        else:
            _print_rendered(screen, result)
    text = page.getvalue()
    is_tall = screen.height and screen.lines_taken_by(text) >= screen.height
    if raw or not is_tall or not pager.page(text, first_line):
        # With no pager to open at the turn, the text itself has to begin there.
        sys.stdout.write(text.split("\n", first_line)[-1] if call.options.get("turn") else text)
    if result["resumable"] == "false" and result["text"]:
        screen.note("its transcript is not on this machine; `ol resume` can use the digest")


def _print_as_stored(screen: Screen, result: dict[str, Any]) -> None:
    sys.stdout.write(plain(result["text"]) + "\n")
    _print_mark(screen, result)


def _print_mark(screen: Screen, result: dict[str, Any]) -> None:
    if "mark" in result and not any(loop["by"] for loop in result["loops"]):
        until = f" until {local_time(result['snoozed_until'])}" if "snoozed_until" in result else ""
        screen.line(Styled(f"You marked this session {result['mark']}{until}.", "green"))


def _print_rendered(screen: Screen, result: dict[str, Any]) -> None:
    print_loops(screen, result["loops"], _ALL_LINES)
    if "context" in result:
        _print_context(screen, result, result["context"])
        return
    if result["loops"]:
        screen.line()
    else:
        _print_mark(screen, result)
    screen.paragraph(_facts_of(result))
    body = header.split(plain(result["text"]))[1]
    _print_text(screen, sections.for_a_reader(body) if result["loops"] else body)


def _print_context(screen: Screen, result: dict[str, Any], context: LoopContext) -> None:
    said = {
        "It had said": context["earlier_reply"],
        "You wrote": context["prompt"],
        "It replied": context["reply"],
    }
    for heading, text in said.items():
        if text:
            screen.line()
            screen.line(Styled(heading, "bold"))
            _print_text(screen, text)
    screen.line()
    for url in context["pull_requests"]:
        screen.line(Styled("Pull request: ", "dim"), url)
    [loop] = result["loops"]
    if result["text"]:
        session = loop["id"].rpartition(".")[0]
        whole = f", and `ol show {loop['id']} --full` its conversation" if context["turn"] else ""
        screen.paragraph(f"`ol show {session}` has the session's digest{whole}.")


def _print_text(screen: Screen, text: str) -> None:
    if screen.terminal:
        from openloops.surfaces.markdown import print_markdown

        print_markdown(screen, plain(text))
    else:
        print(plain(text))


def _facts_of(result: dict[str, Any]) -> str:
    when = local_time(result.get("last_turn") or result.get("ended", ""))
    facts = (when, *(result.get(name) for name in ("project", "branches", "agent", "source")))
    return " · ".join(filter(None, facts))


def _print_conversation(
    screen: Screen, result: dict[str, Any], opens_at: int, page: io.StringIO
) -> int:
    """Print the turns as plain text, and return how many lines come before turn `opens_at`."""
    screen.line(Styled(result.get("title", result["session"]), "bold"))
    screen.paragraph(_facts_of(result))
    lines_before = 0
    turns: list[ShownTurn] = result["conversation"]
    for turn in turns:
        screen.line()
        if turn["turn"] == opens_at and len(turns) > 1:
            lines_before = page.getvalue().count("\n")
        name = f"Turn {turn['turn']}{', later rewound' if turn['undone'] else ''}"
        messages = (
            ("you", "cyan", turn["prompt_at"], turn["prompt"]),
            (result.get("agent", "agent"), "green", turn["reply_at"], turn["reply"]),
        )
        for speaker, colour, at, text in messages:
            if text:
                screen.line(Styled(f"── {name} · {speaker} · {local_time(at)}", colour))
                print(plain(text))
    return lines_before
