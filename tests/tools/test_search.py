import pytest

import openloops
from tests.support import ol
from tests.transcripts import DONE, exchange, write


@pytest.fixture(autouse=True)
def store():
    write("cafe", exchange("Shall I rename the Café on the Straße?", "Look at the MENU"))
    write("long", exchange(DONE, "filler " * 100 + "then rotate the key, as Øyvind's note says"))
    gone = write(
        "gone", exchange("Привет, 日本語の設定を直しますか？", "don’t push"), cwd="/srv/attic"
    )
    openloops.sync()
    gone.unlink()


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("cafe", ["cafe"]),
        ("CAFÉ menu", ["cafe"]),
        ("cafe\u0301 strasse", ["cafe"]),
        ("oyvind", ["long"]),
        ("ПРИВЕТ 設定", ["gone"]),
        ("don't", ["gone"]),
        ("attic", ["gone"]),
        ("menu rotate", []),
        (".*", []),
        *((fixed, []) for fixed in ("resume", "verified", "pointers", "title", "checked")),
    ],
)
def test_search(words, found):
    assert [row["session"] for row in openloops.search(words)] == found


def test_the_passage_shows_the_match():
    assert openloops.search("rotate", "key")[0]["passage"].startswith(
        "… filler filler filler then rotate"
    )
    assert "Shall I rename the Café" in ol("search", "cafe", "rename").stdout


def test_search_takes_the_filters_and_needs_a_word():
    assert openloops.search("cafe", project="attic") == []
    assert ol("search").returncode == 2


def test_a_cut_list_is_the_start_of_the_whole_one_and_says_what_it_left_out():
    for number in range(9):
        write(f"s{number}", exchange("Shall I fix the walrus?"), first=number * 7 % 5)
    openloops.sync()
    assert openloops.search("walrus", limit=4) == openloops.search("walrus", limit=0)[:4]
    assert "5 more not shown" in ol("search", "walrus", "-l", "4").stdout


def test_marks_apply_before_the_filters():
    openloops.reopen("long")
    assert [row["session"] for row in openloops.search("rotate", kind="unfinished")] == ["long"]


def by_session(rows):
    return {row["session"]: row for row in rows}


def test_search_and_ls_give_the_same_rows_for_every_filter():
    write("s1", exchange(), cwd="/srv/Engine", gitBranch="fix/login", first=500)
    openloops.sync()
    openloops.done("cafe")
    for filters in (
        {},
        {"project": "engine"},
        {"branch": "login"},
        {"since": "2026-08-20T10:05:00Z"},
        {"kind": "question", "until": "2026-08-20", "agent": "claude"},
    ):
        found = openloops.search("srv", **filters)
        listed = openloops.ls(state="all", **filters)
        for row in found:
            for name in ("passage", "turn", "turn_at", "said_by"):
                del row[name]
        assert found and by_session(found) == by_session(listed)


def test_work_that_a_transcript_has_lost_is_found_in_its_earlier_digest():
    write("gone", exchange(DONE, "second part"), first=100)
    openloops.sync()
    [row] = openloops.search("привет")
    assert (row["session"], row["title"], row["state"]) == ("gone", "second part", "archive")
    assert "Привет" in row["passage"] and row["found_in"].startswith("laptop/earlier/gone.")
    assert row["found_in"] in ol("search", "привет").stdout
    assert "found_in" not in openloops.search("second")[0]


def test_a_passage_of_an_earlier_digest_is_masked():
    value = "Zq7" + "hT2mK9xW4p"
    start = "---\nsession: s1\n---\n"
    earlier = f"{start}DB_PASSWORD={value}\n\nCan the otter log in with {value}?\n"
    store = {"laptop/open/s1.md": start, "laptop/earlier/s1.0123abcd.txt": earlier}
    [row] = openloops.search("otter", digests_store=store)
    assert "otter" in row["passage"] and value not in str(row)
