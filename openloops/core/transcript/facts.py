"""The facts that a session records beside its conversation: titles, places, links and files."""

from typing import Any

from msgspec import Struct

from openloops.core.text import checksum
from openloops.core.transcript.events import EditCall, Link, Setting, Title, ToolResult
from openloops.core.transcript.folder import Folder
from openloops.core.transcript.said import Said, Scrub, bounded

# Each is far above what a digest shows. They only bound the memory of a runaway session.
MOST_LINKS = 1000
MOST_BRANCHES = 50
MOST_FILES = 200
MOST_SESSION_IDS = 256
# Only the latest folders are of use for getting back into a session.
MOST_LATER_FOLDERS = 8


class Facts(Struct):
    """Collections are keyed by the checksum of the raw text. So an entry that was scrubbed for a
    checkpoint is still recognised when the same text comes again."""

    settings: dict[str, str] = {}
    titles: dict[int, str] = {}  # By the id of the session that each is for. The latest is last.
    own_ids: list[int] = []
    home: Folder = Folder()
    later_folders: list[tuple[Folder, str]] = []  # The most recently used is last.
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
        elif event.name == "own_id":
            if checksum(event.value) not in self.own_ids:
                self.own_ids = [*self.own_ids, checksum(event.value)][-MOST_SESSION_IDS:]
        elif event.name == "cwd" and "cwd" in self.settings:
            self._work_in(event.value)
        else:
            self.settings[event.name] = bounded(event.value)
            is_first_folder = event.name == "cwd" and "moved_to" not in self.settings
            if is_first_folder or event.name == "moved_to":
                self.home = Folder.at(event.value)
                self.later_folders.clear()

    def _work_in(self, path: str) -> None:
        """The shell wanders through subfolders all the time, so those are not listed."""
        if self.home.holds(path):
            return
        known = (entry for entry in self.later_folders if entry[0].holds(path))
        used = next(known, (Folder.at(path), bounded(path)))
        others = [entry for entry in self.later_folders if entry[0] != used[0]]
        self.later_folders = [*others, used][-MOST_LATER_FOLDERS:]

    def add_title(self, event: Title) -> None:
        if event.text:
            self.titles.pop(checksum(event.session), None)
            self.titles[checksum(event.session)] = bounded(event.text)
            drop_oldest(self.titles, MOST_SESSION_IDS)

    def title_of(self, session: str) -> str:
        """The latest name that the user gave to this session, or to the one that it copies."""
        own = {checksum(""), checksum(session), *self.own_ids}
        titles = [title for owner, title in self.titles.items() if owner in own]
        if not titles and self.get("copy"):
            # A copy that was sent to the background does not say which session it came from.
            titles = list(self.titles.values())
        return titles[-1] if titles else ""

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
        self.later_folders = [(folder, scrub(path)) for folder, path in self.later_folders]
        mappings: list[dict[Any, str]] = [self.settings, self.titles, self.branches, self.files]
        for mapping in (*mappings, *self.editing.values()):
            for key, text in mapping.items():
                mapping[key] = scrub(text)


def drop_oldest(mapping: dict[Any, Any], most: int) -> None:
    """Keep a mapping to `most` entries after one was added."""
    if len(mapping) > most:
        del mapping[next(iter(mapping))]
