"""How each test runner and compiler words its results. To add one, add a row."""

from msgspec import Struct


class Runner(Struct, frozen=True):
    """Every pattern is matched at the start of a line, and must take linear time.

    In a pattern for one test, the group `name` is the test or the error's message.
    `suite`, and one of `file`, `module` (dotted) and `package`, tell tests of one name apart.
    `line` is for a runner that can be told to run one.
    """

    name: str
    family: str  # Runners of one family can run each other's tests.
    programs: tuple[str, ...]
    # Output is searched only if it holds one of these substrings. Unless a failure of this
    # family is being followed, that must be a sign which has one of `ALARMS` in it.
    signs: tuple[str, ...]
    failed: tuple[str, ...]
    named_with: str = ""  # A substring of every `failed` line, which spares a slow search.
    passed: tuple[str, ...] = ()
    skipped: str = ""
    terse: str = ""  # A failure in a form that others use too, so it needs a failing summary.
    failing: str = ""  # A summary with failures. Its groups add up to their number.
    clean: str = ""  # A summary with no failure, of a run that ran something.
    clean_unit: str = ""  # A line that says that a whole `file` or `package` passed.
    heading: str = ""  # A line that names the `file` of the failures below it.
    trailer: str = ""  # A line that names the `package` of the failures above it.
    group: str = ""  # A line whose `name` is only a group of tests.
    part: str = ""  # A failing subtest of `name`.
    stopped: tuple[str, ...] = ()  # Substrings that say that not everything was tried.
    piecemeal: bool = False  # `clean` is about one part of the run, and a later part may fail.
    compiler: bool = False


# Output that reports a failure holds one of these. They are few, as most output is searched.
ALARMS = (
    *("FAIL", "fail", "rror", "ERROR", "not ok", ".go:", "____ ", "rspec ./"),
    *("✕", "✖", "×", "●", "✗"),
)

_NODE_ID = r"(?P<file>[^\s:]+)::(?:(?P<suite>\w+)::)*(?P<name>\w+(?:\[.*?\](?= |$))?)"
_WORKER = r"(?:\[gw\d+\] )?(?:\[ *\d+%\] )?"
_CASE = r"(?P<name>\w+) \((?:(?P<module>[\w.]+?)\.)?(?P<suite>\w+)(?:\.(?P=name))?\)"
_NESTED = r"(?:(?P<suite>.+) > )?(?P<name>.+?)"
_SCRIPT = r"(?P<file>\S+\.[cm]?[jt]sx?)"
_GO_OK = r"ok[ \t]+(?P<package>\S+)[ \t]+(?:[\d.]+s|\(cached\))(?!.*no tests to run)"

