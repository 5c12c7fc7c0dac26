"""What holds for every agent that has a writer, whatever its format."""

import json
import random
import shutil
from contextlib import suppress
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import openloops
from openloops.adapters.agents import agent
from openloops.adapters.transcripts.find import find_transcripts
from openloops.adapters.transcripts.read import Plan
from openloops.adapters.transcripts.sessions import read_session
from openloops.core.agents.faults import UnknownFormat
from openloops.core.transcript.events import Damage
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.fold_result import session_from
from openloops.core.verdict import classify
from tests.adapters.agents.writers import (
    Asked,
    Delegated,
    Edited,
    Listed,
    Ran,
    Refused,
    Replied,
    Stopped,
    Typed,
    Viewed,
    cline,
    copilot,
    cursor,
    gemini,
    opencode,
    pi,
    qwen,
    vscode,
)
from tests.core.scrub.made_up import fill
from tests.transcripts import DONE, QUESTION, data_dir, state_dir

WRITERS = {
    "opencode 1": opencode.write,
    "opencode 2": opencode.write_2,
    "opencode files": opencode.write_old_files,
    "kilo": opencode.write_kilo,
    "cursor": cursor.write,
    "vscode": vscode.write,
    "copilot": copilot.write,
    "gemini": gemini.write,
    "gemini document": gemini.write_document,
    "qwen": qwen.write,
    "pi": pi.write,
    "cline": cline.write,
}
pytestmark = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)

# The steps that an agent has no tool for.
LACKS = {pi.write: (Asked, Listed, Delegated), cline.write: (Listed,)}
# These record a rewind, and keep the turns that it undoes.
KEEP_UNDONE_TURNS = (gemini.write, gemini.write_document, qwen.write, pi.write)

GO = Typed("fix the parser")
FAILS = Ran("make build", "a.c:3: error: expected ';'\n", 2)
EDIT = Edited("/srv/widget/a.c")


def listed():
    assert openloops.sync()["errors"] == []
    return openloops.ls()


def session_of(write, steps, **options):
    write("s1", steps, **options)
    return read_session(find_transcripts().largest("s1"), Plan())


ENDINGS = {
    "finished": ([Replied(DONE)], None),
    "a closing question": ([Replied(QUESTION)], ("question", QUESTION)),
    "no reply": ([], ("unfinished", "fix the parser")),
    "killed": ([Ran("ls", saying="Let me look.")], ("cut-off", "Let me look.")),
    "stopped": ([Ran("ls"), Stopped()], ("cut-off", "fix the parser")),
    "an error": ([Ran("ls"), Refused("Out of credit")], ("cut-off", "Out of credit")),
    "an error, and then done": ([Refused("Busy"), Typed("again"), Replied(DONE)], None),
    "a question by tool": ([Asked("Tabs or spaces?")], ("question", "Tabs or spaces?")),
    "the same, and stopped": ([Asked("Tabs?"), Stopped()], ("question", "Tabs?")),
    "an answered question": ([Asked("Tabs?", answered=True), Replied(DONE)], None),
    "todos": (
        [Listed({"Parse": "completed", "Document": "pending"}), Replied(DONE)],
        ("unfinished", "Document"),
    ),
    "todos that were done": (
        [Listed({"Parse": "pending"}), Listed({"Parse": "completed"}), Replied(DONE)],
        None,
    ),
    "a repeated failure": (
        [FAILS, EDIT, FAILS, EDIT, FAILS, Replied("I looked into it.")],
        ("failing", "`make build` failed 3 times: a.c:3: error: expected ';'"),
    ),
    "a failure that was fixed": (
        [FAILS, FAILS, FAILS, EDIT, Ran("make build"), Replied(DONE)],
        None,
    ),
}


