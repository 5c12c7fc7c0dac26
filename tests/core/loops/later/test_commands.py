"""The rules that go by what a later session ran."""

import pytest

from tests.core.loops.later.rig import leaving, loop, outcomes, ran, state, working, wrote

MIGRATE = "npm run migrate"
RED = "FAILED tests/test_pay.py::test_refund - assert 1 == 2\n==== 1 failed, 4 passed in 0.1s ===="
GREEN = "==== 5 passed in 0.1s ===="
STILL_FAILS = loop("test_refund still fails.", "tests", kind="failing")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Run {MIGRATE}.", "settled"),
        (f"You need to run `{MIGRATE}` before you start the app.", "settled"),
        (f"I added a column. Apply it with: {MIGRATE}", "settled"),
        (f"Run npm install and then {MIGRATE} to create and fill the table.", "settled"),
        (f"请运行 {MIGRATE} 来更新数据库。", "settled"),
        (f"Run {MIGRATE} -- --all.", "open"),
        (f"Run {MIGRATE}:down.", "open"),
        (f"Run {MIGRATE} in production.", "open"),
        (f"Run {MIGRATE} on the billing server.", "open"),
        (f"Run {MIGRATE} and npm run seed.", "open"),
        (f"Run {MIGRATE}, then restart the workers.", "open"),
        (f"Back up the database and run {MIGRATE}.", "open"),
        (f"Back up the database before you run {MIGRATE}.", "open"),
        (f"Back up the database, run {MIGRATE}, restart the workers.", "open"),
        (f"Set DB_URL. Run {MIGRATE}.", "open"),
        (f"{MIGRATE} drops the orders table.", "open"),
    ],
)
def test_the_command_that_a_loop_asks_for(text, expected):
    new = working(*ran("npm install"), *ran(MIGRATE))
    assert state(leaving(loop(text, "migrate")), new) == expected


@pytest.mark.parametrize(
    ("doing", "expected"),
    [
        (ran(f"cd /srv/widget && {MIGRATE} 2>&1 && echo done"), "settled"),
        (ran(MIGRATE, "no database", error=True), "open"),
        (ran(f"{MIGRATE} | tail -3"), "open"),
        (ran(f"{MIGRATE} || true"), "open"),
        (ran(f"{MIGRATE}; echo done"), "open"),
        (ran(f"{MIGRATE} --dry-run"), "open"),
        (ran(f"cd ../gadget && {MIGRATE}"), "open"),
        (ran(f"echo '{MIGRATE}' >> HANDOFF.md"), "open"),
        (ran(f"cat > HANDOFF.md <<EOF\n{MIGRATE}\nEOF"), "open"),
    ],
)
def test_it_must_be_known_to_have_succeeded(doing, expected):
    assert state(leaving(loop(f"Run {MIGRATE}.", "migrate")), working(*doing)) == expected


def test_it_must_have_run_afterwards_and_on_that_branch():
    old = leaving(loop(f"Run {MIGRATE}.", "migrate"))
    assert outcomes(old, working(*ran(MIGRATE))) == [("settled", f"Session new ran `{MIGRATE}`.")]
    assert state(old, working(*ran(MIGRATE), hour=-1)) == "open"
    assert state(old, working(*ran(MIGRATE), gitBranch="other")) == "open"


def test_a_command_that_only_tries_a_credential_does_not_rotate_it():
    old = leaving(loop("Rotate the key. You can try it with npm start.", "secret"))
    assert state(old, working(*ran("npm start"))) == "open"
    old = leaving(loop("Run gh secret set NPM_TOKEN.", "secret"))
    assert state(old, working(*ran("gh secret set NPM_TOKEN"))) == "settled"


@pytest.mark.parametrize(
    ("doing", "expected"),
    [
        (ran("pytest tests/test_pay.py", GREEN), "settled"),
        (ran("uv run pytest -q 2>&1 | tail -5", GREEN), "settled"),
        (ran("pytest tests", GREEN), "settled"),
        ([*ran("pytest", RED, error=True), *wrote("pay.py"), *ran("pytest", GREEN)], "settled"),
        ([*ran("pytest", GREEN), *ran("pytest -q", RED, error=True)], "open"),
        (ran("pytest | tail -5", RED), "open"),
        (ran("pytest | head -2", "collected 5 items"), "open"),
        (ran("pytest > out.txt; true"), "open"),
        (ran("pytest tests/test_cart.py", GREEN), "open"),
        (ran("pytest -k 'not refund'", GREEN), "open"),
        (ran("pytest --collect-only", "5 tests collected"), "open"),
        (ran("pytest", "==== 5 skipped in 0.1s ===="), "open"),
        (ran("pytest", "==== 4 passed, 1 skipped in 0.1s ===="), "open"),
        (ran("git stash && pytest", GREEN), "open"),
        (ran("cd other && pytest", GREEN), "open"),
        (ran("npm test", "Tests: 3 passed, 3 total"), "open"),
    ],
)
def test_a_failing_test_is_settled_by_a_run_that_shows_it_to_pass(doing, expected):
    old = leaving(STILL_FAILS, doing=ran("pytest tests/test_pay.py | tail", RED))
    assert state(old, working(*doing)) == expected
    assert state(old, working(*doing, gitBranch="other")) == "open"


def test_tests_that_were_skipped_all_along_do_not_matter():
    old = leaving(
        STILL_FAILS, doing=ran("pytest", RED.replace("passed", "passed, 2 skipped"), True)
    )
    assert state(old, working(*ran("pytest", "== 5 passed, 2 skipped in 1s =="))) == "settled"
    assert state(old, working(*ran("pytest", "== 4 passed, 3 skipped in 1s =="))) == "open"


def test_every_command_that_failed_has_to_pass():
    failures = [*ran("pytest", RED, error=True), *ran("npm run build", "error", error=True)]
    old = leaving(loop("The tests and the build fail.", kind="failing"), doing=failures)
    assert state(old, working(*ran("npm run build"))) == "open"
    assert state(old, working(*ran("npm run build"), *ran("pytest", GREEN))) == "settled"


@pytest.mark.parametrize(
    ("text", "command", "expected"),
    [
        ("test_refund still fails.", "pytest", "settled"),
        ("test_refund still fails.", "pytest tests/test_pay.py::test_refund", "settled"),
        ("test_refund still fails.", "pytest tests/test_cart.py", "open"),
        ("test_refund still fails.", "npm test", "open"),
        ("test_refund is flaky.", "pytest", "open"),
        ("The e2e tests fail.", "npm test", "open"),
        ("The tests fail in CI.", "pytest", "open"),
        ("The upload fails in Safari.", "pytest", "open"),
    ],
)
def test_a_failure_that_is_known_only_from_words(text, command, expected):
    old = leaving(loop(text, kind="failing"))
    assert state(old, working(*ran(command, GREEN))) == expected
