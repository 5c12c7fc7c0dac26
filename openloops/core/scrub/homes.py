"""Rewrites home paths, which name a person."""

import re
from collections.abc import Mapping

Aliases = Mapping[str, str]


def rewrite_homes(text: str, aliases: Aliases) -> str:
    """Replace each alias by its replacement, and any other home by `~other`."""
    for path, replacement in aliases.items():
        if path.strip("/") and path in text:
            text = re.sub(rf"(?<![\w.]){re.escape(path)}(?![\w-])", replacement, text)
    return re.sub(r"(?<![\w.~])/(?:Users|home)/[\w.-]*\w", "~other", text)
