"""What becomes of a stored digest when a new one is made."""

from dataclasses import replace

import pytest

import openloops
from openloops.core.digest.notices import leaves_counts_exact
from tests.transcripts import (
    DONE,
    HANDOFF,
    QUESTION,
    append,
    data_dir,
    digests,
    exchange,
    says,
    write,
)


@pytest.mark.parametrize("old_ending", [DONE, HANDOFF])
@pytest.mark.parametrize(
    "new_work", [exchange(DONE), exchange(QUESTION), [says(DONE)], exchange(DONE) * 3]
)
def test_both_parts_are_kept_whatever_their_endings(old_ending, new_work):
    path = write("s1", [*exchange(DONE), *exchange(old_ending)])
    openloops.sync()
    [before] = digests().values()
    path.unlink()
    openloops.sync()
    append(path, new_work)
    assert all(map(leaves_counts_exact, openloops.sync()["errors"]))
    append(path, exchange("Shall I tag it?"), first=2000)
    assert openloops.sync()["errors"] == []
    assert [row["left_open"] for row in openloops.ls()] == ["Shall I tag it?"]
    assert [text for key, text in digests().items() if "/earlier/" in key] == [before]


def test_a_digest_of_0_1_is_kept_when_its_transcript_begins_after_it_ends():
    old = b"---\nsession: s1\nended: 2026-08-19T10:00:00.000Z\nturns: 4\n---\n\nOld words.\n"
    path = data_dir() / "digests" / "laptop" / "archive" / "s1.md"
    path.parent.mkdir(parents=True)
    path.write_bytes(old)
    write("s1", exchange())
    openloops.sync()
    assert old in digests().values() and "laptop/open/s1.md" in digests()


def test_an_imported_copy_gets_no_digest_but_replaces_one_that_it_has():
    copy = openloops.Session("s1", last_assistant_text=QUESTION, imported=True)
    openloops.sync(transcript_source={"s1": copy})
    assert digests() == {}
    openloops.sync(transcript_source={"s1": replace(copy, imported=False)})
    assert list(digests()) == ["laptop/open/s1.md"]
    assert openloops.sync(transcript_source={"s1": copy})["errors"] == []
    assert list(digests()) == ["laptop/archive/s1.md"]


def test_a_digest_names_its_agents_own_resume_command():
    write("s1", exchange())
    openloops.sync()
    assert "`claude --resume s1`" in openloops.show("s1")["text"]
