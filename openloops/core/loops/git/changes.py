"""What a session changed, as its digest keeps it. The transcript may be gone when git is asked."""

from typing import NamedTuple

from openloops.core.digest import sections
from openloops.core.loops.git import request
from openloops.core.text import regex
from openloops.core.times import moment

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
