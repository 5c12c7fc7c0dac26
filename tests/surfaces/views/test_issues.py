"""How `ol owed` and `ol blocked` read."""

import pytest

from tests.rigs.github import sample_fleet, serving
from tests.rigs.github.fixtures import GH, fleet_of, needs_rig, task
from tests.support import OL, ol


def shown(fleet, *words, faults=()):
    with serving(fleet, GH, faults=faults) as rig:
        done = rig.run(*OL, *words)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("command", ["owed", "blocked"])
def test_a_failed_listing_prints_no_count(command):
    done = ol(command, env={"PATH": ""})
    assert done.returncode == 1
    assert done.stdout.startswith(f"{command} ?  could not check - gh is not on PATH")
    assert done.stdout.count("\n") == 1


def test_a_bad_name_is_wrong_usage():
    done = ol("blocked", "--repos", "widget", env={"PATH": ""})
    assert (done.returncode, done.stdout) == (2, "")
    assert "owner/name" in done.stderr


@needs_rig
def test_owed():
    fleet = fleet_of({"ada/w#1": task("echo '\u202e'; false", title="Pay\nup", age=3)})
    assert shown(fleet, "owed").splitlines() == [
        "1 open, 0 discharged, 0 unknown",
        "  owners: ada (from the gh login)  |  predicates: 1 of 1",
        "",
        "open    3d  ada/w#1                    Pay up",
        "            https://github.com/ada/w/issues/1",
        "            verify: echo '\\u202e'; false",
        "                    -> exit 1",
    ]


@needs_rig
def test_blocked_says_what_a_state_would_hide():
    text = shown(sample_fleet(), "blocked", faults=["hidden-blocker"])
    for words in (
        "2 unblocked, 7 blocked, 1 unknown",
        "5 had no dependency edge at all",
        "-> free for 5d",
        "-> acme/engine#16 was closed as not planned",
        "-> acme/engine#17 was closed as a duplicate of acme/engine#61 [open]",
        "-> acme/legacy#2 is in an archived repository",
        "-> 1 of 2 blockers could not be seen",
    ):
        assert words in text


@needs_rig
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("owed -o upstream", "(nothing owed)"),
        ("blocked -o upstream", "(nothing is waiting on another repo)"),
        ("owed -l 0", "owed ?  could not check"),
        ("owed -n -o upstream,typo", "owed ?  could not check - typo: not found"),
        ("owed -n -o acme,typo", "? INCOMPLETE: typo: not found"),
        ("blocked -l 1", "TRUNCATED at 1"),
        ("blocked -n", "0 unblocked, 0 blocked, 15 unknown"),
    ],
)
def test_nothing_is_told_from_not_known(words, expected):
    text = shown(sample_fleet(), *words.split())
    assert expected in text
    assert ("(nothing" in text) == expected.startswith("(nothing")
