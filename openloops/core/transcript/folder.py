"""A folder that paths can be compared with, although its own path is not kept."""

from urllib.parse import unquote

from msgspec import Struct

from openloops.core.text import checksum


class Folder(Struct, frozen=True):
    """A checkpoint may hold only scrubbed text, and a scrubbed path no longer matches the paths in
    later records. Its length and checksum still do."""

    length: int = 0
    checksum: int = 0

    @classmethod
    def at(cls, path: str) -> "Folder":
        path = path.rstrip("/\\")
        return cls(len(path), checksum(path))

    def holds(self, path: str) -> bool:
        """Whether the path is this folder or lies inside it."""
        start, rest = path[: self.length], path[self.length :]
        at_boundary = not rest or rest.startswith(("/", "\\"))
        return self.length > 0 and at_boundary and checksum(start) == self.checksum

    def relative(self, path: str) -> str:
        """A path or `file:` URL, made relative if it is inside. The folder itself is "."."""
        if path.startswith("file://"):
            path = unquote(path.removeprefix("file://"))
            if path[2:3] == ":":  # A Windows drive, as in /C:/code.
                path = path[1:].replace("/", "\\")
        if self.holds(path):
            path = path[self.length + 1 :]
        if trimmed := path.removeprefix("./").rstrip("/\\"):
            return trimmed
        is_root = path.startswith(("/", "\\"))
        return path[0] if is_root else "."
