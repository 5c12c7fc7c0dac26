"""The answers to the plugin, as JSON that it displays."""

import json
from typing import Any

from openloops.core.ids import short_id
from openloops.core.loops.lists import LoopRow
from openloops.core.repeats.case import Case
from openloops.core.text import counted, shorten, visible
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Styled
from openloops.surfaces.views.repeats import report_lines
from openloops.tools.hook import Answer, Count, Start

_TEXT_PROPS: dict[str, dict[str, Any]] = {
    "bold": {"bold": True},
    "dim": {"dimColor": True},
    "red": {"color": "red"},
}
_TOAST_COMMAND = 60  # A toast is a small box, so a command is cut to this many characters.
_PROBLEM = 160
_LOOP = 100


def hook(result: Answer, call: Call) -> None:
    lines = [Styled(result["message"], "")] if result.get("message") else []
    shown: dict[str, Any] = {}
    if "start" in result:
        lines_at_start = [start_line(result["start"]), *map(_named, result["start"]["top"])]
        shown["line"] = "\n".join(map(visible, lines_at_start))
    elif "status" in result:
        unknown = [Styled(result["status"], "bold"), *lines]
        pane = report_lines(result["pane"]) if "pane" in result else unknown
        if result["status"]:  # With none, the plugin clears its status.
            shown["status"] = result["status"]
        shown["pane"] = [{"text": visible(text), **_TEXT_PROPS.get(how, {})} for text, how in pane]
        shown["toasts"] = [visible(_toast(case)) for case in result.get("toasts", [])]
    elif "report" in result:
        heading, *rest = (visible(line.text) for line in report_lines(result["report"]))
        # The client reads a command's output as markdown. Each line starts with words of ours,
        # so none can close the fence.
        shown["text"] = "\n".join([heading, "```text", *rest[1:], "```"] if rest else [heading])
    elif lines:
        shown["text"] = visible(result["message"])
    print(json.dumps(shown))


def start_line(start: Start) -> str:
    parts = [
        f"{_counted(start['open'], 'loop')} open here",
        f"{_counted(start['asks'], 'ask')} filed (ol owed checks them)",
        f"{_counted(start['ready'], 'issue')} ready (ol blocked)",
    ]
    if withheld := start["withheld"]:
        parts.append(
            f"a credential was withheld from {counted(len(withheld), 'digest')} (ol doctor)"
        )
    if problems := start["problems"]:
        first = f"{short_id(problems[0]['session'])} {problems[0]['what']}"
        if problems[0]["cause"]:
            first += f": {problems[0]['cause']}"
        parts.append(f"{shorten(first, _PROBLEM)} (ol doctor)")
    return " · ".join(parts)


def _named(loop: LoopRow) -> str:
    return f"{loop['id']}  {loop['kind']}: {shorten(loop['text'], _LOOP)}"


def _counted(count: Count, noun: str) -> str:
    if count["number"] is None:
        return f"? {noun}s"
    return f"{count['number']}+ {noun}s" if count["at_least"] else counted(count["number"], noun)


def _toast(case: Case) -> str:
    main = case["agent"] == "main"
    return (
        f"{'Case' if main else 'Subagent case'} #{case['id']}: {case['count']} failures of "
        f"{shorten(case['command'], _TOAST_COMMAND)} · /loop-report{'' if main else ' --agents'}"
    )
