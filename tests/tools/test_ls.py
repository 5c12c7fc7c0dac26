import json
import subprocess
from datetime import datetime, timedelta, timezone

import pytest

import openloops
from tests.core.scrub.made_up import CREDENTIALS
from tests.support import ol
from tests.terminal import on_a_terminal
from tests.transcripts import (
    DONE,
    HANDOFF,
    QUESTION,
    append,
    calls,
    data_dir,
    digests,
    exchange,
    result,
    says,
    user,
    write,
)

RECENTLY = datetime.now(timezone.utc).replace(tzinfo=None) - timedelta(hours=5)

# As openloops 0.1 writes it, with headings of the session's own inside a section.
OLD_DIGEST = """\
---
session: old1
source: desk
state: open
ai_title: Fix: "naïve" menu
project: widget
ended: 2026-01-02T10:00:05.000Z
last_turn: 2026-01-02T10:00:01.000Z
turns: 1
confidence: high
verified: false
colour: green
---

# Fix: "naïve" menu

## Loop state, as read from the turn of 2026-01-02T10:00:01.000Z

**open** — its closing lines defer something

Cues that decided it: `next step`

## The session's last word (2026-01-02T10:00:01.000Z)

---

## Pointers
state: archive

Next step is the font.

Bye.

## Pointers
- Resume: `claude --resume old1`
"""


def put(key, text):
    path = data_dir() / "digests" / key
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def ids(**options):
    return [row["session"] for row in openloops.ls(**options)]


@pytest.fixture
def store():
    write("asks", exchange(), first=10)
    write("hands", exchange(HANDOFF), first=20, cwd="/srv/Engine-Room", gitBranch="fix/login")
    write("vague", exchange("Hmm."), start=RECENTLY)
    write("finished", exchange(DONE), first=40)
    write("robot", exchange("Should the lexer keep comments?"), promptSource="sdk")
    openloops.sync()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["vague", "hands", "asks"]),
        ({"limit": 1}, ["vague"]),
        ({"state": "archive"}, ["finished"]),
        ({"state": "all", "limit": -1}, ["vague", "finished", "hands", "asks", "robot"]),
        ({"scripted": True}, ["vague", "hands", "asks", "robot"]),
        ({"confidence": "high"}, ["hands", "asks"]),
        ({"kind": "question"}, ["asks"]),
        ({"kind": "asks"}, ["asks"]),
        ({"kind": "question,For You"}, ["hands", "asks"]),
        ({"kind": "unsure"}, ["vague"]),
        ({"project": "engine"}, ["hands"]),
        ({"branch": "login"}, ["hands"]),
        ({"since": "1d"}, ["vague"]),
        ({"since": "2026-08-20T10:00:15Z"}, ["vague", "hands"]),
        ({"source": "laptop", "project": "widget", "kind": "handoff"}, []),
    ],
)
def test_filters(store, options, expected):
    assert ids(**options) == expected


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["-c", "hgh"], "high, low"),
        (["--kind", "questoin"], "question"),
        (["-p", "wigdet"], "widget"),
        (["--branch", "mian"], "main"),
        (["--source", "lptop"], "laptop"),
        (["--since", "lately"], "3d"),
        (["--since", "6M"], "6mo"),
    ],
)
@pytest.mark.parametrize("command", [[], ["ls"]])
def test_a_mistyped_value_gets_a_message(store, command, words, hint):
    run = ol(*command, *words)
    assert (run.returncode, run.stdout) == (2, "") and hint in run.stderr


def test_in_python_an_unknown_project_warns_and_an_unknown_state_raises(store):
    with pytest.warns(UserWarning, match="no session has the project 'zzz'"):
        assert ids(project="zzz") == []
    with pytest.raises(ValueError, match="not a state"):
        openloops.ls(state="closed")


def test_a_branch_past_the_fourth_is_found():
    write("s1", [user("go", gitBranch=f"b{n}") for n in range(6)])
    openloops.sync()
    assert [row["branches"] for row in openloops.ls(branch="b5")] == ["b0, b1, b2, b3"]


