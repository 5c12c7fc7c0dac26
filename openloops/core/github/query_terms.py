"""Checks the names that go into a query, so that none can add a search term of its own."""

import re
from collections.abc import Iterable

from openloops.core.errors import UsageError

ME = "@me"  # GitHub reads this as whoever is logged in, which saves a request for the login.

_LOGIN = r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}"
REPOSITORY_NAME = rf"{_LOGIN}/[A-Za-z0-9_.-]{{1,100}}"
# Each kind of name has a pattern, and words that tell the user what to give instead.
_SHAPES = {
    "owner": (f"{_LOGIN}|{ME}", "the login of a user or an organisation, such as acme"),
    "author": (rf"{_LOGIN}(?:\[bot\])?", "a login, such as ada or 'renovate[bot]'"),
    "repository": (REPOSITORY_NAME, "owner/name, such as acme/widget"),
}


def split(names: str | Iterable[str] | None) -> list[str]:
    """Names separated by commas or spaces, each once. GitHub ignores their case."""
    text = names if isinstance(names, str) else " ".join(names or ())
    unique: dict[str, str] = {}
    for name in text.replace(",", " ").split():
        unique.setdefault(name.lower(), name)
    return list(unique.values())


def is_valid(kind: str, name: str) -> bool:
    return bool(re.fullmatch(_SHAPES[kind][0], name))


def checked(kind: str, names: str | Iterable[str] | None) -> list[str]:
    """The names as a list. One that is not a valid `kind` raises `UsageError`."""
    found = split(names)
    for name in found:
        if not is_valid(kind, name):
            raise UsageError(f"{name[:60]!r} is not a valid {kind}; give {_SHAPES[kind][1]}")
    return found


def checked_label(label: str) -> str:
    if not label.strip() or len(label) > 100 or re.search(r'["\\\x00-\x1f\ud800-\udfff]', label):
        raise UsageError(f"{label[:60]!r} is not a label that can be searched for")
    return label


def owners_in(alias: str) -> list[str]:
    """The owners that the expansion of a gh alias searches."""
    flags = r"""--owner[=\s]+["']?([^\s"';|&)]+)|(?<![\w-])(?:user|org):([^\s"';|&)]+)"""
    return split(flag or term for flag, term in re.findall(flags, alias.replace("\\\n", " ")))
