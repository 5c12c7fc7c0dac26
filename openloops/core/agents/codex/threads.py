"""What a rollout's first record says of its thread: who started it, and where."""

from urllib.parse import unquote

from msgspec import Struct

from openloops.core.agents.codex.shapes import PAYLOADS, RECORDS, Payload, checksum, found, text_at


def parent_named_in(line: bytes) -> str:
    """The id of the thread that spawned the one whose rollout begins so, or ""."""
    for record in filter(None, RECORDS.decode(line)):
        for meta in filter(None, PAYLOADS.decode(memoryview(record.payload))):
            if subagent_name(meta):
                spawn = found(meta.source, "subagent", "thread_spawn")
                return meta.parent_thread_id or text_at(spawn, "parent_thread_id")
    return ""


def subagent_name(meta: Payload) -> str:
    """What to call a thread that Codex started for itself; "" for a user's."""
    kind = found(meta.source, "subagent") or found(meta.source, "internal")
    if not kind and (meta.forked_from_id or not meta.parent_thread_id):
        return ""
    role = meta.agent_nickname or (kind if isinstance(kind, str) else "subagent")
    # Names are used again, and ids begin with the time: the end tells two agents apart.
    return f"{role}-{(meta.id or '')[-8:]}"


def is_scripted(meta: Payload) -> bool:
    return (
        meta.source in ("exec", "mcp")
        or meta.thread_source == "automation"
        or (meta.originator or "").startswith(("codex_exec", "codex_sdk"))
    )


class Folder(Struct, frozen=True):
    """The thread's working folder, known without holding its path.

    Codex names one place by a whole path, a relative one or none at all. Joining them to a stored
    path would give another text once that was scrubbed, so all are made relative instead.
    """

    length: int = 0
    mark: int = 0

    @classmethod
    def at(cls, path: str) -> "Folder":
        path = path.rstrip("/\\")
        return cls(len(path), checksum(path))

    def relative(self, path: str) -> str:
        if path.startswith("file://"):
            path = unquote(path.removeprefix("file://"))
            path = path[1:].replace("/", "\\") if path[2:3] == ":" else path
        start, rest = path[: self.length], path[self.length :]
        if self.length and rest[:1] in "/\\" and checksum(start) == self.mark:
            path = rest[1:]
        return path.removeprefix("./").rstrip("/\\") or path[:1].strip(".") or "."
