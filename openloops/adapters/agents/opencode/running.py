"""Which sessions OpenCode is in the middle of a turn of.

It keeps no list of them. But SQLite locks the log's index for as long as a process has the database
open, and a turn that is under way was written to after that process started.
"""

from time import time

from openloops.adapters.agents import database
from openloops.adapters.agents.database import Database
from openloops.adapters.agents.opencode.tables import SESSIONS
from openloops.adapters.liveness import process_start, record_lock_holders
from openloops.core.times import DAY

# The turn may be that of another process, which was killed. After this many seconds without a
# write, we take it to be so.
LONGEST_SILENCE = 3600

# Each gives the time of a session's last message, and whether that leaves the turn unfinished.
_LAST_MESSAGE = {
    1: """
        SELECT time_updated, CASE WHEN json_valid(data) THEN
            json_extract(data, '$.error') IS NULL
            AND coalesce(json_extract(data, '$.finish'), 'tool-calls') = 'tool-calls' END
        FROM message WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT 1
    """,
    2: """
        SELECT time_updated, CASE WHEN json_valid(data) THEN
            type != 'idle' AND json_extract(data, '$.error') IS NULL END
        FROM session_message WHERE session_id = ? AND +type IN ('user', 'assistant', 'idle')
        ORDER BY seq DESC LIMIT 1
    """,
}


def sessions_in_a_turn(path: str) -> list[str]:
    starts = list(filter(None, map(process_start, record_lock_holders(f"{path}-shm"))))
    if not starts:
        return []
    since = max(min(start.time for start in starts), time() - LONGEST_SILENCE)
    return database.read(path, lambda opened: _unfinished_since(opened, since))


def _unfinished_since(opened: Database, since: float) -> list[str]:
    tables, sessions = database.tables(opened), []
    for schema, table in SESSIONS.items():
        if table not in tables:
            continue
        # A session's own time is at least that of its last prompt.
        recent = f"SELECT id FROM {table} WHERE time_updated > ?"
        for (session,) in opened.execute(recent, ((since - DAY) * 1000,)).fetchall():
            for written, is_unfinished in opened.execute(_LAST_MESSAGE[schema], (session,)):
                if is_unfinished and type(written) is int and written >= since * 1000:
                    sessions.append(session)
    return sessions
