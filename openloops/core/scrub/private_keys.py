"""Private keys in PEM, OpenSSH, PGP and PuTTY form. A header with no key after it is prose."""

import re
from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.randomness import is_random
from openloops.core.text import regex

_MARKER = r"(?:-{3,5} ?)?(BEGIN|END) (?:[A-Z0-9]{2,12} ){0,2}PRIVATE KEY(?: BLOCK)?(?: ?-{3,5})?"
_PUTTY = r"Private-Lines: \d{1,3}"
# Between two lines is a newline, perhaps escaped, with quotes, diff marks or a line number.
_GAP = r"(?:\\{1,2}[nr]|[^A-Za-z]){0,40}?"
_FIELDS = rf"(?:{_GAP}(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{{1,80}}){{0,3}}"
_LINE = r"([A-Za-z0-9+/]{32,}=*)"
_LAST_LINE = r"(?:\s|\\n){1,9}[A-Za-z0-9+/]{1,31}={0,2}(?=[\r\n\\\"']|$)"
_LONGEST_TAIL = 200


def private_keys(text: str, folded: str) -> Iterator[Credential]:
    """Each key from its header to its footer, or as much of it as there is."""
    if "Private-Lines" in text:
        for header in regex(_PUTTY).finditer(text):
            if end := _body_end(text, header.end()):
                yield Credential("private-key", header.start(), end)
    if "PRIVATE KEY" not in text:
        return
    done = 0
    for marker in regex(_MARKER).finditer(text):
        if marker.start() < done:
            continue
        if marker[1] == "END":
            start, end = _body_start(text, done, marker.start()), marker.end()
            found = start < marker.start()
        else:
            start, end = marker.start(), _body_end(text, marker.end())
            found = end > 0
            footer = regex(_MARKER).search(text, end, end + _LONGEST_TAIL) if found else None
            if footer and footer[1] == "END":
                end = footer.end()
        if found:
            yield Credential("private-key", start, end)
        done = max(end, marker.end())


def _body_end(text: str, at: int) -> int:
    """Where the lines of base64 after a header end, or 0 if there are none."""
    line: re.Match[str] | None = regex(_FIELDS + _GAP + _LINE).match(text, at)
    if not line or not _is_key_material(line[1]):
        return 0
    while line:
        at = line.end()
        line = regex(_GAP + _LINE).match(text, at)
    last = regex(_LAST_LINE).match(text, at)
    return last.end() if last else at


def _body_start(text: str, earliest: int, footer: int) -> int:
    """Where the lines of base64 before a footer start: output often keeps only its tail."""
    lines = regex(r"(?:\s+[A-Za-z0-9+/=]{1,31}(?!\S))?((?:\s+[A-Za-z0-9+/=]{32,})+)").match(
        text[earliest:footer][::-1]
    )
    return footer - lines.end() if lines and is_random(lines[1], 32) else footer


def _is_key_material(line: str) -> bool:
    return len(set(line[:80].lower())) > 2 and (line.startswith("MI") or is_random(line, 32))
