import pytest
from hypothesis import given
from hypothesis import strategies as st

from openloops.core.github.outcomes import PredicateOutcome, PredicateRun, Stumble, as_run, judge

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


def test_hidden_errors_where_nothing_can_be_watched():
    assert judge("gh api x 2>/dev/null", PredicateRun(1, blind=True))[0] == "unknown"
    assert judge("test -f x 2>/dev/null", PredicateRun(0, blind=True))[0] == "discharged"


def test_what_a_passing_check_prints_is_only_data():
    assert (
        judge("check", PredicateRun(0, stdout="#12 Fix the HTTP 401 on login"))[0] == "discharged"
    )


@pytest.mark.parametrize("status", [126, 127, 137, 255, -9])
def test_a_status_that_the_check_did_not_choose(status):
    assert judge("check", PredicateRun(status))[0] == "unknown"


@pytest.mark.parametrize(
    ("stumble", "state"),
    [
        (Stumble("gh", 1, "gh: a failure that nobody foresaw"), "unknown"),
        (Stumble("gh", 4, ""), "unknown"),
        (Stumble("gh", 1, ""), "unknown"),
        (Stumble("gh", 1, "release not found"), "discharged"),
        (Stumble("gh", 141, ""), "discharged"),
        (Stumble("curl", 52, ""), "unknown"),
        (Stumble("curl", 23, "curl: (23) Failure writing output"), "discharged"),
        (Stumble("wget", 4, ""), "unknown"),
        (Stumble("ssh", 255, ""), "unknown"),
        (Stumble("grep", 1, ""), "discharged"),
    ],
)
def test_a_step_that_failed_unseen(stumble, state):
    assert judge(f"! {stumble.program} x | cat", PredicateRun(0, stumbles=[stumble]))[0] == state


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
        PredicateRun(status, stumbles=[Stumble("x", 1, errors)])
        if hidden
        else PredicateRun(status, errors)
    )
    assert judge(command, run)[0] == "unknown"
    assert judge(command, PredicateRun(None, noise))[0] == "unknown"
