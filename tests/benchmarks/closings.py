"""How well closing words are read, on model-labelled real closings, beside the original.

python -m tests.benchmarks.closings [--original /path/to/python]
"""

import argparse
import csv
import hashlib
import json
import subprocess
import tempfile
import time
from pathlib import Path

from openloops.core.closing import read_closing
from tests.benchmarks.closings_written import replies

HERE = Path(__file__).resolve().parent
DATA = HERE.parents[2] / "shared" / "data" / "closings"
# No closing of this repository was read while the cues were written.
LEFT_OUT = "handgemacht-ai/claude-code-log"
ORIGINAL = """
import json, sys, openloops
sessions = (openloops.Session(key="s", last_assistant_text=t) for t in json.load(sys.stdin))
print(json.dumps([[v.state, v.confidence] for v in map(openloops.classify, sessions)]))
"""
COLUMNS = (
    ("open, archived", "open", "archive"),
    ("finished, archived", "finished", "archive"),
    ("open, high", "open", "high"),
    ("finished, high", "finished", "high"),
)


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def records(name):
    with (DATA / name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def load():
    """Every labelled closing, with the part it belongs to: held out or tuned on."""
    rows = records("labelled.jsonl")
    for row in rows:
        held_out = row["repo"] == LEFT_OUT or int(digest(row["id"]), 16) % 5 < 2
        row["part"] = "held out" if held_out else "tuned on"
    with (HERE / "closings_labels.tsv").open(encoding="utf-8") as lines:
        labels = {row["id"]: row for row in csv.DictReader(lines, delimiter="\t")}
    for row in records("unlabelled.jsonl"):
        labelled = labels.pop(digest(row["text"])[:10], None)
        if labelled and labelled["label"] != "unclear":
            rows.append({**row, **labelled, "part": "tuned on"})
    return rows


def ours(text):
    reading = read_closing(text)
    if reading.state == "archive":
        return "archive"
    return reading.confidence if reading.sentence else "low"


def original(python, texts):
    # Away from this checkout, so that `openloops` is the original and no real home is read.
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [Path(python).absolute(), "-c", ORIGINAL],
            input=json.dumps(texts),
            env={"HOME": home},
            cwd=home,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
    return [state if state == "archive" else level for state, level in json.loads(done.stdout)]


def share(rows, reader, label, outcome):
    outcomes = [row[reader] for row in rows if row["label"] == label]
    count = outcomes.count(outcome)
    return f"{count / len(outcomes):.1%} ({count}/{len(outcomes)})" if outcomes else "-"


def groups(rows):
    held_out = [row for row in rows if row["part"] == "held out"]
    yield "held out", held_out
    for repo in sorted({row["repo"] for row in held_out}):
        name = f"held out: {repo}" + " (left out)" * (repo == LEFT_OUT)
        yield name, [row for row in held_out if row["repo"] == repo]
    yield "model-written, unseen", [row for row in rows if row["part"] == "unseen"]
    # This one only watches for regressions.
    yield "tuned on (no measure)", [row for row in rows if row["part"] == "tuned on"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--original", metavar="PYTHON", help="a Python that has openloops 0.1.6")
    python = parser.parse_args().original
    if not DATA.is_dir():
        print("skipped: the labelled closings in ../shared/data/closings are not here")
        return
    rows = load() + [{**row, "part": "unseen"} for row in replies("unseen.txt")]
    start = time.process_time()
    for row in rows:
        row["ours"] = ours(row["text"])
    seconds = time.process_time() - start
    if python:
        for row, outcome in zip(rows, original(python, [r["text"] for r in rows]), strict=True):
            row["original"] = outcome
    print("| closings | reader |", " | ".join(title for title, _, _ in COLUMNS), "|")
    print("|---" * (len(COLUMNS) + 2) + "|")
    print("| required | | at most 1% | at least 75% | at least 90% | at most 8% |")
    for name, group in groups(rows):
        for reader in ("ours", "original") if python else ("ours",):
            cells = [share(group, reader, label, outcome) for _, label, outcome in COLUMNS]
            print(f"| {name} | {reader} |", " | ".join(cells), "|")
    print(
        f"\n{seconds / len(rows) * 1000:.2f} ms of CPU a closing, building the cue index included"
    )


if __name__ == "__main__":
    main()
