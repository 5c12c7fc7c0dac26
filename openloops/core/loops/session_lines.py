"""Records in JSON lines, such as marks, that are only parsed for the sessions that are asked for.

A list shows twenty sessions, and there may be marks and evidence on ten thousand.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Protocol, TypeVar

_BEFORE_THE_ID = '"session": "'


class _OfASession(Protocol):
    @property
    def session(self) -> str: ...


_Record = TypeVar("_Record", bound=_OfASession)


class SessionLines(Mapping[str, list[_Record]]):
    """Each session's records. `parse` gives None for a line that is no such record."""

    def __init__(self, texts: Iterable[str], parse: Callable[[str], _Record | None]) -> None:
        self._parse = parse
        self._parsed: dict[str, list[_Record]] = {}
        self.lines: dict[str, list[str]] = {}  # By session, as they are stored.
        for text in texts:
            for line in filter(None, text.split("\n")):
                session = line.partition(_BEFORE_THE_ID)[2].partition('"')[0]
                # Another program may have written the JSON in another way.
                if (not session or "\\" in session) and (record := parse(line)):
                    session = record.session
                self.lines.setdefault(session, []).append(line)

    def __getitem__(self, session: str) -> list[_Record]:
        if session not in self._parsed:
            self._parsed[session] = list(filter(None, map(self._parse, self.lines[session])))
        if not self._parsed[session]:
            raise KeyError(session)
        return self._parsed[session]

    def __iter__(self) -> Iterator[str]:
        return (session for session in self.lines if session in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
