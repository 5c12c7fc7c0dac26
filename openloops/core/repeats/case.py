"""What the detector of repeated failures reports."""

from typing import Literal, TypedDict

# Twice is an ordinary second try; past ten, the report comes too late to help.
THRESHOLDS = range(3, 11)
DEFAULT_THRESHOLD = 3

Kind = Literal["retry", "edit-retry", "same-test", "waiting"]
Status = Literal["active", "recovered", "changed", "unknown", "expired"]


class Case(TypedDict):
    """One episode of repeated failure. Its text is masked and bounded."""

    id: int  # Cases are numbered in the order in which they open.
    kind: Kind  # `waiting` is a poll that keeps failing, so the agent is not stuck.
    status: Status
    count: int
    agent: str  # It is "main", or a subagent's id.
    command: str
    cwd: str
    failure: str
    tests: list[str]
    files: list[str]  # They were edited between the failures, which need not make them the cause.
    edit_retries: int
    first_call: int  # Its place among the transcript's tool calls, counted from 1.
    last_call: int
    first_at: str  # When that call was made.
    last_at: str
    edited_since: bool  # An edit was completed after the last failure.
    passed_since: bool  # A later result suggests that the failure went away.
    next_checks: list[str]  # It is empty once the case is closed.
