"""What the views of `owed` and `blocked` share."""

from collections.abc import Sequence

from openloops.core.github.results import Envelope, IssueRow
from openloops.surfaces.call import Call
from openloops.surfaces.screen import Screen, Styled, pad


def refused(command: str, result: Envelope, read: int, screen: Screen) -> bool:
    """Say so, in place of any count, if nothing was read and that proves nothing."""
    if result["listed"] and (read or not result["truncated"]):
        return False
    reason = result["error"] or "GitHub counted issues, but sent none"
    screen.line(Styled(f"{command} ?", "yellow"), f"  could not check - {reason}")
    return True


def owners(result: Envelope) -> str:
    return f"{', '.join(result['owners'])} (from {result['owners_from']})"


def header(counts: str, notes: Sequence[str], result: Envelope, read: int, call: Call) -> None:
    screen, limit = call.screen, call.options["limit"]
    screen.line(Styled(f"{'at least ' if result['truncated'] else ''}{counts}", "bold"))
    screen.line("  ", "  |  ".join(filter(None, notes)))
    if result["truncated"] and (read >= limit or not result["error"]):
        why = "raise --limit to see more" if read >= limit else "GitHub would give no more"
        screen.line(
            "  ", Styled("TRUNCATED", "yellow"), f" at {read}: the counts are a floor; {why}"
        )
    if result["error"]:
        screen.line("  ", Styled("? INCOMPLETE", "yellow"), f": {result['error']}")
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
