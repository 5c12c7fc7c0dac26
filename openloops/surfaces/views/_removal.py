"""The report that `ol redact` and `ol forget` share."""

from openloops.surfaces.screen import Screen
from openloops.tools._removal import Removed

MOST_FILES = 20


def print_removal(screen: Screen, summary: str, result: Removed) -> None:
    lines = [f"changed {path}" for path in result["changed"]]
    lines += [f"deleted {path}" for path in result["deleted"]]
    for line in lines[:MOST_FILES]:
        screen.line(line)
    if len(lines) > MOST_FILES:
        screen.line(f"and {len(lines) - MOST_FILES} more; --json lists them all")
    screen.paragraph(summary, "bold")
    for sentence in result["out_of_reach"]:
        screen.paragraph(sentence)
