import json
import os
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openloops.core.repeats.detector import Detector
from openloops.core.repeats.tracker import Tracker
from tests.core.repeats.story import OUTPUTS, Story, pytest_says, stored
from tests.support import REPO

COMMANDS = (
    *("pytest", "pytest -q | tail -5", "pytest -k test_a", "pytest | grep FAIL", "make test"),
    *("go test ./...", "npx tsc", "cat log", "sleep 5", "cd sub && pytest", "git stash; pytest"),
    *(
        "pytest tests/test_a.py::test_b",
        "pytest tests/test_b.py",
        "pytest -x",
        "ls | xargs pytest | tail",
    ),
)
SAID = (
    *("", "Error: boom", "pending", "1 failed in 0.10s", pytest_says(), pytest_says("test_a")),
    *(pytest_says("test_a", "test_b"), OUTPUTS["go", "fail"], OUTPUTS["go", "pass"]),
    OUTPUTS["tsc", "fail"],
)


@st.composite
def stories(draw):
    """A few commands and outputs each, so that they repeat; some answered late or never."""
    commands = draw(st.lists(st.sampled_from(COMMANDS), min_size=1, max_size=3))
    outputs = draw(st.lists(st.sampled_from(SAID), min_size=1, max_size=3))
    random = draw(st.randoms(use_true_random=True))
    story, waiting = Story(), []
    for _ in range(40):
        agent = random.choice([None] * 6 + ["a1"])
        if random.random() < 0.02:
            story.read(100)
        if random.random() < 0.25:
            waiting.append((story.start_edit(f"/repo/{random.randrange(3)}", agent), agent))
        else:
            waiting.append((story.start(random.choice(commands), agent=agent), agent))
        while waiting and random.random() < 0.8:
            call, agent = waiting.pop(random.randrange(len(waiting)))
            outcome = random.choice(["error"] * 5 + ["ok"] * 4 + ["unknown"])
            if random.random() < 0.98:
                story.answer(call, outcome, random.choice(outputs), agent=agent)
    return story


@settings(max_examples=60)
@given(stories(), st.integers(1, 9))
def test_batches_and_storing_change_nothing(story, size):
    detector = Detector()
    for start in range(0, len(story.events), size):
        detector.feed(story.events[start : start + size], {})
        detector = stored(detector)
    assert detector.cases() == story.detector().cases()


@settings(max_examples=60)
@given(stories())
def test_cases_are_sound_and_asking_changes_nothing(story):
    detector = story.detector()
    before = msgspec.json.encode(detector)
    cases = detector.cases()
    assert json.loads(json.dumps(cases)) == cases
    assert [case["id"] for case in cases] == list(range(1, len(cases) + 1))
    for case in cases:
        assert case["count"] >= 3
        assert case["edit_retries"] < case["count"] <= case["last_call"] - case["first_call"] + 1
        assert case["command"] and case["failure"] and case["first_at"] < case["last_at"]
        assert bool(case["next_checks"]) == (case["status"] == "active")
        case["files"].append("mine")
    assert msgspec.json.encode(detector) == before


@settings(max_examples=60)
@given(stories())
def test_the_shortcuts_change_no_result(story):
    quick = story.detector().cases()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("openloops.core.repeats.detector.plainly_reads", lambda text: False)
        patch.setattr("openloops.core.repeats.tracker.words_in_reach", lambda *given: [""])
        patch.setattr(Tracker, "may_report", lambda *given: True)
        patch.setattr(Tracker, "may_clear", lambda *given: True)
        assert story.detector().cases() == quick


_SHELL = [*"'\"\\|&;()<>#$=\n ", "<<", "2>&1", "a=", " cat ", " git ", "cd ", "echo ", " pytest "]
_SHELL += ["log", "commit", " -k ", " -m ", "tail -", "python", " run ", "stash", "npm", "sleep"]
shell_text = st.lists(st.sampled_from(_SHELL), max_size=12).map("".join)


@settings(max_examples=60)
@given(shell_text | st.text(), st.sampled_from(sorted(OUTPUTS.values())), st.text(), st.integers(0))
def test_no_text_breaks_it(command, output, noise, at):
    at %= len(output) + 1
    Story().fail(command, output[:at] + noise + output[at:], cwd=noise, times=3).cases()


def test_the_state_never_holds_unscrubbed_text():
    token, password, home = "ghp_" + "aB3dE6gH9j" * 4, "Zq8" + "vLm2x" * 2, "/ho" + "me/carol"
    command = f"cd {home}/a && {'x' * 130}=1 pytest {token} --password {password} -k {token}"
    output = f"FAILED {home}/test_a.py::test_a[{token}] - \x1b[1m{token}\x07\n1 failed in 0.10s"
    story = Story()
    story.start(command)
    for _ in range(2):
        story.fail(command, output, cwd=f"{home}/{token}", times=2, agent=token)
        story.edit(f"{home}/{token}", agent=token)
    story.answer("call0").start_edit(f"{home}/{token}")
    detector = Detector()
    for event in story.events:
        detector.feed([event], {home: "~"})
        state = msgspec.json.encode(detector).decode()
        for secret in (token[:9], password, "carol", "\\u001b", "\\u0007"):
            assert secret not in state
    assert detector.cases()[0]["cwd"].startswith("~/")


def test_the_state_is_the_same_in_every_process():
    code = (
        "import msgspec; from tests.core.repeats.test_suspects import stuck;"
        "print(msgspec.json.encode(stuck().detector()))"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}, cwd=REPO
        )
        for seed in "12"
    }
    assert len(printed) == 1
