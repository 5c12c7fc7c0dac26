"""`ol check`, through the real gh, against the stand-in for GitHub."""

import json
import os
import re
import subprocess
import sys
from ast import literal_eval
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest

from tests.rigs.github import serving
from tests.rigs.github.fixtures import GH, each_gh, fleet_of, needs_rig
from tests.support import OL, REPO, ol
from tests.transcripts import (
    DONE,
    data_dir,
    everything_written,
    exchange,
    stamp,
    state_dir,
    write,
)

pytestmark = needs_rig

SAID = datetime.now(timezone.utc).replace(tzinfo=None) - timedelta(days=2)
OPEN = {"merged": False, "age": 2.01, "head": "refunds"}
MERGED = {**OPEN, "merged": True, "closed": 1}
CLOSED = {**OPEN, "closed": 1}
RUNNING = {**OPEN, "checks": {"lint": "SUCCESS", "test": None}}
GREEN = {**OPEN, "checks": {"lint": "SUCCESS", "test": "SUCCESS", "docs": "SKIPPED"}}
RED = {**OPEN, "checks": {"lint": "SUCCESS", "test": "FAILURE"}, "checked": 1}
TO_CHANGE = {**OPEN, "reviews": ["APPROVED", "CHANGES_REQUESTED"], "reviewed": 1}


def session(reply, *numbers, name="s1", repo="github.com/acme/widget", start=SAID, **fields):
    """A session that opened the pull requests with these numbers, and then ended in `reply`."""
    links = [
        {"type": "pr-link", "prUrl": f"https://{repo}/pull/{number}", "timestamp": stamp(0, start)}
        for number in numbers
    ]
    write(name, [*links, *exchange(reply)], start=start, **{"gitBranch": "refunds", **fields})


def own_variables():
    return {name: os.environ[name] for name in ("HOME", "OPENLOOPS_SOURCE")}


def check(pulls, *words, gh=GH, faults=(), env=None, **more):
    """Check against a GitHub with these pull requests. A bare number is one of acme/widget."""
    named = {ref if "#" in str(ref) else f"acme/widget#{ref}": one for ref, one in pulls.items()}
    with serving(fleet_of(named, **more), gh, faults=faults) as rig:
        done = rig.run(*OL, "check", *(words or ["--json"]), env=own_variables() | (env or {}))
    assert "Traceback" not in done.stderr
    result = {"printed": done.stdout} if words else json.loads(done.stdout)
    return {**result, "status": done.returncode, "requests": rig.requests}


def loops():
    return json.loads(ol("loops", "--state", "all", "--json").stdout)["rows"]


def states():
    return [row["state"] for row in loops()]


def clone(home, *remotes):
    folder = home / "widget"
    subprocess.run(["git", "init", "-q", folder], check=True)
    for place, remote in enumerate(remotes):
        subprocess.run(["git", "-C", folder, "remote", "add", f"r{place}", remote], check=True)
    return str(folder)


@each_gh
def test_a_merge_settles_the_wait_and_is_not_asked_about_again(gh):
    session("PR #12 is ready for your review.", 12)
    before = check({12: GREEN}, gh=gh)
    assert (before["status"], len(before["requests"])) == (0, 1)
    assert [row["evidence"] for row in before["rows"]] == [
        "acme/widget#12 is open: its checks have passed."
    ]
    after = check({12: MERGED}, gh=gh)
    assert after["counts"] == {"asked": 1, "unanswered": 0, "settled": 1, "open": 0}
    assert after["settled"][0]["evidence"].startswith("acme/widget#12 was merged into main on ")
    session("Waiting on https://github.com/acme/widget/pull/12 to be merged.", name="s2")
    assert check({12: MERGED}, gh=gh)["requests"] == []
    assert states() == ["settled", "settled"]


@pytest.mark.parametrize(
    ("reply", "before", "after"),
    [
        ("Shall I merge the PR?", GREEN, CLOSED),
        ("I pushed the fix. CI is still running.", RUNNING, GREEN),
        ("I pushed the fix. CI is still running.", OPEN, MERGED),
        ("CI is failing on PR #12.", RED, GREEN),
        ("I'll merge once CI is green.", GREEN, MERGED),
    ],
)
def test_just_before_and_just_after_the_evidence(reply, before, after):
    session(reply, 12)
    check({12: before})
    assert states() == ["open"]
    check({12: after})
    assert states() == ["settled"]


