"""Prints the result of `ol blocked`."""

from collections.abc import Iterator

from openloops.core.github.results import Blocked, BlockedIssue
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Styled
from openloops.surfaces.views import _issues

_MARKS = {
    "unblocked": Styled("ready", "green"),
    "unknown": Styled("?", "yellow"),
    "blocked": Styled("waits", "dim"),
}


def blocked(result: Blocked, call: Call) -> None:
    counts, rows, screen = result["counts"], result["rows"], call.screen
    if not _issues.has_counts(result, counts["candidates"]):
        _issues.could_not_check("blocked", result, screen)
        return
    edgeless = counts["without_edges"]
    notes = [
        f"scope: {', '.join(result['repos']) or _issues.owners(result)}",
        "audited: no search index" if result["audited"] else "",
        f"candidates: {counts['candidates']}",
        f"{edgeless} had no dependency edge at all" if edgeless else "",
        "" if result["resolved"] else "NOT resolved (--no-resolve)",
    ]
    totals = "{unblocked} unblocked, {blocked} blocked, {unknown} unknown".format_map(counts)
    _issues.header(totals, notes, result, counts["candidates"], call)
    width = _issues.column(rows)
    for row in rows:
        _issues.headline(screen, _MARKS[row["state"]], row, width)
        refs = " ".join(blocker["ref"] for blocker in row["blockers"])
        screen.line(" " * 12, f"blocked by: {refs or '(unresolved)'}")
        for remark in _remarks(row):
            screen.line(" " * 24, f"-> {remark}")
    if not rows and not result["truncated"]:
        screen.line("(nothing is waiting on another repo)")


def _remarks(row: BlockedIssue) -> Iterator[str]:
    if row["state"] == "unknown":
        yield row["evidence"]  # The evidence already includes the notes.
        return
    if row["state"] == "unblocked":
        dated = all(blocker["closed_at"] for blocker in row["blockers"])
        since = f"for {row['unblocked_days']}d" if dated else "since an unknown date"
        yield f"free {since}, and nothing has said so"
    if row["note"]:
        yield row["note"]
    for blocker in row["blockers"]:
        if blocker["note"]:
            yield f"{blocker['repo']}#{blocker['number']} {blocker['note']}"
