import json
import sys

import pytest

import openloops
from openloops.adapters.transcripts.find import find_transcripts
from openloops.adapters.transcripts.read import Plan
from openloops.adapters.transcripts.sessions import read_session
from openloops.core.agents.uris import path_of
from openloops.core.errors import Failure
from openloops.core.loops.find import loops_of_session
from tests.adapters.agents.writers import START, Edited, Replied, Typed
from tests.adapters.agents.writers.vscode import changes, chats, request, terminal, write, write_log
from tests.transcripts import DONE, QUESTION

ASKING = [Typed("fix the parser"), Replied(QUESTION)]


def session():
    return read_session(find_transcripts().largest("s1"), Plan())


def loops():
    return [(loop.rule, loop.text) for loop in loops_of_session(session())]


def chat(*requests, **fields):
    whole = {"kind": 0, "v": {"version": 3, "requests": list(requests), **fields}}
    write_log(chats() / "s1.jsonl", [whole])
    return session()


@pytest.mark.parametrize(
    ("platform", "variables", "user"),
    [
        ("linux", {}, ".config/Code/User"),
        ("linux", {"XDG_CONFIG_HOME": "settings"}, "settings/VSCodium/User"),
        ("darwin", {}, "Library/Application Support/Code - Insiders/User"),
        ("win32", {}, "AppData/Roaming/Code/User"),
        ("win32", {"APPDATA": "roaming"}, "roaming/Code/User"),
        ("linux", {"VSCODE_PORTABLE": "stick"}, "stick/user-data/User"),
        ("linux", {"VSCODE_APPDATA": "apps"}, "apps/Code/User"),
    ],
)
def test_where_chats_are_found(platform, variables, user, home, monkeypatch):
    write_log(chats(user=home / user) / "s1.jsonl", changes(ASKING))
    empty_window = home / user / "globalStorage" / "emptyWindowChatSessions"
    empty_window.mkdir(parents=True)
    write_log(empty_window / "s2.jsonl", changes(ASKING))
    for name, folder in variables.items():
        monkeypatch.setenv(name, str(home / folder))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = find_transcripts()
    assert {name: one.folder for name, [one] in found.sessions.items()} == {
        "s1": "/srv/widget",
        "s2": "",
    }


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///srv/my%20app", "/srv/my app"),
        ("file:///c%3A/code/app", "c:\\code\\app"),
        ("file://server/share/app", "\\\\server\\share\\app"),
        ("vscode-remote://ssh-remote%2Bbox/srv/app", "/srv/app"),
        ({"scheme": "file", "path": "/srv/100%25"}, "/srv/100%25"),
        (None, ""),
    ],
)
def test_the_path_of_a_uri(uri, path):
    assert path_of(uri) == path


def test_a_workspace_of_several_folders_is_its_first(home):
    write("s1", ASKING)
    definition = home / "both.code-workspace"
    (chats().parent / "workspace.json").write_text(json.dumps({"workspace": definition.as_uri()}))
    assert session().cwd == str(home)
    definition.write_text(json.dumps({"folders": [{"path": "shop"}, {"path": "docs"}]}))
    assert session().cwd == str(home / "shop")


def test_the_log_is_replayed_whole():
    response = ["requests", 0, "response"]
    log = [
        {"kind": 0, "v": {"version": 3, "requests": [request("stale")]}},
        {"kind": 0, "v": {"version": 3, "requests": [], "customTitle": "Dropped"}},
        {"kind": 2, "k": ["requests"], "v": [request("go", {"value": "Which "}, {"value": "x"})]},
        {"kind": 2, "k": response, "i": 1, "v": [{"value": "one"}]},
        {"kind": 1, "k": [*response, 2], "v": {"value": "?"}},
        {"kind": 2, "k": ["requests"], "v": [request("undone")]},
        {"kind": 2, "k": ["requests"], "i": 1},
        {"kind": 3, "k": ["customTitle"]},
    ]
    write_log(chats() / "s1.jsonl", log)
    read = session()
    assert (read.last_user_prompt, read.last_assistant_text) == ("go", "Which one?")
    assert (read.ai_title, read.damaged) == ("", 0)


def test_an_older_file_is_read_unless_it_has_a_log():
    old = {"message": {"text": "go"}, "response": [{"value": "Half"}], "isCanceled": True}
    (chats() / "s1.json").write_text(json.dumps({"version": 3, "requests": [old]}, indent=2))
    assert loops() == [("interrupted", "Half")]
    write("s1", ASKING)
    assert len(find_transcripts().sessions["s1"]) == 1 and loops()[0][1] == QUESTION


