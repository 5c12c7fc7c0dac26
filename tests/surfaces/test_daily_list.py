"""Bare `ol`, `ol show`, `ol resume` and the help, as someone at a terminal meets them."""

import re
import shlex
import shutil
import subprocess

import pytest

import openloops
from openloops.adapters import evidence
from openloops.core.loops.evidence import Evidence
from openloops.core.text import without_escapes
from openloops.surfaces import cli
from openloops.surfaces.help import examples_of
from openloops.surfaces.screen import Screen, cells
from tests.support import OL, ol
from tests.terminal import on_a_terminal, read_until, terminal
from tests.transcripts import DONE, HANDOFF, QUESTION, exchange, write

ROTATE = "You need to rotate the STRIPE_KEY secret, which was committed."


def backlog(count=30):
    for n in range(count):
        reply = (
            f"Should 日本語 part {n} keep its long comments, its blank lines, or neither of them?"
        )
        write(f"s{n:02}", exchange(reply), cwd=f"/srv/p{n % 4}", first=n * 60)


@pytest.mark.parametrize(("columns", "lines"), [(80, 24), (50, 15), (200, 60)])
def test_the_list_fits_the_terminal_and_counts_the_rest(columns, lines):
    backlog()
    shown = without_escapes(on_a_terminal(columns=columns, lines=lines)).split("\r")[-1]
    page = shown.splitlines()
    assert lines - 7 < len(page) <= lines - 2 and max(map(cells, page)) <= columns
    listed = re.findall(r"  (s\d\d)\.\d+  question", shown)
    assert sorted(listed) == [f"s{n:02}" for n in range(30 - len(listed), 30)]
    assert re.fullmatch(rf"30 open · \D*{30 - len(listed)}\b.*`ol inbox`\)", page[-1])


def test_a_pipe_gets_every_row_and_a_limit_is_obeyed_anywhere():
    backlog()
    assert ol().stdout.count("question:") == 30
    assert on_a_terminal("--limit", "20", lines=24).count("question") == 20


def test_only_a_first_run_with_a_backlog_says_what_to_do():
    backlog()
    ol("--json")
    ol("--project", "p1")
    assert "ol done --older-than 30d" in ol().stdout
    assert "backlog" not in ol().stdout


def test_weight_comes_first_then_this_repository_then_recency(home, monkeypatch):
    subprocess.run(["git", "init", "-q", home / "shop"], check=True)
    write("old-here", exchange(), cwd=str(home / "shop"))
    write("new", exchange(), cwd="/srv/a", first=900)
    write("newer", exchange(), cwd="/srv/b", first=1800)
    write("light-here", exchange(f"{DONE} Want me to add a dark mode too?"), cwd=str(home / "shop"))
    openloops.sync()

    def order():
        return [row["session"] for row in openloops.loops(state="open")["rows"]]

    monkeypatch.chdir(home)
    assert order() == ["newer", "new", "old-here", "light-here"]
    monkeypatch.chdir(home / "shop")
    assert order() == ["old-here", "newer", "new", "light-here"]


def test_what_settled_is_told_once():
    write("s1", exchange())
    assert ol().stdout.endswith("\n\n1 open\n")
    [row] = openloops.loops()["rows"]
    number = row["id"].rpartition(".")[2]
    evidence.record("laptop", [Evidence("s1", number, row["at"], "settled", "It was.", "x")])
    assert ol().stdout == "Nothing open · 1 settled since you last looked\n"
    assert ol().stdout == "Nothing open\n"


def test_a_row_names_the_pull_request_that_its_session_had_by_then():
    def link(number, at):
        url = f"https://github.com/example/shop/pull/{number}"
        return {"type": "pr-link", "prUrl": url, "timestamp": at}

    links = [link(7, "2026-08-20T09:00:00.000Z"), link(8, "2026-08-21T09:00:00.000Z")]
    write("s1", [*exchange(), *links])
    assert " ago · main · PR #7 · fix the parser\n" in ol().stdout


@pytest.fixture
def earlier_loop():
    later = [one for n in range(40) for one in exchange(f"Part {n} is done.", f"Do part {n}.")]
    path = write("s1", [*exchange(ROTATE, "Check the history."), *later, *exchange(HANDOFF)])
    rows = openloops.brief()["loops"]["rows"]
    path.unlink()
    return next(row["id"] for row in rows if "STRIPE" in row["text"])


def test_show_leads_with_a_loop_and_its_own_turn_after_the_transcript_is_gone(earlier_loop):
    shown = ol("show", earlier_loop).stdout
    assert shown.startswith("widget · must\n") and HANDOFF not in shown
    assert f"You wrote\nCheck the history.\n\nIt replied\n{ROTATE}\n" in shown
    whole = without_escapes(on_a_terminal("show", "s1", lines=200))
    assert whole.index(earlier_loop) < whole.index("last word")
    assert ol("show", "s1.1").returncode == 2


def test_show_gives_one_turn_or_all(earlier_loop):
    assert ol("show", "s1", "--full").stdout.count("── Turn") == 2 * 42
    assert re.findall(r"Part \d+", ol("show", "s1", "--turn", "3").stdout) == ["Part 1"]
    assert ol("show", "s1", "--full", "--turn", "41").stdout.startswith("── Turn 41 · you")
    assert "it has 42 turns" in ol("show", "s1", "--turn", "43").stderr


@pytest.mark.skipif(not shutil.which("less"), reason="less is not installed")
def test_a_long_conversation_opens_in_the_pager_at_its_turn(earlier_loop):
    command = ["setsid", "--ctty", *OL, "show", "s1", "--full", "--turn", "20"]
    with terminal(command, lines=24, env={"PAGER": "less"}) as (process, screen):
        page = read_until(screen, "Part 21 is done")
        assert "Do part 18." in page and "Do part 5." not in page and "part 39" not in page
        assert process.poll() is None


def test_resume_sends_nothing_unless_asked_and_an_answer_stays_an_answer():
    write("s1", exchange())
    loop = openloops.brief()["loops"]["rows"][0]["id"]
    plain = openloops.resume(loop)
    assert plain["argv"] == ["claude", "--resume", "s1"] and plain["loops"][0]["text"] == QUESTION
    sent = {"Reject it": "Reject it", "--help": " --help", "update": "update ", "$(x)'": "$(x)'"}
    for message, argument in sent.items():
        printed = ol("resume", loop, f"--message={message}", "--print").stdout
        assert shlex.split(printed)[-4:] == ["claude", "--resume", "s1", argument]
    assert ol("resume", loop, "-m", " ").returncode == 2


def test_another_agent_gets_the_loop_its_turn_and_the_answer(earlier_loop):
    openloops.note(earlier_loop, "Ask Ops.")
    program, prompt = openloops.resume(earlier_loop, with_agent="codex", message="Do it.")["argv"]
    assert program == "codex" and len(prompt) <= 30_000
    for part in ("Do it.", ROTATE, "Ask Ops.", "Check the history.", "Part 20 is done."):
        assert part in prompt
    assert "claude, codex" in ol("resume", earlier_loop, "--with", "eliza").stderr


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_commands_help_has_an_example_that_parses(command, capsys):
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    assert f"example:\n  {examples_of(command)[0]}\n" in capsys.readouterr().out
    for example in examples_of(command):
        words = shlex.split(example)
        words = words[words.index("ol") + 1 :]
        words = ["brief", *words] if command == "brief" else words
        assert words[0] == command
        cli.parser(command, Screen()).parse_args(words)
