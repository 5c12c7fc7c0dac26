"""One test that fails under differing commands."""

import pytest

from openloops.core.repeats.ledger import HORIZON, MOST_TESTS
from tests.core.repeats.story import OUTPUTS, Story, pytest_says

FAILS, PASSES = pytest_says("test_a"), pytest_says()
CUTS = ("", " | tail -20", " -v | tail -30")


def stuck(command="pytest tests/test_a.py", output=FAILS):
    story = Story()
    for cut in CUTS:
        story.fail(command + cut, output)
    return story


def numbered(count):
    return pytest_says(*(f"test_{number}" for number in range(count)))


def type_errors(count):
    return "\n".join(f"a.ts({n},1): error TS2304: Cannot find name 'x'." for n in range(count))


def test_many_tests_are_one_episode():
    story = stuck(output=numbered(60))
    assert story.told() == [("same-test", "active", 3)]
    assert len(story.case()["tests"]) == MOST_TESTS


def test_tests_that_failed_together_stay_one_episode():
    story = Story().fail("pytest", pytest_says("test_x", "test_y"))
    for name in ("test_x", "test_y"):
        for cut in CUTS[:2]:
            story.fail(f"pytest -k {name}{cut}", pytest_says(name))
    assert story.case()["tests"] == ["tests/test_a.py::test_x", "tests/test_a.py::test_y"]
    assert story.run("pytest -k test_y", PASSES).case()["status"] == "active"
    assert story.run("pytest -k test_x", PASSES).case()["status"] == "recovered"


def test_a_repeat_within_an_episode_joins_its_case():
    story = stuck().fail("pytest -x", FAILS, times=3)
    assert story.told() == [("same-test", "active", 6)]


def test_so_does_a_run_cut_down_to_its_summary():
    story = stuck().fail("pytest tests/test_a.py | tail -1", "1 failed in 0.10s", times=3)
    assert [case["kind"] for case in story.cases()] == ["same-test"]


def test_a_retry_that_goes_on_under_other_commands_grows():
    story = Story().fail("pytest", FAILS, times=3).fail("pytest -q", FAILS)
    assert story.told() == [("same-test", "active", 4)]
    assert story.run("pytest -v", PASSES).told() == [("same-test", "recovered", 4)]


def test_two_commands_each_repeated_to_the_letter_are_two_cases():
    story = Story().fail("pytest | tail", FAILS, times=3).fail("pytest -q | tail", FAILS, times=3)
    assert story.told() == [("retry", "active", 3)] * 2
    assert all(case["passed_since"] for case in story.run("pytest", PASSES).cases())


def test_one_command_whose_message_keeps_changing():
    story = Story()
    for number in range(3):
        story.fail("pytest", pytest_says("test_a", why=f"no row {number}")).edit()
    assert story.told() == [("same-test", "active", 3)]


