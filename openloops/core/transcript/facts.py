"""The facts that a session records beside its conversation: titles, places, links and files."""

from typing import Any

from msgspec import Struct

from openloops.core.text import checksum
from openloops.core.transcript.events import EditCall, Link, Setting, ToolResult
from openloops.core.transcript.said import Said, Scrub, bounded

# Each is far above what a digest shows. They only bound the memory of a runaway session.
MOST_LINKS = 1000
MOST_BRANCHES = 50
MOST_FILES = 200


class Facts(Struct):
    """Collections are keyed by the checksum of the raw text. So an entry that was scrubbed for a
    checkpoint is still recognised when the same text comes again."""

    settings: dict[str, str] = {}
    branches: dict[int, str] = {}
    links: dict[int, Said] = {}
    files: dict[int, str] = {}  # The most recently edited is last.
    editing: dict[str, dict[int, str]] = {}  # The files of each edit that awaits its result.

    def get(self, name: str) -> str:
        return self.settings.get(name, "")

    def set(self, event: Setting) -> None:
        if not event.value:
            return
        if event.name == "branch":
            if len(self.branches) < MOST_BRANCHES:
                self.branches.setdefault(checksum(event.value), event.value)
        elif event.name == "cwd":
            self.settings.setdefault("cwd", bounded(event.value))
        else:
            self.settings[event.name] = bounded(event.value)

    def add_link(self, event: Link) -> None:
        self.links.setdefault(checksum(event.url), Said.of(event.url, event.at))
        drop_oldest(self.links, MOST_LINKS)

    def start_edit(self, event: EditCall) -> None:
        if len(self.editing) < MOST_FILES:
            self.editing[event.id] = {checksum(path): path for path in event.paths if path}

    def end_edit(self, event: ToolResult) -> None:
        edited = self.editing.pop(event.id)
        if event.outcome != "ok":
            return
        for key, path in edited.items():
            self.files.pop(key, None)
            self.files[key] = path
            drop_oldest(self.files, MOST_FILES)

    def scrub_state(self, scrub: Scrub) -> None:
        self.links = {key: link.scrubbed(scrub) for key, link in self.links.items()}
        mappings: list[dict[Any, str]] = [self.settings, self.branches, self.files]
        for mapping in (*mappings, *self.editing.values()):
            for key, text in mapping.items():
                mapping[key] = scrub(text)


def drop_oldest(mapping: dict[Any, Any], most: int) -> None:
    """Keep a mapping to `most` entries after one was added."""
    if len(mapping) > most:
        del mapping[next(iter(mapping))]
