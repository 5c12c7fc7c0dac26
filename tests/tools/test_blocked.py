"""`blocked` through its seams, with no gh at all."""

from datetime import datetime, timezone

import pytest

from openloops.tools.blocked import blocked

NOW = datetime(2026, 1, 24, tzinfo=timezone.utc)


@pytest.fixture(autouse=True)
def no_gh(monkeypatch):
    monkeypatch.setenv("PATH", "")


def issues(count):
    return [{"repository": "acme/widget", "number": number + 1} for number in range(count)]


def edge(state, **more):
    return {"number": 9, "state": state, "repository": {"full_name": "acme/engine"}, **more}


def test_states_order_and_counts():
    edges = {
        "acme/widget#1": [edge("open", repository="Acme/Widget")],
        "acme/widget#2": [edge("closed"), edge("OPEN")],
        "acme/widget#3": [edge("odd")],
        "acme/widget#4": [edge("closed", closed_at=f"2026-01-{day}T00:00:00Z") for day in (19, 10)],
    }
    result = blocked(issues_source=issues(5), blockers_source=edges, now=NOW)
    assert [(row["number"], row["state"], row["unblocked_days"]) for row in result["rows"]] == [
        (4, "unblocked", 5),
        (3, "unknown", 0),
        (2, "blocked", 0),
        (1, "blocked", 0),
    ]
    assert result["counts"] == {
        "unblocked": 1,
        "blocked": 2,
        "unknown": 1,
        "cross_repo": 3,
        "candidates": 5,
        "without_edges": 1,
        "total": 4,
    }


def test_a_blocker_closed_as_not_planned_says_so():
    url = "https://example.invalid/acme/engine/issues/9"
    abandoned = {"number": 9, "state": "closed", "state_reason": "not_planned", "html_url": url}
    (row,) = blocked(issues_source=issues(1), blockers_source=lambda *_: [abandoned])["rows"]
    assert row["state"] == "unblocked"
    assert "acme/engine#9 was closed as not planned" in row["evidence"]
    assert row["blockers"] == [
        {
            "repo": "acme/engine",
            "number": 9,
            "state": "closed",
            "url": url,
            "closed_at": "",
            "ref": "acme/engine#9 [closed]",
            "note": "was closed as not planned",
        }
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"blockers_source": lambda repo, number: 1 / 0},
        {"blockers_source": lambda repo, number: None},
        {"blockers_source": {"acme/widget#1": [edge("closed"), None]}},
        {"blockers_source": lambda *_: pytest.fail("resolved"), "resolve": False},
        {},
    ],
)
def test_edges_that_were_not_read_are_unknown(options):
    (row,) = blocked(issues_source=issues(1), **options)["rows"]
    assert row["state"] == "unknown" and row["evidence"]


def test_what_the_source_is_asked():
    def source(**asked):
        assert asked == {"owners": (), "repos": ("a/b",), "query": "x", "limit": 3, "timeout": 30}
        return issues(3)

    result = blocked(issues_source=source, blockers_source={}, repos=["a/b"], query="x", limit=2)
    assert (result["truncated"], result["counts"]["candidates"]) == (True, 2)