def test_a_merge_settles_nothing_else():
    replies = [
        "Once PR #12 is merged, rotate the deploy key.",
        "Please review and merge #12, then redeploy the worker.",
        "Should PR #12 use Redis or Postgres?",
        "The plan is ready for your review.",
        "PR #13 is ready for your review.",
    ]
    for place, reply in enumerate(replies):
        session(reply, 12, name=f"s{place}")
    result = check({12: MERGED, 13: OPEN})
    assert (result["status"], result["settled"]) == (0, [])
    assert states() == ["open"] * len(replies)


def test_a_pull_request_that_the_user_opened_settles_the_offer_to_open_one(home):
    session("Want me to open a PR?", cwd=clone(home, "git@github.com:Acme/widget.git"))
    later = {**OPEN, "age": 1}
    check({5: {**MERGED, "age": 9, "closed": 8}, 6: {**later, "author": "eve"}})
    assert states() == ["open"]
    (row,) = check({7: later})["settled"]
    assert row["evidence"].startswith("acme/widget#7 was opened from `refunds` on ")


def test_a_bare_number_is_looked_up_in_the_only_remote(home):
    session("Shall I merge PR #12?", cwd=clone(home, "https://github.com/acme/widget"))
    assert check({12: MERGED})["counts"]["settled"] == 1


@pytest.mark.parametrize("remotes", [None, ["git@github.com:ada/widget", "git@github.com:acme/w"]])
def test_a_bare_number_of_an_uncertain_repository_is_not_guessed(home, remotes):
    session("Shall I merge PR #12?", cwd=clone(home, *remotes) if remotes else "/srv/gone")
    result = check({12: MERGED, "ada/widget#12": MERGED})
    assert (result["status"], result["requests"], states()) == (1, [], ["open"])
    assert "not certain which repository #12 is in" in result["rows"][0]["evidence"]


def test_a_project_that_is_not_on_github_is_no_problem(home):
    session("Shall I merge PR #12?", cwd=clone(home, "https://forge.invalid/acme/widget.git"))
    result = check({12: MERGED})
    assert (result["status"], result["requests"], result["checked_at"]) == (0, [], "")


def test_a_number_that_belongs_to_an_issue_settles_nothing():
    session("Shall I merge #9?", 12)
    assert check({9: {"closed": 1}, 12: MERGED})["status"] == 0
    assert states() == ["open"]


@pytest.mark.parametrize("fault", ["logged-out", "401", "rate-limit", "502"])
def test_what_could_not_be_checked_stays_open_and_says_why(fault):
    session("PR #12 is ready for your review.", 12, 13)
    result = check({12: MERGED, 13: MERGED}, faults=[fault])
    assert (result["status"], len(result["errors"]), result["checked_at"]) == (1, 1, "")
    (row,) = loops()
    assert row["state"] == "open"
    assert row["evidence"].startswith("Not checked on GitHub: gh: ")
    assert check({12: MERGED, 13: MERGED})["counts"]["settled"] == 1


def test_one_that_is_gone_costs_only_itself_until_its_session_is_marked():
    session("PR #12 is ready for your review.", 12)
    session(DONE, 3, name="s2", repo="github.com/acme/gone")
    result = check({12: MERGED})
    assert (result["status"], result["counts"]["settled"]) == (1, 1)
    assert [error["session"] for error in result["errors"]] == ["s2"]
    ol("done", "s2")
    assert check({12: MERGED})["status"] == 0


def test_checks_that_the_token_may_not_read_are_not_taken_for_passed():
    session(DONE, 12)
    check({12: {**RED, **TO_CHANGE}})
    result = check({12: {**GREEN, "checksHidden": True}})
    assert (result["status"], states()) == (1, ["open", "open"])
    assert "Resource not accessible" in result["rows"][0]["evidence"]
    assert check({12: {**MERGED, "checksHidden": True}})["status"] == 0
    assert states() == ["settled", "settled"]


def test_only_a_server_that_the_user_named_is_asked():
    session("The PR is ready for your review.", 12, repo="git.acme.invalid/acme/widget")
    result = check({12: MERGED})
    assert (result["status"], result["requests"]) == (1, [])
    assert "GH_HOST=git.acme.invalid" in result["errors"][0]["cure"]
    named = {"GH_HOST": "git.acme.invalid", "GH_ENTERPRISE_TOKEN": "dummy"}
    result = check({12: MERGED}, env=named)
    assert result["counts"]["settled"] == 1


