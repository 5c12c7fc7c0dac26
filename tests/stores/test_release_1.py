"""What release 1.0.0 stored opens whole."""

import pytest

import openloops
from tests import stores
from tests.transcripts import append, data_dir, digests, exchange, projects


@pytest.fixture(autouse=True)
def old_store():
    stores.install("1.0.0")
    projects().mkdir(parents=True)


def loops(**options):
    return openloops.loops(state="all", limit=0, **options)["rows"]


def states():
    found = {}
    for row in loops():
        found.setdefault(row["session"], set()).add(row["state"])
    return found


STATES = {
    "asks": {"open"},
    "commit": {"open"},
    "unsure": {"open"},
    "failing": {"open"},
    "marked-done": {"done"},
    "snoozed": {"snoozed"},
    "reopened": {"open"},
}


def test_without_transcripts_each_open_digest_gives_one_loop_and_nothing_is_rewritten():
    before = digests()
    assert openloops.brief()["errors"] == []
    assert states() == STATES and len(loops()) == len(STATES)
    sentences = {row["session"]: row["left_open"] for row in openloops.ls(state="all")}
    for row in loops():
        assert row["id"].endswith(".1")
        assert row["text"] == (sentences[row["session"]] or row["title"])
    assert digests() == before
    for key, text in before.items():
        assert openloops.show(key.split("/")[2].removesuffix(".md"))["text"] == text.decode()


def test_an_old_loop_is_weighed_by_its_sentence():
    weights = {row["session"]: row["weight"] for row in loops()}
    expected = {"asks": "must", "failing": "must", "commit": "routine", "unsure": "optional"}
    assert {session: weights[session] for session in expected} == expected


def test_with_transcripts_every_mark_still_holds_on_all_the_loops():
    stores.write_sessions()
    assert openloops.sync()["errors"] == []
    assert states() == STATES
    assert len(loops(session="marked-done")) == 2


def test_after_an_old_mark_a_new_turn_brings_back_only_the_new_loop():
    paths = stores.write_sessions()
    append(paths["marked-done"], exchange("Should the heading be blue or green?", "fix the typo"))
    openloops.sync()
    opened = openloops.loops(session="marked-done")["rows"]
    assert [row["text"] for row in opened] == ["Should the heading be blue or green?"]


def test_a_mark_on_an_old_loop_holds_when_its_session_is_read_again():
    marks = data_dir() / "marks" / "laptop.jsonl"
    before = marks.read_bytes()
    openloops.done("asks.1")
    assert marks.read_bytes().startswith(before)
    stores.write_sessions()
    openloops.sync()
    assert states()["asks"] == {"done"}
