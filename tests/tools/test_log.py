import json
import shutil
from datetime import date, datetime, time, timedelta

import pytest

import openloops
from openloops.core.loops.evidence import SETTLED, Evidence, as_line
from openloops.core.times import stamp
from openloops.tools.log import log
from tests.support import module, ol
from tests.surfaces.dashboard.rig import made_up_token, store
from tests.terminal import on_a_terminal
from tests.transcripts import (
    QUESTION,
    append,
    calls,
    data_dir,
    exchange,
    projects,
    result,
    says,
    user,
    write,
)

PULL = "https://github.com/acme/widget/pull/7"
REPORT = "Rewrote the lexer so that it streams its input. All 42 tests pass."


def day(ago):
    return (date.today() - timedelta(ago)).isoformat()


def start_of(ago):
    """Just after midnight, so that today's is never in the future."""
    return datetime.combine(date.today() - timedelta(ago), time.min)


def committing(reply=REPORT, subject="Stream the lexer", call="c1"):
    return [
        user("rewrite the lexer"),
        calls("Bash", call, command=f"git commit -m '{subject}'"),
        result(f"[main 1a2b3c4] {subject}\n 1 file changed", call),
        says(reply),
    ]


def sessions(**options):
    return [
        (one["day"], project["project"], session["session"], session["outcome"])
        for one in log(**options)["days"]
        for project in one["projects"]
        for session in project["sessions"]
    ]


def loops(which, **options):
    return [
        (one["day"], row["session"])
        for one in log(**options)["days"]
        for project in one["projects"]
        for row in project[which]
    ]


@pytest.fixture
def two_days():
    link = {"type": "pr-link", "prUrl": PULL, "prNumber": 7, "timestamp": f"{day(2)}T00:00:09Z"}
    path = write("s1", [*committing(), link], start=start_of(2))
    append(path, exchange(f"The parser is half done. {QUESTION}"), start=start_of(1))
    write("s2", exchange("Renamed the banner everywhere."), start=start_of(1), cwd="/srv/site")
    openloops.sync()


def test_each_day_has_its_own_outcome_commits_and_loops_after_the_transcripts_go(two_days):
    shutil.rmtree(projects())
    assert sessions(since="3d") == [
        (day(2), "widget", "s1", REPORT),
        (day(1), "site", "s2", "Renamed the banner everywhere."),
        (day(1), "widget", "s1", "The parser is half done."),
    ]
    first, second = (one["projects"][-1]["sessions"][0] for one in log(since="3d")["days"])
    assert first["commits"] == [{"hash": "1a2b3c4", "subject": "Stream the lexer"}]
    assert (first["pull_requests"], second["pull_requests"], second["commits"]) == ([PULL], [], [])
    assert set(loops("opened", since="3d")) == {(day(1), "s1")}


def test_digests_alone_give_all_but_the_earlier_outcomes(two_days):
    shutil.rmtree(module("adapters.kept.folder").root())
    assert [outcome for *_, outcome in sessions(since="3d", project="widget")] == [
        "",
        "The parser is half done.",
    ]
    assert log(since="3d")["days"][0]["projects"][0]["sessions"][0]["commits"] != []


def test_the_filters_and_the_limit(two_days):
    assert [row[:3] for row in sessions(since=day(2), until=day(2))] == [(day(2), "widget", "s1")]
    assert [row[2] for row in sessions(since="yesterday", project="site")] == ["s2"]
    assert [row[2] for row in sessions(since="yesterday", kind="question")] == ["s1"]
    assert log(since="3d", limit=1)["more"] == 1


def test_it_begins_on_the_last_day_of_work_before_today():
    for ago in (5, 3, 0):
        write(f"s{ago}", exchange(REPORT), start=start_of(ago))
    openloops.sync()
    assert [row[0] for row in sessions()] == [day(3), day(0)]
    assert [row[0] for row in sessions(until=day(4))] == [day(5)]


