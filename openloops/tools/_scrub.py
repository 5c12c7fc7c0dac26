"""`openloops.scrub`: the scrubber for Python callers, which knows this user's home folder."""

from openloops.adapters import paths
from openloops.core import scrub as rules


def scrub(text: str, *, aliases: rules.Aliases | None = None, where: str = "") -> str:
    """Return `text` with home folders rewritten, or raise `CredentialFound` if it holds one."""
    if aliases is None:
        aliases = paths.home_aliases()
    return rules.scrub(text, aliases=aliases, where=where)
