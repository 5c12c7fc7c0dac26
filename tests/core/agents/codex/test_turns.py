import json

import pytest

from openloops.core.transcript.events import AgentText, Prompt
from openloops.core.verdict import classify
from tests.core.agents.codex.rollouts import CONTEXT, THREAD, Rollout

DONE = "Fixed the cart. All tests pass."
QUESTION = "Should I drop the old table?"
PLAN = "<proposed_plan>\n# Split the cart\n- Move totals\n</proposed_plan>"


def rule(rollout):
    return classify(rollout.session()).rule


def test_speech_that_is_recorded_twice_counts_once(asked):
    asked.say("Looking.", "commentary").finish(DONE).prompt("Fix the cart").finish(DONE)
    said = [event.text for event in asked.events(Prompt, AgentText)]
    assert said == ["Fix the cart", "Looking.", DONE, "Fix the cart", DONE]
    assert classify(asked.session()).state == "archive"


def test_twins_may_come_in_the_other_order():
    rollout = Rollout().event("user_message", message="Go").message("user", "Go")
    rollout.message("assistant", DONE).event("agent_message", message=DONE)
    assert [event.text for event in rollout.events(Prompt, AgentText)] == ["Go", DONE]
    assert rollout.session().turn_count == 1


def test_a_rollout_without_events_is_read_from_its_messages():
    rollout = Rollout().message("user", "# AGENTS.md instructions for /srv\n\nBe brief.", CONTEXT)
    rollout.message("user", "<image name=[Image #1]>", "</image>", "Go").message("assistant", DONE)
    session = rollout.message("user", "<new_kind>x</new_kind>").message("user", "More").session()
    assert (session.first_user_prompt, session.last_user_prompt) == ("Go", "More")
    assert (session.turn_count, session.prompt_unanswered) == (2, True)


@pytest.mark.parametrize(
    "injected",
    [CONTEXT, "<user_shell_command>\nls\n</user_shell_command>", "A note of a new kind."],
)
def test_injected_context_is_no_prompt(paginated, injected):
    rollout = Rollout(paginated).message("user", injected).prompt("Go").message("user", injected)
    session = rollout.finish(DONE).message("user", injected).session()
    assert (session.first_user_prompt, session.turn_count) == ("Go", 1)
    assert not session.ended_mid_turn


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("\n# Files mentioned by the user:\n\n## a.png\n\n## My request for Codex:\nGo\n", "Go"),
        ("<task>Go</task>", "<task>Go</task>"),
        ("", "[an attachment]"),
    ],
)
def test_a_prompt_is_what_was_typed(paginated, sent, typed):
    assert Rollout(paginated).prompt(sent).session().last_user_prompt == typed


def test_commentary_is_not_an_ending(asked):
    assert rule(asked.say(DONE, "commentary")) == "mid-turn"
    asked.event("turn_complete", last_agent_message=DONE)
    assert classify(asked.session()).state == "archive"


def test_a_final_answer_ends_the_turn_by_itself(asked):
    assert not asked.say(DONE).response("reasoning").session().ended_mid_turn


def test_a_turn_that_ends_without_a_word_is_unanswered(asked):
    asked.finish(DONE).prompt("More").event("task_complete", last_agent_message=None)
    assert rule(asked) == "unanswered-prompt"


@pytest.mark.parametrize("message", ["No quota.", json.dumps({"error": {"message": "No quota."}})])
def test_an_error_cuts_the_turn_off(asked, message):
    asked.say(DONE).event("task_complete", last_agent_message=DONE, error={"message": message})
    assert (rule(asked), asked.session().error) == ("api-error", "No quota.")
    assert not asked.prompt("Again").finish(DONE).session().ended_with_error


def test_an_aborted_turn(asked):
    asked.message("user", "<turn_aborted>\nOn purpose.\n</turn_aborted>")
    assert rule(asked.event("turn_aborted", reason="interrupted")) == "interrupted"
    assert rule(asked.prompt("Go").event("turn_aborted", reason="budget_limited")) == "api-error"


def test_a_compaction_is_not_the_last_word(asked):
    preamble = "Another language model started to solve this problem and summed it up:"
    asked.finish(QUESTION).event("task_started").message("assistant", "So far, so good.")
    asked.add("compacted", {"message": f"{preamble}\nSo far, so good."}).event("task_complete")
    session = asked.add("compacted", {"message": ""}).session()
    assert (session.last_assistant_text, session.compaction) == (QUESTION, "So far, so good.")
    assert not session.ended_mid_turn


