"""What the views of `owed` and `blocked` share."""

from collections.abc import Sequence

from openloops.core.github import reason
from openloops.core.github.results import Envelope, IssueRow
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen, Styled, pad


def has_counts(result: Envelope, read: int) -> bool:
    """Whether the counts are worth showing. A zero from an incomplete list would mislead."""
    return result["listed"] and (read > 0 or not result["truncated"])


def could_not_check(command: str, result: Envelope, screen: Screen) -> None:
    screen.line(Styled(f"{command} ?", "yellow"), f"  could not check - {result['error']}")


def owners(result: Envelope) -> str:
    return f"{', '.join(result['owners'])} (from {result['owners_from']})"


def header(counts: str, notes: Sequence[str], result: Envelope, read: int, call: Call) -> None:
    screen, limit = call.screen, call.options["limit"]
    screen.line(Styled(f"at least {counts}" if result["truncated"] else counts, "bold"))
    if not result["cross_checked"] and not result["errors"]:
        notes = [*notes, "NOT cross-checked: GitHub's REST search gave no answer"]
    screen.line("  ", "  |  ".join(filter(None, notes)))
    if result["truncated"] and (read >= limit or not result["error"]):
        why = "raise --limit to see more" if read >= limit else "GitHub would give no more"
        screen.line(
            "  ", Styled("TRUNCATED", "yellow"), f" at {read}: the counts are a floor; {why}"
        )
    for error in result["errors"]:
        screen.line("  ", Styled("? INCOMPLETE", "yellow"), f": {reason(error)}")
    screen.line()


def column(rows: Sequence[IssueRow]) -> int:
    """The width that lines up the titles."""
    return max([26, *(len(_ref(row)) for row in rows)])


def headline(screen: Screen, mark: Styled, row: IssueRow, width: int) -> None:
    screen.line(
        Styled(pad(mark.text, 5), mark.style),
        f"{row['age_days']:>4}d  ",
        Styled(pad(_ref(row), width), "bold"),
        f" {row['title']}",
        fit=True,
    )
    screen.line(" " * 12, Styled(row["url"], "dim"))


def _ref(row: IssueRow) -> str:
    return f"{row['repo']}#{row['number']}"
