"""A value that is recognised anywhere in a session is stored nowhere."""

import json
import shutil

import pytest

import openloops
from openloops.adapters.transcripts import live, read, sessions
from openloops.core.digest.notices import leaves_counts_exact
from tests.support import ol
from tests.transcripts import (
    DONE,
    QUESTION,
    append,
    calls,
    data_dir,
    digests,
    everything_written,
    exchange,
    queue,
    result,
    says,
    state_dir,
    user,
    write,
)

# It looks like an id, so it can be known only from a text that names it.
VALUE = "xk29fjwq" + "7mzp4hd8"
SETTING = f"DB_PASSWORD={VALUE}"
ASKS = f"Can you log in with {VALUE}?"
ASKS_WITHHELD = "Can you log in with [withheld: password]?"


def shell(command, output="", call="c1", error=False):
    return [calls("Bash", call, command=command), result(output, call, error)]


def failures(command, output):
    return [one for n in "123" for one in shell(command, f"Exit code 1\n{output}", f"f{n}", True)]


def subagent(name, records):
    fields = {"isSidechain": True, "agentId": name, "sessionId": "s1"}
    return write(f"agent-{name}", records, folder="-srv-widget/s1/subagents", **fields)


def seen_anywhere():
    results = [openloops.brief(), openloops.show("s1"), openloops.loop_report(session="s1")]
    return json.dumps(results) + everything_written().decode(errors="replace")


@pytest.fixture(params=["whole", "from checkpoints"])
def either_way(request, monkeypatch):
    if request.param != "whole":
        monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)
        monkeypatch.setattr(live, "CHECKPOINT_EVERY", 1)


NAMINGS = {
    "prompt": [user(f"here it is: {SETTING}"), says(DONE)],
    "reply": [user("go on"), says(f"I set {SETTING} for you.")],
    "command": shell(f"dbtool --password {VALUE} ping", "ok"),
    "output": shell("cat .env", f"HOST=db\n{SETTING}\nPORT=5432"),
    "read file": [calls("Read", file_path="/srv/.env"), result(f"   1\tHOST=db\n   2\t{SETTING}")],
    "written file": [calls("Write", file_path="/srv/.env", content=f"{SETTING}\n"), result("ok")],
    "todo": [calls("TodoWrite", todos=[{"content": f"set {SETTING}", "status": "completed"}])],
    "title": [{"type": "ai-title", "aiTitle": SETTING}, {"type": "ai-title", "aiTitle": "Login"}],
    "queued": [queue("enqueue", SETTING), queue("popAll")],
}


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("named_first", [True, False])
def test_a_value_goes_wherever_it_is_repeated(naming, named_first, either_way):
    bare = [user(f"try {VALUE} on staging"), *failures(f"./connect {VALUE}", f"error: no {VALUE}")]
    first, second = (NAMINGS[naming], bare) if named_first else (bare, NAMINGS[naming])
    path = write("s1", [user("mend the login"), *first, says(DONE)])
    seen_anywhere()
    append(path, [user("and now?"), *second, user("well?"), says(ASKS)])
    assert VALUE[:6] not in seen_anywhere()
    assert openloops.ls()[0]["left_open"] == ASKS_WITHHELD
    appended = digests()
    shutil.rmtree(state_dir())
    openloops.sync(force=True)
    assert digests() == appended


def test_a_value_that_a_subagent_met_is_withheld_from_the_session(either_way):
    path = write("s1", exchange(ASKS))
    subagent("a", NAMINGS["output"])
    subagent("b", failures(f"./connect {VALUE}", "error: refused"))
    openloops.sync()
    append(path, exchange(f"Really. {ASKS}"))
    openloops.sync()
    assert VALUE.encode() not in everything_written()
    assert "`./connect [withheld: password]` failed 3 times" in openloops.show("s1")["text"]


def test_a_value_that_only_a_file_names_is_in_no_checkpoint(either_way):
    once = shell(f"{VALUE} connect", "Exit code 1\nrefused", "c2", error=True)
    write("s1", [user("go"), *NAMINGS["read file"], *once, calls("Bash", "c3", command=VALUE)])
    assert VALUE not in seen_anywhere()


