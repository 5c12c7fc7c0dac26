"""What a session changed, as its digest keeps it. The transcript may be gone when git is asked."""

from collections.abc import Callable, Iterator, Sequence
from posixpath import basename
from typing import NamedTuple

from openloops.core.digest import sections
from openloops.core.digest.markdown import bullets, code
from openloops.core.loops.git import request
from openloops.core.loops.loop import Loop
from openloops.core.text import regex
from openloops.core.times import in_utc, moment
from openloops.core.transcript.session import Deed, Session

MOST_EDITS = 100
MOST_COMMITS = 5  # The latest ones. Each holds those before it.
MOST_NAMED = 30

# What `git commit` prints first, such as `[main (root-commit) 1a2b3c4] Add a parser`.
_COMMITTED = r"(?m)^\[(detached HEAD|\S+)(?: \([^)\n]*\))? ([0-9a-f]{7,64})\] (.*)"
_DISCARDS = r"(?:^|[;&|\n]) *(?:rm|mv|git (?:rm|mv|restore|checkout(?: HEAD)? --)) ([^;&|\n]*)"
_FILE_NAME = r"(?<![\w./:@~-])(?:[\w.@\[\]-]{1,60}/){0,12}[\w-][\w.-]{1,80}\.[a-z]{1,6}(?![\w(/-])"
_CODE = r"`+ ?(.+?) ?`+"
_TIME = r"(\S+)"


class Edit(NamedTuple):
    path: str  # From the session's folder if it lies inside that.
    at: float  # When it was last edited, or 0 if the digest does not say.


class OwnCommit(NamedTuple):
    hash: str  # Its first few digits.
    branch: str
    at: float
    subject: str


class Changes(NamedTuple):
    edits: tuple[Edit, ...] = ()
    lists_every_edit: bool = True
    commits: tuple[OwnCommit, ...] = ()
    named: tuple[str, ...] = ()  # The files that a plan or a proposed fix names.
    pull_requests: tuple[request.PullRequest, ...] = ()
    last_prompt: str = ""
    last_prompt_at: float = 0


def write_section(
    session: Session, loops: Sequence[Loop], cwd: str, clean: Callable[[str], str]
) -> str:
    """The text of the digest's section. It is "" unless a loop's check needs it."""
    requests = {request.request_of(loop, session.last_user_prompt) for loop in loops}
    if not requests - {"", request.CHANGE}:
        return ""
    edits = _last_edits(session)
    lines = [
        f"edited {code(clean(path).removeprefix(f'{cwd}/'))} at {_time(at)}"
        for path, at in list(edits.items())[-MOST_EDITS:]
    ]
    others = [
        f"committed `{digits[:12]}` on {code(clean(branch))} at {_time(at)}: {clean(subject)}"
        for branch, digits, subject, at in list(_commits(session.deeds))[-MOST_COMMITS:]
    ]
    if request.GO_AHEAD in requests:
        others += [f"proposed to change {code(clean(name))}" for name in _named(session)]
    parts = (bullets(lines, MOST_EDITS, len(edits)), bullets(others, len(others)))
    return "\n".join(filter(None, parts))


def _time(at: str) -> str:
    return in_utc(at) if moment(at) else "undated"


def _last_edits(session: Session) -> dict[str, str]:
    """When each file was last edited, oldest first, without those that the session threw away."""
    # Only the latest deeds are kept, so any other file was edited before those.
    edits = dict.fromkeys(session.files, session.started_at)
    for deed in session.deeds:
        if deed.kind == "edit":
            edits.pop(deed.text, None)
            edits[deed.text] = deed.at
        elif deed.ok and (operands := regex(_DISCARDS).findall(deed.text)):
            gone = [word.strip("'\"").removeprefix("./") for word in " ".join(operands).split()]
            endings = tuple(f"/{word.lstrip('/')}" for word in gone)
            edits = {path: at for path, at in edits.items() if not path.endswith(endings)}
    return edits


def _commits(deeds: Sequence[Deed]) -> Iterator[tuple[str, str, str, str]]:
    """The command may have failed as a whole, as when a push followed the commit."""
    for deed in deeds:
        if deed.kind == "command" and "commit" in deed.text:
            for branch, digits, subject in regex(_COMMITTED).findall(deed.output):
                yield branch, digits, subject, deed.at


def _named(session: Session) -> list[str]:
    """A file that the session edited itself is its work so far, and no part of what it proposes."""
    edited = {basename(path.replace("\\", "/")) for path in session.files}
    proposal = session.pending_question or session.last_assistant_text
    names = regex(_FILE_NAME).findall(proposal.replace(f"{session.cwd}/", ""))
    return [name for name in dict.fromkeys(names) if basename(name) not in edited][:MOST_NAMED]


def read_changes(digest: str) -> Changes:
    """A digest without the section still lists the last files that were edited, without times."""
    before, _, pointers = digest.rpartition(f"\n## {sections.POINTERS}\n")
    heading, _, text = before.rpartition("\n## ")[2].partition("\n")
    if not heading.startswith((sections.CHANGES, sections.FILES)):
        text = ""
    edits = regex(rf"(?m)^- (?:edited )?{_CODE}(?: at {_TIME})?$").findall(text)
    commit = rf"(?m)^- committed `([0-9a-f]{{7,12}})` on {_CODE} at {_TIME}: (.*)"
    asked = regex(rf"\n## {sections.LAST_PROMPT} \({_TIME}\)\n\n((?s:.*?))\n\n?(?:## |\Z)")
    prompt_at, prompt = ([("", ""), *asked.findall(before)])[-1]
    return Changes(
        edits=tuple(Edit(path, moment(at)) for path, at in edits),
        lists_every_edit="\n- *" not in text,
        commits=tuple(
            OwnCommit(digits, branch, moment(at), subject)
            for digits, branch, at, subject in regex(commit).findall(text)
        ),
        named=tuple(regex(rf"(?m)^- proposed to change {_CODE}$").findall(text)),
        pull_requests=tuple(request.pull_requests_in(pointers)),
        last_prompt=prompt,
        last_prompt_at=moment(prompt_at),
    )
