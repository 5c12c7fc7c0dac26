import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openloops.core.digest.render import make_digest
from tests.transcripts import (
    DONE,
    QUESTION,
    calls,
    exchange,
    failing,
    lines,
    says,
    session_of,
    user,
)

FINISHED = lines(exchange(DONE))
PROMPT = lines([user("and the docs")], first=10)
ASKED = lines([says(QUESTION)], first=11)


@pytest.mark.parametrize(
    ("tail", "damaged"),
    [
        (PROMPT + ASKED.rstrip(), 0),
        (PROMPT.rstrip() + ASKED, 0),
        ((PROMPT + b"\n \n" + ASKED).replace(b"\n", b"\r\n"), 0),
        (PROMPT + ASKED.rstrip() + b"\0" * 900, 1),
        (PROMPT + b"\0" * 900 + ASKED, 1),
        (PROMPT[:70] + ASKED, 1),
        (PROMPT[:-12] + PROMPT.rstrip() + ASKED, 1),
        (b"[" * 100_000 + b"\n" + ASKED, 1),
        (b'{"a":' * 100_000 + b"\n" + ASKED, 1),
        (b'{"type":"user","message":"hi"}\n12\nnull\n' + ASKED, 3),
        (b'{"type":"progress","took":NaN}\n' + ASKED, 0),
    ],
    ids=range(11),
)
def test_whole_records_are_got_out_of_damage(tail, damaged):
    session = session_of([FINISHED, tail])
    assert (session.last_assistant_text, session.damaged) == (QUESTION, damaged)


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (rb"cut \ud83d here", "cut \ufffd here"),
        (rb"\udcb2 and \ud83d\ude00", "\ufffd and 😀"),
        (b"caf\xe9", "caf\ufffd"),
        ("one\u2028two\x85three".encode(), "one\u2028two\x85three"),
    ],
)
def test_odd_characters_cost_only_themselves(raw, text):
    session = session_of([FINISHED, lines([says("@")], first=9).replace(b"@", raw)])
    assert (session.last_assistant_text, session.damaged) == (text, 0)


def test_a_byte_order_mark_costs_nothing():
    assert session_of([b"\xef\xbb\xbf" + FINISHED]) == session_of([FINISHED])


def test_a_record_inside_a_torn_one_is_not_taken_for_a_record():
    nested = json.dumps({"type": "progress", "data": says(DONE), "more": "x"}).encode()
    session = session_of([lines(exchange()), nested[:-8]])
    assert (session.last_assistant_text, session.damaged_at_end) == (QUESTION, True)


def test_every_prefix_parses_and_a_torn_end_is_never_archived():
    data = lines([*exchange(DONE), user("é again"), *failing(1), says(DONE)])
    for end in range(len(data)):
        digest = make_digest(session_of([data[:end]]), source="s", aliases={})
        whole = data[end : end + 1] == b"\n" or data[:end].endswith(b"\n")
        assert whole or digest.fields["state"] == "open"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=6,
)
TYPES = ("user", "assistant", "system", "attachment", "summary", "queue-operation", "pr-link")
FIELDS = ("message", "content", "timestamp", "cwd", "origin", "attachment", "prUrl", "uuid")
TOOLS = ("Bash", "Edit", "TodoWrite", "TaskUpdate", "AskUserQuestion", "ExitPlanMode", "Agent")
INPUTS = ("command", "todos", "questions", "plan", "taskId", "status", "file_path")
ODD = st.one_of(
    st.binary(max_size=40).map(lambda junk: junk + b"\n"),
    st.builds(
        lambda kind, fields: {"type": kind, **fields},
        st.sampled_from(TYPES),
        st.dictionaries(st.sampled_from(FIELDS), JSON),
    ),
    st.builds(
        lambda name, given: calls(name, **given),
        st.sampled_from(TOOLS),
        st.dictionaries(st.sampled_from(INPUTS), JSON),
    ),
)


@given(st.lists(ODD, max_size=5))
def test_odd_lines_cost_only_themselves(odd):
    session = session_of([*odd, lines([user("go"), says(QUESTION)], first=100)])
    assert session.last_assistant_text == QUESTION
    assert make_digest(session, source="s", aliases={}).fields["state"] == "open"
