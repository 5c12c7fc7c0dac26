"""Sessions that the real client wrote."""

import csv

from openloops.core.agents.claude.reader import ClaudeReader
from openloops.core.repeats.detector import Detector
from tests.core.repeats.story import stored
from tests.support import SHARED, needs_shared

pytestmark = needs_shared

STUCK = [("main", "retry", "active", 3)]
# By the start of the session's id. Every other session has no case.
SCRIPTED = {
    "1776345e": [("main", "edit-retry", "active", 4)],
    "319536cb": [("main", "retry", "recovered", 3)],
    "c121ff53": [("main", "retry", "changed", 3)],
    "c1fa187b": STUCK * 2,
    "e7a5cfdc": STUCK,
    "15155b0d": [("subagent", "edit-retry", "active", 3)],
    "51c307f7": [("subagent", "edit-retry", "active", 3)],
    "e5f429cf": STUCK,
    "c3386f8b": [("main", "retry", "active", 4)],
    "0bfc2140": [("main", "retry", "recovered", 4)],
    "8cbec317": STUCK,
    "3d2020c5": STUCK,
    "51db1b3f": STUCK,
}
# The first and last call of each case. All are `same-test`, and recovered.
REAL = {
    "0708a5fa": [(20, 23)],
    "0a76fbfe": [(4, 33)],
    "124cf89f": [(157, 171)],
    "37f83ec9": [(21, 74)],
    "85cc202e": [(17, 31)],
    "85f99978": [(73, 81)],
    "9e2434f3": [(35, 58), (67, 70)],
}


def cases_in(path):
    events = ClaudeReader().read(path.read_bytes())
    whole, stepwise = Detector(), Detector()
    whole.feed(events, {})
    for start in range(0, len(events), 3):
        stepwise.feed(events[start : start + 3], {})
        stepwise = stored(stepwise)
    assert stepwise.cases() == whole.cases()
    return whole.cases()


def test_every_scripted_session():
    folder = SHARED / "data/client"
    with open(folder / "index.tsv", encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["file"] != "-"]
    for row in rows:
        path = folder / row["file"]
        files = [path, *path.with_suffix("").glob("subagents/*.jsonl")]
        cases = [case for file in files for case in cases_in(file)]
        told = [
            ("main" if c["agent"] == "main" else "subagent", c["kind"], c["status"], c["count"])
            for c in cases
        ]
        assert told == SCRIPTED.get(row["session_id"][:8], []), row["scenario"]
        assert not any(case["passed_since"] for case in cases), row["scenario"]


def test_every_real_session():
    for path in (SHARED / "data/real").rglob("*.jsonl"):
        cases = cases_in(path)
        assert [(c["first_call"], c["last_call"]) for c in cases] == REAL.get(path.stem[:8], [])
        assert all((c["kind"], c["status"]) == ("same-test", "recovered") for c in cases)
