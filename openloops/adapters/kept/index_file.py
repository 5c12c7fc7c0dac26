"""The file of the search index, which is a cache.

A damaged database can answer "no match" without any error. So after each write the file's version
is noted beside it, and a file that is not exactly as it was left is thrown away.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from openloops.adapters import files, paths
from openloops.adapters.code_version import code_version
from openloops.adapters.locks import locked
from openloops.core.search.tokens import SIGNS
from openloops.core.text import checksum

# The text is made into tokens before SQLite sees it, and SQLite only has to split it at spaces.
_TOKENIZER = "ascii tokenchars '{}'".format(SIGNS.replace("'", "''")).replace('"', '""')
# `texts` holds no text, so it cannot forget a part. One that is out of date only loses its `file`.
# `vocabulary` has every token once, on a line of its own, to find a term inside a word.
_SCHEMA = f"""
    CREATE VIRTUAL TABLE texts USING fts5(tokens, content='', tokenize="{_TOKENIZER}");
    CREATE TABLE files (name BLOB PRIMARY KEY, version INTEGER) WITHOUT ROWID;
    CREATE TABLE parts (
        id INTEGER PRIMARY KEY, session TEXT, source TEXT, file BLOB, checksum INT, ended INT
    );
    CREATE INDEX parts_by_file ON parts (file);
    CREATE TABLE vocabulary (tokens BLOB);
    CREATE TABLE signature (value INTEGER, parts BLOB);
"""


class IndexFile:
    """Only the holder of `lock` may use it."""

    def __init__(self) -> None:
        self.path = paths.search_index()
        self._note = self.path.with_suffix(".version")
        self.lock = locked(paths.search_lock())

    def _version(self) -> bytes:
        made_by = (code_version(), sqlite3.sqlite_version, str(paths.data_dir()))
        return f"{files.version(os.stat(self.path))} {checksum(ascii(made_by))}".encode()

    def is_as_left(self) -> bool:
        with suppress(OSError):
            return self._note.read_bytes() == self._version()
        return False

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)

    @contextmanager
    def opened(self) -> Iterator[sqlite3.Connection]:
        """The database, which is new and empty unless it is as it was left."""
        is_new = not self.is_as_left()
        if is_new:
            self.delete()
            files.write_whole(self.path, b"", durable=False)  # SQLite would let others read it.
        with closing(sqlite3.connect(self.path)) as database:
            # A write that is cut off leaves a file that is not as it was left, so none is undone.
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA temp_store = MEMORY;")
            if is_new:
                database.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
            yield database
            has_changed = is_new or database.total_changes
            database.commit()
        if has_changed:
            files.write_whole(self._note, self._version(), durable=False)
