"""`ol done` and `ol snooze` with filters, several ids and days."""

from datetime import date, timedelta

import pytest

import openloops
from tests.support import ol
from tests.terminal import on_a_terminal
from tests.transcripts import DONE, HANDOFF, QUESTION, append, data_dir, exchange, write

A_LATER_DAY = date.today() + timedelta(2)


@pytest.fixture(autouse=True)
def transcript():
    write("s2", exchange(), cwd="/srv/shop")
    write("s3", exchange(f"{DONE} Want me to add a dark mode too?"), cwd="/srv/shop")
    path = write("s1", exchange(f"{HANDOFF}\n\n{QUESTION}"))
    openloops.sync()
    return path


def having(state):
    return sorted((row["session"], row["kind"]) for row in openloops.loops(state=state)["rows"])


@pytest.mark.parametrize(
    ("filters", "marked"),
    [
        (["-p", "shop"], [("s2", "question"), ("s3", "question")]),
        (["-k", "handoff"], [("s1", "handoff")]),
        (["-w", "optional"], [("s3", "question")]),
        (["-p", "widget", "-k", "question", "--older-than", "1d"], [("s1", "question")]),
        (["--agent", "codex"], []),
        (["--until", "2020-01-01"], []),
    ],
)
@pytest.mark.parametrize(("command", "state"), [("done", "done"), ("snooze", "snoozed")])
def test_filters_mark_the_open_loops_that_pass_and_a_dry_run_none(filters, marked, command, state):
    dry = ol(command, *filters, "--dry-run")
    assert dry.returncode == 0 and "would be marked" in dry.stdout
    assert not (data_dir() / "marks").exists()
    assert ol(command, *filters).returncode == 0
    assert having(state) == marked


@pytest.mark.parametrize(
    "words",
    [["done"], ["done", "s1", "-p", "shop"], ["done", "-p", "nowhere"], ["done", "s1", "s9"]]
    + [["snooze", *words] for words in ([], ["s1", "yesterday"], ["s1", "mondya"], ["s1", "6M"])]
    + [["snooze", "s1", "--until", "monday"]],
)
def test_a_mistake_marks_nothing(words):
    assert ol(*words).returncode == 2
    assert not (data_dir() / "marks").exists()


@pytest.mark.parametrize(
    "words",
    [["s1", "s2", str(A_LATER_DAY)], ["-w", "must", str(A_LATER_DAY)]],
    ids=["ids", "filters"],
)
def test_a_snooze_takes_a_day_after_several_ids_or_after_filters(words):
    assert ol("snooze", *words).returncode == 0
    rows = openloops.loops(state="snoozed")["rows"]
    assert [row["snoozed_until"] for row in rows] == [f"{A_LATER_DAY}T06:00:00.000Z"] * 3


def test_two_ids_are_not_an_id_and_a_time():
    assert len(openloops.snooze("s1", "s2")["loops"]) == 3
    assert len(openloops.snooze("s3", "next", "monday")["loops"]) == 1


def test_a_terminal_asks_first():
    assert "nothing was marked" in on_a_terminal("snooze", "-p", "shop", typed="\n")
    assert having("snoozed") == []
    on_a_terminal("snooze", "-p", "shop", "2w", typed="y\n")
    assert len(having("snoozed")) == 2


def test_a_loop_that_was_not_in_the_preview_is_not_marked(transcript):
    preview = openloops.done(project="widget", dry_run=True)["loops"]
    append(transcript, exchange("Should the lexer keep comments?", "And the lexer?"), first=99)
    openloops.done(project="widget", among=[loop["id"] for loop in preview])
    texts = [row["text"] for row in openloops.loops(project="widget")["rows"]]
    assert texts == ["Should the lexer keep comments?"]
