"""Both commands as a user runs them, with the real gh, against the GitHub stand-in."""

from pathlib import Path

import pytest

from openloops.tools.blocked import blocked
from tests.rigs.github import FAULTS, sample_fleet, serving
from tests.rigs.github.fixtures import GH, ask, by_ref, each_gh, fleet_of, needs_rig, states, task

pytestmark = needs_rig

WAITING = {
    **dict.fromkeys(["acme/parser#20", "acme/widget#109"], "unblocked"),
    **dict.fromkeys(["ada/notes#13", "ada/notes#14", "widgets/docs#12"], "blocked"),
    **dict.fromkeys(["widgets/aix#42", "acme/parser#21"], "blocked"),
    **dict.fromkeys(["acme/widget#27", "acme/widget#34", "acme/widget#35"], "blocked"),
}
OWING = {
    **dict.fromkeys(["acme/widget#1", "acme/widget#3", "ada/notes#6"], "open"),
    **dict.fromkeys(["widgets/aix#9", "ada/notes#10", "acme/parser#4"], "open"),
    **dict.fromkeys(["widgets/docs#11", "acme/widget#666", "acme/parser#8"], "unknown"),
    **dict.fromkeys(["acme/engine#7", "acme/widget#2", "widgets/aix#5"], "discharged"),
}
FAILURES = {
    "logged-out": "gh auth login",
    "401": "gh auth login",
    "rate-limit": "rate limit",
    "secondary-limit": "rate limit",
    "502": "HTTP 502",
    "hang": "timed out",
}


def quick_fleet():
    fleet = sample_fleet()
    for issue in fleet["issues"].values():
        issue["body"] = issue.get("body", "").replace("sleep 1", "true")
    return fleet


def patience(fault):
    return f"--timeout={0.5 if fault == 'hang' else 60}"


@each_gh
@pytest.mark.parametrize("fault", ["none", *FAULTS])
def test_blocked_is_true_or_says_that_it_does_not_know(gh, fault):
    with serving(sample_fleet(), gh, faults=[fault]) as rig:
        status, result = ask(rig, "blocked", patience(fault))
    if why := {**FAILURES, "old-server": "no issue dependencies"}.get(fault):
        assert (status, result["listed"], result["rows"]) == (1, False, [])
        assert why in result["error"]
        return
    hidden = {"widgets/aix#42": "unknown"} if fault in ("partial", "hidden-blocker") else {}
    assert (status, result["truncated"], states(result)) == (0, False, WAITING | hidden)
    assert result["audited"] == (fault == "incomplete")
    assert result["audited"] or len(rig.requests) <= 2


@each_gh
@pytest.mark.parametrize("fault", ["none", *FAULTS])
def test_owed_is_true_or_says_that_it_does_not_know(gh, fault, tmp_path):
    marker = tmp_path / "marker"
    with serving(quick_fleet(), gh, faults=[fault]) as rig:
        status, result = ask(rig, "owed", patience(fault), env={"OUTSIDER_MARKER": str(marker)})
    assert not marker.exists()
    if fault in FAILURES:
        assert (status, result["listed"], result["rows"]) == (1, False, [])
        assert FAILURES[fault] in result["error"]
    else:
        assert (status, result["truncated"], states(result)) == (0, False, OWING)


def test_a_token_that_dies_after_the_listing_costs_only_the_rows_that_need_it():
    with serving(quick_fleet(), GH, faults=["401"], after=2) as rig:
        _, result = ask(rig, "owed")
    assert states(result) == OWING | {"acme/widget#1": "unknown", "acme/engine#7": "unknown"}


def test_both_author_and_editor_must_be_trusted():
    fleet = fleet_of(
        {
            "acme/w#1": task("touch 1", editor="ada"),
            "acme/w#2": task("touch 2", author="bob"),
            "acme/w#3": task("touch 3", editor="eve"),
            "acme/w#4": task("touch 4", author="eve", editor="ada"),
            "acme/w#5": task("touch 5", author=None),
            "acme/w#6": task("touch 6", editor=None),
            "acme/w#7": task("touch 7", author="ci"),
        }
    )
    fleet["owners"]["ci"] = "Bot"
    with serving(fleet, GH) as rig:

        def ran():
            return sorted(path.name for path in Path(rig.env["HOME"]).glob("[0-9]"))

        ask(rig, "owed", "-o", "acme", "--no-verify")
        assert ran() == []
        _, result = ask(rig, "owed", "-o", "acme")
        assert ran() == ["1"]
        assert "--trust 'ci[bot]'" in by_ref(result)["acme/w#7"]["evidence"]
        ask(
            rig,
            "owed",
            "-o",
            "acme",
            "--trust",
            "ci[bot]",
            env={"OPENLOOPS_TRUSTED_AUTHORS": "Bob"},
        )
        assert ran() == ["1", "2", "7"]


