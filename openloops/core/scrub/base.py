"""The result of every rule that finds credentials."""

from typing import NamedTuple


class Credential(NamedTuple):
    """The kind of a credential, and where its secret part lies."""

    pattern_name: str
    start: int
    end: int
