"""A credential costs the section or field that holds it, whole, and nothing more."""

import re
from typing import NamedTuple

from openloops.core.scrub import Aliases, find_credential, rewrite_homes
from openloops.core.text import plain

_NOTICE = re.compile(r"\[withheld: matched the (.{1,80}) pattern at offset (\d+)\]")


class Withheld(NamedTuple):
    pattern_name: str
    offset: int


def clean(text: str, aliases: Aliases) -> str:
    """`text` made fit to store, or a notice in its place. Cleaning twice changes nothing."""
    if not text:
        return text
    text = rewrite_homes(plain(text), aliases)
    if found := find_credential(text):
        return f"[withheld: matched the {found.pattern_name} pattern at offset {found.start}]"
    return text


def withheld(text: str) -> Withheld | None:
    """What a notice from `clean` says; None for any other text."""
    match = _NOTICE.fullmatch(text)
    return Withheld(match[1], int(match[2])) if match else None
