"""Prints the result of `ol owed`."""

from openloops.core.github.results import Owed
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Styled
from openloops.surfaces.views import _issues

_MARKS = {
    "open": Styled("open", "red"),
    "unknown": Styled("?", "yellow"),
    "discharged": Styled("done", "green"),
}


def owed(result: Owed, call: Call) -> None:
    counts, rows, screen = result["counts"], result["rows"], call.screen
    if not _issues.has_counts(result, len(rows)):
        _issues.could_not_check("owed", result, screen)
        return
    notes = [
        f"owners: {_issues.owners(result)}",
        f"predicates: {counts['with_predicate']} of {counts['total']}",
        "" if result["checked"] else "NOT evaluated (--no-verify)",
    ]
    totals = "{open} open, {discharged} discharged, {unknown} unknown".format_map(counts)
    _issues.header(totals, notes, result, len(rows), call)
    width = _issues.column(rows)
    for row in rows:
        _issues.headline(screen, _MARKS[row["state"]], row, width)
        screen.line(" " * 12, "verify: ", Styled(row["predicate"] or "(none)", "cyan"))
        screen.line(" " * 20, f"-> {row['evidence']}")
    if not rows:
        screen.line("(nothing owed)")
        screen.paragraph(
            "To start, give an issue the label `manual-task`, and a line such as "
            "**Verify:** `test -f ~/.ssh/deploy_key` that exits with 0 once it is done. "
            "After `ol install-plugin`, Claude Code files such issues for you."
        )