@pytest.mark.parametrize(("steps", "loop"), ENDINGS.values(), ids=ENDINGS)
def test_how_a_session_ends(write, steps, loop):
    if any(isinstance(step, LACKS.get(write, ())) for step in steps):
        pytest.skip("the agent has no such tool")
    verdict = classify(session_of(write, [GO, *steps]))
    assert ((verdict.kind, verdict.sentence) if verdict.state == "open" else None) == loop


def test_what_a_session_did(write):
    url = "https://github.com/acme/widget/pull/7"
    steps = [GO, EDIT, FAILS, Ran("gh pr create", f"{url}\n"), Replied(DONE)]
    session = session_of(write, steps, title="Parser repair")
    assert (session.ai_title or session.title, session.cwd, session.project) == (
        "Parser repair",
        "/srv/widget",
        "widget",
    )
    assert (session.files, session.turn_count, session.scripted) == (("a.c",), 1, False)
    assert (session.last_user_prompt, session.last_assistant_text) == (GO.text, DONE)
    assert session.started_at == "2026-08-20T10:00:00.000Z"
    assert session.ended_at == "2026-08-20T10:00:04.000Z"
    assert [one.text for one in session.deeds] == ["a.c", "make build", "gh pr create"]
    assert url in repr(session.locators)


def test_a_subagent_is_no_session_and_its_failures_are_its_own(write):
    if Delegated in LACKS.get(write, ()):
        pytest.skip("the agent has no subagents")
    write("s1", [GO, Delegated([FAILS] * 3), *[Ran("ls")] * 5, Replied(DONE)])
    assert listed() == []
    assert [row["session"] for row in openloops.ls(state="all")] == ["s1"]
    assert openloops.loop_report(session="s1")["cases"] == []
    [case] = openloops.loop_report(session="s1", agents=True)["cases"]
    assert (case["command"], case["count"]) == ("make build", 3)


def test_only_a_session_that_changed_is_read_again(write):
    for session in ("s1", "s2"):
        write(session, [Typed(session), Replied(QUESTION)])
    assert openloops.sync()["written"] == 2
    assert openloops.sync()["unchanged"] == 2
    write("s2", [Typed("s2"), Replied(QUESTION), Typed("reject it"), Replied(DONE)])
    synced = openloops.sync()
    assert (synced["written"], synced["unchanged"], synced["moved"]) == (1, 1, 1)
    write("s1", [Typed("s1"), Replied(QUESTION)], title="Tabs in the parser")
    openloops.sync()
    assert "Tabs in the parser" in [row["title"] for row in openloops.ls(state="all")]


def test_undone_turns_leave_no_loop_and_no_error(write):
    if write in KEEP_UNDONE_TURNS:
        pytest.skip("the agent records its rewinds")
    write("s1", [GO, Replied(DONE), Typed("now tabs"), Ran("ls"), Replied(QUESTION)])
    assert len(listed()) == 1
    write("s1", [GO, Replied(DONE)])
    assert listed() == []


def test_a_reset_forgets_only_what_came_before(write):
    steps = [GO, FAILS, FAILS, FAILS]
    write("s1", steps)
    assert len(openloops.loop_report(session="s1")["cases"]) == 1
    openloops.loop_reset(session="s1")
    assert openloops.loop_report(session="s1")["cases"] == []
    other = Ran("make check", "b.c:9: error: unknown type\n", 2)
    write("s1", [*steps, *[other] * 3])
    assert [one["command"] for one in openloops.loop_report(session="s1")["cases"]] == [
        "make check"
    ]


def test_a_session_is_searched_and_its_credentials_are_not_kept(write):
    made_up = fill("{alnum:16}", random.Random(1))
    reply = f"The zebra database takes {made_up}. Shall I rotate it?"
    write("s1", [GO, Ran("cat .env", f"DB_PASSWORD={made_up}\n"), Replied(reply)])
    openloops.sync()
    assert [row["session"] for row in openloops.search("zebra")] == ["s1"]
    stored = [
        path for top in (data_dir(), state_dir()) for path in top.rglob("*") if path.is_file()
    ]
    assert not any(made_up.encode() in path.read_bytes() for path in stored)


