"""The checks and the reviews of a made-up pull request.

Its keys are `head` and `base`; `checks` (a check run's name to its conclusion, or to None while it
runs); `statuses` (a commit status's name to its state); `reviews` (each reviewer's last verdict);
`reviewDecision`; `checked` and `reviewed` in days ago; and `checksHidden`, for a token that may not
read checks.
"""

from collections.abc import Callable
from typing import Any

from tests.rigs.github.schema import ApiError, Obj, connection


def pull_fields(raw: Obj, days_ago: Callable[[float], str | None]) -> Obj:
    checked, reviewed = days_ago(raw.get("checked", 0)), days_ago(raw.get("reviewed", 0))
    runs = [
        {
            "__typename": "CheckRun",
            "name": name,
            "status": "COMPLETED" if conclusion else "IN_PROGRESS",
            "conclusion": conclusion,
            "completedAt": checked if conclusion else None,
        }
        for name, conclusion in raw.get("checks", {}).items()
    ]
    statuses = [
        {"__typename": "StatusContext", "context": name, "state": state, "createdAt": checked}
        for name, state in raw.get("statuses", {}).items()
    ]
    reviews = [{"state": state, "submittedAt": reviewed} for state in raw.get("reviews", [])]

    def rollup(_: Any) -> Obj | None:
        if raw.get("checksHidden"):
            raise ApiError("FORBIDDEN", "Resource not accessible by personal access token")
        results = {*raw.get("checks", {}).values(), *raw.get("statuses", {}).values()}
        if not results:
            return None
        state = "PENDING" if results & {None, "PENDING"} else "SUCCESS"
        if results & {"FAILURE", "ERROR", "TIMED_OUT", "CANCELLED"}:
            state = "FAILURE"
        return {"state": state, "contexts": lambda _, **args: connection(runs + statuses, args)}

    return {
        "headRefName": raw.get("head", "topic"),
        "baseRefName": raw.get("base", "main"),
        "reviewDecision": raw.get("reviewDecision"),
        "latestOpinionatedReviews": lambda _, **args: connection(reviews, args),
        "commits": lambda _, **args: connection([{"commit": {"statusCheckRollup": rollup}}], args),
    }