@pytest.mark.parametrize(
    ("command", "output", "status"),
    [
        ("pytest", PASSES, "recovered"),
        ("pytest tests/ -q | tail -1", PASSES, "recovered"),
        ("python -m pytest /repo/tests/test_a.py", PASSES, "recovered"),
        ("pytest tests/test_a.py::test_a", PASSES, "recovered"),
        ("pytest -k 'test_z or test_a'", PASSES, "recovered"),
        ("cd tests && pytest", PASSES, "recovered"),
        ("make test", PASSES, "recovered"),
        ("bash -lc 'pytest -q | tail -1'", PASSES, "recovered"),
        ("docker compose exec web pytest tests/test_a.py", PASSES, "recovered"),
        ("docker compose exec web pytest tests/test_b.py", PASSES, "active"),
        ("pytest > /dev/null", "", "recovered"),
        ("pytest > log 2>&1; tail -3 log", PASSES, "recovered"),
        ("pytest -m slow -v | head -1", "tests/test_a.py::test_a PASSED [ 50%]", "recovered"),
        ("pytest | tail -2", pytest_says("test_b"), "recovered"),
        ("pytest | tail -2", "FAILED tests/test_a.py::test_b\n2 failed in 0.10s", "active"),
        ("pytest -x | cat", pytest_says("test_b"), "active"),
        ("pytest | cat", "ERROR b.py\n!! Interrupted: 1 error !!\n1 error in 0.10s", "active"),
        ("pytest tests/test_b.py", PASSES, "active"),
        ("pytest tests/test_a.py::test_b", PASSES, "active"),
        ("pytest tests/test_a.py::test_ab", PASSES, "active"),
        ("pytest -k test_b", PASSES, "active"),
        ("pytest -k 'not test_a'", PASSES, "active"),
        ("pytest -m unit", PASSES, "active"),
        ("pytest --deselect tests/test_a.py::test_a", PASSES, "active"),
        ("pytest --collect-only", "3 tests collected in 0.10s", "active"),
        ("pytest > /dev/null; echo $?", "1", "active"),
        ("pytest | head -2", "collected 3 items\n", "active"),
        ("pytest | tail", "no tests ran in 0.01s", "active"),
        ("cd docs && pytest", PASSES, "active"),
        ("cd /other && pytest", PASSES, "active"),
        ("cd .worktrees/old && pytest", PASSES, "active"),
        ("git stash && pytest; git stash pop", PASSES, "active"),
        ("mypy . && pytest tests/test_b.py", PASSES, "active"),
        ("npm test", OUTPUTS["jest", "pass"], "active"),
        ("cat > notes <<'END'\npytest\nEND", "", "active"),
        ("git commit -m 'Mend it; pytest passes'", "[main 1234567] Mend it", "active"),
    ],
)
def test_what_shows_a_pytest_test_passing(command, output, status):
    case = stuck().run(command, output).case()
    assert (case["status"], case["passed_since"]) == (status, False)


@pytest.mark.parametrize(
    ("command", "output", "status"),
    [
        ("go test ./calc -run Add", "ok  \texample.com/m/calc\t0.1s", "recovered"),
        ("mise run ci | tail -30", "ok  \texample.com/m/calc\t(cached)", "recovered"),
        ("go test ./... | tail -1", "ok  \texample.com/m/other\t0.1s", "recovered"),
        ("go test ./... | head -1", "ok  \texample.com/m/a\t0.1s", "active"),
        ("go test ./calc -run Zero", "ok  \texample.com/m/calc\t0.1s", "active"),
        ("go test ./calc -run 'TestAd$'", "ok  \texample.com/m/calc\t0.1s", "active"),
        ("go test ./... -run TestAdd", OUTPUTS["go-none", "pass"], "active"),
        ("go test ./other", "ok  \texample.com/m/other\t0.1s", "active"),
        ("go test ./... -v", "ok  \texample.com/m/other\t0.1s", "active"),
        ("go test ./... | cat", OUTPUTS["go-build", "fail"], "active"),
        ("go build ./... && go vet ./...", "", "active"),
    ],
)
def test_what_shows_a_go_test_passing(command, output, status):
    story = stuck("go test ./...", OUTPUTS["go", "fail"])
    assert story.run(command, output).case()["status"] == status


@pytest.mark.parametrize(
    ("name", "command", "narrowed", "status"),
    [
        ("jest-agent", "npx jest", "npx jest -t 'calc adds'", "recovered"),
        ("jest-agent", "npx jest", "npx jest -t 'keeps zero'", "active"),
        ("jest-agent", "npx jest", "npx jest calc", "recovered"),
        ("jest-agent", "npx jest", "npm test -- other.test.js", "active"),
        ("jest-agent", "npm run test:e2e", "npm test", "active"),
        ("jest-agent", "pnpm --filter web test", "pnpm --filter api test", "active"),
        ("jest-agent", "pnpm --filter web test", "pnpm test", "recovered"),
        ("bun-agent", "bun test", "bun test calc.test.js", "recovered"),
        ("bun-agent", "bun test", "bun test other.test.js", "active"),
        ("cargo-q", "cargo test", "cargo test adds -- --nocapture", "recovered"),
        ("cargo-q", "cargo test", "cargo test zero", "active"),
        ("unittest", "python -m unittest", "python -m unittest tests.test_calc", "recovered"),
        ("unittest", "python -m unittest", "python -m unittest discover -s tests", "recovered"),
        ("unittest", "python -m unittest", "python -m unittest tests.test_other", "active"),
        ("rspec", "rspec", "rspec spec/calc_spec.rb", "recovered"),
        ("rspec", "rspec", "rspec spec/calc_spec.rb:2", "recovered"),
        ("rspec", "rspec", "rspec spec/calc_spec.rb:3", "active"),
        ("mypy", "mypy .", "mypy typed.py", "recovered"),
        ("mypy", "mypy .", "mypy other.py", "active"),
    ],
)
def test_a_narrowed_run_speaks_only_for_what_it_ran(name, command, narrowed, status):
    story = stuck(command, OUTPUTS[name, "fail"]).run(narrowed, OUTPUTS[name, "pass"])
    assert story.case()["status"] == status


