import json
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openloops.core.agents.codex.reader import CodexReader
from openloops.core.transcript.events import Aside, Damage, ShellCall
from openloops.core.verdict import classify
from tests.core.agents.codex.rollouts import PARENT, THREAD, Rollout, framed, session_of, spawned_by
from tests.support import SHARED, needs_shared

DONE = "Fixed the cart. All tests pass."
STEPS = [
    lambda r: r.prompt("Go, secret"),
    lambda r: r.say("Looking, secret.", "commentary"),
    lambda r: r.say("No phase, secret.", None),
    lambda r: r.finish("Shall I, secret?"),
    lambda r: r.item("Plan", text="A secret plan"),
    lambda r: r.run("echo secret"),
    lambda r: r.run_slowly(),
    lambda r: r.run_by_script("echo secret"),
    lambda r: r.call("exec_command", cmd="secret").output(framed("running with session ID 1")),
    lambda r: r.call("write_stdin", session_id=1).output(
        framed("running with session ID 1", "secret\n")
    ),
    lambda r: r.call("write_stdin", session_id=1).output(framed("exited with code 1")),
    lambda r: r.patch(),
    lambda r: r.plan(secret="pending"),
    lambda r: r.call("spawn_agent").output('{"task_name":"/lead/secret"}'),
    lambda r: r.add("turn_context", {"cwd": "/srv/secret"}),
    lambda r: r.event("task_complete", error={"message": "A secret limit"}),
    lambda r: r.event("turn_aborted", reason="interrupted"),
    lambda r: r.event("thread_rolled_back", num_turns=1),
]


@st.composite
def rollouts(draw):
    rollout = Rollout(draw(st.booleans()), **draw(st.sampled_from([{}, {}, spawned_by(PARENT)])))
    for step in draw(st.lists(st.sampled_from(STEPS), min_size=3, max_size=25)):
        step(rollout)
    return rollout


def clean(text):
    return text.replace("secret", "hidden")


def read_in_appends(lines, cuts):
    reader, events = CodexReader(), []
    for start, end in pairwise([0, *sorted(cuts), len(lines)]):
        events += reader.read(b"".join(lines[start:end]))
        reader.scrub_state(clean)
        stored = msgspec.msgpack.encode(reader)
        assert b"secret" not in stored
        reader = msgspec.msgpack.decode(stored, type=CodexReader)
    return events


@given(rollouts(), st.sets(st.integers(0, 90)))
def test_appends_give_the_same_events_and_store_nothing_unscrubbed(rollout, cuts):
    assert clean(repr(read_in_appends(rollout.lines(), cuts))) == clean(repr(rollout.events()))


@settings(max_examples=40)
@given(rollouts(), st.floats(0, 1))
def test_a_prefix_gives_a_prefix_of_the_events(rollout, share):
    data = rollout.data()
    events = CodexReader().read(data[: int(len(data) * share)])
    events = [event for event in events if type(event) is not Damage]
    assert events == rollout.events()[: len(events)]


def test_every_prefix_gets_a_verdict(paginated):
    data = Rollout(paginated).prompt("Go").run_by_script().finish(DONE).data()
    for end in range(len(data)):
        classify(session_of(data[:end]))


ODD = [None, 7, True, "", "x", "{}", [], [None], [{"text": 1}], {}, {"message": []}]


def test_no_field_of_another_shape_stops_the_reading(paginated):
    rollout = Rollout(paginated)
    for step in STEPS:
        step(rollout)
    reader = CodexReader()
    for record, line in zip(rollout.records, rollout.lines(), strict=True):
        for name in record["payload"]:
            for value in ODD:
                odd = {**record, "payload": {**record["payload"], name: value}}
                reader.read(json.dumps(odd).encode())
        reader.read(line)


def test_new_kinds_of_record_change_nothing(asked):
    before = asked.finish(DONE).events()
    asked.add("world_state", [1]).event("novelty", message={}).item("Novelty", text=[])
    assert asked.events() == before


def test_an_unreadable_end_is_never_archived(asked):
    torn = asked.finish(DONE).data() + b'{"type":"event_msg","payload":{"type":"user_mes'
    assert classify(session_of(torn)).rule == "damaged-end"
    assert classify(asked.event("user_message", message={}).session()).rule == "damaged-end"


def test_half_a_character_costs_only_itself(asked):
    assert asked.finish("Go on \udcb2?").session().last_assistant_text == "Go on \ufffd?"


def test_the_facts_of_a_thread(asked):
    asked.event("thread_name_updated", thread_name="Cart").meta(THREAD, git={"branch": "fix"})
    session = asked.session()
    assert (session.title, session.cwd, session.model) == ("Cart", "/srv/shop", "gpt-5.5")
    assert (session.git_branches, session.scripted) == (("main", "fix"), False)


def test_an_exec_run_is_scripted_until_a_person_takes_it_up(paginated):
    rollout = Rollout(paginated, source="exec")
    assert rollout.prompt("Go", turn_attribution={"turn_trigger": "exec"}).session().scripted
    assert not rollout.prompt("More", turn_attribution={"turn_trigger": "user"}).session().scripted


def test_a_fork_is_described_by_its_own_first_record():
    fork = Rollout(forked_from_id=PARENT).meta(PARENT, source="exec", git={"branch": "old"})
    session = fork.prompt("Go").finish("Shall I?").prompt("Yes").finish(DONE).session()
    assert (session.git_branches, session.scripted, session.turn_count) == (("main",), False, 2)


@pytest.mark.parametrize("source", [{"subagent": "review"}, {"internal": "guardian"}])
def test_a_subagent_has_tool_events_and_no_conversation(paginated, source):
    rollout = Rollout(paginated, source=source).prompt("Review").run().finish(DONE)
    assert [type(event) for event in rollout.events()] == [Aside, Aside]
    assert rollout.session().messages == 0


def test_what_a_subagent_inherited_is_not_its_own(paginated):
    rollout = Rollout(paginated, **spawned_by(PARENT)).meta(PARENT)
    rollout.prompt("Go", turn_id="019f0000-1500-7000").run("parent's")
    if paginated:
        rollout.records[0]["payload"]["subagent_history_start_ordinal"] = len(rollout.records)
    rollout.prompt("Help", turn_id="019f0000-2001-7000").run("its own")
    calls = [(e.agent, e.event.command) for e in rollout.events() if type(e.event) is ShellCall]
    assert calls == [("Ada-0000000a", "its own")]


@needs_shared
def test_recorded_rollouts_read_alike_line_by_line():
    for path in (SHARED / "data" / "codex").rglob("*.jsonl"):
        lines = path.read_bytes().splitlines(keepends=True)
        events = CodexReader().read(b"".join(lines))
        assert not any(type(event) is Damage for event in events)
        assert clean(repr(read_in_appends(lines, range(len(lines))))) == clean(repr(events))
