"""Which loops a pull request settles. The loops come from the real reader of replies."""

import pytest

from openloops.core.closing import loops_in
from openloops.core.github.pulls import (
    CLOSED,
    FAILED,
    GITHUB,
    MERGED,
    PASSED,
    STILL_OPEN,
    Pull,
    PullName,
    Repo,
    repo_of_remote,
)
from openloops.core.loops.loop import Loop
from openloops.core.loops.pulls.meant import LinkedPull, meant_by
from openloops.core.loops.pulls.settle import Answers, evidence_on
from openloops.core.times import DAY, stamp

SAID = 1_800_000_000
WIDGET = Repo(GITHUB, "acme/widget")


def pull(number=12, state=MERGED, repo=WIDGET, **more):
    ended = 0 if state == STILL_OPEN else SAID + DAY
    usual = Pull(PullName(repo, number), state, SAID - 60, ended, "refunds", "main", is_own=True)
    return usual._replace(**more)


def checked(checks, ended=SAID + 60):
    return pull(state=STILL_OPEN, checks=checks, checks_are_over=True, checks_ended=ended)


def states(reply, *pulls, branch="refunds", linked=(12,), **fields):
    """The state of each of a reply's loops, given that GitHub has `pulls`."""
    links = [LinkedPull(PullName(WIDGET, number), SAID - 60) for number in linked]
    loops = [
        Loop(one.kind, one.weight, one.text, "", one.rule, one.topic) for one in loops_in(reply)
    ]
    answers = Answers({one.name: [one] for one in pulls}, {})
    found = []
    for loop in [Loop(text=reply, at="", rule="", **fields)] if fields else loops:
        meant = meant_by(loop._replace(at=stamp(SAID)), branch, links, lambda: {WIDGET})
        found.append(evidence_on("s1", meant, answers).state)
    return found


@pytest.mark.parametrize(
    "reply",
    [
        "Ready for your review.",
        "The PR is up at https://github.com/Acme/Widget/pull/12/files and ready for your review.",
        "Want me to merge #12 into main?",
        "Please review and merge the pull request.",
        "Waiting on acme/widget#12 to be merged.",
        "The PR needs an approval before it can be merged.",
        "Should I close PR #12?",
        "PR #12 is still a draft; mark it ready when you are happy.",
        "I'll merge once CI is green.",
    ],
)
@pytest.mark.parametrize("ending", [MERGED, CLOSED])
def test_the_end_of_a_pull_request_settles_the_wait_for_it(reply, ending):
    assert states(reply, checked(PASSED)) == ["open"]
    assert states(reply, pull(state=ending)) == ["settled"]


@pytest.mark.parametrize(
    "text",
    [
        "Merge PR #12, then tell the support team.",
        "Merge PR #12 and email the customer.",
        "Merge PR #12, flip the feature flag.",
        "Review the PR. The index still has to be rebuilt by hand.",
        "After PR #12 is merged, the old bucket can go.",
        "Once you merge it the cache needs clearing.",
        "Merge PR #12 and redeploy.",
        "Merge PR #12 and check the error dashboard.",
        "Merge https://github.com/acme/widget/pull/12, warn the customers.",
        "Merge PR #12 into the release branch.",
        "Review the comments on PR #12.",
        "Merge PR #12 in the engine repo.",
        "Merge engine#12.",
        "Merge acme/engine#12.",
        "Merge PRs #12 and #13.",
        "Resolve the merge conflicts.",
        "Mergez la PR #12, puis prévenez le client.",
    ],
)
def test_a_loop_that_asks_for_more_stays_open_even_if_it_is_taken_for_a_merge(text):
    fields = {"kind": "handoff", "weight": "routine", "topic": "merge"}
    assert states(text, pull(), pull(13, STILL_OPEN), **fields) == ["open"]


def test_a_must_is_settled_only_if_it_speaks_of_nothing_else():
    must = {"kind": "handoff", "weight": "must", "topic": "merge"}
    assert states("You must merge PR #12 first.", pull(), **must) == ["settled"]
    assert states("Merge PR #12 with the refund limit raised.", pull(), **must) == ["open"]


def test_an_unnamed_pull_request_is_the_one_of_the_loops_branch():
    other = pull(13, STILL_OPEN, head="invoices")
    ask = "Shall I merge the PR?"
    assert states(ask, pull(), other, linked=(12, 13)) == ["settled"]
    assert states(ask, pull(), other, linked=(12, 13), branch="invoices") == ["open"]
    assert states(ask, pull(), other, linked=(12, 13), branch="main") == ["open"]
    assert states(ask, pull(), branch="invoices") == ["open"]
    assert states("Shall I merge the PRs?", pull(), other, linked=(12, 13)) == ["open"]


def test_a_pull_request_that_had_ended_before_is_not_the_one_meant():
    earlier = pull(ended=SAID - 3600, created=SAID - DAY)
    assert states("Shall I merge the PR?", earlier) == ["open"]
    assert states("CI is still running for PR #12.", earlier) == ["open"]
    assert states("Want me to open a PR?", earlier) == ["open"]
    assert states("Waiting on PR #12 to be merged.", earlier) == ["settled"]


def test_a_number_that_was_given_out_later_is_another_pull_request():
    assert states("Shall I merge PR #12?", pull(created=SAID + 3600)) == ["open"]


def test_only_the_checks_that_were_waited_for_count():
    assert states("CI is still running.", checked(FAILED)) == ["settled"]
    assert states("CI is still running.", checked(FAILED)._replace(checks_are_over=False)) == [
        "open"
    ]
    assert states("CI is still running.", checked(PASSED, SAID - DAY)) == ["open"]
    assert states("CI is still running on main.", checked(PASSED)) == ["open"]
    assert states("CI is failing on PR #12.", checked(FAILED)) == ["open"]
    assert states("CI is failing on PR #12.", checked(PASSED, SAID - 30)) == ["open"]
    wait = {"kind": "waiting", "weight": "routine", "topic": "ci"}
    assert states("Once CI passes, ship it.", checked(PASSED), **wait) == ["open"]


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("git@github.com:Acme/widget.git", "acme/widget"),
        ("https://ada@github.com/acme/widget.js/", "acme/widget.js"),
        ("ssh://git@ssh.github.com:443/acme/widget.git", "acme/widget"),
        ("/srv/acme/widget.git", None),
        ("https://github.com/acme/group/widget", None),
    ],
)
def test_the_repository_of_a_remote(address, name):
    assert repo_of_remote(address) == (name and Repo(GITHUB, name))
