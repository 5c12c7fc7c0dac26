"""Times `ol owed` and `ol blocked` against the GitHub stand-in, beside another `ol`.

python -m tests.benchmarks.github --original /path/to/ol
"""

import argparse
import compileall
import re
import shutil
import statistics
import time

from tests.rigs.github import gh_programs, sample_fleet, serving, what_is_missing
from tests.rigs.github.fixtures import fleet_of, task
from tests.support import OL, REPO


def large_fleet():
    """1,000 issues over 20 owners: 500 obligations, 400 that wait, and their 100 blockers."""
    issues = {}
    owners = [f"team{number}" for number in range(20)]
    for owner, neighbour in zip(owners, [*owners[1:], owners[0]], strict=True):
        for n in range(5):
            issues[f"{owner}/core#{n + 1}"] = {"closed": 3} if n == 0 else {}
        for n in range(20):
            issues[f"{owner}/app#{n + 1}"] = {"blockedBy": [f"{neighbour}/core#{n % 5 + 1}"]}
        for n in range(25):
            issues[f"{owner}/ops#{n + 1}"] = task("true" if n % 2 else "false")
    flags = " ".join(f"--owner {owner}" for owner in owners)
    return fleet_of(issues, aliases={"owe": f"search issues {flags}"})


def measure(fleet, argv, options, runs):
    """The median seconds, the requests of one run, and the first line that it printed."""
    seconds = []
    with serving(fleet, options.gh, latency=options.latency) as rig:
        rig.run(*argv, "--help")  # so that no run pays for a cold disk
        for _ in range(runs):
            rig.requests.clear()
            started = time.perf_counter()
            done = rig.run(*argv, env={"OUTSIDER_MARKER": f"{rig.env['HOME']}/marker"})
            seconds.append(time.perf_counter() - started)
        said = (done.stdout or done.stderr).partition("\n")[0]
        return statistics.median(seconds), len(rig.requests), said


def rows_in(headline):
    return sum(map(int, re.findall(r"(?:^|, )(\d+) ", headline)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--original", type=shutil.which, help="the ol to compare with")
    parser.add_argument("--gh", type=shutil.which, help="default: OL_TEST_GH, else the one on PATH")
    parser.add_argument("--latency", type=float, default=0.3, help="seconds for each request")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if missing := what_is_missing():
        parser.error(f"needs {missing}")
    options.gh = options.gh or gh_programs()[-1]
    compileall.compile_dir(REPO / "openloops", quiet=1)

    sample, large = sample_fleet(), large_fleet()
    print(f"{options.gh}, {options.latency} s a request, median of {options.runs}")
    for name, fleet, words, compared in [
        ("sample", sample, ["blocked"], True),
        ("sample", sample, ["owed"], True),
        ("sample", sample, ["blocked", "--audit"], False),
        ("large", large, ["blocked", "--limit=999"], True),
        ("large", large, ["owed", "--limit=999"], True),
        ("large", large, ["blocked", "--audit", "--limit=999"], False),
    ]:
        print(f"\n{name} fleet: ol {' '.join(words)}")
        ours, requests, said = measure(fleet, [*OL, *words], options, options.runs)
        print(f"  this      {ours:6.2f} s {requests:4} requests  {said}")
        if compared and options.original:
            runs = options.runs if fleet is sample else 1
            theirs, requests, other = measure(fleet, [options.original, *words], options, runs)
            print(f"  original  {theirs:6.2f} s {requests:4} requests  {other[:90]}")
            same = rows_in(said) == rows_in(other)
            print(f"  {theirs / ours:.1f}x" if same else "  not comparable: the rows differ")


if __name__ == "__main__":
    main()
