"""Changes to the text of a file of marks and annotations. Other lines stay, byte for byte."""

from collections.abc import Callable

from openloops.core.loops import annotations, marks
from openloops.core.loops.annotations import Annotation
from openloops.core.loops.marks import Mark

Decision = Mark | Annotation


def from_line(line: str) -> Decision | None:
    return marks.from_line(line) or annotations.from_line(line)


def as_line(decision: Decision) -> str:
    if isinstance(decision, Mark):
        return marks.as_line(decision)
    return annotations.as_line(decision)


def take_back(text: str, action: str = "") -> tuple[str, list[Decision]]:
    """The text without one action, by default the last, and what that action had decided.

    Marks from before release 1.2.0 name no action, so they are never taken back.
    """
    lines = text.split("\n")
    if not action:
        from_the_end = filter(None, map(from_line, reversed(lines)))
        action = next((one.action for one in from_the_end if one.action), "")
    kept, taken = [], []
    for line in lines:
        decision = from_line(line) if action and action in line else None
        if decision and decision.action == action:
            taken.append(decision)
        else:
            kept.append(line)
    return "\n".join(kept), taken


def cleaned(
    text: str, is_forgotten: Callable[[str], bool], clean: Callable[[str], str] | None
) -> str:
    """The text without the lines of forgotten sessions, and with `clean` applied to all words."""
    kept = []
    for line in text.split("\n"):
        decision = from_line(line)
        if decision is None:
            kept.append(clean(line) if clean else line)
        elif not is_forgotten(decision.session):
            changed = _with_text_changed(decision, clean) if clean else decision
            kept.append(line if changed == decision else as_line(changed).rstrip("\n"))
    return "\n".join(kept)


def _with_text_changed(decision: Decision, change: Callable[[str], str]) -> Decision:
    if isinstance(decision, Mark):
        return decision._replace(reason=change(decision.reason))
    return annotations.with_text_changed(decision, change)
