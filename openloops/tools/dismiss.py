"""`ol dismiss`: ending the notices of withheld credentials, once the user has dealt with them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TypedDict

from openloops.adapters import privacy
from openloops.adapters.cache import Cache
from openloops.adapters.label import default_source
from openloops.adapters.store import Digests, store_of
from openloops.core.digest.notices import entries_by_notice
from openloops.core.digest.rows import Row
from openloops.core.errors import Problem
from openloops.tools import _catalog


class Dismissed(TypedDict):
    dismissed: list[str]  # The sessions that had a notice.
    errors: list[Problem]


def dismiss(*sessions: _catalog.SessionId, digests_store: Digests | None = None) -> Dismissed:
    """Stop counting the credentials withheld so far: from all sessions, or from those named."""
    from openloops.adapters.locks import locked

    store, source = store_of(digests_store), default_source()
    with locked(Cache(None, source).lock):
        keys = store.keys()
        if sessions:
            named = {row["session"] for row in _catalog.rows_named(store, sessions)}
            keys = [key for key in keys if _catalog.session_of(key) in named]
        rows = _catalog.rows_of(store, keys)
        pending = undismissed(rows)
        records = []
        for session, notices in pending.items():
            records += [privacy.dismissed(session, notice) for notice in notices]
        privacy.add(source, records)
    return Dismissed(dismissed=list(pending), errors=rows.errors)


def undismissed(rows: Iterable[Row]) -> dict[str, list[str]]:
    """The notices that still stand, for each of these sessions that has any.

    A notice outlives the text that it was about, since a sync may have reported it unseen.
    """
    records = privacy.NO_RECORDS
    with suppress(OSError):  # Then every notice in a digest stands. `sync` reports the fault.
        records = privacy.load()
    reported: dict[str, list[str]] = {}
    for session, notice in records.reported:
        reported.setdefault(session, []).append(notice)
    pending = {}
    for row in rows:
        session = row["session"]
        notices = {*entries_by_notice(row), *reported.get(session, [])}
        if standing := [one for one in notices if (session, one) not in records.dismissed]:
            pending[session] = sorted(standing)
    return pending
