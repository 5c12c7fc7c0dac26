"""The reader's accuracy may not fall below these bounds."""

import json

import pytest

from tests.benchmarks.closings import score, share
from tests.support import SHARED, needs_shared
from tests.training import HELD_OUT
from tests.training.closings import replies


def shares(items):
    return {name: share(counts) for name, counts in score(items, by="set")["all"].items()}


def recorded(name):
    with (SHARED / "data" / "closings" / name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@pytest.mark.parametrize("files", ["replies/*.txt", "unseen.txt"])
def test_written_replies(files):
    figures = shares(replies(files))
    assert figures["buried"] <= 0.01
    assert figures["cleared"] >= 0.81


@needs_shared
def test_real_replies_that_are_labelled_open_or_finished():
    figures = shares(recorded("labelled.jsonl"))
    assert figures["buried"] <= 0.02
    assert figures["cleared"] >= 0.82


@needs_shared
def test_real_replies_whose_loops_are_labelled():
    items = [item for item in recorded("loops.jsonl") if item["repository"] not in HELD_OUT]
    figures = shares(item for item in items if item["language"] == "en")
    assert figures["buried"] <= 0.02
    assert figures["cleared"] >= 0.82
    assert figures["must listed"] >= 0.93
    assert figures["must quoted"] >= 0.80
    assert figures["needlessly listed"] <= 0.15
    assert figures["rows right"] >= 0.65