RUNNERS = (
    Runner(
        "pytest",
        "python",
        programs=("pytest", "py.test"),
        signs=(
            *("FAILED ", " FAILED", "ERROR ", " ERROR", "____ ", " passed", "PASSED", "%]"),
            *(" failed,", " failed in", " error in", " errors in", " error,", " errors,"),
        ),
        failed=(
            rf"{_WORKER}(?:FAILED|ERROR) {_NODE_ID}",
            rf"{_NODE_ID} (?:FAILED|ERROR)\b",
            r"_+ (?:ERROR at \w+ of )?(?:(?P<suite>\w+)\.)*(?P<name>test\w*(?:\[.*\])?) _+$",
            r"(?:___+ ERROR collecting|ERROR) (?P<file>(?:\S*/)?(?P<name>[\w-]+\.py))(?: - | _|$)",
        ),
        passed=(rf"{_WORKER}PASSED {_NODE_ID}", rf"{_NODE_ID} PASSED"),
        skipped=rf"{_NODE_ID} (?:SKIPPED|XFAIL)",
        failing=r"(?:=+ )?(?=(?:\d+ [a-z ]+, )*[1-9]\d* (?:failed|error))(?=.* in [\d.]+ ?s)"
        r"(?:(?:(\d+) failed|(\d+) errors?|\d+ [a-z]+(?: passed)?),? )+in ",
        clean=r"(?:=+ )?[1-9]\d* passed"
        r"(?:(?:, \d+ [a-z ]+?)* in [\d.]+ ?s|(?:, \d+ (?:skipped|deselected|warnings?))*$)",
        clean_unit=r"(?P<file>\S+\.py) \.+ +\[ *\d+%\]$(?!\n[.FEsxX]+ )",
        stopped=("Interrupted", "stopping after"),
    ),
    Runner(
        "unittest",
        "python",
        programs=("unittest", "manage.py test"),
        signs=("FAIL: test", "ERROR: test", "... FAIL", "... ERROR", "FAILED (", "... ok", "OK"),
        failed=(rf"(?:FAIL|ERROR): {_CASE}", rf"{_CASE} \.\.\. (?:FAIL|ERROR)$"),
        passed=(rf"{_CASE} \.\.\. ok$",),
        skipped=rf"{_CASE} \.\.\. (?:skipped|expected failure)",
        failing=r"FAILED \((?=failures|errors)(?:failures=(\d+))?(?:, )?(?:errors=(\d+))?",
        clean=r"Ran [1-9]\d* tests?(?: in [\d.]+s)?\n+OK\b",
        stopped=("_FailedTest",),
    ),
    Runner(
        "jest",
        "javascript",
        programs=("jest",),
        signs=("✕", "●", " failed, ", "Tests:", "✓", "PASS "),
        failed=(
            # Without its indent the mark is also systemd's, so more must show that it is a test.
            r"(?:  ● | *● (?=.* › |.*\n\n? *(?:[Ee]xpect|\w*Error)))"
            r"(?!Console$|Test suite failed|\w+ Warning)(?:(?P<suite>.+) › )?(?P<name>\S.*)",
            r" ?FAIL +(?P<name>\S+)(?: \(.*)?\n+  ● Test suite failed to run",
            r" *✕ (?P<name>.+?)(?: \([\d.]+ m?s\))?$",
        ),
        passed=(r" +✓ (?P<name>.+?)(?: \([\d.]+ m?s\))?$",),
        terse=r" *[×●] (?!Console$|Test suite failed)(?P<name>.+?)(?: \([\d.]+ m?s\))?$",
        skipped=r" +○ skipped (?P<name>.+)",
        failing=r" *(?:Tests: .*?\b([1-9]\d*)|Test Suites: +[1-9]\d*) failed",
        clean=r" *Tests: +(?:0 failed, )?(?:\d+ (?:skipped|todo), )*[1-9]\d* passed",
        clean_unit=rf" ?PASS +{_SCRIPT}",
        heading=rf" ?FAIL +{_SCRIPT}",
        stopped=("Test suite failed to run",),
    ),
    Runner(
        "vitest",
        "javascript",
        programs=("vitest",),
        signs=(" FAIL ", "×", " failed |", " failed\n", " failed (", " passed (", " passed |", "✓"),
        failed=(
            rf" *FAIL +(?:\|\S+\| +)?{_SCRIPT} > {_NESTED}$",
            r" *FAIL +(?:\|\S+\| +)?(?P<name>\S+) \[ \S+ \]$",  # a file that did not load
            rf" *× (?=.* \d+ms$|.* > )(?:{_SCRIPT} > )?{_NESTED}(?: \d+ms)?$",
        ),
        passed=(rf" +✓ (?:{_SCRIPT} > )?(?=.* \d+ms$){_NESTED} \d+ms$",),
        terse=r" *× (?P<name>.+)",
        skipped=rf" +↓ (?:{_SCRIPT} > )?{_NESTED}$",
        failing=r" *(?:Tests .*?\b([1-9]\d*)|Test Files +[1-9]\d*) failed",
        clean=r" *Test(?:s| Files) +[1-9]\d* passed",
        clean_unit=rf" *✓ {_SCRIPT} +\(\d+ tests?\)",
        stopped=("Failed Suites",),
    ),
    Runner(
        "bun",
        "javascript",
        programs=("bun test",),
        signs=("(fail) ", "✗", " fail\n", "(pass) "),
        # In colour it prints marks, which only their timings tell from any script's.
        failed=(rf"(?:\(fail\)|✗(?=.*\dm?s\]$)) {_NESTED}(?: \[[\d.]+m?s\])?$",),
        passed=(rf"(?:\(pass\)|✓(?=.*\dm?s\]$)) {_NESTED}(?: \[[\d.]+m?s\])?$",),
        skipped=rf"\(skip\) {_NESTED}$",
        failing=r" *([1-9]\d*) fail$",
        clean=r" *[1-9]\d* pass\n(?: *\d+ (?:skip|todo|filtered out)\n){0,3} *0 fail$",
        heading=rf"{_SCRIPT}:$",
        stopped=("Unhandled error", "Bailed out"),
    ),
    Runner(
        "node",
        "javascript",
        programs=("node --test", "tsx --test"),
        signs=("# fail ", "ℹ fail ", "not ok ", "✖", "# Subtest", "✔"),
        failed=(
            r" *not ok \d+ - (?!.* # (?:TODO|SKIP))(?P<name>.+)",
            r" *✖ (?P<name>.+) \([\d.]+ms\)$",
        ),
        passed=(r" *ok \d+ - (?!.* # SKIP)(?P<name>.+)", r" *✔ (?P<name>.+?)(?: \([\d.]+ms\))?$"),
        terse=r" *(?:✖|not ok \d+) (?!failing tests:|- )(?P<name>.+)",
        skipped=r" *(?:ok \d+ -|﹣) (?P<name>.+?)(?: \([\d.]+ms\))? # SKIP",
        failing=r"[#ℹ] fail ([1-9]\d*) *$",
        clean=r"[#ℹ] (?:pass|tests) [1-9]\d*\n[#ℹ] fail 0$",
        group=r" *(?:▶ |not ok \d+ - (?=.*(?:\n .*){1,4}\n +failureType: 'subtestsF))(?P<name>.+)",
    ),
    Runner(
        "mocha",
        "javascript",
        programs=("mocha",),
        signs=(" failing\n", " passing ("),
        failed=(r"  \d+\) .+\n(?: {7,}\S.*[^:\n]\n){0,5} {7,}(?P<name>\S.*):$",),
        failing=r" *([1-9]\d*) failing$",
        clean=r" *[1-9]\d* passing \(",
        piecemeal=True,
    ),
    Runner(
        "go",
        "go",
        programs=("go test", "gotestsum"),
        signs=("--- FAIL", "FAIL\t", "--- PASS", "ok  ", "ok\t", "\nok ", "\nPASS\n"),
        failed=(r"[ \t]*--- FAIL: (?P<name>[^\s/]+)",),
        passed=(r"--- PASS: (?P<name>[^\s/]+) ",),
        skipped=r"--- SKIP: (?P<name>[^\s/]+) ",
        failing=r"FAIL(?:\t\S+[ \t]+[\d.\[]|$)",
        clean=rf"{_GO_OK}|PASS\n\Z",
        clean_unit=_GO_OK,
        trailer=r"FAIL[ \t]+(?P<package>\S+)[ \t]+[\d.]+s",
        part=r"[ \t]*--- FAIL: (?P<name>[^\s/]+)/",
        stopped=(" failed]", "\npanic: "),
        piecemeal=True,
    ),
    Runner(
        "cargo",
        "rust",
        programs=("cargo test", "cargo nextest"),
        signs=(
            *("result: FAILED", "... FAILED", "--- FAILED", "failures:", "result: ok", "... ok"),
            *("FAIL [", " run: "),
        ),
        failed=(
            r"test (?P<name>\S+)(?: - should panic)? \.\.\. FAILED",
            r"(?P<name>\S+) --- FAILED",
            r" *FAIL \[ *[\d.]+s\] (?:\([ \d/]+\) )?\S+ (?P<name>\S+)$",  # nextest
            r"---- (?P<name>\S+) stdout ----(?=(?:\n.*){0,20}? panicked)",
            r"    (?P<name>\S+)(?=(?:\n    \S+){0,50}\n\ntest result: FAILED)",
        ),
        passed=(r"test (?P<name>\S+)(?: - should panic)? \.\.\. ok",),
        skipped=r"test (?P<name>\S+) \.\.\. ignored",
        failing=r"(?:test result: FAILED\.| *Summary \[ *[\d.]+s\]).*?\b([1-9]\d*) failed",
        clean=r"test result: ok\. [1-9]| *Summary \[ *[\d.]+s\] [1-9]\d* tests? run: \d+ passed",
        stopped=("test failed, to rerun",),
        piecemeal=True,
    ),
    Runner(
        "rspec",
        "ruby",
        programs=("rspec",),
        signs=(
            " failure\n",
            " failures\n",
            " failure, ",
            " failures, ",
            "Failure/Error",
            "rspec ./",
        ),
        failed=(
            r"rspec '?(?P<file>[^\s:\[]+)(?::(?P<line>\d+)|\[\S+) # (?P<name>.+)",
            r"  \d+\) (?P<name>.+)\n +Failure/Error",
        ),
        failing=r"\d+ examples?, (?:([1-9]\d*) failure|0 failures.* occurred outside)",
        clean=r"[1-9]\d* examples?, 0 failures",
        stopped=("occurred outside",),
    ),
    Runner(
        "tsc",
        "tsc",
        programs=("tsc", "vue-tsc", "tsgo"),
        signs=("error TS", "tsc", "Found 0 errors"),
        failed=(r"(?P<file>\S.*?)(?:\(\d+,\d+\):|:\d+:\d+ -) error (?P<name>TS\d+: .+)",),
        failing=r"Found ([1-9]\d*) errors?(?: in \S+:\d+| in the same file.*| in \d+ files\.)$",
        # Outside watch mode, all that a passing run prints is npm's echo of it.
        clean=r"[>$] (?:vue-)?tsc\b|Found 0 errors\.",
        piecemeal=True,
        compiler=True,
    ),
    Runner(
        "mypy",
        "mypy",
        programs=("mypy", "dmypy"),
        signs=(": error: ", " error in ", " errors in ", "Success: "),
        failed=(r"(?P<file>[^\s:]+\.pyi?):\d+(?::\d+)?: error: (?P<name>.+)",),
        failing=r"Found ([1-9]\d*) errors? in \d+ files? \(",
        clean=r"Success: no issues found",
        stopped=("prevented further checking",),
        compiler=True,
    ),
    Runner(
        "pyright",
        "pyright",
        programs=("pyright", "basedpyright"),
        signs=(" - error: ", " error, ", " errors, "),
        failed=(r" +(?P<file>[^\s:]+\.pyi?):\d+:\d+ - error: (?P<name>.+)",),
        failing=r"([1-9]\d*) errors?, \d+ warnings?, \d+ information",
        clean=r"0 errors, \d+ warnings?, \d+ information",
        compiler=True,
    ),
    Runner(
        "go build",
        "go build",
        programs=("go build", "go vet", "go test", "go run", "go install"),
        signs=(".go:", "ok  \t", "FAIL\t"),
        # A linter's findings look the same, but end in its name.
        failed=(r"(?:vet: )?(?P<file>[^\s:]+\.go):\d+:\d+: (?!.* \(\w+\)$)(?P<name>.+)",),
        named_with=".go:",
        clean=r"(?:ok  |FAIL)\t\S+\t[\d(]",
        stopped=("too many errors",),
        piecemeal=True,
        compiler=True,
    ),
    Runner(
        "rustc",
        "rustc",
        programs=("cargo build", "cargo check", "cargo test", "cargo clippy", "cargo run", "rustc"),
        signs=("error[E", "error: could not", " target(s) in ", "test result: "),
        failed=(
            # "mismatched types" is told from the next one by the words under the code.
            r"error(?:\[E\d+\])?: (?P<name>.+)\n +--> (?P<file>[^\s:]+).*"
            r"(?:(?:\n.+){1,6}?\n +\|[ |_-]*\^+ (?P<suite>.+))?",
            r"error\[E\d+\]: (?P<name>.+)",
        ),
        failing=r"error: could not compile(?:.* due to (\d+) previous)?",
        clean=r" +Finished .* target\(s\) in |test result: ",
        compiler=True,
    ),
    Runner(
        "cc",
        "cc",
        programs=("cc", "gcc", "g++", "clang", "clang++"),
        signs=(": error: ", ": fatal error: "),
        failed=(r"(?P<file>[^\s:]+\.[ch](?:c|pp|xx)?):\d+:\d+: (?:fatal )?error: (?P<name>.+)",),
        compiler=True,
    ),
)

BY_NAME = {runner.name: runner for runner in RUNNERS}
FAMILIES = frozenset(runner.family for runner in RUNNERS)
PROGRAMS = {
    family: {program for kin in RUNNERS if kin.family == family for program in kin.programs}
    for family in FAMILIES
}
