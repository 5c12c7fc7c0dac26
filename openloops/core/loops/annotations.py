"""What the user adds beside marks: notes, loops made by hand, and muted projects.

They are lines of the same files as marks, so that `ol undo` sees all actions in their order.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from openloops.core.digest import header
from openloops.core.digest.rows import Row, empty_row
from openloops.core.digest.stored_text import header_checksum
from openloops.core.ids import OPEN, short_id
from openloops.core.loops.loop import MUST, WEIGHTS, Loop
from openloops.core.loops.stored import FIELD, WHOLE_SESSION, as_field

FORMAT = 3  # Formats 1 and 2 are marks.
NOTE, ADDED, MUTED, UNMUTED = TYPES = ("note", "added", "muted", "unmuted")

_TEXTS = ("text", "project", "branch", "cwd")
_ADDED_SUFFIX = "-added"


class Annotation(NamedTuple):
    at: str
    type: str
    action: str  # The command that made it. `ol undo` takes back all that one command made.
    by: str = ""  # `BY_AGENT`, or "" for the user.
    session: str = (
        ""  # A loop that was added stands under an id of its own, as if it had a session.
    )
    loop: str = ""  # The number of the loop that a note is on.
    text: str = ""
    project: str = ""
    branch: str = ""
    cwd: str = ""
    kind: str = ""
    weight: str = ""
    source: str = ""


def as_line(annotation: Annotation) -> str:
    fields = {name: value for name, value in annotation._asdict().items() if value}
    return json.dumps({"format": FORMAT, **fields}) + "\n"


def from_line(line: str) -> Annotation | None:
    """The annotation on a line, or None if it is a mark, is damaged or is from a later release."""
    try:
        fields = json.loads(line)
        if fields["format"] != FORMAT or fields["type"] not in TYPES:
            return None
        return Annotation(*(str(fields.get(name, "")) for name in Annotation._fields))
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def found_in(texts: Iterable[str]) -> Iterator[Annotation]:
    for text in texts:
        # Most lines are marks, which have no such key.
        candidates = (line for line in text.split("\n") if '"type"' in line)
        yield from filter(None, map(from_line, candidates))


def with_text_changed(annotation: Annotation, change: Callable[[str], str]) -> Annotation:
    return annotation._replace(**{name: change(getattr(annotation, name)) for name in _TEXTS})


def added_id(unique: str) -> str:
    return unique + _ADDED_SUFFIX


class Annotations:
    """All the annotations, from every source."""

    def __init__(self, annotations: Iterable[Annotation] = ()) -> None:
        self.added: dict[str, Annotation] = {}  # By the id that each stands under.
        self.notes: dict[tuple[str, str], list[Annotation]] = {}  # By session and loop.
        self.muted: set[str] = set()
        # A conflict copy of a file repeats its lines.
        for one in sorted(dict.fromkeys(annotations), key=lambda one: one.at):
            if one.type == NOTE:
                self.notes.setdefault((one.session, one.loop), []).append(one)
            elif one.type == ADDED and one.session:
                self.added[one.session] = one
            elif one.type == MUTED:
                self.muted.add(one.project)
            elif one.type == UNMUTED:
                self.muted.discard(one.project)


def row_of_added(added: Annotation) -> Row:
    """A loop that was added, as the row of a session that left just that, so all lists take it."""
    loop = Loop(
        kind=added.kind or "deferred",
        weight=added.weight if added.weight in WEIGHTS else MUST,
        text=added.text,
        at=added.at,
        rule=ADDED,
        number=WHOLE_SESSION,
    )
    row = empty_row() | {
        "session": added.session,
        "short_id": short_id(added.session),
        "source": added.source,
        "state": OPEN,
        "key": f"{ADDED}/{OPEN}/{added.session}.md",
        "title": "Added by an agent" if added.by else "Added by you",
        "added_by": added.by,
        "project": added.project,
        "branches": added.branch,
        "cwd": added.cwd,
        "last_turn": added.at,
        "confidence": "high",
        "kind": loop.kind,
        "rule": ADDED,
        "left_open": added.text,
        "format": str(header.FORMAT),
        FIELD: as_field([loop]),
    }
    row["scrubbed"] = header_checksum(row)  # Its text was scrubbed when it was added.
    return row