def test_a_request_that_is_too_heavy_is_split():
    session(DONE, *range(1, 41))
    pulls = dict.fromkeys(range(1, 41), GREEN) | {40: RED}
    assert len(check(pulls)["requests"]) == 1
    result = check(pulls, heaviest=1300)
    assert (result["status"], result["counts"]["asked"], len(result["rows"])) == (0, 40, 1)
    assert len(result["requests"]) <= 10


@pytest.mark.parametrize(
    ("trouble", "kind", "not_yet", "over"),
    [
        (RED, "failing", RUNNING, GREEN),
        ({**OPEN, "statuses": {"ci/build": "ERROR"}}, "failing", OPEN, CLOSED),
        (TO_CHANGE, "handoff", {**GREEN, **TO_CHANGE}, {**OPEN, "reviews": ["APPROVED"]}),
        ({**OPEN, "reviewDecision": "CHANGES_REQUESTED"}, "handoff", TO_CHANGE, MERGED),
    ],
)
def test_trouble_is_a_loop_though_its_session_ended_happily(trouble, kind, not_yet, over):
    session(DONE, 12)
    (found,) = check({12: trouble})["rows"]
    assert (found["kind"], found["weight"], found["session"]) == (kind, "must", "s1")
    assert "https://github.com/acme/widget/pull/12" in found["text"]
    (listed,) = json.loads(ol("ls", "--json").stdout)
    assert (listed["state"], listed["kind"], listed["left_open"]) == ("open", kind, found["text"])
    assert [row["id"] for row in check({12: not_yet})["rows"]] == [found["id"]]
    assert [row["id"] for row in check({12: over})["settled"]] == [found["id"]]
    assert json.loads(ol("ls", "--json").stdout) == []


def test_trouble_that_is_not_the_users_to_mend_is_no_loop():
    session(DONE, 12, 13, 14)
    session(DONE, 1, name="s2", repo="github.com/acme/old")
    pulls = {12: {**RED, "author": "eve"}, 13: {**RED, **CLOSED}, 14: RUNNING, "acme/old#1": RED}
    result = check(pulls, repos={"acme/widget": {}, "acme/old": {"isArchived": True}})
    assert (result["status"], loops()) == (0, [])


def test_trouble_stands_once_under_the_session_that_opened_it():
    session(DONE, 12, name="later", start=SAID + timedelta(hours=1))
    session(DONE, 12, name="first")
    assert [row["session"] for row in check({12: RED})["rows"]] == ["first"]
    session(DONE, 12, name="earlier", start=SAID - timedelta(hours=1))
    assert [row["session"] for row in check({12: RED})["rows"]] == ["first"]


def test_checks_that_fail_end_the_wait_and_become_a_loop():
    session("I pushed the fix. CI is still running.", 12)
    result = check({12: RED})
    assert [row["kind"] for row in result["settled"]] == ["waiting"]
    assert [row["kind"] for row in result["rows"]] == ["failing"]


def test_trouble_is_marked_like_any_loop_and_can_come_back():
    session(DONE, 12)
    ol("done", "s1")  # This was decided before the checks failed, so it does not cover them.
    (found,) = check({12: RED})["rows"]
    ol("snooze", "s1")
    assert states() == ["snoozed"]
    ol("done", found["id"])
    check({12: {**RED, "checks": {"lint": "FAILURE"}}})
    assert states() == ["done"]
    check({12: GREEN})
    assert [row["id"] for row in check({12: RED})["rows"]] == [found["id"]]
    check({12: MERGED})
    assert states() == ["settled"]
    ol("reopen", found["id"])
    check({12: MERGED})
    assert states() == ["open"]


def test_trouble_does_not_take_the_place_of_an_older_digests_own_loop():
    digest = data_dir() / "digests" / "laptop" / "open" / "old.md"
    digest.parent.mkdir(parents=True)
    digest.write_text(
        "---\nsession: old\nstate: open\ntitle: Refunds\nconfidence: high\nkind: question\n"
        f"left_open: Want me to commit this?\nrule: question\nlast_turn: {stamp(0, SAID)}\n"
        "format: 1\n---\n\n## Pointers\n- pr: https://github.com/acme/widget/pull/12\n"
    )
    check({12: RED})
    assert [row["text"][:13] for row in loops()] == ["Checks failed", "Want me to co"]