@pytest.mark.parametrize(
    ("command", "output"), [("pytest | grep FAILED", ""), ("./scripts/ci", PASSES)]
)
def test_a_weaker_sign_leaves_the_case_open(command, output):
    story = stuck().run(command, output)
    assert (story.case()["status"], story.case()["passed_since"]) == ("active", True)
    assert not story.fail("pytest", FAILS).case()["passed_since"]


def test_where_the_file_was_cut_off_any_file_may_be_the_one():
    story = stuck("go test ./... 2>&1 | grep FAIL:", "--- FAIL: TestAdd (0.00s)")
    assert story.run("go test ./calc", "ok  \tm/calc\t0.1s").case()["passed_since"]
    assert (
        story.run("go test ./calc -run Add", "ok  \tm/calc\t0.1s").case()["status"] == "recovered"
    )


def test_rusts_one_message_for_many_errors_is_told_apart():
    story = Story()
    for kind in ("u8", "u16", "u32"):
        story.fail("cargo build", OUTPUTS["cargo-build", "fail"].replace("i32", kind)).edit()
    assert story.cases() == []


@pytest.mark.parametrize("joint", [" && pytest ", " "])
def test_a_failure_is_not_pinned_on_the_wrong_file(joint):
    story = stuck(f"pytest tests/test_b.py{joint}tests/test_a.py")
    assert story.run("pytest tests/test_b.py", PASSES).case()["status"] == "active"


def test_a_pass_starts_the_count_again():
    story = Story().fail("pytest", FAILS).fail("pytest -q", FAILS).run("pytest -v", PASSES)
    assert story.fail("pytest -x", FAILS).fail("pytest -s", FAILS).cases() == []


def test_an_interruption_does_not_close_it():
    assert stuck().run("pytest tests/test_a.py", "", "unknown").case()["status"] == "active"


def test_it_expires():
    assert stuck().read(HORIZON).told() == [("same-test", "expired", 3)]


def test_tests_of_one_name_in_different_files_differ():
    story = Story()
    for file in ("test_a", "test_b", "test_c"):
        story.fail(f"pytest {file}.py", f"FAILED {file}.py::test_it\n1 failed in 0.10s")
    assert story.cases() == []


def test_a_test_is_known_from_a_subfolder_and_from_its_heading():
    story = Story().fail("pytest", FAILS)
    story.fail("pytest -q", FAILS.replace("tests/", ""), cwd="/repo/tests")
    story.fail("pytest | head -9", "______ test_a ______\nE  assert 1 == 2")
    assert story.told() == [("same-test", "active", 3)]


@pytest.mark.parametrize("counts", [(9, 6, 3, 2, 1), (9, 9, 5, 5, 2, 2)])
@pytest.mark.parametrize(("command", "says"), [("pytest", numbered), ("npx tsc", type_errors)])
@pytest.mark.parametrize("cuts", [("",), CUTS])
def test_steady_progress_is_not_stuck(counts, command, says, cuts):
    story = Story()
    for number, count in enumerate(counts):
        story.fail(command + cuts[number % len(cuts)], says(count)).edit()
    assert story.cases() == []


