"""What `owed` and `blocked` return."""

from typing import Literal, TypedDict

from openloops.core.errors import Problem

# The states are in the order in which rows are shown.
Owing = Literal["open", "unknown", "discharged"]
Waiting = Literal["unblocked", "unknown", "blocked"]


class Envelope(TypedDict):
    """What both results say about the list itself."""

    listed: bool  # If this is false, the counts mean nothing.
    errors: list[Problem]  # Why nothing was listed, or what is missing from the list.
    error: str  # The causes and cures of `errors`, as one line.
    truncated: bool  # There may be more issues, so the counts are a floor.
    cross_checked: bool  # A second search, or a reading of every repository, backs the list.
    owners: list[str]
    owners_from: str  # The setting that named the owners.


class IssueRow(TypedDict):
    repo: str
    number: int
    title: str
    url: str
    created: str
    age_days: int


class Obligation(IssueRow):
    state: Owing
    verify: str
    predicate: str
    evidence: str


class OwedCounts(TypedDict):
    open: int
    discharged: int
    unknown: int
    with_predicate: int
    total: int


class Owed(Envelope):
    checked: bool
    label: str
    trusted_owners: list[str]
    trusted_authors: list[str]
    counts: OwedCounts
    rows: list[Obligation]


class Blocker(TypedDict):
    repo: str
    number: int
    state: str
    url: str
    closed_at: str
    ref: str
    note: str  # What the state alone would hide, such as that it was closed as not planned.


class BlockedIssue(IssueRow):
    state: Waiting
    blockers: list[Blocker]
    cross_repo: bool
    unblocked_days: int
    note: str  # Says so if the issue itself cannot be closed.
    evidence: str


class BlockedCounts(TypedDict):
    unblocked: int
    blocked: int
    unknown: int
    cross_repo: int
    candidates: int
    without_edges: int
    total: int


class Blocked(Envelope):
    resolved: bool
    audited: bool  # Every open issue was read, and the search index played no part.
    query: str
    repos: list[str]
    counts: BlockedCounts
    rows: list[BlockedIssue]