def test_text_from_github_is_scrubbed_and_stays_text():
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    session(DONE, 12, 13)
    title = f"\x1b]0;x\x07Use {'the ' * 45}{token}\nnext"
    pulls = {12: {**OPEN, "title": title, "checks": {f"t {token}": "FAILURE"}}}
    printed = check(pulls | {13: {**MERGED, "head": token}}, "--timeout", "30")["printed"]
    assert "Checks failed on your pull request" in printed
    for text in (printed, str(everything_written())):
        assert token[:9] not in text
        assert "\x1b" not in text


def test_a_list_says_how_old_its_knowledge_is_and_never_runs_gh(home):
    session("PR #12 is ready for your review.", 12)
    (home / "gh").write_text(f"#!/bin/sh\ntouch {home}/ran\n")
    (home / "gh").chmod(0o755)
    env = {"PATH": f"{home}:{os.environ['PATH']}"}
    assert "GitHub has not been checked" in ol(env=env).stdout
    checked_at = check({12: RED})["checked_at"]
    assert json.loads(ol("--json", env=env).stdout)["loops"]["checked_at"] == checked_at != ""
    assert "GitHub was last checked" in ol(env=env).stdout
    assert not (home / "ran").exists()


def test_the_plugins_start_checks_before_it_counts():
    session("PR #12 is ready for your review.", 12)
    session(DONE, 13, 14, name="s2")
    pulls = {"acme/widget#12": MERGED, "acme/widget#13": RED, "acme/widget#14": TO_CHANGE}
    code = "import openloops; print(openloops.hook('start', facts={'cwd': '/srv/widget'}))"
    with serving(fleet_of(pulls), GH) as rig:
        printed = rig.run(sys.executable, "-c", code, env=own_variables()).stdout
    assert literal_eval(printed)["start"]["open"] == {"number": 2, "at_least": False}


@pytest.mark.parametrize(
    ("flags", "faults", "state", "logged"),
    [
        ([], [], "open", "ok: 1 session scanned, 1 written\n"),
        (["--check"], [], "settled", "ok: 1 session scanned, 1 written; GitHub settled 1 loop\n"),
        (["--check"], ["502"], "open", "partial: 1 session scanned, 1 written; GitHub settled 0"),
    ],
)
def test_the_job_checks_only_if_it_was_installed_to(flags, faults, state, logged):
    session("PR #12 is ready for your review.", 12)
    with serving(fleet_of({"acme/widget#12": MERGED}), GH, faults=faults) as rig:
        installed = rig.run(*OL, "install-job", "--dry-run", "--json", *flags, env=own_variables())
        job = json.loads(installed.stdout)
        assert "dummy" not in installed.stdout
        assert any("GH_TOKEN is not saved" in one for one in job["warnings"]) == bool(flags)
        assert ("GH_CONFIG_DIR" in job["environment"]) == bool(flags)
        rig.run(*job["command"], env=job["environment"])
    assert (states(), bool(rig.requests)) == ([state], bool(flags))
    assert logged in Path(job["log"]).read_text()


def test_the_caches_decide_nothing_and_go_when_a_session_is_forgotten():
    session("PR #12 is ready for your review.", 12, 13)
    check({12: MERGED, 13: RED})
    before = loops()
    (state_dir() / "ended-pulls.json").write_text('[["damaged"]]')
    assert check({12: MERGED, 13: RED})["counts"]["asked"] == 2
    assert loops() == before
    ol("forget", "s1", "--yes")
    assert "acme/widget" not in str(everything_written())


def test_the_manual_shows_real_output():
    session("PR #12 is ready for your review.", 12, name="3f2a9c1e", gitBranch="parser")
    session(DONE, 14, name="b7d41e02")
    pulls = {12: {**MERGED, "head": "parser"}, 14: {**RED, "title": "Retry failed refunds"}}
    printed = check(pulls, "--timeout", "30")["printed"]
    # Dates, ages and a loop's number all follow the time at which the test runs.
    printed = re.sub(r"3f2a9c1e\.\d+ +", "3f2a9c1e.774    ", printed)
    printed = re.sub(r"\d{4}-\d\d-\d\d", "2026-08-21", printed).replace("1d ago", "2d ago")
    assert f"```text\n{printed}```" in (REPO / "docs" / "check.md").read_text("utf-8"), printed
