import json
import subprocess
import sys

import pytest

import openloops
from openloops.adapters.transcripts import sessions
from openloops.core.loops.carry import follow, steps
from openloops.core.loops.find import loops_of_session
from tests.benchmarks.earlier_turns import labelled_checks, score, written_checks
from tests.support import REPO, SHARED, needs_shared
from tests.training import HELD_OUT
from tests.training.conversations import LANGUAGES, turns
from tests.transcripts import (
    append,
    calls,
    digests,
    everything_written,
    exchange,
    notice,
    says,
    session_of,
    user,
    write,
)

ROTATE = "Moved it to `.env`. You need to rotate the Stripe key today."
VALUE = "Xk29" + "fjwQ7mZp"
FOLDER = "/home" + "/sam/app"
TYPO = exchange("Done.", "fix the typo in the README")


def loops(records):
    return loops_of_session(session_of(records))


def rows():
    openloops.sync()
    return openloops.loops()["rows"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_written_conversations_keep_and_drop_their_loops(language):
    figures = score(written_checks(language), show=True)
    # That file has oblique asides on purpose, some of which the rules do not know.
    kept, dropped = (0.8, 0.85) if language == "english-3" else (1, 0.9)
    assert figures["kept"][True] >= kept * figures["kept"].total()
    assert figures["dropped"][True] >= dropped * figures["dropped"].total()


@needs_shared
def test_real_conversations():
    with (SHARED / "data" / "conversations.jsonl").open(encoding="utf-8") as file:
        items = [item for item in map(json.loads, file) if item["repository"] not in HELD_OUT]
    figures = score(labelled_checks(items))
    for name, least in (("earlier must listed", 0.6), ("carried rows right", 0.65)):
        assert figures[name][True] >= least * figures[name].total()


@pytest.mark.parametrize("further_turns", [1, 50])
@pytest.mark.parametrize(
    "ending", [[], [user("and the footer")], [user("and the footer"), calls("Read")]]
)
def test_a_loop_outlives_a_change_of_subject_and_keeps_its_id(further_turns, ending):
    [first] = loops(exchange(ROTATE))
    later = loops([*exchange(ROTATE), *TYPO * further_turns, *ending])
    [carried] = [loop for loop in later if "Stripe" in loop.text]
    assert len(later) == 1 + bool(ending)
    assert (carried.weight, carried.rule, carried.topic) == ("must", "carried-rotation", "secret")
    assert (carried.number, carried.text, carried.at) == (first.number, first.text, first.at)


@pytest.mark.parametrize("after", [[], TYPO])
def test_a_restated_loop_is_one_loop_with_the_newest_words(after):
    [first] = loops(exchange(ROTATE))
    again = "Fixed the footer. Remember that you still need to rotate the leaked Stripe key."
    [loop] = loops([*exchange(ROTATE), *TYPO, *exchange(again, "fix the footer"), *after])
    assert "leaked" in loop.text and loop.at > first.at
    assert (loop.number, loop.first_at, loop.weight) == (first.number, first.at, "must")


@pytest.mark.parametrize(
    "other",
    ["You need to rotate the GitHub token.", "You need to set the Stripe key in Vercel."],
)
def test_a_similar_loop_about_something_else_is_a_second_loop(other):
    found = loops([*exchange(ROTATE), *exchange(f"Fixed it. {other}", "fix the build"), *TYPO])
    assert len({loop.number for loop in found}) == 2


def test_a_step_that_only_presupposes_a_loop_does_not_replace_it():
    first = exchange("Added signing. You need to set `SIGNING_KEY` in the repository's secrets.")
    later = exchange("Bumped it. Once the secrets are configured, push a tag.", "bump the version")
    assert "SIGNING_KEY" in loops([*first, *later])[0].text


def test_a_question_that_is_asked_again_keeps_its_id_until_it_is_answered():
    asked = exchange("Should tabs be rejected, or converted to spaces?")
    again = "Python rejects them. Should tabs be rejected, or converted to spaces?"
    [first] = loops(asked)
    [repeated] = loops([*asked, *exchange(again, "what does Python do?") * 3])
    [anew] = loops([*asked, *exchange(again, "the first")])
    assert first.number == repeated.number != anew.number


def test_routine_follow_through_after_new_work_is_a_new_loop():
    asked = exchange("Fixed the parser. Shall I commit?")
    [first] = loops(asked)
    [second] = loops([*asked, *turns("fix the lexer | $ make | Fixed the lexer. Shall I commit?")])
    assert first.number != second.number


def test_a_loop_outlives_a_reply_to_a_machine():
    woken = [notice("build", "completed"), says("The build passed.")]
    [first] = loops([*exchange(ROTATE), *woken])
    [carried] = loops([*exchange(ROTATE), *woken, *TYPO])
    assert carried.number == first.number


def test_a_command_from_before_the_loop_does_not_deal_with_it():
    said = "add a column | $ alembic upgrade head | Added it. You need to run the new migration."
    assert [loop.rule for loop in loops([*turns(said), *TYPO])] == ["carried-migration"]


def test_a_mark_holds_when_the_loop_is_carried_or_restated():
    path = write("s1", exchange(ROTATE))
    [row] = rows()
    openloops.done(row["id"])
    append(path, TYPO)
    assert rows() == []
    append(path, exchange("Fixed. You still need to rotate the Stripe key."), first=2000)
    assert rows() == []
    openloops.reopen(row["id"])
    assert [again["id"] for again in rows()] == [row["id"]]


@pytest.mark.parametrize("padding", range(205, 290, 7))
def test_a_credential_is_withheld_before_a_loop_is_cut_to_length(padding):
    body = "R8xQ2mZp7Lk4" * 3
    reply = f"You need to rotate the token {'x' * padding}=ghp_{body} today."
    write("s1", [*exchange(reply), *TYPO])
    assert len(rows()) == 1
    assert b"ghp_" not in everything_written() and body[:6].encode() not in everything_written()


def test_a_value_that_only_another_sentence_names_is_withheld():
    reply = f"I found DB_PASSWORD={VALUE} in git.\n\nYou need to rotate the password, {VALUE}."
    write("s1", [*exchange(reply), *TYPO])
    [row] = rows()
    assert "[withheld: password]" in row["text"] and VALUE.encode() not in everything_written()


def test_appending_turn_by_turn_gives_the_digest_of_a_fresh_read(monkeypatch):
    monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)
    reply = f"You need to rotate the password in {FOLDER}/.env, DB_PASSWORD={VALUE}"
    path = write("s1", exchange(reply))
    sequel = (
        "add a column | Added it. You need to run the migration.",
        f"tidy {FOLDER} | $ cd {FOLDER} && alembic upgrade head | Tidied it.",
        "add a cache | Added it. You'll need to set `REDIS_URL` in Vercel.",
        "fix the typo | Done.",
    )
    for number, turn in enumerate(sequel, 1):
        openloops.sync()
        append(path, turns(turn), first=100 * number)
    assert len(rows()) == 2
    appended = digests()
    openloops.sync(force=True)
    assert digests() == appended


def test_only_replies_that_may_matter_are_read(monkeypatch):
    read, loops_in = [], steps.loops_in
    monkeypatch.setattr(steps, "loops_in", lambda *given: read.append(given[0]) or loops_in(*given))
    loops([*exchange(ROTATE), *TYPO * 100])
    assert read == [ROTATE]


def test_a_flood_of_lesser_loops_does_not_push_out_a_credential():
    flood = [
        record
        for n in range(100, 100 + 3 * follow.MOST_FOLLOWED)
        for record in exchange(f"I haven't implemented w{n} x{n} yet.", "hello")
    ]
    found = loops([*exchange(ROTATE), *flood, *TYPO])
    assert len(found) == follow.MOST_FOLLOWED and "Stripe" in found[0].text


def test_a_table_is_loaded_only_when_its_language_is_met():
    code = f"""
import sys
from tests.core.loops.test_carry import TYPO, exchange, loops
loops([*exchange({ROTATE!r}), *TYPO])
print(*(name for name in sys.modules if ".carry.languages." in name))
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=REPO, text=True)
    assert loaded.split() == ["openloops.core.loops.carry.languages.english"]