def test_a_checkpoint_holds_no_value_and_still_spares_the_reading(monkeypatch):
    monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)
    path = write("s1", exchange(f"I set {SETTING}.", f'use "{SETTING}"'))
    openloops.sync()
    monkeypatch.setattr(read._FileReading, "_catch_up", None)  # A reading from the start fails.
    append(path, exchange(ASKS))
    assert openloops.sync()["errors"] == []
    assert openloops.ls()[0]["left_open"] == ASKS_WITHHELD
    assert VALUE.encode() not in everything_written()


@pytest.mark.parametrize("padding", range(150, 215, 5))
def test_the_start_of_a_value_in_shortened_evidence_goes_too(padding, either_way):
    output = f"error:{'x' * padding}/{VALUE}{'/more' * 30}"
    write("s1", [user(SETTING), *failures("make", output), says(QUESTION)])
    assert VALUE[:4] not in seen_anywhere()


@pytest.mark.parametrize(
    ("value", "repeated"),
    [
        ("p@ss" + "W0rd!x9", "p%40ssW0rd%21x9"),
        ("hunter" + "22", "-phunter22"),
        ("Zo\u00eb" + "-4471-kq", "Zo\u00eb-4471-kq"),
        ("a9\\" + "Qz7xx1k", "a9\\\\Qz7xx1k"),
    ],
)
def test_other_spellings_of_a_value_go_too(value, repeated, either_way):
    path = write("s1", [*exchange(DONE), *exchange(DONE, f"DB_PASSWORD='{value}'")])
    openloops.sync()
    append(path, exchange(f"Shall I pass {repeated} to it?"))
    openloops.sync()
    assert openloops.ls()[0]["left_open"].endswith("[withheld: password] to it?")


@pytest.mark.parametrize(
    "value", ["p@ss;" + "W0rd*x", "ab/Cd3+" + "9kQ/x7Lm2Zp8Rw=", "Summer" + "2026!"]
)
def test_a_value_with_symbols_is_looked_up_in_the_files_that_were_read(value):
    read_file = [calls("Read", file_path="/srv/.env"), result(f"1\tDB_PASSWORD={value}\n2\tA=b")]
    write("s1", [user("mend the login"), *read_file, says(f"Is {value} still valid?")])
    openloops.sync()
    assert openloops.ls()[0]["left_open"] == "Is [withheld: password] still valid?"


def test_the_checksums_of_long_prompts_are_not_looked_up(monkeypatch):
    looked_up = []

    def passages(file, start, words):
        looked_up.extend(words)
        return []

    monkeypatch.setattr(read.raw_text, "passages", passages)
    prompts = [f"Mend importer number {n}. " + "It is slow. " * 20 for n in range(6)]
    write("s1", [*(one for prompt in prompts for one in exchange(DONE, prompt)), says(ASKS)])
    openloops.sync()
    assert openloops.show("s1")["text"].count("… #") == len(prompts)
    assert looked_up == [VALUE]


def test_an_ordinary_word_goes_only_where_it_is_the_password(either_way):
    word = "marma" + "lade"
    reply = f"The {word} recipe is in. Can you log in with {word}, or try `{word}`?"
    write("s1", exchange(reply, f"add a {word} recipe\nDB_PASSWORD={word}"))
    openloops.sync()
    text = openloops.show("s1")["text"]
    assert f"add a {word} recipe\nDB_PASSWORD=[withheld: password]" in text
    assert f"The {word} recipe is in. Can you log in with [withheld: password], or try `[w" in text


def test_a_credential_deep_in_a_prompt_costs_neither_title_nor_question():
    write("s1", exchange(QUESTION, "Mend the importer. " + "It is slow. " * 200 + SETTING))
    [error] = openloops.sync()["errors"]
    [row] = openloops.ls()
    assert row["title"].startswith("Mend the importer.") and row["left_open"] == QUESTION
    assert "password at offset 2431" in error["cause"] and leaves_counts_exact(error)


def test_a_credential_that_no_digest_would_hold_raises_no_alarm():
    write("s1", [user("mend it"), *NAMINGS["output"], *NAMINGS["command"], says(DONE)])
    assert openloops.sync()["errors"] == [] and openloops.status()["withheld"] == 0