def test_a_chat_that_was_copied_to_another_workspace_is_listed_once():
    write("s1", ASKING)
    write_log(chats(workspace="3c4d") / "s1.jsonl", changes([*ASKING, Typed("no"), Replied(DONE)]))
    assert openloops.sync()["written"] == 1
    assert [row["state"] for row in openloops.ls(state="all")] == ["archive"]


def test_files_that_a_sentence_names_are_spliced_in():
    file = {"kind": "inlineReference", "inlineReference": {"path": "/srv/widget/a.c"}}
    symbol = {"kind": "inlineReference", "inlineReference": {"name": "parse", "location": {}}}
    parts = [{"value": "Shall I move "}, symbol, {"value": " out of "}, file, {"value": "?"}]
    assert chat(request("go", *parts)).last_assistant_text == "Shall I move `parse` out of `a.c`?"


def test_the_fences_around_an_edit_are_no_part_of_the_reply():
    reply = "Run this:\n\n```sh\nmake\n```"
    write("s1", [Typed("go"), Edited("/srv/widget/a.c"), Replied(reply)])
    assert session().last_assistant_text == reply


def test_a_button_and_a_notice_are_no_prompts():
    confirmation = {"kind": "confirmation", "title": "Continue to iterate?"}
    asked = request("go", confirmation)
    assert chat(asked).pending_question == "Continue to iterate?"
    pressed = request("@agent Continue", terminal("ls"), confirmation="Continue", at=START + 1)
    notice = request("[Terminal ended]", {"value": DONE}, isSystemInitiated=True, at=START + 2)
    assert (chat(asked, pressed, notice).turn_count, loops()) == (1, [])


def test_a_question_that_closes_a_response_is_the_only_loop():
    confirmation = {"kind": "confirmation", "title": "Continue to iterate?"}
    chat(request("go", {"value": "I read the parser."}, confirmation))
    assert loops() == [("unanswered-ask", "Continue to iterate?")]


def test_a_call_that_awaits_approval_is_a_question():
    chat(request("go", terminal("rm -r build", code=None, isComplete=False), state=4))
    assert loops() == [("unanswered-ask", "Allow `rm -r build`?")]


def test_a_command_that_was_skipped_or_has_no_status_did_not_fail():
    skipped = terminal("make", "error", 2, isConfirmed={"type": 5})
    calls = [skipped, terminal("make", "error", None), terminal("make", "^C", 130)] * 3
    assert chat(request("go", *calls, {"value": DONE})).cases == ()


def test_a_queued_prompt_and_a_restored_checkpoint():
    undone = request("now tabs", {"value": QUESTION}, shouldBeRemovedOnSend={"requestId": "r"})
    chat(
        request("go", {"value": DONE}), undone, pendingRequests=[{"request": request("then docs")}]
    )
    assert loops() == [("queued-prompt", "then docs")]


def test_an_empty_chat_is_no_session():
    chat()
    synced = openloops.sync()
    assert (synced["scanned"], synced["errors"]) == (0, [])


@pytest.mark.parametrize(
    "log",
    [[{"kind": 0, "v": {"version": 4, "turns": []}}], [*changes(ASKING), {"kind": 9, "k": []}]],
)
def test_an_unknown_version_costs_one_chat(log):
    write_log(chats() / "s1.jsonl", log)
    write("s2", ASKING)
    [error] = openloops.sync()["errors"]
    assert error["session"] == "s1" and "upgrade" in error["cure"]
    assert [row["session"] for row in openloops.ls()] == ["s2"]


@pytest.mark.parametrize(
    "lost", ['{"kind": 2, "k": ["requ', '{"kind": 1, "k": ["requests", 5, "x"]}']
)
def test_a_lost_change_leaves_a_finished_chat_in_doubt(lost):
    path = write("s1", [Typed("go"), Replied(DONE)])
    path.write_text(path.read_text() + lost)
    assert [rule for rule, _ in loops()] == ["damaged-end"]


@pytest.mark.parametrize("name", ["s1.json", "s1.jsonl"])
def test_a_file_that_holds_no_chat_is_reported(name):
    (chats() / name).write_text('{"version": 3, "requests": [{"mess')
    assert [error["session"] for error in openloops.sync()["errors"]] == ["s1"]


def test_resume_says_what_to_do_instead():
    write("s1", ASKING)
    openloops.sync()
    resumed = openloops.resume("s1")
    assert (resumed["resumable"], resumed["argv"]) == (False, [])
    assert "open /srv/widget there" in resumed["error"]
    with pytest.raises(Failure, match="cannot start a chat in VS Code"):
        openloops.resume("s1", from_digest=True)
