"""Which rollouts belong to a thread's subagents.

A subagent's rollout is named like any other, and only its first line names its parent. It holds
no conversation of its own, and so gets no digest.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from time import gmtime, strftime

from openloops.adapters.agents import Transcript
from openloops.adapters.agents.codex import files
from openloops.adapters.files import entries, version
from openloops.core.agents.codex.threads import parent_named_in
from openloops.core.text import regex
from openloops.core.times import DAY, moment


def parent_of(path: str) -> str:
    """The id of the thread that started this rollout's, or "" if a user did."""
    return parent_named_in(files.first_line(path))


def subagent_files(transcript: Transcript) -> list[str]:
    """The rollouts of a thread's subagents, and of their subagents in turn."""
    listings = []
    for folder in _folders_to_search(transcript):
        with suppress(OSError):
            listings.append(_children_by_parent(folder, version(os.stat(folder))))
    family, paths = [transcript.session], []
    for parent in family:  # The list grows as children are found.
        for listing in listings:
            for thread, path in listing.get(parent, ()):
                if thread not in family:
                    family.append(thread)
                    paths.append(path)
    return sorted(paths, key=os.path.basename)


def _folders_to_search(transcript: Transcript) -> list[str]:
    """The archive, and the folders of the days on which the thread was in use."""
    home = os.path.dirname(transcript.root)
    first_file = transcript.earlier[0] if transcript.earlier else transcript.path
    named = regex(files.ROLLOUT_NAME).fullmatch(os.path.basename(first_file))
    began = moment(named[1]) if named else 0
    # The folders go by local time, in a zone that we do not know, so we add a day at each end.
    first_day = _day(began - DAY)
    last_day = _day(max(began, transcript.modified) + DAY)
    folders = [os.path.join(home, files.ARCHIVED), os.path.dirname(transcript.path)]
    folders += _day_folders(os.path.join(home, files.LIVE), "", first_day, last_day)
    return list(dict.fromkeys(folders))


def _day(at: float) -> str:
    return strftime("%Y%m%d", gmtime(max(0, at)))


def _day_folders(folder: str, date_so_far: str, first_day: str, last_day: str) -> Iterator[str]:
    """Descend through years and months to the folders of the days in a range."""
    if len(date_so_far) >= len(first_day):
        yield folder
        return
    with suppress(OSError):
        for name in os.listdir(folder):
            date = date_so_far + name
            if name.isdigit() and first_day[: len(date)] <= date <= last_day[: len(date)]:
                yield from _day_folders(os.path.join(folder, name), date, first_day, last_day)


@lru_cache(maxsize=4096)
def _children_by_parent(folder: str, folder_version: str) -> dict[str, list[tuple[str, str]]]:
    """The id and the path of each subagent in a folder, by its parent's id."""
    children: dict[str, list[tuple[str, str]]] = {}
    for thread, entry in files.rollouts_among(entries(folder)):
        if entry.is_file() and (parent := parent_of(entry.path)):
            children.setdefault(parent, []).append((thread, entry.path))
    return children
