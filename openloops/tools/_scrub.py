"""The scrubber, as a Python caller meets it."""

from openloops.adapters import paths
from openloops.core import scrub as rules


def scrub(text: str, *, aliases: rules.Aliases | None = None, where: str = "") -> str:
    """`text` with home folders rewritten; raises `CredentialFound` if it holds a credential."""
    return rules.scrub(
        text, aliases=paths.home_aliases() if aliases is None else aliases, where=where
    )
