"""One exact command that fails in one exact way."""

import msgspec
import pytest

from openloops.core.repeats.detector import MOST_AGENTS, Detector
from openloops.core.repeats.ledger import HORIZON, MOST_CLOSED, MOST_FILES
from tests.core.repeats.story import Story, pytest_says


def stuck(command="make", output="Error: boom"):
    return Story().fail(command, output, times=3)


def test_a_case_holds_its_evidence():
    story = Story().read()
    for path in ("/repo/a.ts", "/repo/b.ts"):
        story.fail("npm test", "> test\nError: expected 2, got 1").edit(path)
    case = story.fail("npm test", "> test\nError: expected 2, got 1").case()
    assert case.pop("next_checks")
    assert case == {
        "id": 1,
        "kind": "edit-retry",
        "status": "active",
        "count": 3,
        "agent": "main",
        "command": "npm test",
        "cwd": "/repo",
        "failure": "Error: expected 2, got 1",
        "tests": [],
        "files": ["/repo/a.ts", "/repo/b.ts"],
        "edit_retries": 2,
        "first_call": 2,
        "last_call": 6,
        "first_at": story.events[2].at,
        "last_at": story.events[-2].at,
        "edited_since": False,
        "passed_since": False,
    }
    assert story.edit().case()["edited_since"]


@pytest.mark.parametrize("threshold", [3, 4, 10])
def test_the_threshold(threshold):
    story = Story(threshold).fail("pytest", pytest_says("test_a"), times=threshold - 1)
    assert story.cases() == []
    assert story.fail("pytest", pytest_says("test_a")).told() == [("retry", "active", threshold)]


@pytest.mark.parametrize("threshold", [2, 11, "4", 3.5, None])
def test_a_bad_threshold_is_the_default(threshold):
    assert Detector(threshold=threshold).threshold == 3


