"""Searching the conversations: the ranking, and an index that is never stale or wrong."""

import os
import random
import stat

import pytest

import openloops
from openloops.adapters import paths
from openloops.adapters.kept import index, index_update, searched
from openloops.core.search.query import query_of
from openloops.tools.search import sessions_matching
from tests.core.search.test_query import CASES
from tests.support import ol
from tests.transcripts import DONE, append, data_dir, exchange, stamp, write


def in_the_middle(session, *texts, first=0):
    middle = [one for text in texts for one in exchange(DONE, text)]
    return write(session, [*exchange(DONE, "begin"), *middle, *exchange(DONE, "end")], first=first)


def found(words, **options):
    return [row["session"] for row in openloops.search(words, limit=0, **options)]


@pytest.fixture(params=["indexed", "with no index"])
def either_way(request, monkeypatch):
    if request.param != "indexed":
        monkeypatch.setattr(index, "ranked", lambda *arguments: None)


def test_a_hit_has_its_turn_its_time_and_its_speaker_after_the_transcript_is_gone(either_way):
    path = write("s1", [*exchange(), *exchange("It is the otter.", "a walrus?"), *exchange()])
    openloops.sync()
    path.unlink()
    places = [
        [row[name] for name in ("passage", "turn", "turn_at", "said_by")]
        for word in ("walrus", "otter", "widget")
        for row in openloops.search(word)
    ]
    assert places == [
        ["a walrus?", "2", stamp(2), "user"],
        ["It is the otter.", "2", stamp(3), "agent"],
        ["widget", "", "", ""],
    ]
    assert found("otter walrus widget") == ["s1"] and sessions_matching("WALRUS") == {"s1"}
    printed = ol("search", "otter").stdout
    assert "turn 2, the agent, 2026-08-20 10:00" in printed and "s1 --full --turn 2" in printed


def test_the_index_matches_as_the_table_says():
    for number, (_, text, _) in enumerate(CASES):
        in_the_middle(f"s{number}", f"§ {text}")
    openloops.sync()
    answers = [f"s{number}" in found(typed) for number, (typed, _, _) in enumerate(CASES)]
    assert answers == [matches for _, _, matches in CASES]


def test_the_index_finds_what_reading_every_file_finds(monkeypatch):
    chance = random.Random(1)
    pieces = ["ab", "abc", "cab", "Éa", "数", "据", "_", ".", '"', "*", "'", " ", " ", "\n", "1"]

    def text(length):
        return "".join(chance.choices(pieces, k=length))

    for number in range(30):
        in_the_middle(f"s{number}", f"x {text(40)}")
    openloops.sync()
    queries = [one for _ in range(150) if query_of(one := text(chance.randint(1, 4))).terms]
    indexed = list(map(sessions_matching, queries))
    monkeypatch.setattr(index, "ranked", lambda *arguments: None)
    assert indexed == list(map(sessions_matching, queries))
    assert sum(0 < len(hits) < 30 for hits in indexed) > 50


def test_a_phrase_comes_first_then_whole_words_then_more_of_them_then_the_latest(either_way):
    in_the_middle("phrase", "rotate keys", first=0)
    in_the_middle("often", "keys to rotate, keys to rotate, keys to rotate", first=10)
    in_the_middle("once", "keys that we rotate", first=20)
    in_the_middle("partly", "rotated monkeys", first=30)
    in_the_middle("partly-later", "rotated monkeys", first=40)
    for number in range(8):
        in_the_middle(f"other{number}", "only rotate" if number < 2 else "neither")
    openloops.sync()
    assert found("rotate keys") == ["phrase", "often", "once", "partly-later", "partly"]
    assert found('"rotate keys"') == ["phrase"]


def test_a_source_has_only_its_own_words(either_way):
    in_the_middle("s1", "walrus")
    openloops.sync(source="desktop")
    in_the_middle("s1", "otter")
    openloops.sync()
    assert found("walrus") == found("otter", source="laptop") == ["s1"]
    assert found("walrus", source="laptop") == []


def test_no_change_to_a_file_leaves_the_index_stale():
    path = in_the_middle("s1", "walrus")
    openloops.sync()
    assert found("walrus") == ["s1"]
    append(path, [*exchange(DONE, "otter"), *exchange(DONE)])
    openloops.sync()
    assert found("otter") == ["s1"]

    record = data_dir() / "conversations" / "laptop" / "s1.md"
    before = record.stat()
    record.write_text(record.read_text().replace("walrus", "badger"))
    os.utime(record, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (found("walrus"), found("badger")) == ([], ["s1"])
    record.unlink()
    assert (found("badger"), found("begin")) == ([], ["s1"])


def test_only_a_search_writes_the_index_and_only_what_changed(monkeypatch):
    monkeypatch.setattr(searched, "PART", 100)
    path = in_the_middle("s1", *(f"turn {number}" for number in range(40)))
    in_the_middle("s2", "other")
    openloops.sync()
    assert not paths.search_index().exists()
    found("turn")
    assert stat.S_IMODE(paths.search_index().stat().st_mode) == 0o600
    indexed, tokens = [], index_update.tokens
    monkeypatch.setattr(index_update, "tokens", lambda text: indexed.append(text) or tokens(text))
    written = paths.search_index().stat().st_mtime_ns
    assert found("turn") == ["s1"] and paths.search_index().stat().st_mtime_ns == written
    append(path, exchange(DONE, "otter"))
    openloops.sync()
    assert found("otter") == ["s1"] and 2 <= len(indexed) <= 3


def test_an_index_that_is_mostly_out_of_date_is_made_anew(monkeypatch):
    monkeypatch.setattr(index_update, "FEWEST_WORTH_DROPPING", 3)
    path, was_dropped = in_the_middle("s1", "walrus"), False
    for number in range(4):
        append(path, exchange(DONE, f"more {number}"), first=100 + 2 * number)
        openloops.sync()
        assert found("walrus") == ["s1"]
        was_dropped |= not paths.search_index().exists()
    assert was_dropped


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database",
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: data.replace(b"walrus", b"zzzzzz"),
    ],
    ids=["emptied", "replaced", "cut", "zeroed", "silently changed"],
)
def test_a_damaged_index_is_made_again(damage):
    in_the_middle("s1", "walrus")
    openloops.sync()
    found("walrus")
    paths.search_index().write_bytes(damage(paths.search_index().read_bytes()))
    assert found("walrus") == found("alru") == ["s1"]
    assert b"walrus" in paths.search_index().read_bytes()


def test_a_search_works_where_no_index_can_be_written():
    in_the_middle("s1", "walrus")
    openloops.sync()
    paths.search_index().parent.write_text("a file is in the way")
    run = ol("search", "walrus")
    assert (run.returncode, run.stderr) == (0, "") and "turn 2" in run.stdout
