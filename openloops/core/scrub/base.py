"""What every rule is made of."""

import re
from functools import cache
from typing import NamedTuple


class Credential(NamedTuple):
    """The kind of a credential, and where its secret part lies."""

    pattern_name: str
    start: int
    end: int


@cache
def regex(source: str) -> re.Pattern[str]:
    """Compile on first use: compiling every rule would take longer than most runs."""
    return re.compile(source)


def words(text: str) -> frozenset[str]:
    """The set of the words in `text`."""
    return frozenset(text.split())
