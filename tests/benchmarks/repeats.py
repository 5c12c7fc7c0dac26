"""Prints every case in a folder of Claude Code transcripts, and what finding them cost.

python -m tests.benchmarks.repeats PROJECTS [--quiet]
"""

import argparse
import time
from pathlib import Path

from openloops.core.agents.claude.reader import ClaudeReader
from openloops.core.repeats.detector import Detector

SHOWN = ("command", "failure", "tests", "files")


def show(path, case):
    print(
        f"{path.stem[:14]} #{case['id']} {case['kind']}, {case['status']}, {case['agent']}:"
        f" {case['count']} failures in calls {case['first_call']}-{case['last_call']},"
        f" {case['edit_retries']} after edits{', passed since' * case['passed_since']}"
    )
    for name in SHOWN:
        print(f"    {name}: {case[name]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", type=Path)
    parser.add_argument("--quiet", action="store_true", help="print only the totals")
    options = parser.parse_args()
    paths = sorted(options.projects.rglob("*.jsonl"))
    found, seconds = 0, 0.0
    for path in paths:
        events = ClaudeReader().read(path.read_bytes())
        start = time.process_time()
        detector = Detector()
        detector.feed(events, {})
        cases = detector.cases()
        seconds += time.process_time() - start
        found += len(cases)
        for case in [] if options.quiet else cases:
            show(path, case)
    print(f"{found} cases in {len(paths)} transcripts; the detector took {seconds:.3f} CPU seconds")


if __name__ == "__main__":
    main()
