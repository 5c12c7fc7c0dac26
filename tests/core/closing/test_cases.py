"""Model-written closings in many styles, one a line in cases/, with \\n for a line break.

A file that is named for a kind gives the weight of each closing's weightiest loop before a bar.
"""

from pathlib import Path

import pytest

from openloops.core.closing import loops_in, read_closing
from openloops.core.closing.policy import WEIGHTS

KINDS = ("question", "handoff", "deferred", "waiting", "failing")


def cases(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines]


@pytest.mark.parametrize(("kind", "case"), [(kind, case) for kind in KINDS for case in cases(kind)])
def test_a_stated_loop_has_its_kind_and_weight(kind, case):
    weight, text = case.split(" | ", 1)
    loop = min(loops_in(text), key=lambda loop: WEIGHTS.index(loop.weight))
    assert (loop.kind, loop.weight, loop.sure) == (kind, weight, True)


@pytest.mark.parametrize("text", cases("implied"))
def test_an_implied_loop_is_not_buried(text):
    assert read_closing(text).state == "open"


@pytest.mark.parametrize("text", cases("finished"))
def test_finished_work_is_archived(text):
    assert loops_in(text) == []