def test_nor_is_it_when_subtests_fall_away():
    story = Story()
    for count in (3, 2, 1):
        subtests = "".join(f"\n    --- FAIL: TestA/{n} (0.00s)" for n in range(count))
        story.fail("go test", f"--- FAIL: TestA (0.00s){subtests}")
    assert story.cases() == []


def test_progress_that_stalls_is_stuck():
    story = Story().fail("pytest", numbered(5))
    for cut in CUTS:
        story.fail(f"pytest{cut}", numbered(2))
    assert story.told() == [("same-test", "active", 4)]


def test_narrowing_is_not_progress():
    story = Story().fail("pytest", numbered(9)).fail("pytest tests/test_a.py -x", numbered(1))
    assert story.fail("pytest -k test_0", numbered(1)).told() == [("same-test", "active", 3)]


def test_failing_without_the_fix_on_purpose_starts_nothing():
    assert stuck("git stash && pytest").cases() == []


def test_an_error_is_the_same_on_another_line():
    story = Story()
    for line, cut in enumerate(CUTS):
        story.fail(f"npx tsc{cut}", f"a.ts({line},1): error TS2304: Cannot find name 'x'.")
    assert story.told() == [("same-test", "active", 3)]
    story.fail("npx tsc", "a.ts(1,1): error TS1005: ';' expected.")
    assert story.told() == [("same-test", "changed", 3)]


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest tests/test_a.py::test_a", "1 skipped in 0.01s"),
        ("pytest", "===== 2 xfailed in 0.01s ====="),
        ("pytest -v", "tests/test_a.py::test_a SKIPPED (later)\n3 passed, 1 skipped in 0.01s"),
    ],
)
def test_a_skipped_test_has_not_passed(command, output):
    assert stuck().run(command, output).case()["status"] == "active"


@pytest.mark.parametrize(
    ("command", "failed", "skipped"),
    [
        ("go test -v", "--- FAIL: TestA (0.00s)", "--- SKIP: TestA (0.00s)\nok  \tm\t0.1s"),
        ("cargo test", "test a ... FAILED", "test a ... ignored\ntest result: ok. 1 passed;"),
        ("npx jest", "  ✕ adds", "  ○ skipped adds\nTests: 1 skipped, 1 passed, 2 total"),
        ("npx jest", "  ✕ adds", "Tests:       1 skipped, 1 total"),
        ("vitest", " × a > b 1ms", " ↓ a.test.ts > a > b\n Tests  1 passed | 1 skipped (2)"),
        ("bun test", "(fail) adds", "(skip) adds\n 1 pass\n 1 skip\n 0 fail"),
        ("node --test", "not ok 1 - adds", "ok 1 - adds # SKIP\n# pass 1\n# fail 0"),
    ],
)
def test_nor_has_it_under_other_runners(command, failed, skipped):
    assert stuck(command, failed).run(command, skipped).told() == [("same-test", "active", 3)]


@pytest.mark.parametrize(
    "output",
    [
        "● calc › adds",
        "● adds\n\n    expect(received).toBe(expected)",
        "✕ adds (3 ms)",
        "× calc > adds",
        "✗ calc > adds [0.12ms]",
    ],
)
def test_a_failure_is_known_without_its_indent(output):
    assert stuck("npm test", output).told() == [("same-test", "active", 3)]


@pytest.mark.parametrize("output", ["● web.service - Web\n   Active: failed", "✗ no config", "× 2"])
def test_another_tools_marks_are_no_tests(output):
    assert stuck("./check", output).cases() == []


@pytest.mark.parametrize(
    ("output", "kinds"),
    [
        ("FAIL a.test.js (5.{} s)\n  ✕ adds", ["retry"]),
        (" ❯ a.test.ts (1 test | 1 failed) {0}ms\n   × calc > adds {0}ms", ["retry"]),
        ("Error: too slow ({} ms)", []),
    ],
)
def test_a_timing_is_known_by_its_line_where_the_summary_was_cut(output, kinds):
    story = Story()
    for time in range(3):
        story.fail("npm test", output.format(time))
    assert [case["kind"] for case in story.cases()] == kinds
