"""Transcripts that are one JSON document, recast as the lines of JSON that readers take."""

import msgspec

from openloops.core.agents.faults import DamagedStore, UnknownFormat

# The messages are not decoded here, only cut apart.
_DOCUMENT = msgspec.json.Decoder(dict[str, msgspec.Raw] | list[msgspec.Raw])
_MESSAGES = msgspec.json.Decoder(list[msgspec.Raw])


def as_lines(document: bytes) -> bytes:
    """A line for each of the document's `messages`, after one with its other fields.

    A document that is a list has only messages.
    """
    try:
        whole = _DOCUMENT.decode(document.removeprefix(b"\xef\xbb\xbf"))
        if isinstance(whole, list):
            return b"".join(map(on_one_line, map(bytes, whole)))
        messages = _MESSAGES.decode(whole.pop("messages"))
    except (msgspec.ValidationError, KeyError):
        raise UnknownFormat("it has no list of messages") from None
    except (ValueError, RecursionError):
        raise DamagedStore("it is not whole JSON") from None
    return b"".join(map(on_one_line, [msgspec.json.encode(whole), *map(bytes, messages)]))


def on_one_line(value: bytes) -> bytes:
    """JSON escapes the line ends inside its strings, so all others are only layout."""
    return value.replace(b"\n", b" ") + b"\n"
