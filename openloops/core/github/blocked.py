"""Decides, from its dependency edges alone, whether an issue is unblocked, blocked or unknown."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from openloops.core.github.issues import (
    ARCHIVED,
    PROBLEM,
    Display,
    Issue,
    count_of,
    is_archived,
    ref_of,
    repo_of,
    text_of,
)
from openloops.core.github.results import BlockedCounts, BlockedIssue, Blocker, Waiting
from openloops.core.nested import dig
from openloops.core.text import counted
from openloops.core.times import moment


class Edges(NamedTuple):
    """What is known of one issue's blockers. The counts include those that were not shown."""

    nodes: Sequence[object] = ()
    total: int = 0
    open: int = 0
    problem: str = ""

    def __bool__(self) -> bool:
        return bool(self.nodes or self.total or self.open or self.problem)


def edges_in(issue: Issue) -> Edges:
    """The edges that GraphQL nested in an issue."""
    nodes, summary = dig(issue, "blockedBy", "nodes"), issue.get("issueDependenciesSummary")
    total = max(count_of(issue, "blockedBy", "totalCount"), count_of(summary, "totalBlockedBy"))
    problem = text_of(issue, PROBLEM)
    if not isinstance(nodes, list):
        nodes = None
    if not summary or (nodes is None and "blockedBy" in issue):
        problem = problem or "GitHub did not send its blockers"
    return Edges(nodes or (), total, count_of(summary, "blockedBy"), problem)


def unblocked_first(issue: Issue) -> tuple[bool, bool]:
    """A sort key that puts first the candidates that look unblocked, so that a limit keeps them."""
    edges = edges_in(issue)
    return not edges, edges.open > 0


def blocked_issues(
    issues: Sequence[Issue], edges: Sequence[Edges], display: Display
) -> list[BlockedIssue]:
    """The rows, most pressing first. A candidate with no edge is no row."""
    rows = [_row(issue, own, display) for issue, own in zip(issues, edges, strict=True) if own]
    return sorted(rows, key=_urgency)


def count(rows: Sequence[BlockedIssue], candidates: int) -> BlockedCounts:
    states = Counter(row["state"] for row in rows)
    return {
        "unblocked": states["unblocked"],
        "blocked": states["blocked"],
        "unknown": states["unknown"],
        "cross_repo": sum(row["cross_repo"] for row in rows),
        "candidates": candidates,
        "without_edges": candidates - len(rows),
        "total": len(rows),
    }


def _row(issue: Issue, edges: Edges, display: Display) -> BlockedIssue:
    row = display.row(issue)
    blockers = [_blocker(node, display) for node in edges.nodes if isinstance(node, Mapping)]
    state, evidence = _verdict(blockers, edges)
    closings = [blocker["closed_at"] for blocker in blockers]
    unblocked_days = 0
    if state == "unblocked" and all(map(moment, closings)):
        unblocked_days = display.days_since(max(closings, key=moment))
    notes = [f"{it['repo']}#{it['number']} {it['note']}" for it in blockers if it["note"]]
    own_note = ARCHIVED if is_archived(issue) else ""
    other_repos = {blocker["repo"].lower() for blocker in blockers} - {"", row["repo"].lower()}
    return {
        **row,
        "state": state,
        "blockers": blockers,
        "cross_repo": bool(other_repos),
        "unblocked_days": unblocked_days,
        "note": own_note,
        "evidence": display.text("; ".join(filter(None, [evidence, own_note, *notes]))),
    }


def _verdict(blockers: Sequence[Blocker], edges: Edges) -> tuple[Waiting, str]:
    total = max(edges.total, len(edges.nodes))
    if total > len(blockers):
        hidden = f"{total - len(blockers)} of {counted(total, 'blocker')} could not be seen"
        return "unknown", f"{hidden}: {edges.problem or 'you may have no access to its repository'}"
    if edges.problem:
        return "unknown", edges.problem
    if unread := [it["ref"] for it in blockers if it["state"] not in ("open", "closed")]:
        return "unknown", f"neither open nor closed: {' '.join(unread)}"
    if still_open := [it["ref"] for it in blockers if it["state"] == "open"]:
        return "blocked", f"{len(still_open)} of {total} still open: {' '.join(still_open)}"
    if edges.open:
        return "unknown", f"GitHub counts {counted(edges.open, 'open blocker')} but shows none"
    return "unblocked", f"every blocker is closed: {' '.join(it['ref'] for it in blockers)}"


def _blocker(node: Issue, display: Display) -> Blocker:
    state = display.text(text_of(node, "state")).lower()
    return {
        "repo": display.text(repo_of(node)),
        "number": count_of(node, "number"),
        "state": state,
        "url": display.text(text_of(node, "html_url", "url")),
        "closed_at": display.text(text_of(node, "closedAt", "closed_at")),
        "ref": display.text(f"{ref_of(node)} [{state or '?'}]"),
        "note": display.text(_note(node, state)),
    }


def _note(node: Issue, state: str) -> str:
    """Says so if a closed blocker was not fixed, or if an open one can never close."""
    if state != "closed":
        return "is in an archived repository, so it cannot close" if is_archived(node) else ""
    reason = text_of(node, "stateReason", "state_reason").lower()
    if reason == "not_planned":
        return "was closed as not planned"
    if reason != "duplicate":
        return ""
    if not isinstance(original := node.get("duplicateOf"), Mapping):
        return "was closed as a duplicate"
    fate = text_of(original, "state").lower() or "?"
    return f"was closed as a duplicate of {ref_of(original)} [{fate}]"


def _urgency(row: BlockedIssue) -> tuple[int, bool, int, str, int]:
    rank = get_args(Waiting).index(row["state"])
    return rank, not row["cross_repo"], -row["age_days"], row["repo"], row["number"]
