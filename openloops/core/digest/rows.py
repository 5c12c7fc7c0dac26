"""Digests as the rows of a list. Every value is a string, and an absent one is empty."""

import json
from collections.abc import Iterable, Mapping, Sequence

from openloops.core.digest import header, sections
from openloops.core.digest.replace import fullness
from openloops.core.errors import Problem
from openloops.core.ids import OPEN, short_id, short_ids, split_key
from openloops.core.text import plain, shorten
from openloops.core.times import moment

Row = dict[str, str]

# Every row has these fields. The last five are not in a digest, but are worked out for the list.
ROW_FIELDS = """
    session source state title ai_title project branches started ended last_turn turns model
    confidence verified key agent cwd kind left_open rule scripted withheld later_branches
    short_id mark snoozed_until continued_in running
""".split()  # noqa: SIM905
_EMPTY_ROW = dict.fromkeys(ROW_FIELDS, "")
# These fields of a header are for our own use, and callers never see them.
_INTERNAL = (
    "begun_from",
    "planned_in",
    "branched_from",
    "went_on_in",
    "cases",
    "copied_turns",
    "turn_id",
    "former_turn_id",
    "facts",
    "format",
)

MOST_CASES = 20  # A digest lists this many repeated failures, the newest ones.
# A header's values are cut to these many characters, so that a list can read every header quickly.
FIELD = 200
SENTENCE = 300
TITLE_FROM_PROMPT = 80

# The `rule` of a row whose file has no header, and of one that stands for no real session.
DAMAGED = "damaged-digest"
NO_SESSION = "no-session"

# A digest of openloops 0.1 has no `kind`, but the reason in its body has one of these words.
_OLD_KINDS = {"question": "question", "defer": "deferred", "cut off": "cut-off", "ask": "handoff"}


class Rows(list[Row]):
    """A plain list of rows that also knows what it leaves out."""

    def __init__(self, rows: Iterable[Row] = (), errors: Iterable[Problem] = ()) -> None:
        super().__init__(rows)
        self.errors = list(errors)  # With any, rows may be missing or have the wrong mark.
        self.over_limit = 0  # How many rows the limit cut off.
        self.scripted = 0  # How many open sessions were left out because a script drove them.
        self.running = 0  # How many were left out because they are in the middle of a turn.

    def add_errors(self, errors: Iterable[Problem]) -> None:
        self.errors += [error for error in errors if error not in self.errors]


def empty_row() -> Row:
    return dict(_EMPTY_ROW)


def row_of(key: str, data: bytes, only: Sequence[str] = ()) -> Row:
    """The row of one digest, whose text may be cut off after a header that `is_enough`.

    Where the key and the header disagree, the key wins, so that moving a file changes its list.
    A caller that needs `only` some fields gets them sooner, and may find the others empty.
    """
    if header.is_enough(data):
        if only:
            return _with_key(_EMPTY_ROW | header.pick(data, only), key)
        data = data[: header.end_of(data) + len("\n---")]
    fields, body = header.split(data.decode("utf-8", "replace"))
    row = _with_key(_EMPTY_ROW | fields, key)
    if not fields:
        row.update(title="(damaged digest)", rule=DAMAGED, confidence="low")
    elif is_no_session(fields, body):
        row.update(rule=NO_SESSION)
    elif "format" not in fields:
        _fill_in_from_body(row, body.replace("\r\n", "\n"))
    if not row["title"]:
        row["title"] = row["project"] or f"session {short_id(row['session'])}"
    return row


def _with_key(row: Row, key: str) -> Row:
    row["key"] = key
    row["source"], row["state"], row["session"], _ = split_key(key)
    return row


def is_no_session(fields: Mapping[str, str], body: str) -> bool:
    """Whether openloops 0.1 made this digest of a subagent's file, or of no conversation."""
    if "format" in fields:
        return False
    is_empty = fields.get("turns") == "0" and f"## {sections.LAST_WORD}" not in body
    return is_empty or fields.get("session", "").startswith("agent-")