@pytest.mark.parametrize(
    ("words", "variable", "alias", "owners", "source"),
    [
        (["-o", "acme widgets"], "ada", "--owner ada", ["acme", "widgets"], "--owners"),
        ([], "acme,widgets", "--owner ada", ["acme", "widgets"], "OPENLOOPS_OWNERS"),
        ([], "", "--owner @me --owner=acme", ["ada", "acme"], "the gh alias owe"),
        ([], "", "--label x", ["ada"], "the gh login"),
    ],
)
def test_the_first_source_of_owners_wins(words, variable, alias, owners, source):
    with serving({**quick_fleet(), "aliases": {"owe": f"search issues {alias}"}}, GH) as rig:
        _, result = ask(rig, "owed", "-n", *words, env={"OPENLOOPS_OWNERS": variable})
    assert (result["owners"], result["owners_from"]) == (owners, source)
    assert {row["repo"].partition("/")[0] for row in result["rows"]} == set(owners)


def test_an_alias_whose_owners_cannot_be_known_does_not_fall_back_to_the_login():
    with serving({**sample_fleet(), "aliases": {"owe": "!gh search --owner $ORG"}}, GH) as rig:
        status, result = ask(rig, "owed")
    assert (status, result["listed"]) == (1, False)
    assert "$ORG" in result["error"]


@pytest.mark.parametrize(
    ("words", "listed"),
    [
        (["owed", "-n", "-o", "acmee"], False),
        (["blocked", "-o", "acmee,widgets"], True),
        (["blocked", "--audit", "-o", "acmee,widgets"], True),
        (["blocked", "-r", "acmee/widget"], False),
    ],
)
def test_a_mistyped_name_is_not_an_empty_fleet(words, listed):
    with serving(sample_fleet(), GH) as rig:
        status, result = ask(rig, *words)
    assert (status, result["listed"], result["truncated"]) == (1, listed, listed)
    assert "acmee" in result["error"]
    assert not any("acmee" in request["params"].get("query", "") for request in rig.requests)


def test_issues_that_are_withheld_make_the_counts_a_floor():
    fleet = fleet_of({"acme/w#1": task("true"), "acme/vault#2": task("true")})
    fleet["repos"]["acme/vault"]["restricted"] = True
    with serving(fleet, GH, faults=["partial"]) as rig:
        status, result = ask(rig, "owed", "-o", "acme")
    assert (status, result["truncated"], states(result)) == (1, True, {"acme/w#1": "discharged"})
    assert "SAML" in result["error"]


@each_gh
@pytest.mark.parametrize("words", [["--audit"], ["-r", "acme/widget,ada/notes"]])
def test_an_audit_needs_no_search(gh, words):
    with serving(sample_fleet(), gh, faults=["incomplete", "open-only"]) as rig:
        _, result = ask(rig, "blocked", *words)
    scope = tuple(result["repos"]) or ""
    assert states(result) == {ref: state for ref, state in WAITING.items() if ref.startswith(scope)}
    assert "search" not in str(rig.requests)


def test_pages_and_a_page_that_fails():
    fleet = fleet_of({f"acme/w#{n}": task("true") for n in range(1, 131)})
    with serving(fleet, GH) as rig:
        _, whole = ask(rig, "owed", "-n", "-o", "acme", "-l", "130")
        _, cut = ask(rig, "owed", "-n", "-o", "acme", "-l", "129")
    assert [(len(it["rows"]), it["truncated"]) for it in (whole, cut)] == [
        (130, False),
        (129, True),
    ]
    with serving(sample_fleet(), GH, faults=["502"], after=1) as rig:
        status, result = ask(rig, "blocked", "-r", "acme/widget")
    assert (status, result["listed"], result["truncated"]) == (1, True, True)


def test_a_limit_keeps_the_free_issue_though_it_is_the_newest():
    waiting = {f"acme/w#{n}": {"blockedBy": ["acme/w#20"], "age": 30} for n in range(1, 6)}
    free = {"acme/w#9": {"blockedBy": ["acme/w#21"], "age": 3}}
    with serving(
        fleet_of(waiting | free | {"acme/w#20": {}, "acme/w#21": {"closed": 1}}), GH
    ) as rig:
        _, result = ask(rig, "blocked", "-o", "acme", "-l", "1")
    assert (states(result), result["truncated"]) == ({"acme/w#9": "unblocked"}, True)


def test_more_owners_than_one_search_may_name():
    fleet = fleet_of({f"o{n}/w#1": {"blockedBy": ["o0/w#2"]} for n in range(23)} | {"o0/w#2": {}})
    with serving(fleet, GH) as rig:
        _, result = ask(rig, "blocked", "-o", ",".join(fleet["owners"]))
    assert (result["counts"]["blocked"], result["truncated"]) == (23, False)


def test_one_seam_alone_leaves_the_rest_to_gh(monkeypatch):
    mine = [{"repository": "acme/widget", "number": number} for number in (109, 27, 50, 999)]
    with serving(sample_fleet(), GH) as rig:
        for name, value in rig.env.items():
            monkeypatch.setenv(name, value)
        listed_by_me = blocked(issues_source=[*mine, {}])
        resolved_by_me = blocked(blockers_source={"acme/widget#27": [{"state": "closed"}]})
    assert list(states(listed_by_me).values()) == ["unblocked", "unknown", "unknown", "blocked"]
    assert states(resolved_by_me) == {"acme/widget#27": "unblocked"}
