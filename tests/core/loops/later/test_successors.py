import pytest

from tests.core.loops.later.rig import loop, outcomes, state, states, stored
from tests.transcripts import DONE, calls, exchange, result, says, stamp, user

PLAN = "# Plan: Cache the price list\n\n1. Add a table."
INTERRUPT = user("[Request interrupted by user for tool use]")
ROTATE = loop("Rotate the Stripe key.", "secret", at=stamp(1))


def planning(plan=PLAN, **options):
    asked = [user("plan a cache"), calls("ExitPlanMode", plan=plan)]
    return stored(
        "old",
        [*asked, result("The user doesn't want to proceed", error=True), INTERRUPT],
        **options,
    )


def implementing(plan=PLAN, transcript="old", hour=1, **fields):
    pointer = f"\n\nIf you need details, read the full transcript at: /p/{transcript}.jsonl"
    prompt = f"Implement the following plan:\n\n{plan}{pointer if transcript else ''}"
    return stored("new", exchange(DONE, prompt), hour, **fields)


def test_a_plan_goes_on_in_the_session_that_names_its_transcript():
    assert set(states(planning())) == {"open"}
    (outcome, *_) = outcomes(planning(), implementing("# As the user edited it"))
    assert outcome == ("continued", "Its plan was approved, and went on in session new.")


def test_without_that_name_the_title_or_the_instant_tells():
    just_before_the_end = 2.99 / 3600
    assert set(states(planning(), implementing(transcript=""))) == {"continued"}
    at_once = implementing(transcript="", hour=just_before_the_end)
    assert set(states(planning(""), at_once)) == {"continued"}
    assert states(planning(""), implementing(transcript=""))[0] == "open"


@pytest.mark.parametrize(
    "other",
    [
        {"transcript": "another"},
        {"transcript": "", "plan": "# Plan: Cache the stock list"},
        {"transcript": "", "plan": "# Plan: Cache the stock list", "hour": 3 / 3600},
        {"hour": -1},
        {"cwd": "/srv/gadget"},
    ],
)
def test_another_plan_leaves_it_open(other):
    assert states(planning(), implementing(**other))[0] == "open"


def test_an_approved_plan_does_not_take_a_side_matter_along():
    tasks = loop("Add a table", kind="unfinished", rule="unfinished-tasks")
    assert states(planning(loops=[ROTATE, tasks]), implementing()) == ["open", "continued"]


def resumed(name="new", copied=None, **options):
    original = [{**record, **(copied or {})} for record in exchange()]
    return stored(name, [*original, *exchange(DONE, "reject it")], **options)


@pytest.mark.parametrize("copied", [{}, {"requestSessionId": "old"}])
def test_a_copy_that_goes_on_continues_the_question(copied):
    old = stored("old", exchange())
    assert state(old, stored("new", exchange())) == "open"
    assert outcomes(old, resumed(copied=copied)) == [("continued", "It went on as session new.")]


def test_a_copy_of_only_a_part_continues_nothing():
    old = stored("old", [*exchange(), *exchange("Should the lexer go too, or only the parser?")])
    copy = stored("new", [*exchange(), user("no", timestamp=stamp(60)), says(DONE)])
    assert states(old, copy)[0] == "open"


def test_a_branch_leaves_its_parent_open_and_so_does_a_branch_of_it():
    old = stored("old", exchange())
    assert state(old, resumed(copied={"forkedFrom": {"sessionId": "old"}})) == "open"
    assert state(old, resumed(copied={"forkedFrom": {"sessionId": "between"}})) == "open"


def test_a_must_that_the_copy_does_not_hold_stays_open():
    old = stored("old", exchange(), loops=[ROTATE])
    assert state(old, resumed()) == "open"
    assert state(old, resumed(loops=[ROTATE._replace(weight="routine")])) == "open"
    assert state(old, resumed(loops=[ROTATE])) == "continued"


def test_a_loop_that_a_branch_inherits_is_listed_under_the_parent():
    old = stored("old", exchange(), loops=[ROTATE])
    branch = resumed(copied={"forkedFrom": {"sessionId": "old"}}, loops=[ROTATE])
    assert (state(old, branch), state(branch, old)) == ("open", "continued")
    assert state(branch, stored("old", exchange(), loops=[])) == "open"


def test_a_continued_in_record_counts_once_that_session_exists():
    moved = {"type": "continued-in", "continuedInSessionId": "new"}
    old, new = stored("old", [*exchange(), moved]), stored("new", exchange(DONE, "go"), 1)
    assert (state(old), state(old, new)) == ("open", "continued")
    assert state(old, stored("other", exchange(DONE, "go"), 1)) == "open"
    assert states(stored("old", [*exchange(), moved, *exchange()]), new)[0] == "open"
