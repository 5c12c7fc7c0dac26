"""Each runner's real output, whole and cut."""

import re

import pytest

from openloops.core.repeats.fingerprints import Masker
from openloops.core.repeats.reports import LONGEST_SIGN, read_report
from openloops.core.repeats.runners import ALARMS, FAMILIES, RUNNERS
from tests.core.repeats.story import OUTPUTS, Story

PYTEST = {"tests/test_calc.py::TestCalc::test_adds", "tests/test_calc.py::test_sums"}
UNITTEST = {"tests/test_calc.py::TestCalc::test_adds"}
NESTED = {"calc > adds numbers"}
TSC = {"size.ts: TS2322: Type 'string' is not assignable to type 'number'."}
# The recording: its command, and what fails in it.
RECORDED = {
    "pytest": ("pytest", PYTEST),
    "pytest-q": ("python -m pytest -q", PYTEST),
    "pytest-v": ("uv run pytest -v --tb=short", PYTEST),
    "pytest-xdist": ("pytest -v -n 2 --tb=line", PYTEST),
    "pytest-collect": ("pytest -q broken_test.py", {"broken_test.py"}),
    "unittest": ("python3 -m unittest", UNITTEST),
    "unittest-v": ("python -m unittest -v", UNITTEST),
    "jest": ("npx jest calc.test.js", NESTED),
    "jest-v": ("npm test -- --verbose", NESTED),
    "jest-agent": ("yarn jest", NESTED),
    "vitest": ("npx vitest run", NESTED),
    "vitest-v": ("pnpm exec vitest run --reporter=verbose", NESTED),
    "vitest-agent": ("pnpm test", NESTED),
    "bun": ("bun test", NESTED),
    "bun-agent": ("bun test ./calc.test.js", NESTED),
    "node-tap": ("node --test", {"adds numbers"}),
    "node-spec": ("node --test --test-reporter=spec", {"adds numbers"}),
    "mocha": ("npx mocha", {"adds numbers"}),
    "go": ("go test ./...", {"TestAdd"}),
    "go-v": ("go test -v ./...", {"TestAdd"}),
    "cargo": ("cargo test", {"tests::adds"}),
    "cargo-q": ("cargo test -q", {"tests::adds"}),
    "rspec": ("bundle exec rspec", {"Calc adds numbers"}),
    "rspec-doc": ("rspec -fd", {"Calc adds numbers"}),
    "tsc": ("npx tsc --noEmit", TSC),
    "tsc-pretty": ("tsc --pretty", TSC),
    "mypy": (
        "mypy typed.py",
        {'typed.py: Incompatible return value type (got "str", expected "int") [return-value]'},
    ),
    "go-build": (
        "go test ./other",
        {
            'other/o.go: cannot use "one" (untyped string constant) as int value'
            " in variable declaration"
        },
    ),
    "cargo-build": ("cargo build", {"src/lib.rs: mismatched types"}),
    "cc": ("gcc -c size.c", {"size.c: ‘missing’ undeclared (first use in this function)"}),
}
each_recording = pytest.mark.parametrize("name", RECORDED)
SOUGHT = "FAIL|fail|rror|ERROR|not ok|✖|●|rspec |go:|^ +[0-9]+\\) |:$"


def piped(name, state, cut):
    """The command and its output, through `head -N`, `tail -N` or `grep`."""
    lines = OUTPUTS[name, state].split("\n")
    tool, _, count = cut.partition(" -")
    if tool == "grep":
        cut, kept = f"grep -E '{SOUGHT}'", [line for line in lines if re.search(SOUGHT, line)]
    else:
        kept = lines[: int(count)] if tool == "head" else lines[-int(count) :]
    return f"{RECORDED[name][0]} 2>&1 | {cut}", "\n".join(kept)


def stuck(name):
    story = Story().fail(RECORDED[name][0], OUTPUTS[name, "fail"]).edit()
    return story.run(*piped(name, "fail", "tail -60")).edit().run(*piped(name, "fail", "head -70"))


@each_recording
def test_one_case_names_what_fails(name):
    case = stuck(name).case()
    assert (case["kind"], case["status"], case["count"]) == ("same-test", "active", 3)
    assert set(case["tests"]) == RECORDED[name][1]
    assert case["failure"]
    assert (case["edit_retries"], case["files"]) == (2, ["/repo/a.py"])


@each_recording
def test_a_passing_run_recovers(name):
    story = stuck(name).run(f"CI=1 {RECORDED[name][0]}", OUTPUTS[name, "pass"])
    assert story.told() == [("same-test", "recovered", 3)]


@each_recording
def test_so_does_the_end_of_one(name):
    story = stuck(name).run(*piped(name, "pass", "tail -12"))
    assert story.told() == [("same-test", "recovered", 3)]


@each_recording
def test_a_search_for_failures_still_counts(name):
    story = stuck(name).run(*piped(name, "fail", "grep"))
    assert story.told() == [("same-test", "active", 4)]