def test_a_name_in_source_code_is_not_taken_for_a_value():
    code = 'const options = { password: "current-password" }'
    write("s1", [user("mend it"), *shell("cat a.js", code), says("Keep current-password?")])
    assert openloops.sync()["errors"] == []
    assert openloops.ls()[0]["left_open"] == "Keep current-password?"


def test_a_value_is_reported_once_and_counted_until_it_is_dismissed():
    path = write("s1", [*exchange(DONE), *exchange(f"I set {SETTING}.")])
    run = ol("sync")
    assert run.returncode == 1 and "s1: " in run.stderr and "password at offset 18" in run.stderr
    assert VALUE[:4] not in run.stderr + run.stdout
    for reply in (ASKS, DONE, SETTING, DONE):
        append(path, exchange(reply), first=path.stat().st_size)
        assert openloops.sync()["errors"] == []
        assert openloops.status()["withheld"] == 1
    assert ol("dismiss").stdout == "Dismissed the credential notices of 1 session.\n"
    shutil.rmtree(state_dir())
    append(path, exchange(ASKS), first=path.stat().st_size)
    assert openloops.sync()["errors"] == [] and openloops.status()["withheld"] == 0
    append(path, exchange(f"It is now {SETTING}New."), first=path.stat().st_size)
    assert len(openloops.sync()["errors"]) == 1 and openloops.status()["withheld"] == 1


def test_dismissing_one_session_leaves_the_others():
    for session in ("s1", "s2"):
        write(session, exchange(SETTING))
    openloops.sync()
    assert openloops.dismiss("s2") == {"dismissed": ["s2"], "errors": []}
    assert openloops.dismiss()["dismissed"] == ["s1"]


def test_a_digest_that_was_set_aside_loses_a_value_that_is_named_later():
    write("s1", [*exchange(DONE), *exchange(ASKS)])
    openloops.sync()
    path = write("s1", exchange(DONE), first=50)
    openloops.sync()
    assert VALUE.encode() in everything_written()
    append(path, exchange(DONE, SETTING))
    openloops.sync()
    [earlier] = [text for key, text in digests().items() if "/earlier/" in key]
    assert ASKS_WITHHELD.encode() in earlier and VALUE.encode() not in everything_written()


def test_the_public_reader_withholds_as_much_as_a_plain_sync():
    write("s1", [user("mend it"), *NAMINGS["command"], says(ASKS)])
    store = {}
    openloops.sync(transcript_source=openloops.ClaudeCodeTranscripts(), digests_store=store)
    assert ASKS_WITHHELD in store["laptop/open/s1.md"] and not data_dir().exists()


def test_a_callers_session_is_searched_whole_before_any_of_it_is_stored():
    given = {"s1": openloops.Session("s1", last_assistant_text=ASKS, compaction=SETTING)}
    openloops.sync(transcript_source=given)
    assert VALUE.encode() not in everything_written()


WHOLE_SECTION = "[withheld: matched the password pattern at offset 12]"
DIGEST_OF_1_0 = f"""---
session: s1
source: laptop
state: open
title: {WHOLE_SECTION}
started: 2026-08-20T10:00:00.000Z
ended: 2026-08-20T10:00:01.000Z
last_turn: 2026-08-20T10:00:01.000Z
turns: 1
kind: question
left_open: {ASKS}
messages: 2
format: 1
withheld: last prompt: named-secret at offset 12 of the text of 2026-08-20T10:00:00.000Z
---

## What was asked of it, last (2026-08-20T10:00:00.000Z)

{WHOLE_SECTION}
"""


def test_a_whole_section_notice_opens_and_is_replaced_without_a_second_alarm():
    path = data_dir() / "digests" / "laptop" / "open" / "s1.md"
    path.parent.mkdir(parents=True)
    path.write_text(DIGEST_OF_1_0)
    assert openloops.show("s1")["text"] == DIGEST_OF_1_0
    write("s1", exchange(ASKS, SETTING))
    assert openloops.sync()["errors"] == [] and openloops.status()["withheld"] == 1
    assert VALUE.encode() not in everything_written() and list(digests()) == ["laptop/open/s1.md"]
