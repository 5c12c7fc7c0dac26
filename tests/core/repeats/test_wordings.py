"""Short and less usual forms of the runners' output."""

import pytest

from openloops.core.repeats.fingerprints import signature
from tests.core.repeats.story import Story, pytest_says
from tests.core.repeats.test_suspects import stuck

TOKEN = "ghp_" + "aB3dE6gH9j" * 4
FAILED = "FAILED a.py::test_a\n"
# A command, its failure with a place for a timing, and its pass.
FORMS = [
    ("pytest", FAILED + "1 failed, 2 passed", "3 passed"),
    ("pytest", FAILED + "== 1 failed in 0.{} seconds ==", "== 3 passed in 0.1 seconds =="),
    ("python test_a.py", "FAIL: test_a (A)\nFAILED (failures=1)", "Ran 3 tests\n\nOK"),
    ("jest", "  × adds ({} ms)\nTests: 1 failed, 1 total", "Tests: 0 failed, 1 passed, 1 total"),
    ("vitest", "   × adds\n Tests  1 failed (1)", " Test Files  1 passed (1)"),
    ("node --test", "✖ adds\nℹ fail 1", "ℹ tests 1\nℹ fail 0"),
    ("node --test", "not ok 1 adds\n# fail 1", "# pass 1\n# fail 0"),
    ("go test", "--- FAIL: TestA (0.0{}s)", "PASS"),
    ("go test", "--- FAIL: TestA\ngoroutine {0} [running]:\nm.f(0xc{0})", "ok m 0.1s"),
    (
        "cargo nextest run",
        "FAIL [ 0.{0}s] app a::adds\n Summary [ 0.{0}s] 2 tests run: 1 passed, 1 failed",
        "Summary [ 0.1s] 2 tests run: 2 passed, 0 skipped",
    ),
    ("tsc", "app/(x)/my page.tsx(3,5): error TS2322: Type 'a'.", "Found 0 errors."),
]
each_form = pytest.mark.parametrize(("command", "fails", "passes"), FORMS)


@each_form
def test_it_is_followed_until_it_passes(command, fails, passes):
    story = stuck(command, fails.format(1)).run(f"{command} 2>&1 | tail -9", passes)
    assert story.told() == [("same-test", "recovered", 3)]


@each_form
def test_its_timings_are_left_out(command, fails, passes):
    assert signature(fails.format(1)) == signature(fails.format(2))


def test_a_credential_before_the_program_does_not_hide_it():
    assert stuck().run(f"TOKEN={TOKEN} pytest", pytest_says()).case()["status"] == "recovered"
    story = Story().run(f"GH_TOKEN={TOKEN} gh run view 7 --log", pytest_says("test_a"), times=3)
    assert story.cases() == []


def test_fewer_failures_among_as_many_tests_is_progress_in_any_words():
    story = Story()
    for failed, target in ((9, ""), (5, "tests"), (2, "a.py")):
        story.fail(
            f"pytest {target} | tail -2", f"{FAILED}{failed} failed, {10 - failed} passed in 1s"
        )
    assert story.cases() == []
