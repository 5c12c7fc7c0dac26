"""What the database of Cursor's editor knows of a session.

It can be 20 GB, and its `ItemTable` holds the login. So we look up named keys of `cursorDiskKV` and
rows of `composerHeaders`, and nothing else. Cursor calls a session a composer, and a message a
bubble.
"""

from collections.abc import Mapping
from time import time
from typing import NamedTuple
from zlib import crc32

from openloops.adapters.agents import database
from openloops.adapters.agents.database import Database
from openloops.core.times import DAY

# A composer's record is long, so only those of sessions this recent are read on every run. For the
# others, a change shows in the header, or in the row that a replaced record is given.
_COMPARED_FOR = 7 * DAY

_VALUE = "SELECT CAST(value AS BLOB) FROM cursorDiskKV WHERE key = ?"
_ROW = "SELECT rowid FROM cursorDiskKV WHERE key = ?"
_HEADERS = "SELECT composerId, isSubagent, lastUpdatedAt, CAST(value AS BLOB) FROM composerHeaders"
_HEADER = "SELECT CAST(value AS BLOB), workspaceId FROM composerHeaders WHERE composerId = ?"


class Composer(NamedTuple):
    title: str = ""
    created: object = None
    status: str = ""
    workspace: str = ""  # The name of its folder in `workspaceStorage`.
    bubbles: tuple[bytes, ...] = ()


def versions(path: str, modified: Mapping[str, float]) -> dict[str, str | None]:
    """A text for each session that differs after the editor wrote to it, or None for a subagent."""

    def query(opened: Database) -> dict[str, str | None]:
        has_headers = "composerHeaders" in database.tables(opened)
        headers = {row[0]: row for row in opened.execute(_HEADERS)} if has_headers else {}
        found: dict[str, str | None] = {}
        for session, written in modified.items():
            header = headers.get(session)
            lookup = _VALUE if written > time() - _COMPARED_FOR else _ROW
            record = opened.execute(lookup, (f"composerData:{session}",)).fetchone()
            state = crc32(record[0]) if record and isinstance(record[0], bytes) else record
            found[session] = None if header and header[1] else f"{state} {header}"
        return found

    return database.read(path, query)


def composer(path: str, session: str) -> Composer:
    from openloops.core.nested import dig
    from openloops.core.transcript.records import decode_json, list_at, text_at

    def query(opened: Database) -> Composer:
        def value(key: str) -> bytes:
            row = opened.execute(_VALUE, (key,)).fetchone()
            return row[0] if row and row[0] else b""

        record = decode_json(value(f"composerData:{session}"))
        header, workspace = None, None
        if "composerHeaders" in database.tables(opened):
            header, workspace = opened.execute(_HEADER, (session,)).fetchone() or (None, None)
        ids = [text_at(one, "bubbleId") for one in list_at(record, "fullConversationHeadersOnly")]
        return Composer(
            title=text_at(record, "name") or text_at(decode_json(header or b""), "name"),
            created=dig(record, "createdAt"),
            status=text_at(record, "status"),
            workspace=workspace if isinstance(workspace, str) else "",
            bubbles=tuple(filter(None, (value(f"bubbleId:{session}:{one}") for one in ids))),
        )

    return database.read(path, query)
