"""The stored form of a conversation, its turns, and merging two of them."""

from hypothesis import given
from hypothesis import strategies as st

from openloops.core.kept import record
from openloops.core.kept.merge import merged
from openloops.core.kept.message import PROMPT, REPLY, REWOUND, ROLES, KeptMessage
from openloops.core.kept.turns import turn_at, turns_of
from openloops.core.text import one_line, plain

PIECES = [
    *(f"## {role}" for role in ROLES),
    "\n",
    "\n\n",
    "\\",
    " · ",
    "---",
    "on ",
    "3 deeds",
    "#",
]
soup = st.lists(st.sampled_from([*PIECES, "2026-08-20T10:00:00.000Z"]) | st.text(max_size=4))
texts = soup.map("".join)
times = st.sampled_from(["", "2026-08-20T10:00:00.000Z", "2026-08-20T10:00:01.000Z"])
messages = st.builds(
    KeptMessage,
    role=st.sampled_from(ROLES),
    at=times,
    text=texts.map(lambda text: plain(text).strip("\n")),
    deeds=st.integers(0, 5000),
    back_to=times,
    branch=texts.map(lambda text: one_line(plain(text))),
    scrubbed=st.sampled_from(["", "0badcafe"]),
)


def as_record(said):
    return record.opening("s1", "claude") + "".join(map(record.written, said))


@given(st.lists(messages, max_size=6), st.integers(1, 5))
def test_what_is_written_is_read_back_in_blocks_of_any_size(said, size):
    lines = [f"{line}\n" for line in as_record(said).split("\n")[:-1]]
    blocks = ["".join(lines[start : start + size]) for start in range(0, len(lines), size)]
    assert list(record.messages_in(blocks)) == said


@given(st.lists(messages, min_size=1, max_size=4), st.data())
def test_a_torn_end_costs_only_the_last_message_before_it(said, data):
    text = as_record(said)
    torn = text[: data.draw(st.integers(0, len(text)))]
    found = list(record.messages_in([torn]))
    whole = max(0, len(found) - 2)  # A torn heading, or a torn line like one, counts as well.
    assert found[:whole] == said[:whole]


@given(texts)
def test_any_text_can_be_read_and_then_written_again(text):
    found = list(record.messages_in([text]))
    assert list(record.messages_in([as_record(found)])) == found
    assert [turn.number for turn in turns_of(found)] == list(range(1, len(turns_of(found)) + 1))
    assert record.with_words_changed(text, str) == text


def test_changing_the_words_leaves_the_headings():
    said = [KeptMessage(PROMPT, "2026-08-20", "Prompt of 2026", branch="2026").as_scrubbed()]
    changed = record.with_words_changed(as_record(said), lambda text: text.replace("2026", "x"))
    [message] = record.messages_in([changed])
    assert (message.at, message.text, message.branch) == ("2026-08-20", "Prompt of x", "x")
    assert message.is_as_written and not message._replace(text="edited").is_as_written


def dated(seconds, has_times=True):
    return [KeptMessage(PROMPT, f"{one:02}" if has_times else "", f"text {one}") for one in seconds]


def merge(kept, read):
    return list(merged(lambda: iter(kept), lambda: iter(read)))


subsets = st.sets(st.integers(0, 12)).map(sorted)


@given(subsets, subsets)
def test_a_merge_has_every_message_once_and_in_order(kept, read):
    assert merge(dated(kept), dated(read)) == dated(sorted({*kept, *read}))


@given(st.lists(st.integers(0, 6)), st.lists(st.integers(0, 6)), st.booleans())
def test_a_merge_loses_nothing_and_a_second_adds_nothing(kept, read, has_times):
    kept, read = dated(kept, has_times), dated(read, has_times)
    once = merge(kept, read)
    for part in (kept, read):
        remaining = iter(once)
        assert all(message in remaining for message in part)
    assert merge(once, read) == once


def test_a_message_that_is_now_scrubbed_otherwise_is_replaced():
    kept = dated([1, 2, 3])
    read = [kept[0], kept[1]._replace(text="[withheld: password]"), kept[2]]
    assert merge(kept, read) == read


def test_a_session_can_return_to_a_turn_that_it_had_undone():
    def at(second):
        return f"2026-08-20T10:00:{second:02}.000Z"

    def turn(second):
        return [KeptMessage(PROMPT, at(second), "go"), KeptMessage(REPLY, at(second + 1), "went")]

    said = [*turn(0), *turn(2), KeptMessage(REWOUND, back_to=at(0)), *turn(4)]
    assert [one.undone for one in turns_of(said)] == [False, True, False]
    turns = turns_of([*said, KeptMessage(REWOUND, back_to=at(2)), *turn(6)])
    assert [one.undone for one in turns] == [False, False, True, False]
    assert [turn_at(turns, at(second)).number for second in (0, 1, 3, 5, 6, 30)] == [
        1,
        1,
        2,
        3,
        4,
        4,
    ]
