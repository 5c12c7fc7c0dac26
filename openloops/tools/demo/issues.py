"""Made-up issues to go with the bundled sessions. No command runs, and GitHub is not asked."""

from datetime import datetime, timedelta
from typing import Any

from openloops.core.github.results import Blocked, Owed
from openloops.tools.blocked import blocked
from openloops.tools.owed import owed

_HAS_BUCKET = "gh variable list --repo demo/infra | grep -q BACKUP_BUCKET"
_HAS_KEY = '[ "$(gh api repos/demo/handbook/keys --jq length)" -gt 0 ]'
_EXIT_STATUSES = {_HAS_BUCKET: 1, _HAS_KEY: 0}

# Each task has a reference, an age in days, a title and a Verify: field.
_TASKS = (
    ("infra#41", 2, "Add BACKUP_BUCKET to the repository's variables", f"`{_HAS_BUCKET}`"),
    ("billing#88", 9, "Choose the night of the ledger cut-over", "none possible - a decision"),
    ("handbook#7", 14, "Add a deploy key so that CI can publish", f"`{_HAS_KEY}`"),
)
# Each has a reference, an age in days, a title, a blocker, and the days since that closed.
_WAITING = (
    ("webshop#198", 21, "Drop the currency workaround at checkout", "billing#73", 5),
    ("webshop#205", 36, "Make search forgive typos", "infra#38", None),
)


def sample_owed(now: datetime) -> Owed:
    issues = [
        {**_issue(now, ref, days, title), "body": f"**Verify:** {field}"}
        for ref, days, title, field in _TASKS
    ]
    return owed(issues_source=issues, run_predicate=_EXIT_STATUSES.__getitem__, now=now)


def sample_blocked(now: datetime) -> Blocked:
    issues, edges = [], {}
    for ref, days, title, blocker, closed in _WAITING:
        issues.append(_issue(now, ref, days, title))
        state = {"state": "closed", "closedAt": _ago(now, closed)} if closed else {"state": "open"}
        edges[f"demo/{ref}"] = [{**_named(blocker), **state}]
    return blocked(issues_source=issues, blockers_source=edges, now=now)


def _issue(now: datetime, ref: str, days: int, title: str) -> dict[str, Any]:
    return {**_named(ref), "title": title, "createdAt": _ago(now, days)}


def _named(ref: str) -> dict[str, Any]:
    """The sample issues have no URL, since a link would lead to somebody's real repository."""
    repo, number = ref.split("#")
    return {"repository": f"demo/{repo}", "number": int(number)}


def _ago(now: datetime, days: int) -> str:
    return (now - timedelta(days)).isoformat()
