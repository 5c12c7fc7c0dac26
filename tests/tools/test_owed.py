"""`owed` through its seams, with no gh at all."""

import json
from datetime import datetime, timezone

import pytest

from openloops.core.errors import UsageError
from openloops.core.github import GhUnavailable
from openloops.tools.owed import owed


@pytest.fixture(autouse=True)
def no_gh(monkeypatch):
    monkeypatch.setenv("PATH", "")


def issue(body="Verify: `check`", **more):
    return {"repository": {"nameWithOwner": "Acme/w"}, "number": 1, "body": body, **more}


def row_of(one, **options):
    (row,) = owed(issues_source=[one], **{"run_predicate": lambda _: 0, **options})["rows"]
    return row


def never(command):
    pytest.fail(f"ran {command}")


def test_the_envelope():
    given = issue(
        title="Add a key", url="https://example.invalid/1", createdAt="2026-01-01T00:00:00Z"
    )
    now = datetime(2026, 1, 24, 12, tzinfo=timezone.utc)
    assert owed(issues_source=[given], run_predicate=lambda _: 0, now=now) == {
        "listed": True,
        "checked": True,
        "error": "",
        "errors": [],
        "cross_checked": False,
        "truncated": False,
        "label": "manual-task",
        "owners": [],
        "owners_from": "",
        "trusted_owners": [],
        "trusted_authors": [],
        "counts": {"open": 0, "discharged": 1, "unknown": 0, "with_predicate": 1, "total": 1},
        "rows": [
            {
                "repo": "Acme/w",
                "number": 1,
                "title": "Add a key",
                "url": "https://example.invalid/1",
                "created": "2026-01-01T00:00:00Z",
                "age_days": 23,
                "state": "discharged",
                "verify": "`check`",
                "predicate": "check",
                "evidence": "exit 0",
            }
        ],
    }


def test_order():
    bodies = ["Verify: `0`", "Verify: `", "Verify: `127`", "", "Verify: `1`", "Verify: `1`"]
    issues = [
        issue(body, number=n, createdAt=f"2026-01-{9 - n:02}") for n, body in enumerate(bodies)
    ]
    issues[5]["createdAt"] = "2025-01-01"
    rows = owed(issues_source=issues, run_predicate=int)["rows"]
    assert [row["number"] for row in rows] == [5, 4, 3, 2, 1, 0]


@pytest.mark.parametrize(
    ("given", "options"),
    [
        (issue(), {"owners": ["acme"]}),
        (issue(), {"owners": ["other"], "trusted_owners": ["ACME"]}),
        (issue(author={"login": "Bob"}, editor="bob"), {"trusted_authors": ["bob"]}),
        (issue(author={"login": "ci", "__typename": "Bot"}), {"trusted_authors": ["ci[bot]"]}),
        (issue("""Verify: `[ "$(grep -c "<title>" x)" = 1 ] && grep 'a <b> c' <x >y`"""), {}),
    ],
)
def test_what_is_trusted_runs(given, options):
    assert row_of(given, **options)["state"] == "discharged"


@pytest.mark.parametrize(
    ("given", "options", "why"),
    [
        (issue(), {"verify": False}, "--no-verify"),
        (issue(), {"owners": ["other"]}, "owner Acme is not trusted"),
        (issue(), {"owners": ["acme"], "trusted_owners": ()}, "trusted_owners="),
        (issue(), {"run_predicate": None}, "trusted_owners="),
        (issue(author={"login": "eve"}), {}, "--trust eve"),
        (issue(user={"login": "eve"}), {}, "--trust eve"),
        (issue(author=None), {}, "deleted or hidden"),
        (issue(author="bob", editor="eve"), {"trusted_authors": ["bob"]}, "last edited by eve"),
        (issue(author="bob", lastEditedAt="2026"), {"trusted_authors": ["bob"]}, "deleted"),
        (issue(author={"login": "ci"}), {"trusted_authors": ["ci[bot]"]}, "--trust ci "),
        (issue(author={"login": "ci", "__typename": "Bot"}), {"trusted_authors": ["ci"]}, "[bot]"),
        (issue("Verify: `gh api repos/<owner>/w`"), {}, "<owner> was never filled in"),
        (issue('Verify: `[ "$(gh api <repo>)" = 1 ]`'), {}, "<repo> was never filled in"),
        (issue(f"Verify: `{'$(' * 1500}`"), {}, "nested too deeply"),
        (issue("Verify: ``check`"), {}, "malformed"),
        (issue("Verify: `check &`"), {}, "ends in &"),
    ],
)
def test_what_may_not_run_reads_unknown_and_says_why(given, options, why):
    row = row_of(given, **{"run_predicate": never, **options})
    assert row["state"] == "unknown"
    assert why in row["evidence"]


def test_no_predicate_is_open_whoever_wrote_it():
    row = row_of(
        issue("Verify: none possible - no `gh` sees it", author="eve"), run_predicate=never
    )
    assert (row["state"], row["evidence"]) == ("open", "none possible - no `gh` sees it")


def test_a_runner_that_raises_costs_its_row():
    assert "ZeroDivisionError" in row_of(issue(), run_predicate=lambda _: 1 / 0)["evidence"]


@pytest.mark.parametrize("error", [GhUnavailable("offline"), KeyError("offline"), OSError()])
def test_a_source_that_raises_is_a_failed_listing(error):
    def source(**_):
        yield issue()
        raise error

    result = owed(issues_source=source, run_predicate=never)
    assert (result["listed"], result["rows"], result["counts"]["total"]) == (False, [], 0)
    assert result["error"]


@pytest.mark.parametrize("given", [None, "", {"message": "Bad credentials"}, [None]])
def test_a_source_that_gives_no_list_is_a_failed_listing(given):
    assert not owed(issues_source=lambda **_: given)["listed"]


def test_every_key_of_an_issue_is_optional():
    odd = {"number": "x", "title": 5, "body": None, "repository": [], "createdAt": "soon"}
    assert owed(issues_source=[{}, odd])["counts"]["open"] == 2


@pytest.mark.parametrize(("limit", "truncated"), [(0, True), (2, True), (3, False)])
def test_one_more_than_the_limit_is_asked_for(limit, truncated):
    def source(**asked):
        assert asked == {
            "owners": ("a",),
            "label": "manual-task",
            "limit": limit + 1,
            "timeout": 30,
        }
        return [issue("")] * 3

    result = owed(issues_source=source, owners=["a"], limit=limit)
    assert (result["truncated"], len(result["rows"])) == (truncated, limit)


@pytest.mark.parametrize("options", [{"limit": -1}, {"timeout": float("nan")}, {"owners": ["a:b"]}])
def test_what_cannot_be_meant(options):
    with pytest.raises(UsageError):
        owed(**options)


def test_nothing_returned_holds_a_credential_or_a_control_character():
    token = "ghp_" + "a1B2" * 9
    given = issue(
        f"Verify: `check {token} \x1b[2J\u202e\u200b {'x' * 900}`", title=f"\x1b]0;x\x07a\n{token}"
    )
    output = f"{'.' * 380} {token[:9]}\x1b[0m{token[9:]}"
    row = row_of(given, run_predicate=lambda _: (1, output))
    assert token[:8] not in json.dumps(row)
    assert all(str(value).isprintable() for value in row.values())
    assert row["predicate"].endswith(f"\\x1b[2J\\u202e\\u200b {'x' * 900}")
    assert len(row["evidence"]) <= 400