@pytest.mark.parametrize(
    ("output", "outcome", "more", "status"),
    [
        ("built", "ok", {}, "recovered"),
        ("Error: other", "error", {}, "changed"),
        ("Error: other", "ok", {"exit_code": 2}, "changed"),
        ("", "unknown", {}, "unknown"),
        (" \n", "error", {}, "unknown"),
        ("x" * 65_537, "error", {}, "unknown"),
        ("the start", "ok", {"partial": True}, "unknown"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_how_a_case_closes(output, outcome, more, status):
    case = stuck().run("make", output, outcome, **more).case()
    assert (case["status"], case["count"], case["next_checks"]) == (status, 3, [])


def test_a_runner_that_crashes_behind_a_pipe_has_not_recovered():
    story = stuck("pytest | tail", pytest_says("test_a"))
    story.run("pytest | tail", "bash: pytest: command not found")
    assert story.told() == [("retry", "unknown", 3)]


@pytest.mark.parametrize("output", ["Error: boom", pytest_says("test_a")])
@pytest.mark.parametrize("outcome", ["ok", "unknown"])
def test_another_outcome_breaks_a_streak(output, outcome):
    story = Story().fail("pytest", output, times=2).run("pytest", "", outcome)
    assert story.fail("pytest", output, times=2).cases() == []


def test_a_changed_failure_does_not_carry_on_as_the_same_test():
    story = stuck("pytest", pytest_says("test_a"))
    story.edit().fail("pytest", pytest_says("test_a", why="assert 3 == 2"))
    assert story.told() == [("retry", "changed", 3)]
    story.fail("pytest", pytest_says("test_a", why="assert 3 == 2"), times=2)
    assert story.told() == [("retry", "changed", 3), ("retry", "active", 3)]


def test_a_time_in_an_assertion_is_part_of_the_failure():
    story = Story()
    for took in (120, 130, 140):
        story.fail("./bench", f"Error: expected under 100ms, took {took}ms")
    assert story.cases() == []


def test_a_cut_middle_is_still_a_failure():
    story = Story()
    for lost in (900, 901, 902):
        story.fail("make", f"a\nb{lost}\n\n... [{lost} characters truncated] ...\n\n{lost}\nz")
    assert story.told() == [("retry", "active", 3)]


def test_interleaved_commands_are_followed_apart():
    story = Story()
    for _ in range(3):
        story.fail("a").fail("b").run("ls").edit()
    assert story.told() == [("edit-retry", "active", 3)] * 2


@pytest.mark.parametrize("other", [{"cwd": "/other"}, {"agent": "a1"}])
@pytest.mark.parametrize("output", ["Error: boom", pytest_says("test_a")])
def test_folders_and_agents_are_followed_apart(other, output):
    assert Story().fail("pytest", output, times=2).fail("pytest", output, **other).cases() == []


def test_only_an_agents_own_finished_edits_count():
    story = Story().edit("/repo/before").fail("make").edit("/repo/failed", "error").fail("make")
    story.edit("/repo/theirs", agent="a1")
    late, call = story.start_edit("/repo/late"), story.start("make")
    case = story.answer(late).answer(call, "error", "Error: boom").case()
    assert (case["kind"], case["edit_retries"], case["files"]) == ("retry", 0, [])
    assert story.fail("make").case()["files"] == ["/repo/late"]


def test_parallel_calls_count_in_the_order_of_their_start():
    story = Story().fail("make", times=2)
    first, second = story.start("make"), story.start("make")
    story.answer(second, "ok").answer(first, "error", "Error: boom")
    assert story.told() == [("retry", "recovered", 3)]


def test_an_unanswered_call_hides_nothing_and_closes_nothing():
    story = Story()
    story.start("make")
    story.fail("make", times=3).start("make")
    assert story.told() == [("retry", "active", 3)]


def test_a_cd_earlier_in_the_message_moves_the_later_call():
    story = Story().fail("make", cwd="/repo/sub", times=2)
    move, make = story.start("cd sub"), story.start("make")
    story.answer(move, cwd="/repo/sub").answer(make, "error", "Error: boom", cwd="/repo/sub")
    assert story.case()["cwd"] == "/repo/sub"


def test_a_case_expires():
    story = stuck().read(HORIZON - 1)
    assert story.told() == [("retry", "active", 3)]
    assert story.read().told() == [("retry", "expired", 3)]
    assert story.fail("make").told() == [("retry", "expired", 3)]


@pytest.mark.parametrize(
    ("failed", "later", "output", "passed"),
    [
        ("npm run build", "npm run build 2>&1 | tail -5", "done", True),
        ("npm run build", "npm run build 2>&1 | tail -5", "error: no", False),
        ("npm run build", "npm run build 2>&1 | head -1", "> build", False),
        ("npm run build", "npm run lint", "done", False),
        ("git push", "git push -u origin work", "done", True),
        ("python app.py", "DEBUG=1 python app.py", "done", True),
        ("python app.py", "python other.py", "done", False),
        ("ruff check src/a.py", "ruff check .", "done", True),
        ("ruff check src/a.py", "ruff check src/b.py", "done", False),
        ("ls missing", "ls", "a", False),
        ("./try 8000", "./try 600", "done", False),
        ("make a && make b", "make a", "done", False),
        ("pytest", "pytest tests/test_b.py", "1 passed in 0.10s", False),
    ],
)
def test_other_commands_close_nothing_but_may_be_a_sign(failed, later, output, passed):
    story = stuck(failed).run(later, output)
    assert (story.case()["status"], story.case()["passed_since"]) == ("active", passed)
    assert not story.fail(failed).case()["passed_since"]


def test_a_wider_run_of_the_tests_is_such_a_sign():
    story = stuck("pytest tests/test_a.py", pytest_says("test_a"))
    case = story.run("make test | tail -3", pytest_says()).case()
    assert (case["status"], case["passed_since"]) == ("active", True)


def test_polls_that_succeed_are_nothing():
    assert Story().run("sleep 300; gh run view 7", "in_progress", times=4).cases() == []


@pytest.mark.parametrize(
    ("between", "command", "output", "kind"),
    [
        ("sleep 300", "./deployed", "no", "waiting"),
        ("ls", "sleep 30 && curl -f localhost", "curl: (7) Failed to connect", "waiting"),
        ("ls", "gh pr checks 7", "test\tpending\t0", "waiting"),
        ("ls", "./status", "Error: still pending", "waiting"),
        ("ls", "./start", "Error: migrations are pending", "retry"),
        ("ls", "./serve & sleep 2; curl -f localhost", "curl: (7) Failed to connect", "retry"),
        ("grep sleep a.py", "make", "Error: boom", "retry"),
        ("sleep 5", "pytest", pytest_says("test_a"), "retry"),
    ],
)
def test_a_failing_poll_is_waiting(between, command, output, kind):
    story = Story()
    for _ in range(4):
        story.fail(command, output).run(between)
    assert story.told() == [(kind, "active", 4)]


def test_everything_kept_is_bounded():
    def size_after(rounds):
        story = Story()
        story.start("never answered")
        for n in range(rounds):
            tests = pytest_says(*(f"test_{n}_{m}" for m in range(8)))
            story.fail(f"pytest {n}", tests, times=3, agent=f"a{n}").start_edit(f"/repo/{n}")
        detector = story.detector()
        assert len(detector.agents) <= MOST_AGENTS
        assert sum(case["status"] != "active" for case in detector.cases()) <= MOST_CLOSED
        return len(msgspec.msgpack.encode(detector))

    assert size_after(500) < size_after(250) * 1.1


def test_a_case_is_bounded():
    story = Story()
    for _ in range(3):
        story.fail("make " + "a " * 500, "Error: " + "b" * 500, cwd="/" + "c" * 500)
        for number in range(30):
            story.edit(f"/repo/{number}" + "d" * 500)
    case = story.case()
    assert len(case["files"]) == MOST_FILES
    assert max(map(len, [case["command"], case["failure"], case["cwd"], *case["files"]])) <= 160