def test_nothing_is_written_in_the_agents_folders(write, home):
    def files():
        ours = (data_dir(), state_dir())
        paths = (one for one in home.rglob("*") if not any(map(one.is_relative_to, ours)))
        return {path: path.read_bytes() for path in paths if path.is_file()}

    write("s1", [GO, Replied(QUESTION)])
    before = files()
    openloops.brief()
    assert files() == before


STEPS = [
    Typed("Go on, secret"),
    Replied("Shall I, secret?"),
    Ran("echo secret", "secret\n", 1, "Looking, secret."),
    Edited("/srv/widget/secret"),
    Viewed("/srv/widget/a.c", "secret"),
    Asked("A secret?"),
    Asked("A secret?", answered=True),
    Listed({"A secret": "pending"}),
    Delegated([Ran("echo secret")]),
    Stopped(),
    Refused("A secret limit"),
]
conversations = st.lists(st.sampled_from(STEPS), min_size=2, max_size=15)


def lines_and_reader(write, steps, home):
    shutil.rmtree(home)
    home.mkdir()
    write("s1", [GO, *steps])
    transcript = find_transcripts().largest("s1")
    adapter = agent(transcript.agent)
    with adapter.open(transcript, transcript.path) as file:
        return file.read().splitlines(keepends=True), adapter.reader()


def clean(text):
    return text.replace("secret", "hidden")


@settings(max_examples=25)
@given(conversations, st.sets(st.integers(0, 40)))
def test_any_cuts_give_the_same_events_and_store_nothing_unscrubbed(write, home, steps, cuts):
    lines, reader_type = lines_and_reader(write, steps, home)
    reader, events = reader_type(), []
    for start, end in pairwise([0, *sorted(cuts), 1000]):
        events += reader.read(b"".join(lines[start:end]))
        reader.scrub_state(clean)
        stored = msgspec.msgpack.encode(reader)
        assert b"secret" not in stored
        reader = msgspec.msgpack.decode(stored, type=reader_type)
    assert clean(repr(events)) == clean(repr(reader_type().read(b"".join(lines))))


@settings(max_examples=25)
@given(conversations, st.floats(0, 1))
def test_a_prefix_gives_a_prefix_of_the_events_and_a_verdict(write, home, steps, share):
    lines, reader_type = lines_and_reader(write, steps, home)
    data = b"".join(lines)
    events = reader_type().read(data[: int(len(data) * share)])
    fold = Fold()
    fold.feed(events)
    assert classify(session_from(fold, "s1", "any", "", ())).state in ("open", "archive")
    events = [event for event in events if type(event) is not Damage]
    assert events == reader_type().read(data)[: len(events)]


ODD = [None, 7, 1e30, True, "", "x", [], [None], [{"text": 1}], {}, {"message": []}]


def with_an_odd_value(value):
    """Every copy of `value` in which one field, at any depth, has another shape."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for odd in (*ODD, *with_an_odd_value(value[key])):
                copy = value.copy()
                copy[key] = odd
                yield copy


def test_no_field_of_another_shape_stops_the_reading(write, home):
    lines, reader_type = lines_and_reader(write, STEPS, home)
    reader, fold = reader_type(), Fold()
    for line in filter(bytes.strip, lines):
        for odd in with_an_odd_value(json.loads(line)):
            with suppress(UnknownFormat):  # The field was the format's version.
                fold.feed(reader.read(json.dumps(odd).encode()))
        fold.feed(reader.read(line))
    assert classify(session_from(fold, "s1", "any", reader.latest, ())).state == "open"


def test_new_kinds_of_record_change_nothing(write, home):
    lines, reader_type = lines_and_reader(write, STEPS, home)
    novelty = b'{"type": "novelty", "text": []}\n'
    assert reader_type().read(novelty.join(lines)) == reader_type().read(b"".join(lines))
