"""Bringing the search index up to date with the files, which every search does first."""

import os
import sqlite3

from openloops.adapters.kept.searched import SearchedFiles, session_in, source_in
from openloops.core.search.tokens import tokens
from openloops.core.text import checksum, visible

# New tokens are written out once there are this many, which bounds the memory that they take.
MOST_TOKENS_HELD = 200_000
# An index is made anew when most of its parts are out of date, but not for fewer than these.
FEWEST_WORTH_DROPPING = 500


def is_mostly_out_of_date(database: sqlite3.Connection) -> bool:
    total, current = database.execute("SELECT count(*), count(file) FROM parts").fetchone()
    return bool(total - current > max(current, FEWEST_WORTH_DROPPING))


def update(database: sqlite3.Connection, searched: SearchedFiles) -> bool:
    """Index what has changed, and return whether anything had."""
    signature = searched.survey.signature
    if database.execute("SELECT value FROM signature").fetchone() == (signature,):
        return False

    indexed = dict(database.execute("SELECT name, version FROM files"))
    new_tokens: set[bytes] = set()
    versions = searched.survey.version_by_name()
    for name in searched.names:
        file, version = os.fsencode(name), versions.get(name, 0)
        if indexed.pop(file, None) == version:
            continue
        _index(database, searched, name, new_tokens)
        if not searched.was_read(name):
            version = -1  # No hash is -1, so the next search tries again.
        database.execute("REPLACE INTO files VALUES (?, ?)", (file, version))
    _add_to_vocabulary(database, new_tokens)
    gone = [(file,) for file in indexed]
    database.executemany("DELETE FROM files WHERE name = ?", gone)
    database.executemany("UPDATE parts SET file = NULL WHERE file = ?", gone)
    database.execute("DELETE FROM signature")
    # What could not be read has to be tried, and reported, by the next search too.
    if signature is not None and not searched.errors and not searched.store.errors:
        database.execute("INSERT INTO signature (value) VALUES (?)", (signature,))
    return True


def _index(
    database: sqlite3.Connection, searched: SearchedFiles, name: str, new_tokens: set[bytes]
) -> None:
    """A part that has not changed stays, so an append costs only the last one."""
    file, session, source = os.fsencode(name), visible(session_in(name)), visible(source_in(name))
    before = database.execute("SELECT checksum, id FROM parts WHERE file = ?", (file,)).fetchall()
    unchanged, out_of_date = dict(before), {part for _, part in before}
    for text, ended in searched.parts_of(name):
        text_checksum = hash((checksum(text), len(text), ended or 0))
        if text_checksum in unchanged:
            out_of_date.discard(unchanged[text_checksum])
            continue
        values = (session, source, file, text_checksum, ended)
        part = database.execute("INSERT INTO parts VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
        found = tokens(text)
        database.execute(
            "INSERT INTO texts (rowid, tokens) VALUES (?, ?)", (part, b" ".join(found))
        )
        new_tokens.update(found)
        if len(new_tokens) > MOST_TOKENS_HELD:
            _add_to_vocabulary(database, new_tokens)
    database.executemany("UPDATE parts SET file = NULL WHERE id = ?", zip(out_of_date))


def _add_to_vocabulary(database: sqlite3.Connection, new_tokens: set[bytes]) -> None:
    for (known,) in database.execute("SELECT tokens FROM vocabulary") if new_tokens else ():
        new_tokens.difference_update(known.split())
    if new_tokens:
        database.execute("INSERT INTO vocabulary VALUES (?)", (b"\n%s\n" % b"\n".join(new_tokens),))
    new_tokens.clear()
