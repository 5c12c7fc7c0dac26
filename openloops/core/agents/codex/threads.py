"""What a rollout's first record says of its thread: who started it, and where."""

from openloops.core.agents.codex.shapes import PAYLOADS, RECORDS, Payload
from openloops.core.nested import dig
from openloops.core.transcript.records import text_at


def parent_named_in(line: bytes) -> str:
    """The id of the parent thread, if this is the first line of a subagent's rollout, or ""."""
    for record in filter(None, RECORDS.decode(line)):
        for meta in filter(None, PAYLOADS.decode(memoryview(record.payload))):
            if subagent_name(meta):
                spawn = dig(meta.source, "subagent", "thread_spawn")
                return meta.parent_thread_id or text_at(spawn, "parent_thread_id")
    return ""


def subagent_name(meta: Payload) -> str:
    """What to call a thread that Codex started for itself; "" for a user's."""
    kind = dig(meta.source, "subagent") or dig(meta.source, "internal")
    is_child = meta.parent_thread_id and not meta.forked_from_id
    if not kind and not is_child:
        return ""
    role = meta.agent_nickname or (kind if isinstance(kind, str) else "subagent")
    # Nicknames are reused and ids begin with the time, so the id's end tells two agents apart.
    return f"{role}-{(meta.id or '')[-8:]}"


def is_scripted(meta: Payload) -> bool:
    return (
        meta.source in ("exec", "mcp")
        or meta.thread_source == "automation"
        or (meta.originator or "").startswith(("codex_exec", "codex_sdk"))
    )
