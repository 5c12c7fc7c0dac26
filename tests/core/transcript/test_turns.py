from openloops.core.transcript import events as e
from openloops.core.transcript import turns
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.fold_result import session_from
from openloops.core.transcript.session import Deed


def folded(*events):
    fold = Fold()
    fold.feed(events)
    return session_from(fold, "s", "claude", "", [])


def turn(number, prompt, reply):
    return (
        e.TurnStarted("", number),
        e.Prompt(f"{number}a", prompt),
        e.AgentText(f"{number}b", reply),
    )


def test_each_earlier_turn_keeps_its_prompt_its_final_reply_and_its_branch():
    session = folded(
        e.Setting("", "branch", "main"),
        e.Prompt("1", "add refunds"),
        e.AgentText("2", "Looking.", final=False),
        e.ToolCall("2", "c", "Read"),
        e.AgentText("3", "Added."),
        e.Prompt("4", "and tests"),
        e.AgentText("5", "Let me see.", final=False),
        e.Setting("", "branch", "tests"),
        e.Interrupted("6"),
        e.Prompt("7", "never mind"),
    )
    assert session.earlier_turns == (
        ("add refunds", "1", ("Added.",), "3", "main"),
        ("and tests", "4", (), "4", "tests"),
    )


def test_a_rewound_turn_is_forgotten():
    session = folded(
        *turn(1, "one", "First."),
        *turn(2, "two", "Undone."),
        *turn(3, "three", "Undone too."),
        e.Rewind("", 1),
        *turn(4, "four", "Kept."),
    )
    assert [one.replies for one in session.earlier_turns] == [("First.",)]


def test_only_calls_that_ended_are_deeds():
    session = folded(
        e.EditCall("1", "a", "Edit", ("/x.py",)),
        e.ToolResult("1", "a", "ok"),
        e.EditCall("2", "b", "Edit", ("/y.py",)),
        e.ToolResult("2", "b", "error"),
        e.ShellCall("3", "c", "Bash", "git push", ""),
        e.ToolResult("3", "c", "error", "rejected"),
        e.ShellCall("4", "d", "Bash", "rm -rf build", ""),
        e.ToolResult("4", "d", "unknown"),
        e.ShellCall("5", "f", "Bash", "ls", ""),
        e.ToolResult("5", "f", "ok", "x.py"),
    )
    assert session.deeds == (
        Deed("edit", "/x.py", "1"),
        Deed("command", "git push", "3", False, "rejected"),
        Deed("command", "ls", "5"),
    )


def test_a_long_text_is_cut_between_words():
    word = "0123456789" * 7
    session = folded(*turn(1, "one", f"{word} " * 1000), *turn(2, "two", "Done."))
    [reply] = session.earlier_turns[0].replies
    assert len(reply) < turns.LONGEST_REPLY + 10 and set(reply.split()) == {word, "…"}
