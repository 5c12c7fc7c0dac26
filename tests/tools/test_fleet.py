"""Both commands as a user runs them, with the real gh, against the GitHub stand-in."""

import signal
import subprocess
import time
from pathlib import Path

import pytest

from openloops.tools.blocked import blocked
from tests.rigs.github import FAULTS, sample_fleet, serving
from tests.rigs.github.fixtures import GH, ask, by_ref, each_gh, fleet_of, needs_rig, states, task
from tests.support import OL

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
    assert result["cross_checked"] == (fault != "rest-limit")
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


def test_a_mannequin_and_an_earlier_editor_are_not_trusted():
    fleet = fleet_of(
        {
            "acme/w#1": task("touch 1", editor="ada", earlierEditors=["ada", "bob"]),
            "acme/w#2": task("touch 2", editor="ada", earlierEditors=["eve", "ada"]),
            "acme/w#3": task("touch 3", editor="ada", earlierEditors=[None]),
            "acme/w#4": task("touch 4", editor="ada", earlierEditors=["ada"] * 100 + ["eve"]),
            "acme/w#5": task("touch 5", author="ada", mannequin=True),
        }
    )
    with serving(fleet, GH) as rig:
        _, result = ask(rig, "owed", "-o", "acme", "--trust", "bob")
        assert [path.name for path in Path(rig.env["HOME"]).glob("[0-9]")] == ["1"]
    assert (result["counts"]["discharged"], result["counts"]["unknown"]) == (1, 4)
    assert "edited earlier by eve" in by_ref(result)["acme/w#2"]["evidence"]
    assert "mannequin" in by_ref(result)["acme/w#5"]["evidence"]


@pytest.mark.parametrize(
    ("words", "unseen", "listed"),
    [
        ("owed -n -o acme", ["acme"], False),
        ("owed -n -o acme,widgets", ["acme"], True),
        ("blocked -o acme,widgets", ["acme", "widgets"], False),
        ("blocked --audit -o acme", ["acme"], False),
        ("owed -n -o @me", ["ada"], False),
    ],
)
def test_an_owner_that_the_token_cannot_see_is_not_one_that_owes_nothing(words, unseen, listed):
    with serving({**sample_fleet(), "unseen": unseen}, GH) as rig:
        status, result = ask(rig, *words.split())
    assert (status, result["listed"], bool(result["rows"])) == (1, listed, listed)
    assert [error["cause"] for error in result["errors"]] == [
        f"{owner}: this login can see no repository of that owner" for owner in unseen
    ]
    assert "gh auth status" in result["errors"][0]["cure"]


def test_an_error_about_an_owner_is_shown_as_it_is():
    with serving({**sample_fleet(), "unseen": ["acme"], "saml": ["acme"]}, GH) as rig:
        status, result = ask(rig, "owed", "-o", "acme")
    assert (status, result["listed"]) == (1, False)
    assert result["error"] == "acme: Resource protected by organization SAML enforcement."


@pytest.mark.parametrize(("words", "heavy_status"), [([], 502), ([], 200), (["--audit"], 504)])
def test_a_heavy_query_is_split_and_its_pages_halved(words, heavy_status):
    fleet = {**sample_fleet(), "heaviest": 30, "heavyStatus": heavy_status}
    with serving(fleet, GH) as rig:
        status, result = ask(rig, "blocked", *words)
    assert (status, result["truncated"], states(result)) == (0, False, WAITING)
    assert 0 < len(rig.timeouts) <= 5  # Six would use up a minute's allowance.


def test_an_outage_is_not_met_with_ever_smaller_requests():
    with serving(sample_fleet(), GH, faults=["502"]) as rig:
        ask(rig, "blocked")
    assert [request["path"] for request in rig.requests].count("/graphql") == 2


def test_a_failed_audit_keeps_what_the_search_found():
    fleet = fleet_of({f"acme/w#{n}": task("false") for n in range(1, 5)}, alwaysHeavy="issues(")
    with serving(fleet, GH, faults=["incomplete"]) as rig:
        status, result = ask(rig, "owed", "-o", "acme")
    assert (status, result["truncated"], result["counts"]["open"]) == (1, True, 2)
    assert "cut short" in result["error"] and "HTTP 502" in result["error"]


@pytest.mark.parametrize("command", ["owed", "blocked"])
def test_the_cross_check_covers_many_owners_in_groups_of_five(command):
    waiting = task("false", blockedBy=["o0/w#9"])
    issues = {f"o{owner}/w#{n}": waiting for owner in range(7) for n in (1, 2)}
    with serving(fleet_of(issues | {"o0/w#9": {}}), GH, faults=["incomplete"]) as rig:
        _, result = ask(rig, command, "-n", "-o", ",".join(f"o{n}" for n in range(7)))
    assert (result["counts"]["total"], result["truncated"]) == (14, False)
    searches = [request["params"]["q"] for request in rig.requests if "q" in request["params"]]
    assert sorted(terms.count("user:") for terms in searches) == [2, 5]


@pytest.mark.parametrize("command", ["owed", "blocked"])
def test_an_issue_in_an_archived_repository_says_that_it_cannot_be_closed(command):
    waiting = task("true", blockedBy=["acme/w#9"])
    fleet = fleet_of({"acme/old#1": waiting, "acme/w#2": waiting, "acme/w#9": {"closed": 1}})
    fleet["repos"]["acme/old"]["isArchived"] = True
    with serving(fleet, GH) as rig:
        _, result = ask(rig, command, "-o", "acme")
        shown = rig.run(*OL, command, "-o", "acme").stdout
    noted = [ref for ref, row in by_ref(result).items() if "cannot be closed" in row["evidence"]]
    assert (noted, shown.count("cannot be closed")) == (["acme/old#1"], 1)


def test_a_cross_check_that_was_lost_is_mentioned():
    with serving(sample_fleet(), GH, faults=["rest-limit"]) as rig:
        assert "NOT cross-checked" in rig.run(*OL, "blocked").stdout


@pytest.mark.parametrize("command", ["owed", "blocked"])
def test_ctrl_c_ends_a_listing(command):
    with (
        serving(sample_fleet(), GH, faults=["hang"]) as rig,
        subprocess.Popen(
            [*OL, command, "--timeout=600"],
            env=rig.env,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as ol,
    ):
        while len(rig.requests) < 2 and ol.poll() is None:
            time.sleep(0.02)
        ol.send_signal(signal.SIGINT)
        assert (ol.communicate(timeout=60)[1], ol.returncode) == (b"", 130)