def _fill_in_from_body(row: Row, body: str) -> None:
    """Add what openloops 0.1 left out of its headers. `public` scrubs and shortens these texts."""
    last_prompt = sections.section(body, sections.LAST_PROMPT)
    row["agent"] = row["agent"] or "claude"
    row["title"] = row["title"] or row["ai_title"] or last_prompt
    if row["state"] != OPEN or row["kind"]:
        return
    verdict = body.partition("\n**open** — ")[2]
    reason, _, after_reason = verdict.partition("\n")
    row["kind"] = "unfinished"
    if row["confidence"] == "high":
        kinds = (kind for words, kind in _OLD_KINDS.items() if words in reason)
        row["kind"] = next(kinds, "unfinished")
    # What was left open is the last line of the reply that holds the first cue.
    cue = after_reason[:FIELD].partition("decided it: `")[2].partition("`")[0]
    lines = sections.section(body, sections.LAST_WORD).split("\n")
    line = next((line for line in reversed(lines) if cue in line.lower()), lines[-1])
    row["left_open"] = line or last_prompt or reason


def when(row: Row) -> float:
    """The time of a session's last turn, or 0 if it has none."""
    return moment(row["last_turn"] or row["ended"])


def later_cwds(row: Row) -> list[str]:
    """The folders that a session went on in, outside its first one, oldest first."""
    try:
        folders = json.loads(row["later_cwds"]) if row.get("later_cwds") else []
    except (ValueError, RecursionError):
        return []
    return list(map(str, folders)) if isinstance(folders, list) else []


def one_per_session(rows: Iterable[Row], own_source: str = "") -> list[Row]:
    """One row for each session, newest first, with `short_id` and `continued_in` filled in.

    A session has several digests if several machines saw it, if this machine's label changed, or if
    a sync program made a conflict copy.
    """
    chosen: dict[str, Row] = {}
    for row in rows:
        other = chosen.setdefault(row["session"], row)
        if other is not row and _rank(row, own_source) > _rank(other, own_source):
            chosen[row["session"]] = row
    agents = {session: row["agent"] for session, row in chosen.items()}
    for session, short in short_ids(chosen, agents).items():
        chosen[session]["short_id"] = short
    _link_background_copies(list(chosen.values()))
    return sorted(chosen.values(), key=lambda row: (when(row), row["key"]), reverse=True)


def _rank(row: Row, own_source: str) -> tuple[object, ...]:
    """Of a session's digests, the one with the highest rank is shown.

    That is the one that ends last, then the one that starts first. Between digests of the same
    stretch, this machine's own wins, since it is the one that a sync keeps up to date.
    """
    return (
        when(row),
        "format" in row,
        -moment(row["started"]),
        not split_key(row["key"]).is_copy,
        row["source"].lower() == own_source,
        fullness(row, row["key"]),
        header.number(row, "facts"),
        row["key"],
    )


def _link_background_copies(rows: list[Row]) -> None:
    """Sending a session to the background copies it under a new id, and the old one just stops."""
    copies = [row for row in rows if "copied_turns" in row]
    if not copies:
        return
    longest_copy_with_turn = {}
    for copy in sorted(copies, key=_length):
        longest_copy_with_turn.update(dict.fromkeys(copy["copied_turns"].split(), copy))
    for row in rows:
        longest = longest_copy_with_turn.get(row.get("turn_id", ""))
        if longest and _length(longest) > _length(row):
            row["continued_in"] = longest["session"]


def _length(row: Row) -> tuple[int, bool]:
    """Orders a session and its copies. A copy with nothing added still comes after its original."""
    return header.number(row, "messages"), "copied_turns" in row


def without_internals(fields: Row) -> Row:
    return {name: value for name, value in fields.items() if name not in _INTERNAL}


def public(row: Row) -> Row:
    """The row as a caller gets it."""
    shown = without_internals(row)
    if "format" not in row:
        # openloops 0.1 missed some credentials. They must be masked before the text is cut.
        from openloops.core.scrub import mask

        title_limit = FIELD if row["ai_title"] else TITLE_FROM_PROMPT
        for name, limit in (("title", title_limit), ("left_open", SENTENCE)):
            shown[name] = shorten(mask(plain(row[name]), {}), limit)
    return shown
