"""Telling that a sync has nothing to do, without going through the sessions one by one.

A sync that found no work notes a checksum of all that its plan rested on. While that holds, the
next one only repeats its counts.
"""

import json
import os
from contextlib import suppress
from typing import NamedTuple

from openloops.adapters.cache import Cache
from openloops.adapters.code_version import code_version
from openloops.adapters.files import write_whole
from openloops.adapters.folder_survey import version_of
from openloops.adapters.kept import folder as conversations
from openloops.adapters.store import DigestStore
from openloops.core.text import checksum
from openloops.tools._origins import Origin


class IdleCounts(NamedTuple):
    scanned: int
    unchanged: int
    digests: int


class IdleCheck:
    """Make it before the sync plans, so that whatever changes meanwhile counts as a change."""

    def __init__(
        self, origin: Origin, store: DigestStore, source: str, cache: Cache, is_keeping: bool
    ) -> None:
        self.source = source
        self._file = cache.idle if store.is_default else None
        sessions, versions = "/".join(origin.versions), "/".join(origin.versions.values())
        self._inputs = [code_version(), is_keeping, checksum(sessions), checksum(versions)]
        self._noted = self._load()
        # Looking at the store takes time, which is wasted if a transcript has changed.
        self._records: list[int] = []
        if self._noted.get("inputs") == self._inputs:
            self._records = [store.signature, version_of(str(cache.file)), _kept_names(source)]

    def _load(self) -> dict[str, list[int]]:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            return dict(json.loads(self._file.read_bytes())) if self._file else {}
        return {}

    def counts(self) -> IdleCounts | None:
        """Those of the last sync, if it had nothing to do and nothing has changed since."""
        with suppress(KeyError, ValueError, TypeError):
            if self._records and self._noted["records"] == self._records:
                return IdleCounts(*map(int, self._noted["counts"]))
        return None

    def note(self, counts: IdleCounts | None) -> None:
        """`counts` is None unless this sync had nothing to do, and could see all of the store."""
        noted = {"inputs": self._inputs}
        if counts and counts.digests:
            noted.update(records=self._records, counts=list(counts))
        if self._file and noted != self._noted:
            with suppress(OSError):  # Then the next sync only has to plan again.
                write_whole(self._file, json.dumps(noted).encode(), durable=False)


def _kept_names(source: str) -> int:
    with suppress(OSError):
        return checksum("/".join(os.listdir(conversations.root() / source)))
    return 0
