"""Session ids, source labels, and the keys under which a store holds digests."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import chain, pairwise
from typing import NamedTuple

from openloops.core.errors import UsageError
from openloops.core.text import checksum, regex

OPEN, ARCHIVE = STATES = ("open", "archive")
EARLIER = "earlier"  # The folder of the digests that were set aside. No list shows them.
KINDS = ("question", "handoff", "deferred", "waiting", "failing", "cut-off", "unfinished")
SHORT_ID = 8  # Lists show this many characters of an id, unless two ids need more to differ.

# Such a name is safe as a file name and as an argument: it is not hidden, and not like a flag.
_SAFE = re.compile(r"[A-Za-z0-9_][A-Za-z0-9._-]{0,199}")
_KEY = re.compile(rf"[^/.][^/]*/(?:{OPEN}|{ARCHIVE})/(?!README\.md)[^/.][^/]*\.md")
SAFE_NAMES = "letters, digits, '.', '_' and '-', not starting with '.' or '-'"
_SET_ASIDE_KEY = rf"[^/.][^/]*/{EARLIER}/[^/.][^/]*\.txt"

UUID_LENGTH = 36

# These ids begin with a clock, so sessions that began at about the same time share their start.
_UUID_7 = r"[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}"
_CLOCK_ID = re.compile(rf"ses_[0-9a-f]{{12}}\w+|\d{{13}}(?:_\w+)?|({_UUID_7})")
# Lists have always shown the start of this agent's ids, and people have written those down.
_SHOWN_BY_START = "codex"

# When two machines change one file, a sync program keeps both, and adds this to one's name.
_COPY_SUFFIX = r"""(?x)
    (?: [ ]\d+                                 # iCloud
      | [ ]\(.*                                # Dropbox, Nextcloud, Google Drive, our git recipe
      | [ ](?:-[ ])?[Cc]opy\b.*                # Finder, Explorer
      | [._](?:sync-)?conflict-\d{8}-\d{6}.*   # Syncthing, ownCloud
      | (?<=^[0-9a-f-]{24}[0-9a-f]{12})-\w*[A-Z][\w-]*   # OneDrive: a UUID, then a computer's name
      | \.orphaned-\d.*                        # Claude Code does the same to a transcript
    )$"""


class KeyParts(NamedTuple):
    """What a store key says about its digest."""

    source: str
    state: str  # `OPEN`, `ARCHIVE` or `EARLIER`.
    session: str
    is_copy: bool  # The file is a conflict copy, so its name is more than the session's id.


def is_safe(name: str) -> bool:
    return _SAFE.fullmatch(name) is not None


def checked_source(source: str) -> str:
    if not is_safe(source):
        raise UsageError(f"{source!r} cannot be a source label; use {SAFE_NAMES}")
    return source


def as_label(text: str) -> str:
    """The one spelling of a source label: `My Mac.Local` gives `my-mac.local`."""
    dashed = re.sub(r"[^A-Za-z0-9._-]+", "-", text).lower()
    return dashed.lstrip("-.").rstrip("-")[:200] or "local"


def digest_key(source: str, state: str, session_key: str) -> str:
    """The key under which a store holds a session's digest."""
    if state not in STATES:
        raise UsageError(f"{state!r} is not a state; use open or archive")
    if not is_safe(session_key):
        raise UsageError(f"{session_key!r} cannot be a session id; use {SAFE_NAMES}")
    return f"{checked_source(source)}/{state}/{session_key}.md"


def set_aside_key(key: str, text: str) -> str:
    """The key under which a digest is kept when another takes its place."""
    parts = split_key(key)
    return f"{parts.source}/{EARLIER}/{parts.session}.{checksum(text):08x}.txt"


def split_key(key: str) -> KeyParts:
    """Take apart the key of a digest, or of one that was set aside."""
    source, state, file_name = key.split("/")
    name = file_name.rpartition(".")[0]
    session = without_copy_suffix(name)
    is_copy = session != name
    if state == EARLIER:
        session = regex(r"\.[0-9a-f]{8}$").sub("", session)
    return KeyParts(source, state, session, is_copy)


def without_copy_suffix(name: str) -> str:
    """A file's name, given without its extension, as it was before a conflict copy was made."""
    # The pattern is slow, and a plain id cannot match it.
    if " " in name or "." in name or "_" in name or len(name) > UUID_LENGTH:
        return regex(_COPY_SUFFIX).sub("", name) or name
    return name


def is_set_aside_key(key: str) -> bool:
    return regex(_SET_ASIDE_KEY).fullmatch(key) is not None


def is_digest_key(key: str) -> bool:
    """False for anything else that lies in a store, such as a README."""
    return _KEY.fullmatch(key) is not None


def split_loop_id(given: str) -> tuple[str, str]:
    """Split `e140.312` into the start of a session's id and a loop's number, which may be empty."""
    start, dot, number = given.rpartition(".")
    return (start, number) if dot and start and number.isdecimal() else (given, "")


def alias(session: str) -> str:
    """A second name for an id that begins with a clock, and "" for any other.

    It depends on the id alone, and its start is as good as random. It must never change.
    """
    if not _CLOCK_ID.fullmatch(session):
        return ""
    return f"{checksum(session):08x}{checksum(session[::-1]):08x}"


def may_begin_alias(given: str) -> bool:
    return regex("[0-9a-f]{1,16}").fullmatch(given) is not None


def named_by(given: str, sessions: Iterable[str]) -> list[str]:
    """The sessions whose id or alias starts with `given`."""
    if may_begin_alias(given):
        return [one for one in sessions if one.startswith(given) or alias(one).startswith(given)]
    return [one for one in sessions if one.startswith(given)]


def short_id(session: str, agent: str = "", *, length: int = SHORT_ID) -> str:
    """What to call a session where the other sessions are not at hand."""
    return _shown_name(session, agent)[:length]


def _shown_name(session: str, agent: str) -> str:
    """The id, or its alias. Several agents use UUIDs of version 7, so those depend on the agent."""
    clock = _CLOCK_ID.fullmatch(session)
    if clock is None or (clock[1] and agent in ("", _SHOWN_BY_START)):
        return session
    return alias(session)


def short_ids(
    sessions: Iterable[str], agents: Mapping[str, str] | None = None, others: Collection[str] = ()
) -> dict[str, str]:
    """For each session, the shortest start of its id or alias that names no other.

    `agents` gives the agent of each session for which that is known. `others` are more sessions to
    be told apart from, whose own short ids are not wanted.
    """
    ids, agents = sorted(set(sessions)), agents or {}
    shown = {session: _shown_name(session, agents.get(session, "")) for session in ids}
    starts = {name[:SHORT_ID] for name in shown.values()}
    aliases = map(alias, filter(_CLOCK_ID.fullmatch, chain(ids, others)))
    names = sorted({name for name in chain(ids, others, aliases) if name[:SHORT_ID] in starts})
    lengths = dict.fromkeys(names, SHORT_ID)
    for one, other in pairwise(names):
        if one[:SHORT_ID] == other[:SHORT_ID]:
            needed = next(n for n in range(SHORT_ID, len(other) + 1) if one[:n] != other[:n])
            lengths[one], lengths[other] = max(lengths[one], needed), needed
    return {session: name[: lengths[name]] for session, name in shown.items()}
