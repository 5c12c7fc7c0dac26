"""What `owed` and `blocked` return."""

from typing import Literal, TypedDict

Owing = Literal["open", "unknown", "discharged"]
Waiting = Literal["unblocked", "unknown", "blocked"]


class Envelope(TypedDict):
    listed: bool  # if not, the counts mean nothing
    error: str  # why nothing was listed, or what is missing from the list
    truncated: bool  # there may be more: the counts are a floor
    owners: list[str]
    owners_from: str  # which setting named them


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
    note: str  # what its state alone would hide


class BlockedIssue(IssueRow):
    state: Waiting
    blockers: list[Blocker]
    cross_repo: bool
    unblocked_days: int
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
    audited: bool  # every open issue was read, and the search index played no part
    query: str
    repos: list[str]
    counts: BlockedCounts
    rows: list[BlockedIssue]
