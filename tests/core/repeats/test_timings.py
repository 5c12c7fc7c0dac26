"""Timings in any tool's output do not make equal failures differ. The outputs are model-written."""

import pytest

from openloops.core.repeats.fingerprints import signature
from tests.core.repeats.story import Story

TIMED = [
    ("webpack 5.90.0 compiled with 1 error in {} ms", ("812", "1204", "97")),
    ("BUILD FAILED in {}", ("950ms", "4s", "1m 3s")),
    ("[INFO] Total time:  {}", ("1.204 s", "59.9 s", "01:02 min")),
    ("[INFO] Finished at: 2026-01-01T{}+01:00", ("09:59:58", "10:00:07", "10:01:00")),
    ("[INFO] shop ........ FAILURE [{} s]", ("  1.204", " 12.001", "  0.900")),
    ("Tests run: 3, Failures: 1, Time elapsed: {} s <<< FAILURE!", ("0.05", "0.1", "1.25")),
    ("Time Elapsed {}", ("00:00:01.23", "00:00:02.10", "00:01:00.00")),
    ("Time: {}, Memory: 6.00 MB", ("00:00.012", "00:00.020", "00:01.100")),
    ("INFO: Elapsed time: {0}s, Critical Path: {0}s", ("0.21", "3.5", "12")),
    ("✗ Build failed in {}", ("312ms", "1.20s", "2.01s")),
    ("  ✘  1 login.spec.ts:3:1 › should log in ({})", ("900ms", "1.2s", "5.0s")),
    ("curl: (7) Failed to connect to port 8000 after {} ms", ("0", "1", "12")),
    ("real\t{0}\nuser\t{0}", ("0m1.204s", "0m0.981s", "1m2.000s")),
    ("{0}user {0}system 0:0{0}elapsed", ("0.12", "0.20", "1.01")),
    ("#8 DONE {}s", ("0.1", "0.3", "12.0")),
    ("[{}] Starting 'build'...", ("09:59:58", "10:00:07", "10:01:00")),
    ('{{"ok": false, "duration_ms": {}, "name": "a"}}', ("12", "140", "7")),
    ("Fetched 12 kB in 1s ({} kB/s)", ("9.1", "12", "1,204")),
    ("Total Test time (real) =   {} sec", ("0.01", "0.20", "11.00")),
    ("Finished in {} seconds (0.00s async)", ("0.03", "0.1", "1.2")),
    ("job failed duration={}", ("1.53", "0.2", "17")),
    ("[error] Total time: {} s, completed", ("3", "4", "61")),
]


@pytest.mark.parametrize(("line", "timings"), TIMED)
def test_three_failures_that_differ_in_a_timing_are_one_case(line, timings):
    story = Story()
    for timing in timings:
        story.fail("./build", f"Error: no module 'cart'\n{line.format(timing)}\nstopped")
    assert story.told() == [("retry", "active", 3)]


@pytest.mark.parametrize(
    "line",
    [
        "compiled with {} errors in 812 ms",
        "src/a.ts:12:3{} error",
        "  12:3{}  error  no-undef",
        "exit status {}",
        "no route to 10.0.0.{}:80",
        "{} specs, 1 failure",
        "Expected: {}s",
        "AssertionError: {} ms",
        "timeout = {}s, want 9s",
    ],
)
def test_any_other_number_makes_another_failure(line):
    assert signature(line.format(2)) != signature(line.format(3))


def test_what_gradle_had_already_built_does_not_matter():
    ending = "> Task :test FAILED\nBUILD FAILED in 2s\n2 actionable tasks: "
    first = f"Starting a Gradle Daemon\n> Task :compileJava\n{ending}2 executed"
    second = f"> Task :compileJava UP-TO-DATE\n{ending}1 executed, 1 up-to-date"
    assert signature(first) == signature(second)