def test_a_day_is_the_users_own(monkeypatch):
    write("s1", exchange(REPORT), start=datetime(2026, 8, 20, 23))
    for zone, expected in (("UTC", "2026-08-20"), ("JST-9", "2026-08-21")):
        run = ol("log", "--since", "2026-08-01", "--json", env={"TZ": zone})
        assert [one["day"] for one in json.loads(run.stdout)["days"]] == [expected]


def test_a_loop_closes_on_the_day_of_its_mark():
    store("old", days=40)
    store("snoozed", days=41, project="site")
    openloops.done("old")
    openloops.snooze("snoozed")
    openloops.add("Call Ada")
    assert loops("closed", since="today") == [(day(0), "old")]
    assert len(loops("opened", since="today")) == 1


def test_clearing_a_backlog_is_not_todays_work():
    for name, days in (("a", 40), ("b", 41), ("c", 42), ("recent", 2)):
        store(name, days=days, project=name)
    assert len(openloops.done(older_than="1d")["loops"]) == 4
    assert loops("closed", since="today") == [(day(0), "recent")]


def test_old_loops_that_the_first_sync_finds_settled_are_not_todays_work():
    lines = []
    for name, days, seen in (("backlog", 40, 0), ("recent", 3, 0), ("merged", 50, 1)):
        store(name, days=days, project=name)
        [row] = openloops.loops(session=name)["rows"]
        at = stamp(start_of(0).timestamp() + seen)
        lines.append(as_line(Evidence(name, "100", row["at"], SETTLED, "Merged.", "github", at)))
    (data_dir() / "evidence").mkdir(exist_ok=True)
    (data_dir() / "evidence" / "laptop.jsonl").write_text("".join(lines))
    assert [name for _, name in loops("closed", since="today")] == ["merged", "recent"]


def test_a_branched_session_repeats_no_commit():
    write("s1", committing(), start=start_of(1))
    write("s2", [*committing(), *exchange("Renamed the lexer's tokens too.")], start=start_of(1))
    openloops.sync()
    [project] = log()["days"][0]["projects"]
    assert sorted(len(session["commits"]) for session in project["sessions"]) == [0, 1]


def test_a_credential_in_an_edited_digest_is_withheld():
    body = f"## The session's last word (undated)\n\nThe new token is {made_up_token()} now."
    store("aaaa", title=made_up_token(), body=f"# x\n\n{body}")
    text = json.dumps(log(since="3d"))
    assert made_up_token() not in text and "The new token is [withheld" in text


def test_a_pipe_gets_markdown_after_a_sync_with_no_markup_of_a_sessions():
    reply = "Removed the <img src=x> tag and a[0](1) from the page."
    write("s1", committing(reply, "Drop `__init__` and *.o"), start=start_of(1))
    assert ol("log", "--no-sync").stdout.startswith("Nothing is recorded since")
    run = ol("log")
    assert (run.returncode, run.stderr) == (0, "")
    heading, *rest = run.stdout.splitlines()
    assert heading == f"## {start_of(1):%A} {day(1)}"
    assert rest[:3] == ["", "### widget", ""]
    assert rest[3].startswith(r"- **rewrite the lexer**: Removed the \<img src=x> tag and a")
    assert rest[4] == r"  - Commit: 1a2b3c4 Drop `__init__` and \*.o"


def test_a_terminal_gets_wrapped_lines_with_ids(two_days):
    shown = on_a_terminal("log", "--since", "3d", columns=60, env={"NO_COLOR": "1"})
    assert "commit: 1a2b3c4 Stream the lexer" in shown and "opened: s1." in shown
    assert max(len(line.rpartition("\r")[2]) for line in shown.split("\n")) <= 60


def test_a_model_may_ask_for_it(two_days):
    assert module("tools.mcp").call("log", {"since": "3d"})["days"] == log(since="3d")["days"]