@each_recording
@pytest.mark.parametrize("tool", ["head", "tail"])
def test_no_cut_of_a_failing_run_looks_like_a_pass(name, tool):
    for count in range(1, OUTPUTS[name, "fail"].count("\n") + 2):
        command, output = piped(name, "fail", f"{tool} -{count}")
        (case,) = stuck(name).run(command, output.strip("\n")).detector().cases()
        assert (case["status"], case["passed_since"]) == ("active", False), command


@each_recording
def test_timings_do_not_make_a_failure_new(name):
    def later(output, digit):
        output = re.sub(
            r"(?<=\d)(?= ?m?s\b)|(?<=duration_ms)(:? )|(?<=Start at )", rf"\g<0>{digit}", output
        )
        return re.sub(r"(?<=' \()(?=\d+\) panicked)", digit, output)

    story = Story()
    for digit in "123":
        story.fail(f"{RECORDED[name][0]} 2>&1 | tail -80", later(OUTPUTS[name, "fail"], digit))
    assert story.told() == [("retry", "active", 3)]


@each_recording
@pytest.mark.parametrize(
    "command", ["cat old.log", "cd logs && tail -80 a.log", "gh run view 7 --log | grep -v x"]
)
def test_an_old_log_is_not_a_run(name, command):
    assert Story().run(command, OUTPUTS[name, "fail"], times=3).cases() == []
    assert stuck(name).run(command, OUTPUTS[name, "pass"]).told() == [("same-test", "active", 3)]


@pytest.mark.parametrize("name", ["pytest-q", "jest", "go", "bun"])
@pytest.mark.parametrize("label", ["[test] ", "web:test: ", "packages/web test: ", "web-1  | "])
def test_a_task_runners_labels_are_seen_through(name, label):
    output = "\n".join(label + line for line in OUTPUTS[name, "fail"].split("\n"))
    case = Story().run("make test | tail -80", output, times=3).case()
    assert set(case["tests"]) == RECORDED[name][1]


@pytest.mark.parametrize(
    ("output", "names"),
    [
        ("FAILED a.py::test_p[c - d] - assert 0", ["a.py::test_p[c - d]"]),
        (
            "_ TestLong.test_name _\n____ ERROR at setup of test_db ____",
            ["TestLong::test_name", "test_db"],
        ),
        (
            "FAIL: test_s (a.T.test_s) (i=1)\nERROR: test_e (a.T)",
            ["a.py::T::test_s", "a.py::T::test_e"],
        ),
        ("FAIL ./bad.test.js\n  ● Test suite failed to run", ["./bad.test.js"]),
        (" FAIL  bad.test.js [ bad.test.js ]", ["bad.test.js"]),
        ("    a\n    b\n\ntest result: FAILED. 0 passed; 2 failed", ["a", "b"]),
    ],
)
def test_less_usual_ways_to_name_a_failure(output, names):
    assert [failure.label for failure in read_report(output, Masker({}), ()).failures] == names


def test_passing_output_names_no_failure():
    for (name, state), output in OUTPUTS.items():
        if state == "pass":
            assert not read_report(output, Masker({}), FAMILIES).failing, name


@pytest.mark.parametrize(
    "output",
    [
        "error: none\npermission denied\n3 failed attempts in 2 days",
        "✖ 3 problems (0 errors, 3 warnings)",
        "● nginx.service - A web server\n  Active: failed",
        "  ● Console\n\n    console.log\n      hello\nTests:       2 passed, 2 total",
        "a.go:12:3: Error return value is not checked (errcheck)",
        "3 passed, 1 xfailed in 0.20s",
        "not ok 1 - later # TODO\n# pass 1\n# fail 0",
        "FAILED tests/test_a.py::test_inner - printed by a test\n4 passed in 0.10s",
        "ERROR app.py started twice\nlistening",
        "FAIL",
    ],
)
def test_words_that_only_look_like_failures(output):
    assert Story().run("./go.sh | tail", output, times=3).cases() == []


@pytest.mark.parametrize(
    "output",
    [
        "# fail 2",
        "Tests: 1 failed, 3 passed",
        " Tests  2 failed | 5 passed (7)",
        "Tests  2 failed",
        "==== 1 failed, 2 passed, 1 warning in 65.10s (0:01:05) ====",
        "==== 2 passed, 1 error in 0.10s ====",
        "test result: FAILED. 0 passed; 1 failed; 0 ignored",
        "--- FAIL: TestA (0.00s)",
        "FAILED (errors=2)",
        "3 examples, 2 failures, 1 pending",
        "  /repo/a.py:3:5 - error: No attribute\n1 error, 0 warnings, 0 informations",
        "\x1b[1mTests:\x1b[22m \x1b[31m1 failed\x1b[0m, 1 total\r\n",
    ],
)
def test_a_failing_summary_beats_exit_0(output):
    assert Story().run("./check", output, times=3).told() == [("retry", "active", 3)]


@pytest.mark.parametrize("runner", RUNNERS, ids=lambda runner: runner.name)
def test_a_row_is_well_formed(runner):
    assert any(alarm in sign for sign in runner.signs for alarm in ALARMS)
    assert max(map(len, runner.signs)) <= LONGEST_SIGN
    for source in filter(None, (*runner.failed, *runner.passed, runner.skipped, runner.terse)):
        assert "name" in re.compile(source).groupindex
