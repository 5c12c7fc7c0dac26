"""Digests as the rows of a list. Every value is a string, and absent ones are empty."""

from collections.abc import Iterable, Mapping

from openloops.core.digest import header, sections
from openloops.core.digest.replace import fullness
from openloops.core.ids import OPEN, short_ids
from openloops.core.text import plain, shorten
from openloops.core.times import moment

Row = dict[str, str]

ROW_FIELDS = (
    *("session", "source", "state", "title", "ai_title", "project", "branches", "started"),
    *("ended", "last_turn", "turns", "model", "confidence", "verified"),
    *("key", "agent", "cwd", "kind", "left_open", "rule", "scripted", "withheld"),
    "later_branches",
    *("short_id", "mark", "snoozed_until", "continued_in"),
)
_EMPTY = dict.fromkeys(ROW_FIELDS, "")
_INTERNAL = ("cases", "copied_turns", "turn_id", "facts", "format")
MOST_CASES = 20  # that a digest lists
# In characters
FIELD = 200
SENTENCE = 300
TITLE_FROM_PROMPT = 80
DAMAGED, NO_SESSION = "damaged-digest", "no-session"

# The words by which a digest of openloops 0.1 gives its reason.
_OLD_KINDS = {"question": "question", "defer": "deferred", "cut off": "cut-off", "ask": "handoff"}


class Rows(list[Row]):
    """A plain list that also knows what it leaves out."""

    over_limit = 0
    scripted = 0


def row_of(key: str, data: bytes) -> Row:
    """The path decides whose digest it is and its state, as it decides which lists find it."""
    whole = not header.is_enough(data)
    text = (data if whole else data[: data.find(b"\n---", 8) + 4]).decode("utf-8", "replace")
    fields, body = header.split(text)
    source, state, name = key.split("/")
    row = {**_EMPTY, **fields, "key": key, "source": source, "state": state, "session": name[:-3]}
    if not fields:
        row.update(title="(damaged digest)", rule=DAMAGED, confidence="low")
    elif is_no_session(fields, body):
        row.update(rule=NO_SESSION)
    elif "format" not in fields:
        _fill_in(row, body.replace("\r\n", "\n"))
    row["title"] = row["title"] or row["project"] or f"session {name[:-3][:8]}"
    return row


class _Glance(Row):
    __slots__ = ("data",)
    data: bytes

    def __missing__(self, field: str) -> str:
        found = self[field] = header.value(self.data, field)
        return found


def glance_at(key: str, data: bytes) -> Row:
    """A row for filtering and sorting, which reads only the fields that are asked for."""
    if not header.is_enough(data):
        return row_of(key, data)
    glance = _Glance(key=key)
    glance.data = data
    return glance


def is_no_session(fields: Mapping[str, str], body: str) -> bool:
    """openloops 0.1 also made digests of subagents' files, and of files with no conversation."""
    empty = fields.get("turns") == "0" and f"## {sections.LAST_WORD}" not in body
    return "format" not in fields and (empty or fields.get("session", "").startswith("agent-"))


def _fill_in(row: Row, body: str) -> None:
    """What openloops 0.1 left out of the header, taken from the body. `public` shortens it."""
    row["agent"] = row["agent"] or "claude"
    row["title"] = row["title"] or row["ai_title"]
    row["title"] = row["title"] or sections.section(body, sections.LAST_PROMPT)
    if row["state"] != OPEN or row["kind"]:
        return
    reason, _, rest = body.partition("\n**open** — ")[2].partition("\n")
    kinds = (kind for words, kind in _OLD_KINDS.items() if words in reason)
    row["kind"] = next(kinds, "unfinished") if row["confidence"] == "high" else "unfinished"
    cue = rest[:200].partition("decided it: `")[2].partition("`")[0]
    lines = sections.section(body, sections.LAST_WORD).split("\n")
    line = next((line for line in reversed(lines) if cue in line.lower()), lines[-1])
    row["left_open"] = line or sections.section(body, sections.LAST_PROMPT) or reason


def when(row: Row) -> float:
    return moment(row["last_turn"] or row["ended"])


def one_per_session(rows: Iterable[Row]) -> list[Row]:
    """Newest first. Of a session's digests from several machines, the fullest."""
    chosen: dict[str, Row] = {}
    for row in rows:
        other = chosen.setdefault(row["session"], row)
        if other is not row:
            chosen[row["session"]] = max(
                row, other, key=lambda r: (fullness(r, r["key"]), r["key"])
            )
    for session, short in short_ids(chosen).items():
        chosen[session]["short_id"] = short
    _link_copies(list(chosen.values()))
    return sorted(chosen.values(), key=lambda row: (when(row), row["key"]), reverse=True)


def _link_copies(rows: list[Row]) -> None:
    """Sending a session to the background copies it under a new id, and the old one just stops."""
    copies = sorted((row for row in rows if "copied_turns" in row), key=_length)
    longest = {turn: copy for copy in copies for turn in copy["copied_turns"].split()}
    for row in rows if longest else ():
        copy = longest.get(row.get("turn_id", ""))
        if copy and _length(copy) > _length(row):
            row["continued_in"] = copy["session"]


def _length(row: Row) -> tuple[int, bool]:
    return header.number(row, "messages"), "copied_turns" in row


def without_internals(fields: Row) -> Row:
    return {name: value for name, value in fields.items() if name not in _INTERNAL}


def public(row: Row) -> Row:
    """The row as a caller gets it."""
    shown = without_internals(row)
    if "format" not in row:
        from openloops.core.scrub import mask

        title_limit = FIELD if row["ai_title"] else TITLE_FROM_PROMPT
        for name, limit in (("title", title_limit), ("left_open", SENTENCE)):
            shown[name] = shorten(mask(plain(row[name]), {}), limit)
    return shown
