"""Closings in many styles, one a line in cases/, with \\n for a line break."""

from pathlib import Path

import pytest

from openloops.core.closing import read_closing


def cases(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines]


@pytest.mark.parametrize(
    "text",
    [t for kind in ("question", "handoff", "deferred", "waiting", "failing") for t in cases(kind)],
)
def test_a_stated_loop_is_open_with_high_confidence(text):
    reading = read_closing(text)
    assert reading[:2] == ("open", "high")
    assert reading.sentence


@pytest.mark.parametrize("text", cases("implied"))
def test_an_implied_loop_is_not_buried(text):
    assert read_closing(text).state == "open"


@pytest.mark.parametrize("text", cases("finished"))
def test_finished_work_is_archived(text):
    assert read_closing(text).state == "archive"
