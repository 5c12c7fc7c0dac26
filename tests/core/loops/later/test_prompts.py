"""The rules that go by a later session's prompts, and the one that goes by its branch."""

import pytest

from tests.core.loops.later.rig import leaving, loop, outcomes, state, stored, working, wrote
from tests.transcripts import exchange, queue, synthetic, user

LIMIT = synthetic("API Error: 529 Overloaded", isApiErrorMessage=True)
TEMPLATE = "Follow the house rules. " * 20
PLAN = "docs/plans/price-cache.md"
GO = loop("The plan is ready. Shall I start?", "proceed", kind="question")


def cut_off(*prompts):
    earlier = [record for prompt in prompts[:-1] for record in exchange("Begun.", prompt)]
    return stored("old", [*earlier, user(prompts[-1]), LIMIT])


@pytest.mark.parametrize(
    ("first", "again", "expected"),
    [
        ("fix the parser", "Please fix the parser.", "continued"),
        ("fix the parser", "fix the parser, and leave the lexer alone", "continued"),
        ("修复解析器的崩溃", "请修复解析器的崩溃", "continued"),
        (f"{TEMPLATE}Fix the parser.", f"{TEMPLATE}Fix the parser.", "continued"),
        (f"{TEMPLATE}Fix the parser.", f"{TEMPLATE}Fix the footer.", "open"),
        ("fix the parser", "fix the parser docs", "open"),
        ("fix the parser, and port the lexer", "fix the parser", "open"),
        ("fix issue 12", "fix issue 13", "open"),
        ("continue", "continue", "open"),
        ("run the tests", "run the tests", "open"),
    ],
)
def test_a_prompt_that_is_sent_again(first, again, expected):
    assert state(cut_off(first), working(prompt=again, hour=5)) == expected
    assert state(cut_off(first), working(prompt=again, hour=-5)) == "open"


def test_a_stock_prompt_is_the_same_only_when_sent_again_at_once():
    (outcome,) = outcomes(cut_off("run the tests"), working(prompt="run the tests", hour=0.1))
    assert outcome == ("continued", "Its prompt was sent again in session new.")


def test_only_the_prompt_that_was_cut_short_counts():
    again = working(prompt="fix the parser")
    assert state(cut_off("fix the parser", "go on"), again) == "continued"
    assert state(cut_off("fix the parser", "style the footer"), again) == "open"


def test_a_queued_prompt_goes_on_where_it_is_sent():
    old = stored("old", [*exchange("Fixed it."), queue("enqueue", "style the footer")])
    assert state(old, working(prompt="fix the parser")) == "open"
    assert state(old, working(prompt="style the footer")) == "continued"


@pytest.mark.parametrize(
    ("prompt", "doing", "expected"),
    [
        (f"implement {PLAN}", [], "continued"),
        ("/kit:build price-cache", [], "continued"),
        ("/kit:build stock-cache", [], "open"),
        ("/kit:build @price-cache.md", [], "continued"),
        (f"{PLAN}をお願いします", wrote("cache.py"), "continued"),
        ("pick it up again", wrote(PLAN), "continued"),
        ("implement docs/plans/stock-cache.md", wrote("cache.py"), "open"),
        (f"what does {PLAN} say?", [], "open"),
        (f"put {PLAN} into a note for tomorrow", wrote("HANDOFF.md"), "open"),
    ],
)
def test_the_plan_that_a_session_wrote(prompt, doing, expected):
    assert state(leaving(GO, doing=wrote(PLAN)), working(*doing, prompt=prompt)) == expected


@pytest.mark.parametrize(
    "side",
    [
        loop("Rotate the key that the plan mentions.", "secret"),
        loop("Should refunds be rounded up or down?", "decision", kind="question"),
        loop("Separately from the plan, tell the bank."),
        loop("The export in the plan is stubbed.", "not-built", kind="deferred"),
    ],
)
def test_going_on_with_a_plan_leaves_a_side_matter_open(side):
    new = working(*wrote("cache.py"), prompt=f"implement {PLAN}")
    assert state(leaving(side, doing=wrote(PLAN)), new) == "open"


def test_a_plan_with_a_common_name_is_the_same_only_soon_and_on_the_same_branch():
    old, prompt = leaving(GO, doing=wrote("PLAN.md")), "implement PLAN.md"
    assert state(old, working(prompt=prompt)) == "continued"
    assert state(old, working(prompt=prompt, gitBranch="other")) == "open"
    assert state(old, working(prompt=prompt, hour=24 * 30)) == "open"


def test_the_documents_in_one_plans_folder_are_one_plan():
    old = leaving(GO, doing=wrote("specs/004-refunds/plan.md"))
    assert state(old, working(prompt="implement specs/004-refunds/tasks.md")) == "continued"
    assert state(old, working(prompt="implement specs/005-exports/plan.md")) == "open"


@pytest.mark.parametrize(
    ("text", "prompt", "expected"),
    [
        ("Next, run /kit:tasks.", "/kit:tasks", "continued"),
        ("Next, run /kit:execute-phase 3.", "/execute-phase 3", "continued"),
        ("Next, run /kit:execute-phase 3.", "/kit:execute-phase 4", "open"),
        ("Next, run /kit:tasks.", "what does /kit:tasks do?", "open"),
        ("Next, run /kit:tasks.", "/kit:tasks for the newsletter footer", "open"),
        ("Next, run /kit:apply add-cache.", "/kit:apply add-footer", "open"),
        ("Clear out /tmp/tasks.", "/tasks", "open"),
        ("Phase 1 is done. Shall I start phase 2?", "Go on with Phase 2", "continued"),
        ("Phase 1 is done. Shall I start phase 2?", "redo phase 1", "open"),
        ("Phase 1 is done. Shall I start phase 2?", "skip phase 2", "open"),
        ("Phase 1 is done. Shall I start phase 2?", "do phase 2 of the newsletter footer", "open"),
        ("Phase 2 and phase 3 remain.", "do phase 2", "open"),
        ("Phases 2-4 remain.", "do phase 2", "open"),
    ],
)
def test_the_command_or_the_phase_that_a_loop_names(text, prompt, expected):
    old = leaving(loop(text, "proceed"))
    assert state(old, working(prompt=prompt)) == expected
    assert state(old, working(prompt=prompt, gitBranch="other")) == "open"


def test_later_work_on_the_branch_continues_only_a_routine_loop():
    text = "Reload the page and have a look."
    old = leaving(loop(text, "try", "routine"))
    assert outcomes(old, working()) == [("continued", "Work on main went on in session new.")]
    assert state(leaving(loop(text)), working()) == "open"
    assert state(leaving(loop("Redeploy it.", "deploy", "routine")), working()) == "open"
    assert state(old, working(gitBranch="other")) == "open"
    assert state(old, working(entrypoint="sdk-cli")) == "open"
    assert state(old, working(*wrote("a.py"), hour=-0.5 / 3600)) == "open"
    assert state(old, stored("new", [user("hello"), LIMIT], 1)) == "open"
