"""Sessions that Claude Code 2.1.358 recorded against a scripted model.

They are as the client wrote them, except that its own prompt text is blanked and the home folder
is renamed to /srv.
"""

import msgspec
import pytest

from openloops import classify
from openloops.core.agents.claude.reader import ClaudeReader
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.fold_result import session_from
from tests.support import REPO

RECORDINGS = REPO / "tests" / "recordings"


def read(name, *, storing_each_line=False):
    data = (RECORDINGS / f"{name}.jsonl").read_bytes()
    reader, fold = ClaudeReader(), Fold()
    for piece in data.splitlines() if storing_each_line else [data]:
        fold.feed(reader.read(piece))
        if storing_each_line:
            reader.scrub_state(str)
            stored = msgspec.json.encode((reader, fold))
            reader, fold = msgspec.json.decode(stored, type=tuple[ClaudeReader, Fold])
    return session_from(fold, name, "claude", reader.latest, ())


@pytest.mark.parametrize(
    ("name", "kind", "sentence"),
    [
        ("killed", "cut-off", "Fix the failing test"),
        ("question", "question", "Should I change the function, or rename it to sub()?"),
        ("rejected", "cut-off", "Run the tests please"),
        ("unanswered-ask", "question", "Which fix do you want? (Change add / Rename)"),
        ("usage-limit", "cut-off", "You have reached your usage limit."),
    ],
)
def test_how_a_recorded_session_ended(name, kind, sentence):
    verdict = classify(read(name))
    assert (verdict.state, verdict.kind) == ("open", kind)
    assert verdict.sentence.endswith(sentence)


def test_a_rewound_turn_is_gone():
    session = read("rewind")
    assert session.opening_prompts == ("Run the tests once", "Just fix it instead")
    assert classify(session).state == "archive"


def test_commands_in_the_background_that_reported_are_neither_prompts_nor_waited_for():
    session = read("background")
    assert (session.turn_count, session.background_work, session.scripted) == (1, (), True)


def test_a_prompt_typed_mid_turn_counts_and_a_shell_command_does_not():
    session = read("shell-and-queue")
    assert (session.turn_count, session.last_user_prompt) == (2, "also update the docs")
    assert (session.queued_prompt, session.scripted) == ("", False)


@pytest.mark.parametrize(
    ("name", "messages", "turn_id"),
    [
        ("background", 10, "83f0e2d0"),
        ("killed", 3, "50571c97"),
        ("question", 4, "fcdc882d"),
        ("rejected", 4, "fc888c0d"),
        ("rewind", 16, "350c14b3"),
        ("shell-and-queue", 6, "45f82a06"),
        ("unanswered-ask", 3, "33096cf7"),
        ("usage-limit", 5, "7ce48d7e"),
    ],
)
def test_counts_and_turn_ids_are_those_that_the_first_release_stored(name, messages, turn_id):
    session = read(name)
    assert (session.messages, session.turn_id, session.damaged) == (messages, turn_id, 0)
    assert read(name, storing_each_line=True) == session
