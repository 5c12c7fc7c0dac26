"""Reading another program's SQLite database while that program may be writing to it.

Such a database can hold credentials too. So a query names its tables and keys, and nothing is ever
copied. The sqlite3 module is slow to import, so an adapter imports this inside its methods.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from errno import EACCES
from pathlib import Path
from typing import TypeVar

from openloops.adapters.files import version
from openloops.core.agents.faults import BusyStore, DamagedStore, StoreFault, UnknownFormat

T = TypeVar("T")
Database = sqlite3.Connection

_BUSY_TIMEOUT = 2  # Seconds. With a write-ahead log, a reader waits only during a recovery.


def read(path: str, query: Callable[[Database], T]) -> T:
    """What `query` gives for one consistent state of the database. It raises only `OSError`."""
    real = os.path.realpath(path)  # The log lies beside the file itself, not beside a link to it.
    with suppress(StoreFault):
        # Even a read-only connection would make a log and an index of it in the agent's folder.
        # Without a log the file is complete, and it can be read as it is unless a writer comes.
        before = version(os.stat(real))
        if not any(os.path.exists(real + suffix) for suffix in ("-wal", "-journal")):
            answer = _ask(real, "immutable=1", query)
            if version(os.stat(real)) == before:
                return answer
    return _ask(real, "mode=ro", query)


def _ask(path: str, mode: str, query: Callable[[Database], T]) -> T:
    try:
        uri = f"{Path(path).as_uri()}?{mode}"
        with closing(sqlite3.connect(uri, uri=True, timeout=_BUSY_TIMEOUT)) as database:
            database.execute("BEGIN")
            return query(database)
    except sqlite3.Error as error:
        raise _fault(str(error), path) from error


def _fault(message: str, path: str) -> OSError:
    """SQLite's own message is passed on only where it cannot quote a value."""
    if "locked" in message or "locking" in message:
        return BusyStore("the database is locked", path)
    if message.startswith(("no such table", "no such column")):
        return UnknownFormat(f"its tables are of an unknown version ({message})", path)
    if "unable to open" in message or "readonly" in message:
        return PermissionError(EACCES, "the database or its log cannot be opened", path)
    return DamagedStore("the database is damaged", path)


def tables(database: Database) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    return {name for (name,) in database.execute(query)}


def text(value: bytes | None) -> str:
    """A column that was selected as a blob, since one bad byte in a text fails a whole query."""
    return value.decode(errors="replace") if value else ""
