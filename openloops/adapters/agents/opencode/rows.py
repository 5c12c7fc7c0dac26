"""Reading one session's rows from an OpenCode database. Every query goes by an index."""

from errno import ENOENT
from typing import Any

from msgspec import json

from openloops.adapters.agents import Transcript, database
from openloops.adapters.agents.database import Database, text
from openloops.adapters.agents.opencode.lines import Stored, session_lines
from openloops.adapters.agents.opencode.tables import SESSIONS, families
from openloops.core.transcript.records import decode_json, text_at

_SESSION = """
    SELECT CAST(directory AS BLOB), CAST(title AS BLOB), CAST(permission AS BLOB),
        CAST(revert AS BLOB), CAST(time_updated AS INTEGER), CAST(time_archived AS INTEGER)
    FROM {sessions} WHERE id = ?
"""
_FORKED_FROM = "SELECT fork_session_id FROM session_v2 WHERE id = ?"
_DATA = "CAST(coalesce(data, '') AS BLOB)"
_CREATED = "CAST(coalesce(time_created, 0) AS INTEGER)"
_MESSAGES = {
    1: f"""SELECT {_CREATED}, id, '', {_DATA} FROM message
           WHERE session_id = ? ORDER BY time_created, id""",
    2: f"""SELECT {_CREATED}, id, type, {_DATA} FROM session_message
           WHERE session_id = ? ORDER BY seq""",
}
_PARTS_1 = f"SELECT message_id, id, {_DATA} FROM part WHERE session_id = ?"
_PARTS_2 = f"""SELECT message_id, type, call_id, {_DATA} FROM session_part
               WHERE session_id = ? ORDER BY message_id, ordinal"""
_TODOS = "SELECT CAST(content AS BLOB), status FROM todo WHERE session_id = ? ORDER BY position"
_QUEUE = """SELECT CAST(payload AS BLOB), CAST(time_created AS INTEGER) FROM session_inbox
            WHERE session_id = ? AND type = 'user' ORDER BY enqueued_seq"""


def lines_of(transcript: Transcript) -> bytes:
    return database.read(transcript.path, lambda opened: _lines(opened, transcript))


def _lines(opened: Database, transcript: Transcript) -> bytes:
    session, tables = transcript.session, database.tables(opened)
    family = families(opened, tables, session, session).get(session)
    if family is None:
        raise FileNotFoundError(ENOENT, "the session was deleted just now", transcript.path)
    query = _SESSION.format(sessions=SESSIONS[family.schema])
    row = opened.execute(query, (session,)).fetchone()
    folder, title, permission, revert, updated, archived = row
    start = {"cwd": text(folder), "permission": decode_json(permission or b"")}
    end: dict[str, Any] = {"at": updated or 0, "title": text(title), "archived": archived}
    start["revert"] = decode_json(revert or b"")
    if family.schema == 2:
        [start["forked_from"]] = opened.execute(_FORKED_FROM, (session,)).fetchone()
    if family.schema == 1 and "todo" in tables:
        todos = opened.execute(_TODOS, (session,))
        end["todos"] = [{"content": text(content), "status": status} for content, status in todos]
    if family.schema == 2 and "session_inbox" in tables:
        queue = opened.execute(_QUEUE, (session,))
        end["queue"] = [{"text": text_at(decode_json(one), "text"), "at": at} for one, at in queue]
    messages = {
        one: _messages(opened, tables, family.schema, one) for one in sorted(family.members)
    }
    return session_lines(start, end, messages.pop(session), messages)


def _messages(opened: Database, tables: set[str], schema: int, session: str) -> list[Stored]:
    parts: dict[str, list[bytes]] = {}
    if schema == 1:
        for message, _, data in sorted(opened.execute(_PARTS_1, (session,))):
            parts.setdefault(message, []).append(data)
    elif "session_part" in tables:
        for message, kind, call, data in opened.execute(_PARTS_2, (session,)):
            parts.setdefault(message, []).append(_with_columns(data, kind, call))
    rows = opened.execute(_MESSAGES[schema], (session,))
    return [Stored(at, one, kind, data, parts.get(one, [])) for at, one, kind, data in rows]


def _with_columns(data: bytes, kind: str, call: str | None) -> bytes:
    """Version 2 keeps some of a row's fields in columns, and leaves them out of its JSON."""
    fields = decode_json(data)
    return json.encode({"type": kind, "id": call, **fields}) if isinstance(fields, dict) else data