def test_a_rollback_brings_back_the_ending_before(asked):
    asked.plan(Migrate="pending").finish(QUESTION)
    asked.prompt("Yes").plan(Migrate="completed").finish(DONE)
    session = asked.event("thread_rolled_back", num_turns=1).session()
    assert (session.last_assistant_text, session.unfinished_tasks) == (QUESTION, ("Migrate",))
    assert rule(asked.event("thread_rolled_back", num_turns=50)) == "no-turns"
    assert classify(asked.prompt("Anew").finish(DONE).session()).state == "archive"


def test_so_does_the_next_file_of_a_reverted_thread():
    rollout = Rollout(paginated=True).prompt("Go").finish(QUESTION)
    kept = len(rollout.records)
    rollout.prompt("Yes").finish(DONE).meta(THREAD)
    assert rollout.session().last_assistant_text == DONE
    rollout.records[-1]["ordinal"] = kept
    assert rollout.session().last_assistant_text == QUESTION


@pytest.mark.parametrize("announced", [False, True])
def test_a_proposed_plan_waits_for_approval(announced):
    rollout = Rollout().prompt("Plan it")
    if announced:
        rollout.item("Plan", text="# Split the cart\n- Move totals\n").say("Here it is.")
    rollout.message("assistant", f"Here it is.\n{PLAN}", phase="final_answer")
    session = rollout.event("task_complete", last_agent_message="Here it is.").session()
    assert session.pending_question.startswith("Approve this plan? Split the cart")
    assert session.last_assistant_text == "Here it is."
    assert not rollout.prompt("Implement the plan.").finish(DONE).session().pending_question


def test_a_question_that_the_agent_did_not_stop_for_stands(asked):
    questions = [{"title": "Which database?", "options": ["Postgres", "SQLite"]}]
    asked.item("AgentMessage", phase="final_answer", delivery="async", questions=questions)
    session = asked.run().finish(DONE).session()
    assert session.pending_question == "Which database? (Postgres / SQLite)"


def test_the_desktop_apps_directives_are_facts_not_words(asked):
    url = "https://github.com/acme/shop/pull/7"
    directives = f'::git-push{{branch="fix"}}\n::git-create-pr{{url="{url}" isDraft=false}}'
    citation = "<oai-mem-citation>notes</oai-mem-citation>"
    session = asked.finish(f"{DONE}\n\n{directives}\n{citation}").session()
    assert (session.last_assistant_text, session.git_branches) == (DONE, ("main", "fix"))
    assert [link.url for link in session.locators] == [url]


def test_a_goal_is_the_prompt_of_the_turns_that_it_starts(paginated):
    rollout = Rollout(paginated)
    for _ in range(2):
        rollout.event("thread_goal_updated", goal={"objective": "Make it fast"})
        rollout.event("task_started").finish(DONE)
    assert (rollout.session().last_user_prompt, rollout.session().turn_count) == ("Make it fast", 1)


def test_a_timer_does_not_answer_a_question(asked):
    asked.finish(QUESTION).prompt("<heartbeat>Check CI</heartbeat>").finish(DONE)
    assert classify(asked.session()).sentence == QUESTION


def test_undone_turns_leave_no_text_however_many_there_are(asked):
    asked.finish(DONE)
    for number in range(20):
        asked.prompt(f"Undone {number}").plan(Undone="pending").finish("Undone?")
    counted = asked.session().messages
    session = asked.event("thread_rolled_back", num_turns=20).session()
    assert "Undone" not in repr(session)
    assert (session.turn_count, classify(session).state) == (1, "archive")
    assert session.messages > counted


def test_an_imported_copy_is_no_session_until_it_has_a_turn_of_its_own(paginated):
    rollout = Rollout(paginated).prompt("Go", turn_id="external-import-turn-1").say(QUESTION)
    rollout.finish("<EXTERNAL SESSION IMPORTED>")
    assert (rollout.session().imported, rule(rollout)) == (True, "imported")
    assert rollout.session().last_assistant_text == QUESTION
    rollout.prompt("Yes", turn_id="019f0000-3000").finish(QUESTION)
    assert (rollout.session().imported, classify(rollout.session()).kind) == (False, "question")


def test_a_wrappers_text_is_no_prompt(asked):
    asked.finish(QUESTION).prompt("<system-notice>CI passed</system-notice>").finish(DONE)
    assert (asked.session().turn_count, classify(asked.session()).sentence) == (1, QUESTION)
