"""Which sessions an OpenCode database holds, and what tells that one has changed.

Version 1 has the tables `session`, `message` and `part`. Version 2 has `session_v2` and
`session_message`, and leaves the older ones in place when it upgrades a database.
"""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from openloops.adapters.agents import Transcript, database
from openloops.adapters.agents.database import Database
from openloops.core.agents.faults import DamagedStore, UnknownFormat
from openloops.core.text import regex

SESSIONS = {1: "session", 2: "session_v2"}
# A session's size only decides how work is shared out, so a guess from its length will do.
_BYTES_A_MESSAGE = 4096

# The sessions whose ids lie in a range, each with its subagents at any depth.
_FAMILIES = """
    WITH RECURSIVE family(id, head) AS (
        SELECT id, id FROM {sessions} WHERE id BETWEEN ? AND ? AND +parent_id IS NULL
        UNION SELECT child.id, head FROM {sessions} child JOIN family ON child.parent_id = family.id
    )
    SELECT head, s.id, CAST(s.directory AS BLOB), CAST(s.time_updated AS INTEGER),
        CAST(coalesce(s.title, '') || coalesce(s.revert, '') || coalesce(s.time_archived, '')
            AS BLOB), {changes}
    FROM family JOIN {sessions} s USING (id)
"""
# A session's own time lags, and undoing a turn only removes rows. So we count its messages, which
# takes only an index, and look at the last two, since no earlier one is written to. Looking at
# every row would read the whole database on every run.
_CHANGES = {
    1: """
        (SELECT count(*) FROM message WHERE session_id = s.id),
        (SELECT max(max(last.time_updated, coalesce(part.time_updated, 0))) || ' ' || count(*)
         FROM (SELECT id, time_updated FROM message WHERE session_id = s.id
               ORDER BY time_created DESC, id DESC LIMIT 2) last
         LEFT JOIN part ON part.message_id = last.id)
    """,
    2: """
        (SELECT count(*) FROM session_message WHERE session_id = s.id),
        (SELECT max(time_updated) || ' ' || max(seq)
         FROM (SELECT seq, time_updated FROM session_message WHERE session_id = s.id
               ORDER BY seq DESC LIMIT 2))
    """,
}
# These tables change without any message doing so, and not every release has them.
_MORE_CHANGES = {
    (1, "todo"): "SELECT max(time_updated) || count(*) FROM todo WHERE session_id = s.id",
    (2, "session_inbox"): "SELECT count(*) FROM session_inbox WHERE session_id = s.id",
    (2, "session_part"): """
        SELECT max(time_updated) || count(*) FROM session_part WHERE message_id =
        (SELECT id FROM session_message WHERE session_id = s.id ORDER BY seq DESC LIMIT 1)
    """,
}


class Family(NamedTuple):
    """A session together with its subagents."""

    schema: int
    members: list[str]
    folder: str
    messages: int
    updated: int  # In milliseconds.
    state: int  # A checksum of all that shows a change.


def find(
    agent: str, path: str, root: str, unreadable: list[OSError], prefix: str
) -> Iterator[Transcript]:
    def query(opened: Database) -> tuple[set[str], dict[str, Family]]:
        tables = database.tables(opened)
        return tables, families(opened, tables, prefix, prefix + "\uffff")

    tables, found = database.read(path, query)
    if fault := _fault_in(tables, path):
        unreadable.append(fault)
    for session, family in found.items():
        yield Transcript(
            session=session,
            agent=agent,
            path=path,
            size=family.messages * _BYTES_A_MESSAGE,
            modified=family.updated / 1000,
            version=f"v{family.schema}.{family.messages}.{family.updated}.{family.state}",
            root=root,
            folder=family.folder,
        )


def is_of_version_2(transcript: Transcript) -> bool:
    return transcript.version.startswith("v2.")


def _fault_in(tables: set[str], path: str) -> OSError | None:
    if not tables:
        return DamagedStore("the database is empty", path)
    # An upgrade leaves the old tables frozen, so they would read as if nothing had happened since.
    newer = {name for name in tables if regex(r"session_v\d+").fullmatch(name)} - {SESSIONS[2]}
    if newer or tables.isdisjoint(SESSIONS.values()):
        return UnknownFormat("its tables are of an unknown version", path)
    return None


def families(opened: Database, tables: set[str], first: str, last: str) -> dict[str, Family]:
    """The sessions whose ids lie in a range. Of one that both versions hold, the later counts."""
    found: dict[str, Family] = {}
    for schema, table in SESSIONS.items():
        if table in tables:
            for session, family in _families(opened, tables, schema, first, last).items():
                old = found.get(session)
                if old is None or (family.messages and family.updated >= old.updated):
                    found[session] = family
    return found


def _families(
    opened: Database, tables: set[str], schema: int, first: str, last: str
) -> dict[str, Family]:
    more = [
        f"({sql})" for (of, name), sql in _MORE_CHANGES.items() if of == schema and name in tables
    ]
    changes = ", ".join([_CHANGES[schema], *more])
    query = _FAMILIES.format(sessions=SESSIONS[schema], changes=changes)
    found: dict[str, Family] = {}
    for row in opened.execute(query, (first, last)):
        head, session, folder, updated, _, messages, tail = row[:7]
        written = (tail or "").partition(" ")[0]
        updated = max(updated or 0, int(written) if written.isdecimal() else 0)
        state = crc32(repr(row).encode())
        family = Family(schema, [session], database.text(folder), messages, updated, state)
        found[head] = _joined(found[head], family, head) if head in found else family
    return found


def _joined(family: Family, member: Family, head: str) -> Family:
    family.members.extend(member.members)
    return family._replace(
        folder=member.folder if member.members == [head] else family.folder,
        messages=family.messages + member.messages,
        updated=max(family.updated, member.updated),
        state=family.state ^ member.state,
    )
