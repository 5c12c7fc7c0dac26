import pytest

import openloops
from openloops.core.digest.notices import CREDENTIAL_WITHHELD
from openloops.core.errors import problem
from openloops.surfaces.dashboard import render
from openloops.surfaces.dashboard.outline import outline_of
from tests.support import module
from tests.surfaces.dashboard.rig import store


def outline(**parts):
    return outline_of({**openloops.dashboard(github=False), **parts})


def figures(**parts):
    return {name: section.figure for name, section in outline(**parts).sections.items()}


def issues(*fields):
    return [
        {"repository": "acme/widget", "number": number, "body": f"Verify: {field}"}
        for number, field in enumerate(fields, 1)
    ]


def leading(name="needs-you"):
    return [row["session"] for row in outline().sections[name].leading]


def test_the_page_leads_with_fresh_loops_of_many_projects():
    for number in range(6):
        store(f"busy-{number}", days=1 + number / 10, left_open=f"Is {'xy' * number}z right?")
    store("quiet", days=5, project="engine")
    store("stale", days=200, project="attic")
    store("doubt", days=0.1, project="site", weight="routine")
    assert leading() == ["busy-0", "busy-1", "busy-2", "busy-3", "quiet"]
    assert leading("routine") == []


def test_routine_loops_lead_if_nothing_needs_you():
    store("commit", weight="routine")
    assert (list(outline().sections)[:2], leading("routine")) == (
        ["needs-you", "routine"],
        ["commit"],
    )


def test_each_other_loop_is_in_one_section_under_its_project(monkeypatch):
    monkeypatch.setattr(module("surfaces.dashboard.outline"), "_LEADING", 0)
    store("asks", days=3)
    store("hands", days=2, kind="handoff", project="engine")
    store("asks-too", days=1)
    store("commit", weight="routine")
    store("stale", weight="routine", days=9)
    store("offer", weight="optional")
    store("cut", days=4, weight="routine", project=None)
    store("finished", state="archive")
    sections = outline().sections

    def groups(name):
        return [
            (project, [row["session"] for row in rows])
            for project, rows in sections[name].groups.items()
        ]

    assert groups("needs-you") == [("widget", ["asks-too", "asks"]), ("engine", ["hands"])]
    assert groups("routine") == [("widget", ["commit"]), ("laptop", ["cut"])]


def test_what_was_not_checked_is_never_a_zero():
    assert set(figures().values()) == {"?"}  # no transcript folder, and GitHub was not asked
    store("aaaa", state="archive")
    assert list(figures().values()) == ["0", "?", "?", "0", "0", "0"]


def test_a_problem_in_the_sync_makes_the_counts_a_floor():
    store("aaaa")
    sessions = {**openloops.dashboard(github=False)["sessions"], "errors": [problem("unreadable")]}
    assert list(figures(sessions=sessions).values()) == ["1+", "?", "?", "?", "?", "?"]


def test_a_withheld_credential_is_shown_and_leaves_the_counts_exact():
    store("aaaa")
    snapshot = openloops.dashboard(github=False)
    snapshot["sessions"]["errors"] = [problem(CREDENTIAL_WITHHELD, session="aaaa")]
    assert list(figures(**snapshot).values()) == ["1", "?", "?", "0", "0", "0"]
    assert CREDENTIAL_WITHHELD in render(snapshot)


@pytest.mark.parametrize(
    ("options", "figure"),
    [
        ({"issues_source": []}, "0"),
        ({"issues_source": issues("none")}, "1"),
        ({"issues_source": issues("`true`")}, "?"),
        ({"issues_source": issues("`true`", "none")}, "1+"),
        ({"issues_source": issues("none", "none"), "limit": 1}, "1+"),
        ({"issues_source": issues("none"), "limit": 0}, "?"),
        ({"issues_source": lambda **_: 1 / 0}, "?"),
    ],
)
def test_the_figure_for_issues(options, figure):
    assert figures(owed=openloops.owed(verify=False, **options))["owed"] == figure


def test_issues_with_nothing_to_do_come_last():
    sections = outline_of(openloops.dashboard(demo=True)).sections
    assert list(sections["owed"].groups) == ["demo/infra", "demo/billing", "already done"]
    assert list(sections["ready"].groups) == ["demo/webshop", "still waiting"]


def test_every_listed_loop_is_in_one_bar():
    for number, days in enumerate((-3, 0.5, 1.1, 6.9, 7.1, 29, 31, 92, 4000, None)):
        store(f"s{number}", days=days, weight="routine" if number in (1, 3) else "must")
    assert [(bar.label, bar.needs_you, bar.total) for bar in outline().bars] == [
        ("<1d", 1, 2),
        ("<1w", 1, 2),
        ("<2w", 1, 1),
        ("<1mo", 1, 1),
        ("<3mo", 1, 1),
        ("<1y", 1, 1),
        ("older", 1, 1),
        ("n/a", 1, 1),
    ]
