"""The stored form of a conversation: markdown, with a heading for each message.

A record only ever grows at its end, so it has no closing line, and its header holds no count.
"""

from collections.abc import Callable, Iterable, Iterator

from openloops.core.digest import header
from openloops.core.kept.message import ROLES, KeptMessage
from openloops.core.text import regex

FORMAT = 1

_START = rf"## ({'|'.join(ROLES)})(?= ·|$)"
_TIME = r"[\d:.TZ-]+"
# What a heading may say after its role, in this order. A branch's name can hold anything.
_DETAILS = (
    f"({_TIME})",
    r"(\d{1,9}) deeds?",
    f"back to ({_TIME})",
    "#([0-9a-f]{8})",
    "on (.*)",
)
_HEADING = _START + "".join(f"(?: · {detail}(?= ·|$))?" for detail in _DETAILS)


def opening(session: str, agent: str) -> str:
    return header.write({"session": session, "agent": agent, "format": FORMAT})


def is_of_later_format(start: str) -> bool:
    """Whether a later release wrote the record that begins so. This one must not rewrite it."""
    return header.number(header.split(start)[0], "format") > FORMAT


def written(message: KeptMessage) -> str:
    """A message as a record holds it. Its text must be `plain`, and its branch one line."""
    role, at, text, deeds, back_to, branch, scrubbed = message
    parts = [
        f"## {role}",
        at,
        f"{deeds} deed{'' if deeds == 1 else 's'}" if deeds else "",
        back_to and f"back to {back_to}",
        scrubbed and f"#{scrubbed}",
        branch and f"on {branch}",
    ]
    heading = " · ".join(filter(None, parts))
    if "## " in text:
        # A line that looks like a heading gets a backslash, and so does one that has some already.
        text = regex(rf"(?m)^(?=\\*{_START})").sub(r"\\", text)
    return f"\n{heading}\n\n{text}\n" if text else f"\n{heading}\n"


def messages_in(blocks: Iterable[str]) -> Iterator[KeptMessage]:
    """The messages of a record, which is given in blocks of whole lines with LF line ends.

    Any text can be read. What comes before the first heading is passed over.
    """
    heading: tuple[str, ...] = ()
    pieces: list[str] = []
    for block in blocks:
        done = 0
        # A pattern that starts with a line end is found far faster than one that starts with `^`.
        for match in regex(rf"(?m)\n{_HEADING}.*").finditer(f"\n{block}"):
            if heading:
                yield _message(heading, "".join([*pieces, block[done : match.start()]]))
            heading, pieces, done = match.groups(""), [], match.end()
            if done > len(block):
                heading = ()  # It has no line end, so an append was cut off in the middle of it.
        if heading:
            pieces.append(block[done:])
    if heading:
        yield _message(heading, "".join(pieces))


def _message(heading: tuple[str, ...], text: str) -> KeptMessage:
    role, at, deeds, back_to, scrubbed, branch = heading
    if "\\## " in text:
        text = regex(rf"(?m)^\\(?=\\*{_START})").sub("", text)
    return KeptMessage(role, at, text.strip("\n"), int(deeds or 0), back_to, branch, scrubbed)


def with_words_changed(record: str, change: Callable[[str], str]) -> str:
    """Apply `change` to all that was said. The headings stay, so that the record can be read."""
    text = record.replace("\r\n", "\n")
    first = regex(rf"(?m)^{_START}").search(text)
    if not first or is_of_later_format(text):
        return change(record)
    start = text[: first.start()].removesuffix("\n")
    fields, note = header.split(start)
    new_start = start.removesuffix(note) + change(note) if fields else change(start)
    messages = list(messages_in([text]))
    changed = [message.with_text_changed(change) for message in messages]
    if (new_start, changed) == (start, messages):
        return record
    return new_start + "".join(map(written, changed))
