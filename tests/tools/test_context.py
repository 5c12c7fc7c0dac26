"""What `ol show` and the inbox give around a loop whose turn has no final reply."""

import shutil

import pytest

import openloops
from tests.support import ol
from tests.transcripts import calls, data_dir, exchange, result, says, user, write

REVIEWED = "I reviewed the release config, and it is fine."
RUNS = [calls("Bash", command="ls"), result("a.c")]


@pytest.fixture(params=["with its conversation", "from its digest"])
def context_of(request):
    def context(records):
        write("s1", [*exchange(REVIEWED, "review the config"), *records])
        [row] = openloops.brief()["loops"]["rows"]
        if request.param == "from its digest":
            shutil.rmtree(data_dir() / "conversations")
        return openloops.show(row["id"])["context"], ol("show", row["id"]).stdout

    return context


def test_a_plan_that_waits_for_approval_is_shown(context_of):
    plan = calls("ExitPlanMode", plan="# Cache the prices\n\nKeep them in Redis for an hour.")
    context, shown = context_of([user("plan the cache"), plan])
    assert "Keep them in Redis" in context["reply"] and "Keep them in Redis" in shown
    assert REVIEWED not in shown


def test_a_turn_that_was_cut_off_shows_its_last_words(context_of):
    context, _ = context_of([user("ship it"), says("First I will tag the commit."), *RUNS])
    assert (context["reply"], context["earlier_reply"]) == ("First I will tag the commit.", "")


def test_a_prompt_that_got_no_word_back_shows_the_reply_before_it(context_of):
    context, shown = context_of([user("ship it"), *RUNS])
    assert (context["prompt"], context["reply"]) == ("ship it", "")
    assert shown.index(REVIEWED) < shown.index("You wrote")
