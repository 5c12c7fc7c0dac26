"""Finds credentials in text."""

import re
from typing import NamedTuple

_PATTERNS = {
    "github-token": r"gh[pousr]_[A-Za-z0-9][\w.-]{29,}",
    "anthropic-key": r"sk-ant-[a-z]+\d\d-[\w-]{40,}",
    "aws-key-id": r"AKIA(?![A-Z2-7]{9}EXAMPLE)[A-Z2-7]{16}",
}


class Finding(NamedTuple):
    """The kind of a credential, and where it lies."""

    pattern_name: str
    start: int
    end: int


def find_credential(text: str) -> Finding | None:
    """The earliest credential in `text`."""
    found = [Finding(n, *m.span()) for n, p in _PATTERNS.items() if (m := re.search(p, text))]
    return min(found, key=lambda finding: finding.start, default=None)


def withhold_credentials(text: str) -> str:
    """Replace each credential by a notice that names its kind."""
    for name, pattern in _PATTERNS.items():
        text = re.sub(pattern, f"[withheld: {name}]", text)
    return text