def test_here_is_the_repository_with_its_worktrees(home, monkeypatch):
    repo, tree = home / "widget", home / "trees" / "fix"
    git = ["git", "-C", repo, "-c", "user.name=t", "-c", "user.email=t@example.com"]
    (repo / "sub").mkdir(parents=True)
    for words in (["init"], ["commit", "--allow-empty", "-m", "x"], ["worktree", "add", tree]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    for session, cwd in {"a": repo, "b": repo / "sub", "c": tree, "d": home / "widget2"}.items():
        write(session, exchange(), cwd=str(cwd))
    openloops.sync()
    put("desk/open/old1.md", OLD_DIGEST)
    for folder in (repo / "sub", tree):
        monkeypatch.chdir(folder)
        assert sorted(ids(here=True)) == ["a", "b", "c", "old1"]


def test_a_row_is_dated_by_its_last_turn_of_any_kind():
    write("prompted", [*exchange(), user("more", timestamp="2026-08-25T10:00:00.000Z")])
    write("answered", exchange(), first=500)
    openloops.sync()
    assert ids() == ["prompted", "answered"]


def test_a_session_continued_in_the_background_is_listed_once():
    write("first", exchange())
    write("copy", [*exchange(), *exchange(HANDOFF, "yes")], sessionKind="bg")
    openloops.sync()
    assert ids() == ["copy"]
    assert openloops.ls(state="all")[1]["continued_in"] == "copy"
    write("fork", [*exchange(), says("Or shall I not?"), user("no", uuid="f"), says("Why not?")])
    write("first", [*exchange(), user("back again", uuid="new"), says(QUESTION)])
    openloops.sync()
    assert sorted(ids()) == ["copy", "first", "fork"]


def test_short_ids_are_unique():
    for session in ("019df8bf-2e48-7332", "019df8bf-2f00-7000", "77777777-1"):
        write(session, exchange())
    openloops.sync()
    shorts = sorted(row["short_id"] for row in openloops.ls())
    assert shorts == ["019df8bf-2e", "019df8bf-2f", "77777777"]


def test_show_takes_a_prefix_and_prefers_an_exact_id():
    for session in ("ab", "abc", "abd"):
        write(session, exchange())
    openloops.sync()
    assert openloops.show("ab")["text"] == digests()["laptop/open/ab.md"].decode()
    assert ol("show", "abc").stdout == digests()["laptop/open/abc.md"].decode() + "\n"
    for given, message in {"a": "starts 3 ids", "z": "no session", "": "no session"}.items():
        with pytest.raises(KeyError, match=message):
            openloops.show(given)
    assert ol("show", "a").returncode == 2


def test_a_digest_of_the_first_release_opens_whole():
    put("desk/open/old1.md", OLD_DIGEST)
    put("README.md", "mine")
    put("desk/open/.hidden.md", "x")
    [row] = json.loads(ol("ls", "--json").stdout)
    assert (row["title"], row["turns"], row["colour"]) == ('Fix: "naïve" menu', "1", "green")
    assert (row["kind"], row["left_open"]) == ("deferred", "Next step is the font.")
    assert openloops.show("old1")["text"] == OLD_DIGEST


def test_a_digest_of_the_first_release_is_not_replaced_from_a_shorter_transcript():
    put("laptop/open/old1.md", OLD_DIGEST)
    write("old1", exchange(DONE), start=datetime(2026, 1, 2, 9))
    assert openloops.sync()["errors"] and ids() == ["old1"]
    write("old1", exchange(DONE), start=datetime(2026, 1, 2, 10, 0, 4))
    assert openloops.sync()["moved"] == 1


@pytest.mark.parametrize("old", [True, False])
def test_a_digest_that_went_through_windows_reads_the_same(old):
    write("s1", exchange("Shall I rename the café?"))
    openloops.sync()
    key, text = (
        ("desk/open/old1.md", OLD_DIGEST)
        if old
        else ("laptop/open/s1.md", openloops.show("s1")["text"])
    )
    put(key, text)

    def readings():
        return openloops.ls(), openloops.show("old1" if old else "s1"), openloops.search("e")

    clean = readings()
    put(key, "\ufeff" + text.replace("\n", "\r\n"))
    assert readings() == clean
    assert openloops.sync()["written"] == 0


def test_a_credential_that_the_first_release_missed_is_not_cut_into_a_row():
    token = next(text for text in CREDENTIALS.values() if text.startswith("ghp_"))
    put(
        "desk/open/old1.md",
        OLD_DIGEST.replace("the font.", f"{'x' * 130}/{token} {'x' * 100}/{token}"),
    )
    assert token[:9] not in json.dumps([openloops.ls(), openloops.search("next")])


def test_the_first_releases_digests_of_what_is_no_session_are_not_open():
    stub = "---\nsession: {}\nended: 2026-01-02T10:00:00Z\nturns: {}\nconfidence: high\n---\n"
    put("laptop/open/agent-1.md", stub.format("agent-1", 1))
    put("laptop/open/empty.md", stub.format("empty", 0))
    put("laptop/open/README.md", "mine")
    write("empty", [user("<command-name>/model</command-name>")])
    listing = openloops.brief()
    assert (listing["errors"], listing["counts"]["open"]) == ([], 0)
    assert sorted(ids(state="all")) == ["agent-1", "empty"]


def test_a_background_copy_does_not_hide_what_the_original_said_later():
    start = [user("go"), calls("Read"), result("x")]
    write("first", [*start, says(QUESTION, timestamp="2026-08-20T10:00:03.500Z")])
    write("copy", [*start, calls("Read"), result("y"), says(DONE)], sessionKind="bg")
    openloops.sync()
    assert ids() == ["first"]


def test_a_repeated_kind_lists_both(store):
    rows = json.loads(ol("ls", "-k", "question", "-k", "handoff", "--json").stdout)
    assert [row["session"] for row in rows] == ["hands", "asks"]


def test_an_empty_list_says_what_there_is_none_of(store):
    assert ol("ls", "-k", "failing").stdout == "(no session is open with these filters)\n"
    assert ol("ls", "--state", "snoozed").stdout.startswith("(no session is snoozed")


@pytest.mark.parametrize("columns", [60, 61, 80])
def test_a_wrapped_sentence_of_wide_characters_loses_none(columns):
    question = "我已经改好了配置文件和测试，要不要现在把分支合并到 main 并发布新版本？"
    write("s1", exchange(question))
    openloops.sync()
    shown = on_a_terminal("ls", columns=columns, env={"NO_COLOR": "1"})
    assert len(shown.splitlines()) == 3 and question.replace(" ", "") in "".join(shown.split())


def test_names_and_folders_match_however_an_accent_is_spelled(home, monkeypatch):
    composed, decomposed = "caf\u00e9", "cafe\u0301"
    write("s1", exchange(), cwd=str(home / composed))
    openloops.sync()
    (home / decomposed).mkdir()
    monkeypatch.chdir(home / decomposed)
    assert ids(here=True) == ids(project=decomposed) == ["s1"]


def test_here_finds_a_session_whose_folder_was_renamed_midway(home, monkeypatch):
    path = write("s1", exchange(DONE), cwd=str(home / "old"))
    append(path, exchange(), cwd=str(home / "new"))
    openloops.sync()
    (home / "new").mkdir()
    monkeypatch.chdir(home / "new")
    assert ids(here=True) == ["s1"] and openloops.search("tab", here=True)
