"""What the loop detector reports."""

from typing import Literal, TypedDict

# Twice is an ordinary second try; past ten, the report comes too late to help.
THRESHOLDS = range(3, 11)
DEFAULT_THRESHOLD = 3

Kind = Literal["retry", "edit-retry", "same-test", "waiting"]
Status = Literal["active", "recovered", "changed", "unknown", "expired"]


class Case(TypedDict):
    """One episode of repeated failure. Its text is masked and bounded."""

    id: int  # in order of opening
    kind: Kind  # `waiting` is a poll that keeps failing, which is not being stuck
    status: Status
    count: int
    agent: str  # "main", or a subagent's id
    command: str
    cwd: str
    failure: str
    tests: list[str]
    files: list[str]  # edited between the failures: activity, not cause
    edit_retries: int
    first_call: int  # among the transcript's tool calls, from 1
    last_call: int
    first_at: str  # when that call was made
    last_at: str
    edited_since: bool  # an edit completed after the last failure
    passed_since: bool  # a later result suggests that the failure went away
    next_checks: list[str]  # empty once closed
