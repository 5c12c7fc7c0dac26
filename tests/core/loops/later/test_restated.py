import pytest

from tests.core.loops.later.rig import leaving, loop, outcomes, state, wrote

STRIPE = "You need to rotate the Stripe key."


def again(*loops, **options):
    return leaving(*loops, name="new", hour=1, **options)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        (STRIPE, STRIPE),
        (STRIPE, "The Stripe key still needs to be rotated."),
        (STRIPE, "Reminder: rotate the leaked Stripe key before Friday."),
        ("Rotate the Stripe key, since it was in the log.", "Please rotate the Stripe key."),
        ("You will need to rotate the deploy key.", "Don't forget to rotate the deploy key."),
        ("Set SENTRY_DSN in production.", "You still have to set SENTRY_DSN in production."),
        ("Should prices be cached hourly or daily?", "Should prices be cached daily or hourly?"),
        ("请轮换数据库的管理员密码。", "你还需要轮换数据库的管理员密码。"),
        ("Bitte den Stripe-Schlüssel erneuern.", "Den Stripe-Schlüssel noch erneuern."),
    ],
)
def test_the_same_loop_is_listed_under_the_newer_session(older, newer):
    old, new = leaving(loop(older)), again(loop(newer))
    assert outcomes(old, new) == [("continued", "Session new says it again, as new.101.")]
    assert (state(old), state(new, old)) == ("open", "open")


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        (STRIPE, "You need to rotate the AWS key."),
        (STRIPE, "You need to rotate the Stripe webhook key."),
        (STRIPE, "You need to set the Stripe key."),
        ("Rotate the stripe key and the mailer key.", "Rotate the stripe key."),
        ("Rotate the Stripe key, and then redeploy.", STRIPE),
        ("Rotate the Stripe key in staging.", "Rotate the Stripe key in production."),
        ("Rotate the API key in billing.", "Rotate the API key in search."),
        ("Rotate the API key in billing.", "Rotate the API key."),
        ("Rotate the API key.", "Rotate the API key in billing."),
        ("Rotate the key that Stripe issued.", "Rotate the key that Twilio issued."),
        ("Set STRIPE_KEY in the dashboard.", "Set STRIPE_SECRET in the dashboard."),
        ("Apply migration 0041 to the orders table.", "Apply migration 0042 to the orders table."),
        ("Rotate [withheld: github-token] today.", "Rotate [withheld: github-token] today."),
        ("Rotate the key.", "Rotate the key."),
        ("Which option do you prefer?", "Which option do you prefer?"),
        ("The plan is ready. Shall I implement it?", "The plan is ready. Shall I implement it?"),
        ("You need to run the migration.", "You need to run the migration."),
        ("请轮换数据库的管理员密码。", "请轮换邮箱的管理员密码。"),
    ],
)
def test_alike_words_about_another_thing_are_another_loop(older, newer):
    assert state(leaving(loop(older)), again(loop(newer))) == "open"


@pytest.mark.parametrize("weight", ["routine", "optional"])
def test_a_lighter_restatement_hides_nothing(weight):
    assert state(leaving(loop(STRIPE)), again(loop(STRIPE, weight=weight))) == "open"
    assert state(leaving(loop(STRIPE, weight="optional")), again(loop(STRIPE))) == "continued"


def test_a_scripts_restatement_hides_nothing_of_a_persons():
    script = {"entrypoint": "sdk-cli"}
    assert again(loop(STRIPE), **script).row["scripted"]
    assert state(leaving(loop(STRIPE)), again(loop(STRIPE), **script)) == "open"
    assert state(leaving(loop(STRIPE), **script), again(loop(STRIPE), **script)) == "continued"


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ({"cwd": "/srv/widget/.claude/worktrees/refunds", "gitBranch": "refunds"}, "continued"),
        ({"cwd": "/opt/code/widget", "source": "desktop"}, "continued"),
        ({"cwd": "/opt/client/widget"}, "open"),
        ({"cwd": "/srv/gadget"}, "open"),
    ],
)
def test_it_holds_across_worktrees_and_machines_within_one_project(place, expected):
    assert state(leaving(loop(STRIPE)), again(loop(STRIPE), **place)) == expected


def test_the_same_error_notice_is_not_the_same_loop():
    limit = loop("Claude AI usage limit reached", kind="cut-off", rule="api-error")
    assert state(leaving(limit), again(limit, prompt="style the footer")) == "open"


def test_a_templates_ending_is_the_same_loop_only_for_the_same_plan():
    ending = loop("Leave your remarks in the margin viewer.")
    old = leaving(ending, doing=wrote("plans/price-cache.md"))
    assert state(old, again(ending, doing=wrote("plans/price-cache.md"))) == "continued"
    assert state(old, again(ending, doing=wrote("plans/new-footer.md"))) == "open"


def test_a_test_that_fails_on_two_branches_is_two_loops():
    failing = loop("test_refund still fails.", "tests", kind="failing")
    assert state(leaving(failing), again(failing)) == "continued"
    assert state(leaving(failing), again(failing, gitBranch="other")) == "open"
