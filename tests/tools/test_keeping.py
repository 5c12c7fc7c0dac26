"""What a sync keeps of a conversation, and that none of it is ever lost."""

import shutil
import stat
import subprocess
import tracemalloc

import pytest

import openloops
from openloops.adapters.kept import draft
from openloops.adapters.store import store_of
from openloops.adapters.transcripts import sessions
from openloops.tools._conversation import conversation_of, turn_at
from tests.support import ol
from tests.tools.test_withholding import NAMINGS, SETTING, VALUE, shell
from tests.transcripts import (
    DONE,
    HANDOFF,
    QUESTION,
    append,
    chained,
    conversations,
    data_dir,
    digests,
    everything_written,
    exchange,
    notice,
    says,
    stamp,
    state_dir,
    user,
    write,
)


@pytest.fixture(params=["whole", "from checkpoints", "through a file"])
def any_way(request, monkeypatch):
    if request.param == "from checkpoints":
        monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)
    if request.param == "through a file":
        monkeypatch.setattr(draft, "MOST_HELD", 200)


def talk(*numbers):
    return [one for number in numbers for one in exchange(f"Reply {number}.", f"prompt {number}")]


def prompts(session="s1"):
    return [turn.prompt for turn in conversation_of(session)]


def record_path():
    return data_dir() / "conversations" / "laptop" / "s1.md"


def test_prompts_and_final_replies_are_kept_and_nothing_else():
    thinking = {"type": "thinking", "thinking": "private musing"}
    work = [says(thinking), says("Let me look."), *shell("make", "tool noise")]
    write("s1", [user("mend it"), *work, says(HANDOFF), *exchange(QUESTION, "## Reply\nnext")])
    openloops.sync()
    first, second = conversation_of("s1")
    assert (first.number, first.prompt, first.prompt_at) == (1, "mend it", stamp(0))
    assert (first.reply, first.reply_at, first.finished) == (HANDOFF, stamp(5), True)
    assert (second.number, second.prompt, second.reply) == (2, "## Reply\nnext", QUESTION)
    text = record_path().read_text()
    assert not any(word in text for word in ("musing", "Let me", "noise"))
    turns = [turn_at([first, second], loop["at"]) for loop in openloops.loops()["rows"]]
    assert sorted(turn.number for turn in turns) == [1, 2]
    assert conversation_of("s2") is None


def test_every_reply_to_a_wake_up_is_kept_and_the_last_words_of_an_interrupted_turn():
    stopped = [says("Deleting it."), *shell("rm a"), user("[Request interrupted by user]")]
    woken = [says("Started."), notice("t1", "completed"), says("It ended.")]
    write("s1", [user("one"), *stopped, user("two"), *woken])
    openloops.sync()
    first, second = conversation_of("s1")
    assert (first.reply, first.finished) == ("Deleting it.", False)
    assert [reply.text for reply in second.replies] == ["Started.", "It ended."]


def test_the_record_is_private_and_git_leaves_it_out_until_told_otherwise():
    write("s1", talk(1))
    openloops.sync()
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (record_path(), record_path().parent)]
    assert modes == [0o600, 0o700]

    def added():
        script = "git init -q && git add -A && git ls-files"
        return subprocess.run(["sh", "-c", script], cwd=data_dir(), capture_output=True).stdout

    assert b"digests/" in added() and b"conversations" not in added()
    (data_dir() / "conversations" / ".gitignore").write_text("")
    openloops.sync(force=True)
    assert b"conversations/laptop/s1.md" in added()


def test_syncing_after_every_record_keeps_the_same_as_syncing_once(any_way):
    said = [*talk(1), user("two"), *shell("make"), says(DONE), *talk(3, 4, 5, 6)]
    path = write("s1", [])
    for number, one in enumerate(said):
        append(path, [one], first=number)
        assert openloops.sync()["errors"] == []
    bit_by_bit = conversations()
    shutil.rmtree(data_dir() / "conversations")
    openloops.sync()
    assert conversations() == bit_by_bit and len(prompts()) == 6
    assert list(data_dir().rglob("*.part")) == []


def test_an_append_scrubs_and_writes_only_what_is_new(any_way, monkeypatch):
    path = write("s1", talk(1, 2, 3))
    openloops.sync()
    inode, cleaned, clean = record_path().stat().st_ino, [], draft.Draft._cleaned
    monkeypatch.setattr(
        draft.Draft, "_cleaned", lambda self, one: cleaned.append(one.text) or clean(self, one)
    )
    append(path, talk(4))
    openloops.sync()
    assert cleaned == ["prompt 4", "Reply 4."] and record_path().stat().st_ino == inode
    assert len(prompts()) == 4


