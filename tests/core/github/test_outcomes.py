import pytest
from hypothesis import given
from hypothesis import strategies as st

from openloops.core.github.outcomes import FailedCall, PredicateOutcome, PredicateRun, as_run, judge

NEVER_LOOKED = [
    "gh: Bad credentials (HTTP 401)",
    "non-200 OK status code: 401 Unauthorized",
    "To get started with GitHub CLI, please run:  gh auth login",
    "gh: API rate limit exceeded for user ID 1.",
    "gh: HTTP 502",
    "error connecting to api.github.com",
    "\x1b[31mcurl: (6)\x1b[0m Could not \x1b[1mresolve\x1b[0m host: example.invalid",
    "curl: (22) The requested URL returned error: 503",
    "urllib.error.HTTPError: HTTP Error 500: oops",
    "Unable to locate credentials. You can configure credentials by running aws configure.",
    "The connection to the server cluster:8080 was refused - did you specify the right host?",
    "Cannot connect to the Docker daemon",
    "npm ERR! code ENOTFOUND",
    "fatal: could not read Username for 'https://example.invalid'",
    "ls: cannot open directory 'x': Permission denied",
    "/bin/sh: 1: cosign: not found",
    "bash: line 1: cosign: command not found",
    "/usr/bin/python3: No module named pytest",
    'sh: 1: Syntax error: "(" unexpected',
    "grep: Unmatched ( or \\(",
    "xargs: cosign: No such file or directory",
    "fatal: Could not read from remote repository.",
    "xcrun: error: invalid active developer path (/Library/Developer/CommandLineTools)",
    "xcode-select: note: No developer tools were found, requesting install.",
    "You have not agreed to the Xcode license agreements.",
    "No version is set for command terraform",
]
ANSWERS = [
    "",
    "key not found",
    "gh: Not Found (HTTP 404)",
    "curl: (22) The requested URL returned error: 404",
    "ModuleNotFoundError: No module named 'widget'",
    "FAILED test_login.py::test_401_unauthorized",
    "bash: line 1: type: cosign: not found",
    "401 tests passed, 502 failed",
    "ls: cannot access 'x': No such file or directory",
]


@pytest.mark.parametrize("said", NEVER_LOOKED)
@pytest.mark.parametrize("status", [0, 1])
def test_a_check_that_never_looked_is_unknown_whatever_its_status(said, status):
    state, evidence = judge("check", PredicateRun(status, f"{'noise ' * 200}\n{said}", "x" * 999))
    assert state == "unknown"
    assert said[-12:] in evidence[:400]


@pytest.mark.parametrize("said", ANSWERS)
def test_not_there_is_an_answer(said):
    assert judge("check", PredicateRun(1, said))[0] == "open"
    assert judge("! check", PredicateRun(0, said))[0] == "discharged"


CANNOT_FAIL = {
    "check || true": "cannot fail",
    "check && echo yes || echo no idea": "cannot fail",
    "check; echo $?": "cannot fail",
    "check; exit 0": "cannot fail",
    "if check; then echo a; else echo b; fi": "cannot fail",
    "sh -c 'check || :'": "cannot fail",
    "cd x && echo ask Bob": "cannot fail",
    "for x in a b; do test -f $x; done": "cannot fail",
    "test -f a; test -f b": "&&",
    "(grep -q a b || true) && check": "&&",
    "if [ -f a ]; then check; fi": "&&",
    "check | tail -1": "grep -q",
    "timeout 5 gh secret list -R a/b": "grep -q",
    "git -C x tag -l v2": "grep -q",
    "dig +short docs.invalid": "grep -q",
    "find . -name key": "grep -q",
    "check | jq .ready": "-e",
    "gh issue view 3 -R a/b": "compare",
    "gh repo view a/b --json visibility": "compare",
    "curl -sS https://docs.invalid": "-f",
    "[ -n $(check) ]": "double quotes",
    '[ "$(check)"=on ]': "spaces",
    '[ "$(check)" -ge 0 ]': "-gt 0",
}
CAN_FAIL = [
    "check && echo ok",
    "check || (echo a; exit 1)",
    "check; exit $?",
    "check; status=$?; rm -f x; exit $status",
    "check && exit 0; exit 1",
    "check && exit 1 || exit 0",
    "cd x; export A=1; check",
    "set -euo pipefail; test -f a; check | tee log",
    "bash -ec 'test -f a; test -f b'",
    "if ! check; then exit 1; fi",
    "[[ -f a && $(check) =~ (a|b) ]]",
    "[ -f a ] || [ -f b ]",
    '[ "$(check --state=on)" ]',
    "check | awk '$1 > 2 {found=1} END {exit !found}'",
    "git diff --quiet",
    "git ls-remote --exit-code origin v2",
    "gh release view v2 -R a/b",
    "gh run view 3 --exit-status",
    "gh api repos/a/b/pulls/3/merge",
    "gh api repos/a/b/collaborators/bob",
    "curl -fsSL -o /dev/null https://docs.invalid",
    "ls ~/.ssh/key",
    "npm ls left-pad",
    "check 'a; echo b || true' # || true",
]


