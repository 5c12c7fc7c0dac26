"""Decides whose commands may run.

Anyone can open an issue in a public repository, so trusting its owner is not enough. Everyone who
wrote a part of the issue's body must be trusted too.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openloops.core.github.issues import PROBLEM, Issue, count_of, repo_of, text_of
from openloops.core.nested import dig


class Trust(NamedTuple):
    owners: Sequence[str] | None  # None trusts every owner.
    authors: Sequence[str]
    vouched: bool = False  # The caller gave the issues, and answers for those with no author.

    def objection(self, issue: Issue) -> str:
        """Why this issue's predicate may not run, and how to allow it; or ""."""
        owner = repo_of(issue).partition("/")[0]
        if self.owners is not None and not _among(owner, self.owners):
            return (
                f"the owner {owner or '?'} is not trusted; "
                "name it in --owners (in Python, owners= or trusted_owners=)"
            )
        if issue.get(PROBLEM):
            return f"it is not certain who wrote this: {issue[PROBLEM]}"
        for verb, writer in self._writers(issue):
            if objection := self._objection_to(writer):
                return f"{verb} by {objection}"
        if not _has_every_edit(issue):
            return "GitHub did not show everyone who edited it; file the issue anew"
        return ""

    def _writers(self, issue: Issue) -> Iterator[tuple[str, object]]:
        """Each account that wrote to the body, with the words for what it did."""
        if "author" in issue or "user" in issue or not self.vouched:
            yield "written", issue.get("author") or issue.get("user")
        if issue.get("editor") or issue.get("lastEditedAt"):
            yield "last edited", issue.get("editor")
        # Someone who edits one line, or ticks a box, has not read what an earlier editor added.
        for edit in _edits(issue):
            yield "edited earlier", dig(edit, "editor")

    def _objection_to(self, writer: object) -> str:
        login = writer if isinstance(writer, str) else text_of(writer, "login")
        kind = text_of(writer, "__typename", "type")
        if not login:
            return "an account that is deleted or hidden; file the issue anew"
        if kind == "Mannequin":
            # Whoever imports a repository chooses these names, so one proves nothing.
            return f"a mannequin named {login}, which an import made; file the issue anew"
        if kind == "Bot" or dig(writer, "is_bot"):
            # GraphQL drops an app's suffix, without which it would pass for the user of that name.
            login = login.removeprefix("app/").removesuffix("[bot]") + "[bot]"
        if _among(login, self.authors):
            return ""
        argument = f"'{login}'" if "[" in login else login
        return (
            f"{login}, who is not trusted; read the command, then allow it with "
            f"--trust {argument} or OPENLOOPS_TRUSTED_AUTHORS"
        )


def _edits(issue: Issue) -> list[object]:
    nodes = dig(issue, "userContentEdits", "nodes")
    return nodes if isinstance(nodes, list) else []


def _has_every_edit(issue: Issue) -> bool:
    if "userContentEdits" not in issue:
        return True  # A caller's own issues need have no history.
    if issue["userContentEdits"] is None:
        return not issue.get("lastEditedAt")
    return len(_edits(issue)) >= count_of(issue, "userContentEdits", "totalCount")


def _among(login: str, logins: Sequence[str]) -> bool:
    return login.lower() in (other.lower() for other in logins)
