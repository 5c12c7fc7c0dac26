from hypothesis import given
from hypothesis import strategies as st

from openloops.core.github.blocked import Edges, blocked_issues, edges_in
from openloops.core.github.issues import Display

nodes = st.none() | st.fixed_dictionaries(
    {"state": st.sampled_from(["OPEN", "closed", "CLOSED", "merged", "", None, 7])}
)
edges = st.builds(
    Edges,
    st.lists(nodes, max_size=3),
    st.integers(0, 3),
    st.integers(0, 1),
    st.sampled_from(["", "", "forbidden"]),
)


def rows(edges):
    return blocked_issues([{"repository": "a/b", "number": 1}], [edges], Display({}, 0))


@given(edges.filter(bool))
def test_unblocked_only_when_every_blocker_was_seen_and_is_closed(edges):
    states = [str(node and node["state"]).lower() for node in edges.nodes]
    seen = len(states) >= edges.total and not edges.problem and set(states) <= {"open", "closed"}
    (row,) = rows(edges)
    if seen and "open" in states:
        assert row["state"] == "blocked"
    else:
        assert row["state"] == ("unblocked" if seen and not edges.open else "unknown")
    assert row["evidence"]


def test_an_issue_that_came_without_its_edges_is_not_one_that_has_none():
    summary = {"issueDependenciesSummary": {"blockedBy": 0, "totalBlockedBy": 0}}
    assert rows(edges_in({**summary, "blockedBy": {"nodes": []}})) == []
    for issue in ({}, {**summary, "blockedBy": None}):
        assert rows(edges_in(issue))[0]["state"] == "unknown"
