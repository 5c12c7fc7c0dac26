import shutil

import pytest

import openloops
from openloops.core.loops.evidence import SETTLED, Evidence
from tests.support import module
from tests.surfaces.dashboard.rig import made_up_token
from tests.transcripts import DONE, data_dir, everything_written, exchange, state_dir, write

TOKEN = made_up_token()


@pytest.fixture
def checker(monkeypatch):
    """A checker that settles the loops of the sessions in `settles`, and notes what it is given."""

    def check(rows, known, store, records, state_dir):
        check.given.append(sorted(row["session"] for row in rows))
        return [
            Evidence(row["session"], loop.number, loop.at, SETTLED, sentence, "test")
            for row, loop, *_ in records.loops_of(rows)
            if (sentence := check.settles.get(row["session"]))
        ]

    check.given, check.settles = [], {}
    monkeypatch.setattr(module("tools._later_sessions"), "check_in_later_sessions", check)
    return check


def test_loops_are_checked_only_after_a_change(checker):
    write("one", exchange())
    openloops.sync()
    openloops.sync()
    assert checker.given == [["one"]]
    write("two", exchange(DONE))
    openloops.sync()
    assert checker.given == [["one"], ["one", "two"]]


def test_a_digest_from_another_machine_is_a_change(checker):
    write("here", exchange())
    openloops.sync()
    own, other = (data_dir() / "digests" / label / "open" for label in ("laptop", "desktop"))
    other.mkdir(parents=True)
    shutil.copy(own / "here.md", other / "there.md")
    openloops.sync()
    assert checker.given == [["here"], ["here", "there"]]


def test_evidence_is_scrubbed_and_comes_back_after_it_is_lost(checker, home):
    write("one", exchange())
    checker.settles["one"] = f"It was seen in {home}/notes with {TOKEN}."
    for _ in range(2):
        assert openloops.brief()["loops"]["rows"] == []
        (row,) = openloops.loops(state="settled")["rows"]
        assert row["evidence"].startswith("It was seen in ~/notes with [withheld")
        assert TOKEN.encode() not in everything_written()
        shutil.rmtree(data_dir() / "evidence")


def test_a_damaged_cache_costs_only_another_check(checker):
    write("one", exchange())
    for damage in ("", "[]", '{"rules": 1}'):
        assert openloops.sync()["errors"] == []
        (state_dir() / "recheck.json").write_text(damage)
    assert len(checker.given) == 3


def test_the_demo_and_a_callers_own_store_record_nothing(checker, tmp_path):
    write("one", exchange())
    checker.settles["one"] = "It was done."
    openloops.sync(digests_store={}, state_dir=tmp_path / "state")
    assert checker.given == []
    openloops.demo()
    assert not (data_dir() / "evidence").exists()


def test_a_failure_to_record_is_a_problem_and_is_tried_again(checker):
    write("one", exchange())
    checker.settles["one"] = "It was done."
    obstacle = data_dir() / "evidence" / "laptop.jsonl"
    obstacle.mkdir(parents=True)
    synced = openloops.sync()
    assert synced["written"] == 1
    assert "could not record the evidence" in synced["errors"][0]["what"]
    obstacle.rmdir()
    assert openloops.sync()["errors"] == []
    assert openloops.loops()["rows"] == []