@pytest.mark.parametrize(("command", "mend"), CANNOT_FAIL.items())
def test_a_check_that_cannot_fail_is_never_done_and_the_row_says_how_to_mend_it(command, mend):
    state, evidence = judge(command, PredicateRun(0))
    assert state == "unknown" and mend in evidence


@pytest.mark.parametrize("command", CAN_FAIL)
def test_a_check_that_can_fail_is_taken_at_its_word(command):
    assert [judge(command, PredicateRun(status))[0] for status in (0, 1)] == ["discharged", "open"]


@pytest.mark.parametrize(
    ("printed", "state"),
    [
        *[(no, "unknown") for no in ("false", "False", "null", "0", "[]", "a\nmissing\n", "404")],
        *[(no, "unknown") for no in ("FAIL: no key", "KEY is not set", "❌ not configured")],
        *[(yes, "discharged") for yes in ("true", "10", "0 failed", "Failed: 0", "no drift")],
        *[(yes, "discharged") for yes in ("0 missing", "nothing is missing", "none missing")],
    ],
)
def test_a_check_that_printed_a_no_is_never_done(printed, state):
    assert judge("./check.sh", PredicateRun(0, stdout=printed))[0] == state


PIECES = ["a", "if", "then", "else", "fi", "case", "in", "esac", "for", "do", "done", "!", "[["]
PIECES += ["(", ")", "{", "}", "$(", '"', "'", "`", ";", ";;", "&&", "||", "|", "&", ">", "sh -c"]


@given(st.lists(st.sampled_from(PIECES), max_size=15).map(" ".join))
def test_any_text_at_all_can_be_judged(command):
    assert judge(command, PredicateRun(1))[0] == "open"


def test_hidden_errors_where_nothing_can_be_watched():
    assert judge("gh api x 2>/dev/null", PredicateRun(1, unwatched=True))[0] == "unknown"
    assert judge("test -f x 2>/dev/null", PredicateRun(0, unwatched=True))[0] == "discharged"


def test_what_a_passing_check_prints_is_only_data():
    assert (
        judge("check", PredicateRun(0, stdout="#12 Fix the HTTP 401 on login"))[0] == "discharged"
    )


@pytest.mark.parametrize("status", [126, 127, 137, 255, -9])
def test_a_status_that_the_check_did_not_choose(status):
    assert judge("check", PredicateRun(status))[0] == "unknown"


@pytest.mark.parametrize(
    ("call", "state"),
    [
        (FailedCall("gh", 1, "gh: a failure that nobody foresaw"), "unknown"),
        (FailedCall("gh", 4, ""), "unknown"),
        (FailedCall("gh", 1, ""), "unknown"),
        (FailedCall("gh", 1, "release not found"), "discharged"),
        (FailedCall("gh", 141, ""), "discharged"),
        (FailedCall("curl", 52, ""), "unknown"),
        (FailedCall("curl", 23, "curl: (23) Failure writing output"), "discharged"),
        (FailedCall("wget", 4, ""), "unknown"),
        (FailedCall("ssh", 255, ""), "unknown"),
        (FailedCall("grep", 1, ""), "discharged"),
    ],
)
def test_a_step_that_failed_unseen(call, state):
    assert judge(f"! {call.program} x", PredicateRun(0, failed_calls=[call]))[0] == state


@pytest.mark.parametrize(
    ("returned", "state"),
    [
        (0, "discharged"),
        (3, "open"),
        ((0, "fine"), "discharged"),
        ([1, b"no"], "open"),
        (PredicateOutcome(0), "discharged"),
        (PredicateOutcome(None, "offline"), "unknown"),
        ((0, "HTTP 401: Bad credentials"), "unknown"),
        *[(odd, "unknown") for odd in (None, True, False, (False, ""), "0", 0.0, (), (0, 1, 2))],
    ],
)
def test_what_a_runner_may_return(returned, state):
    assert judge("check", as_run(returned))[0] == state


@given(st.text(), st.integers(-64, 300), st.text(), st.sampled_from(NEVER_LOOKED), st.booleans())
def test_unknown_never_becomes_an_answer(command, status, noise, said, hidden):
    noise = noise.replace("\x1b", "")
    errors = f"{noise}\n{said}\n{noise}"
    run = (
        PredicateRun(status, failed_calls=[FailedCall("x", 1, errors)])
        if hidden
        else PredicateRun(status, errors)
    )
    assert judge(command, run)[0] == "unknown"
    assert judge(command, PredicateRun(None, noise))[0] == "unknown"
