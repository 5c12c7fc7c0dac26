"""Writing into a digest what its session changed. `changes.py` reads it back."""

from collections.abc import Sequence
from functools import partial
from posixpath import basename, join, normpath

from openloops.core.digest.cleaning import DigestCleaner, clean_time
from openloops.core.digest.commits import printed_commits
from openloops.core.digest.markdown import bullets, code
from openloops.core.loops.git import request
from openloops.core.loops.loop import Loop
from openloops.core.text import regex
from openloops.core.transcript.session import Session

MOST_EDITS = 100
MOST_COMMITS = 5  # The latest ones. Each holds those before it.
MOST_NAMED = 30

_MOVES_OR_DISCARDS = r"(?:^|[;&\n]) ?(rm|mv|git (?:rm|mv|restore|checkout --)) ([^;&|\n]*)"
_FILE_NAME = r"(?<![\w./:@~-])(?:[\w.@\[\]-]{1,60}/){0,12}[\w-][\w.-]{1,80}\.[a-z]{1,6}(?![\w(/-])"


def write_changes(session: Session, loops: Sequence[Loop], cwd: str, cleaner: DigestCleaner) -> str:
    """The text of the digest's section. It is "" unless a loop's check needs it."""
    requests = {request.request_of(loop, session.last_user_prompt) for loop in loops}
    if not requests - {"", request.CHANGE}:
        return ""
    clean = partial(cleaner.line, "files")
    edits = _last_edits(session)
    lines = [
        f"edited {code(clean(path).removeprefix(f'{cwd}/'))} at {_time(at)}"
        for path, at in list(edits.items())[-MOST_EDITS:]
    ]
    others = [
        f"committed `{digits}` on {code(clean(branch))} at {_time(at)}: {clean(subject)}"
        for digits, subject, at, branch in list(printed_commits(session.deeds))[-MOST_COMMITS:]
    ]
    if request.GO_AHEAD in requests:
        others += [f"proposed to change {code(clean(name))}" for name in _named(session)]
    parts = (bullets(lines, MOST_EDITS, len(edits)), bullets(others, len(others)))
    return "\n".join(filter(None, parts))


def _time(at: str) -> str:
    return clean_time(at) or "undated"


def _last_edits(session: Session) -> dict[str, str]:
    """When each file was last edited, oldest first, without those that the session threw away."""
    # Only the latest deeds are kept, so any other file was edited before those.
    edits = dict.fromkeys(session.files, session.started_at)
    for deed in session.deeds:
        if deed.kind == "edit":
            edits.pop(deed.text, None)
            edits[deed.text] = deed.at
        elif deed.ok:
            for verb, operands in regex(_MOVES_OR_DISCARDS).findall(deed.text):
                _follow(verb, operands.split(), session.cwd, edits)
    return edits


def _follow(verb: str, operands: list[str], cwd: str, edits: dict[str, str]) -> None:
    """An edit that this does not follow is still looked for, so its loop only stays open."""
    if "--staged" in operands or "-S" in operands:
        return
    paths = [normpath(join(cwd, word.strip("'\""))) for word in operands if word[0] != "-"]
    if not verb.endswith("mv"):
        for path in paths:
            edits.pop(path, None)
    elif len(paths) == 2 and paths[0] in edits:
        edits[paths[1]] = edits.pop(paths[0])


def _named(session: Session) -> list[str]:
    """A file that the session edited itself is its work so far, and no part of what it proposes."""
    edited = {basename(path.replace("\\", "/")) for path in session.files}
    proposal = session.pending_question or session.last_assistant_text
    names = regex(_FILE_NAME).findall(proposal.replace(f"{session.cwd}/", ""))
    return [name for name in dict.fromkeys(names) if basename(name) not in edited][:MOST_NAMED]
