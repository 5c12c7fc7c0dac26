"""Rebuilding a VS Code chat from its file, and giving it as the lines that its reader takes.

Before release 1.109 the file is the chat as one JSON object. Since then it is a log of changes to
that object, whose end alone means nothing.
"""

from typing import IO, Any

from msgspec import json

from openloops.core.agents.faults import UnknownFormat
from openloops.core.nested import dig
from openloops.core.transcript.records import RecordDecoder, list_at

LATEST_VERSION = 3
_WHOLE, _SET, _APPEND, _DELETE = range(4)
_DAMAGE = b"?"  # The reader takes any line that is not JSON for damage.
_DECODER: RecordDecoder[dict[str, Any]] = RecordDecoder(dict[str, Any], ())


def chat_lines(file: IO[bytes], *, is_log: bool, cwd: str) -> bytes:
    """A line for the start, one for each request, and one for the end."""
    chat, is_damaged = _replayed(file) if is_log else _whole(file.read())
    version = dig(chat, "version")
    if version is not None and version not in range(LATEST_VERSION + 1):
        raise UnknownFormat("the chat is in an unknown version of VS Code's format")
    if not isinstance(dig(chat, "requests"), list):
        is_damaged = is_damaged or chat is not None
    end = {"type": "end", "title": dig(chat, "customTitle"), "queue": dig(chat, "pendingRequests")}
    requests = ({"type": "request", "request": one} for one in list_at(chat, "requests"))
    lines = list(map(json.encode, ({"type": "start", "cwd": cwd}, *requests, end)))
    # A lost change may be to any part of the chat, so doubt falls on its end.
    return b"\n".join([*lines, _DAMAGE, b""] if is_damaged else [*lines, b""])


def _whole(data: bytes) -> tuple[Any, bool]:
    chats = _DECODER.decode(data.replace(b"\n", b" ").replace(b"\r", b" "))
    return next(iter(chats), None), None in chats


def _replayed(file: IO[bytes]) -> tuple[Any, bool]:
    """The chat, and whether any change to it was lost."""
    chat, is_damaged = None, False
    for line in file:
        for change in _DECODER.decode(line):
            if change is None:
                is_damaged = True
            elif change.get("kind") == _WHOLE:
                chat, is_damaged = change.get("v"), False
            else:
                try:
                    _apply(change, chat)
                except (LookupError, TypeError, ValueError, AttributeError):
                    is_damaged = True
    return chat, is_damaged


def _apply(change: dict[str, Any], chat: Any) -> None:
    kind = change["kind"]
    if kind not in (_SET, _APPEND, _DELETE):
        raise UnknownFormat("the chat's log has a kind of change that is not known")
    *way, key = change["k"]
    holder = chat
    for step in way:
        holder = holder[step]
    if kind == _APPEND:
        items = dig(holder, key) or []
        if change.get("i") is not None:
            del items[change["i"] :]
        items.extend(change.get("v") or ())
        holder[key] = items
    elif isinstance(holder, list) and key == len(holder):
        holder.append(change.get("v"))  # JavaScript lets an array grow in this way.
    else:
        holder[key] = change.get("v") if kind == _SET else None