@pytest.mark.parametrize(
    ("left", "first", "kept"),
    [
        ([1], 0, [1, 2, 3]),
        ([], 0, [1, 2, 3]),
        ([3, 4], 4, [1, 2, 3, 4]),
        ([9], 100, [1, 2, 3, 9]),
        ([0, 1, 2, 3], -2, [0, 1, 2, 3]),
    ],
    ids=["end lost", "emptied", "start lost", "begun anew", "start restored"],
)
def test_a_transcript_that_does_not_just_grow_loses_nothing(left, first, kept, any_way):
    write("s1", talk(1, 2, 3))
    openloops.sync()
    path = write("s1", talk(*left), first=first)
    for force in (False, True):
        openloops.sync(force=force)
        assert prompts() == [f"prompt {number}" for number in kept]
    append(path, talk(10))
    openloops.sync()
    path.unlink()
    openloops.sync()
    assert prompts() == [f"prompt {number}" for number in (*kept, 10)]


def test_a_rewound_turn_stays_and_keeps_its_number(any_way):
    write("s1", chained(talk(1, 2)))
    openloops.sync()
    write("s1", chained([*talk(1, 2), user("instead", parentUuid="u1"), says(DONE)]))
    openloops.sync()
    turns = [(turn.number, turn.prompt, turn.undone) for turn in conversation_of("s1")]
    assert turns == [(1, "prompt 1", False), (2, "prompt 2", True), (3, "instead", False)]


def test_a_background_copy_and_its_original_are_both_whole():
    original = write("s1", talk(1, 2))
    openloops.sync()
    write("s2", talk(1, 2, 3), sessionKind="bg")
    original.unlink()
    openloops.sync()
    assert (len(prompts("s1")), len(prompts("s2"))) == (2, 3)


def test_two_files_with_one_id_are_kept_together():
    write("s1", talk(1, 2))
    append(write("s1", talk(1), folder="-srv-other"), talk(3))
    openloops.sync()
    assert prompts() == ["prompt 1", "prompt 2", "prompt 3"]


@pytest.mark.parametrize("damage", [b"", b"\0" * 300, "torn", "crlf"], ids=ascii)
def test_a_damaged_record_is_mended_from_the_transcript(damage):
    path = write("s1", talk(1, 2))
    openloops.sync()
    data = record_path().read_bytes()
    damaged = {"torn": data[:-6], "crlf": data.replace(b"\n", b"\r\n")}.get(damage, damage)
    record_path().write_bytes(damaged)
    append(path, talk(3))
    assert openloops.sync()["errors"] == []
    assert [turn.reply for turn in conversation_of("s1")] == ["Reply 1.", "Reply 2.", "Reply 3."]


def test_an_append_that_was_torn_anywhere_is_mended():
    path = write("s1", talk(1))
    openloops.sync()
    before = record_path().read_bytes()
    append(path, talk(2))
    openloops.sync()
    whole = record_path().read_bytes()
    for size in range(len(before), len(whole)):
        record_path().write_bytes(whole[:size])
        openloops.sync(force=True)
        assert record_path().read_bytes() == whole, size


def test_a_record_of_a_later_format_is_never_rewritten():
    path = write("s1", talk(1))
    openloops.sync()
    later = record_path().read_text().replace("format: 1", "format: 2")
    record_path().write_text(later)
    append(path, talk(2))
    [error] = openloops.sync()["errors"]
    assert error["cure"] == "upgrade openloops" and record_path().read_text() == later
    assert openloops.ls(state="all")[0]["turns"] == "2"


def test_the_fullest_copy_of_any_source_is_read():
    write("s1", talk(1, 2))
    openloops.sync(source="desktop")
    write("s1", talk(1))
    openloops.sync()
    assert len(conversations()) == 2 and len(prompts()) == 2


def test_keeping_can_be_turned_off_and_on(monkeypatch):
    monkeypatch.setenv("OPENLOOPS_KEEP_CONVERSATIONS", "off")
    write("s1", talk(1, 2, 3))
    openloops.sync()
    without = digests()
    assert not (data_dir() / "conversations").exists() and openloops.search("prompt 3")
    assert openloops.sync()["unchanged"] == 1
    monkeypatch.delenv("OPENLOOPS_KEEP_CONVERSATIONS")
    openloops.sync()
    assert len(prompts()) == 3 and digests() == without


