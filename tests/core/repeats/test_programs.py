"""A runner is seen behind wrappers and in pipelines, and text that is only shown is not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openloops.core.repeats.commands import plainly_reads, read_command
from openloops.core.repeats.fingerprints import Masker
from tests.core.repeats.story import Story, pytest_says

RUNS = [
    "git diff --name-only | xargs pytest -q | tail",
    "git ls-files -z | grep -z test | xargs -0 -r -n 1 -P 4 python -m pytest 2>&1 | tail -20",
    "ls tests/*.py | xargs -I {} pytest {} | tail",
    "cat list | xargs -I{} sh -c 'pytest {}' | tail",
    "git ls-files | parallel -j 2 pytest | tail",
    "ls tests | while read f; do pytest $f; done | tail",
    r"find tests -name '*.py' -exec pytest {} \; | tail",
    "cat run-tests.sh | xargs -I% sh -c 'pytest %' | tail",
    "fd -e py -x pytest | tail",
    "cat answers | pytest -s | tail",
    'out="$(pytest 2>&1)"; echo "$out" | tail',
    'echo "$(pytest)" | tail',
    "tail <(pytest)",
    "timeout -s KILL 60 bash -lc 'cd . && pytest' | tail",
    "sudo -u ci stdbuf -oL pytest | tail",
]
SHOWS = [
    "ls *.log | xargs cat",
    "ls *.log | xargs -I {} tail {}",
    "find . -name '*.log' -exec grep FAILED {} +",
    "cat log | python summarise.py",
    "tail $(python newest_log.py)",
    "bash -c 'cat log'",
    "cat <<EOF\npytest\nEOF",
    "grep 'a | pytest' log",
]


def programs(command):
    return [step.program for step in read_command(command, Masker({})).runs]


@pytest.mark.parametrize("command", RUNS)
def test_a_wrapped_runner_that_fails_three_times_is_a_case(command):
    assert programs(command) == ["pytest"]
    story = Story().run(command, pytest_says("test_a"), times=3)
    assert story.told() == [("retry", "active", 3)]


@pytest.mark.parametrize("command", SHOWS)
def test_showing_an_old_failure_is_no_failure(command):
    assert Story().run(command, pytest_says("test_a"), times=3).cases() == []


def test_a_pass_of_files_that_are_not_named_clears_no_other_test():
    story = Story()
    for options in ("-q", "-v", "-s"):
        story.fail(f"pytest {options}", pytest_says("test_a"))
    story.run("git diff --name-only | xargs pytest", pytest_says())
    assert story.told() == [("same-test", "active", 3)]


def test_a_command_nested_too_deeply_to_parse_costs_only_itself():
    story = Story().fail("x=" + "$(" * 5000).fail("make", times=3)
    assert story.told() == [("retry", "active", 3)]


_WORDS = "cat git log commit echo pytest xargs find -exec sh -c a=b | || && ; & 2>&1 > 'a;b' 'a|b'"
commands = st.lists(st.sampled_from([*_WORDS.split(), "$(pytest)", "\n"]), max_size=8).map(" ".join)


@settings(max_examples=500)
@given(commands | st.sampled_from(RUNS + SHOWS))
def test_the_shortcut_never_hides_a_run(command):
    assert not (plainly_reads(command) and programs(command))
