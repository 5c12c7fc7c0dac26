import msgspec
import pytest

import openloops
from openloops import classify
from openloops.core.agents.claude.reader import ClaudeReader
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.fold_result import session_from
from openloops.core.transcript.undo import REMEMBERED_TURNS
from tests.transcripts import (
    DONE,
    QUESTION,
    append,
    calls,
    chained,
    digests,
    exchange,
    lines,
    result,
    says,
    session_of,
    system,
    user,
    write,
)

# A turn that leaves a todo, a task, a command in the background, a summary and a recap.
BUSY_TURN = [
    user("undone prompt"),
    calls("TodoWrite", "t", todos=[{"content": "undone todo", "status": "pending"}]),
    result("ok", "t"),
    calls("TaskCreate", "k", subject="undone task"),
    result("Task #1 created", "k"),
    calls("Bash", "b", command="./backfill", description="undone job", run_in_background=True),
    result("Command running in background with ID: b1", "b"),
    user("undone summary", isCompactSummary=True),
    says("undone reply"),
    system("away_summary", content="undone recap"),
]


def rewound_to(leaf):
    return {"type": "last-prompt", "leafUuid": leaf, "explicit": True, "rewound": True}


def test_a_rewind_with_no_new_prompt_brings_back_the_question():
    session = session_of([*exchange(), *exchange(DONE, "yes"), rewound_to("u1")])
    assert (classify(session).sentence, session.turn_count) == (QUESTION, 1)


@pytest.mark.parametrize(
    "record",
    [
        {"type": "last-prompt", "leafUuid": "u1"},
        {"type": "last-prompt", "rewound": True},
        rewound_to("no-such-record"),
    ],
)
def test_other_last_prompt_records_undo_nothing(record):
    assert session_of(chained([*exchange(), *exchange(DONE, "yes"), record])).turn_count == 2


@pytest.mark.parametrize(
    "new_branch",
    [
        [user("try another way", parentUuid="u1")],
        [system("local_command", parentUuid="u1"), user("try another way")],
        [rewound_to("u1"), user("try another way", parentUuid="u1")],
    ],
)
def test_undone_turns_leave_no_loop_and_no_text(new_branch):
    write("s1", chained([*exchange(DONE), *BUSY_TURN, *new_branch, says(DONE)]))
    assert openloops.sync()["errors"] == []
    [(key, text)] = digests().items()
    assert "/archive/" in key and b"undone" not in text and b"try another way" in text


def test_what_was_open_before_the_undone_turn_is_open_again():
    todo = calls("TodoWrite", todos=[{"content": "Write docs", "status": "pending"}])
    first = [user("go"), todo, result("ok"), says(DONE)]
    second = [user("finish"), calls("TodoWrite", "c2", todos=[]), result("ok", "c2"), says(DONE)]
    session = session_of(chained([*first, *second, user("thanks", parentUuid="u3"), says(DONE)]))
    assert session.unfinished_tasks == ("Write docs",)


def test_a_rewind_to_the_start_forgets_the_first_prompt():
    again = session_of(chained([*BUSY_TURN, user("start over", parentUuid=None), says(DONE)]))
    assert (again.first_user_prompt, classify(again).state) == ("start over", "archive")
    assert classify(session_of(chained([*BUSY_TURN, rewound_to(None)]))).rule == "no-turns"


def test_records_that_name_no_parents_are_never_a_rewind():
    assert session_of([*exchange(), *exchange()], parentUuid=None).turn_count == 2


def test_parallel_results_are_no_rewind():
    turn = [user("go"), calls("Read", "a"), calls("Read", "b"), result("x", "b")]
    records = [*exchange(), *turn, result("x", "a", parentUuid="u3"), says(DONE), *exchange()]
    assert session_of(chained(records)).turn_count == 3


def test_a_session_can_return_to_a_branch_that_it_left():
    other = [user("no", parentUuid="u1"), says(DONE)]
    records = [*exchange(), *exchange("Which one?", "yes"), *other, rewound_to("u3")]
    assert session_of(chained(records)).last_assistant_text == "Which one?"


def test_a_rewind_beyond_memory_leaves_the_session_open():
    records = [*exchange(DONE) * (REMEMBERED_TURNS + 5), rewound_to("u1")]
    assert classify(session_of(records)).state == "open"


def test_a_rewind_is_not_taken_for_a_truncated_transcript():
    path = write("s1", [*exchange(), *BUSY_TURN])
    openloops.sync()
    append(path, [rewound_to("u1")])
    assert openloops.sync()["errors"] == []
    assert [row["left_open"] for row in openloops.ls()] == [QUESTION]
    assert len(digests()) == 1


def test_reading_on_from_stored_state_gives_the_same_session():
    records = chained([*exchange(), *BUSY_TURN, *exchange(DONE), rewound_to("u10")])
    reader, fold = ClaudeReader(), Fold()
    for line in lines(records).splitlines():
        fold.feed(reader.read(line))
        reader.scrub_state(str)
        fold.scrub_state(str)
        stored = msgspec.json.encode((reader, fold))
        reader, fold = msgspec.json.decode(stored, type=tuple[ClaudeReader, Fold])
    assert session_from(fold, "s1", "claude", reader.latest, ()) == session_of(records)


def test_scrubbing_reaches_the_turns_that_are_kept_for_a_rewind():
    reader, fold = ClaudeReader(), Fold()
    fold.feed(reader.read(lines([*BUSY_TURN, *exchange(), *exchange()])))
    assert b"undone" in msgspec.json.encode(fold)
    for state in (reader, fold):
        state.scrub_state(lambda text: text.replace("undone", "x"))
    assert b"undone" not in msgspec.json.encode((reader, fold))
