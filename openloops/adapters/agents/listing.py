"""What the adapters share for looking through an agent's folders."""

import os

from openloops.adapters.files import entries


def entries_or_note(folder: str, unreadable: list[OSError]) -> list[os.DirEntry[str]]:
    """What a folder holds. If it cannot be read, the error is added to `unreadable` instead."""
    try:
        return entries(folder)
    except OSError as error:
        unreadable.append(error)
        return []
