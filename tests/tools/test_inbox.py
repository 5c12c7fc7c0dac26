import openloops
from openloops.tools.inbox import inbox
from tests.surfaces.dashboard.rig import store


def trays(**options):
    listed = inbox(**options)["trays"].items()
    return {name: [row["session"] for row in tray["rows"]] for name, tray in listed if tray["rows"]}


def fill():
    for number, (name, given) in enumerate(
        {
            "asks": {},
            "commit": {"weight": "routine"},
            "stale": {"weight": "routine", "days": 9},
            "offer": {"weight": "optional"},
            "later": {},
            "dealt": {},
            "script": {"scripted": "true"},
        }.items()
    ):
        store(name, project=f"project-{number}", **given)
    openloops.snooze("later")
    openloops.done("dealt")


def test_each_loop_is_in_one_tray_or_is_counted():
    fill()
    assert trays() == {
        "open": ["asks", "commit"],
        "optional": ["stale", "offer"],
        "snoozed": ["later"],
        "done": ["dealt"],
    }
    assert inbox()["left_out"] == {"scripted": 1}


def test_the_first_tray_is_the_list_that_the_same_filters_give():
    fill()
    for options in ({}, {"weight": "optional"}, {"since": "30d"}, {"scripted": True}):
        assert inbox(**options)["trays"]["open"]["rows"] == openloops.loops(**options)["rows"] != []


def test_the_limit_is_of_each_tray():
    fill()
    assert [tray["more"] for tray in inbox(limit=1)["trays"].values()] == [1, 1, 0, 0, 0]
