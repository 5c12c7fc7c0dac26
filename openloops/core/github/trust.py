"""Whose commands may run. A repository's owner says nothing of who wrote an issue in it."""

from collections.abc import Sequence
from typing import NamedTuple

from openloops.core.github.issues import PROBLEM, Issue, repo_of, text_of
from openloops.core.nested import dig


class Trust(NamedTuple):
    owners: Sequence[str] | None  # None trusts every owner
    authors: Sequence[str]
    vouched: bool = False  # the caller supplied the issues, and answers for those with no author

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
        writers = {}
        if "author" in issue or "user" in issue or not self.vouched:
            writers["written"] = issue.get("author") or issue.get("user")
        if issue.get("editor") or issue.get("lastEditedAt"):
            writers["last edited"] = issue.get("editor")
        for verb, writer in writers.items():
            login = writer if isinstance(writer, str) else text_of(writer, "login")
            if not login:
                return f"{verb} by an account that is deleted or hidden; file the issue anew"
            # GraphQL drops an app's suffix, without which it would pass for the user of that name.
            app = dig(writer, "__typename") == "Bot"
            name = f"{login.removesuffix('[bot]')}[bot]" if app else login
            if not _among(name, self.authors):
                word = f"'{name}'" if "[" in name else name
                return (
                    f"{verb} by {name}, who is not trusted; read the command, then allow it with "
                    f"--trust {word} or OPENLOOPS_TRUSTED_AUTHORS"
                )
        return ""


def _among(login: str, logins: Sequence[str]) -> bool:
    return login.lower() in (other.lower() for other in logins)
