"""Keeps credentials and home paths out of whatever is stored or shown."""

from openloops.core.scrub.base import Credential
from openloops.core.scrub.credentials import find_credential, withhold_credentials
from openloops.core.scrub.homes import Aliases, rewrite_homes

__all__ = [
    "Aliases",
    "Credential",
    "CredentialFound",
    "find_credential",
    "mask",
    "rewrite_homes",
    "scrub",
]

# Removing one credential can join the text around it into another, so `mask` goes over the text
# again. A text that still changes after this many passes was built to, and is withheld whole.
_MOST_PASSES = 8


class CredentialFound(ValueError):
    """Text holds something shaped like a credential. The match itself is never kept."""

    def __init__(self, pattern_name: str, offset: int, where: str = "") -> None:
        super().__init__(pattern_name, offset, where)
        self.pattern_name = pattern_name
        self.offset = offset
        self.where = where

    def __str__(self) -> str:
        place = f" in {self.where}" if self.where else ""
        return f"matched the {self.pattern_name} pattern at offset {self.offset}{place}"


def scrub(text: str, *, aliases: Aliases | None = None, where: str = "") -> str:
    """Return `text` with home paths rewritten, or raise `CredentialFound`."""
    if finding := find_credential(text):
        raise CredentialFound(finding.pattern_name, finding.start, where)
    return rewrite_homes(text, aliases or {})


def mask(text: str, aliases: Aliases) -> str:
    """Return `text` with each credential replaced by a notice and home paths rewritten."""
    for _ in range(_MOST_PASSES):
        masked = rewrite_homes(withhold_credentials(text), aliases)
        if masked == text:
            return text
        text = masked
    return "[withheld: nested-credentials]"