@pytest.mark.parametrize("in_a_folder", [False, True])
def test_a_callers_store_has_nothing_to_do_with_the_data_folder(in_a_folder, tmp_path):
    write("s1", [*talk(1), *exchange(DONE, "the walrus"), *talk(3)])
    store = openloops.digests_store(tmp_path / "mine") if in_a_folder else {}
    openloops.sync(digests_store=store)
    assert openloops.search("prompt", digests_store=store) and conversations() == {}
    assert not (state_dir() / "search").exists()
    openloops.sync()
    assert openloops.search("walrus") and not openloops.search("walrus", digests_store=store)
    assert conversation_of("s1", store_of(store)) is None


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("synced_between", [False, True])
def test_a_value_that_is_named_later_leaves_the_earlier_turns(naming, synced_between, any_way):
    path = write("s1", [*talk(1), *exchange(DONE, f"try {VALUE} now"), *talk(3, 4)])
    if synced_between:
        openloops.sync()
        assert openloops.search(VALUE)
    append(path, [user("go on"), *NAMINGS[naming], *talk(5)])
    errors = openloops.sync()["errors"]
    assert VALUE.encode() not in everything_written() and not openloops.search(VALUE)
    assert prompts()[1] == "try [withheld: password] now"
    assert len(errors) == 1 and "password at offset" in errors[0]["cause"]


def test_a_value_leaves_an_old_record_though_keeping_is_off(monkeypatch):
    path = write("s1", [*talk(1), *exchange(DONE, f"try {VALUE} now"), *talk(3)])
    openloops.sync()
    openloops.search("try")
    monkeypatch.setenv("OPENLOOPS_KEEP_CONVERSATIONS", "off")
    append(path, exchange(DONE, SETTING))
    openloops.sync()
    assert VALUE.encode() not in everything_written() and len(prompts()) == 3


def test_a_credential_in_the_middle_is_reported_once_and_counted(home):
    path = write("s1", [*talk(1), *exchange(f"See {home}/.env.", SETTING), *talk(3)])
    run = ol("sync")
    assert run.returncode == 1 and "from its kept conversation" in run.stderr
    assert VALUE[:4] not in run.stderr and conversation_of("s1")[1].reply == "See ~/.env."
    append(path, exchange(DONE, SETTING))
    assert openloops.sync(force=True)["errors"] == [] and openloops.status()["withheld"] == 1
    openloops.dismiss()
    assert openloops.status()["withheld"] == 0


def test_redact_and_forget_reach_every_copy_and_the_index():
    write("s1", [*talk(1), *exchange(DONE, "my Diagnosis of 2026"), *talk(3)]).touch()
    write("s2", talk(1))
    openloops.sync()
    backup = record_path().read_bytes()
    for name in ("desktop/s1.md", "laptop/s1 2.md", "laptop/.s1.md.0badcafe.part"):
        (data_dir() / "conversations" / name).parent.mkdir(exist_ok=True)
        (data_dir() / "conversations" / name).write_bytes(backup)
    assert openloops.search("diagnosis")
    for value in ("Diagnosis", "2026"):
        assert openloops.redact(value)["errors"] == []
    assert b"iagnosis" not in everything_written() and not openloops.search("diagnosis")
    assert conversation_of("s1")[1].prompt_at == stamp(2)

    record_path().write_bytes(backup + b"\n" * 100)
    assert prompts()[1] == "my [withheld: redacted] of [withheld: redacted]"
    assert "Diagnosis" not in str(openloops.search("my"))
    openloops.forget("s1")
    openloops.sync(force=True)
    assert list(conversations()) == ["laptop/s2.md"] and b"iagnosis" not in everything_written()


def test_a_credential_in_an_edited_record_is_masked_named_and_taken_out():
    write("s1", talk(1, 2, 3)).touch()
    openloops.sync()
    record_path().write_text(record_path().read_text().replace("prompt 2", f"otter {SETTING}"))
    assert VALUE not in str([openloops.search("otter"), conversation_of("s1")])
    assert VALUE.encode() not in (state_dir() / "search" / "index.sqlite").read_bytes()
    assert str(record_path()) in str(openloops.doctor())
    openloops.redact(recognised=True)
    assert VALUE.encode() not in everything_written() and len(prompts()) == 3


def test_a_conversation_whose_digest_was_deleted_can_be_forgotten():
    path = write("s1", talk(1))
    openloops.sync()
    path.unlink()
    shutil.rmtree(data_dir() / "digests")
    openloops.forget("s1")
    assert conversations() == {}


def test_memory_does_not_follow_the_size_of_a_conversation():
    def peak(turns):
        path = write(f"s{turns}", [])
        for number in range(turns):
            append(path, exchange(DONE, f"log {number}: " + "a line " * 3000), first=2 * number)
        tracemalloc.start()
        try:
            openloops.sync(force=True)
            assert len(openloops.search(f'"log {turns - 1}"')) == 1
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
            path.unlink()

    peak(2)
    assert peak(300) + 3e6 > peak(600)
