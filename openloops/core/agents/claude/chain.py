"""The records that were read lately, by id."""

from msgspec import Struct

# A record is remembered while it is among the latest this many, and at most twice this many.
REMEMBERED_RECORDS = 4096


class Chain(Struct):
    """Forgetting a whole generation at once is far cheaper than forgetting one by one."""

    recent: dict[str, str] = {}  # Each record's timestamp, by its id.
    older: dict[str, str] = {}

    def __contains__(self, uuid: str) -> bool:
        return uuid in self.recent or uuid in self.older

    def is_repeat(self, uuid: str, at: str) -> bool:
        """Whether this record was read before. If it was not, it is remembered."""
        if self.recent.get(uuid) == at or self.older.get(uuid) == at:
            return bool(at)
        if len(self.recent) >= REMEMBERED_RECORDS:
            self.older, self.recent = self.recent, {}
        self.recent[uuid] = at
        return False
