"""What looking for evidence in git adds to bare `ol`, with nothing changed and with all changed.

python -m tests.benchmarks.git_evidence [--repositories 30] [--commits 500] [--sessions 1000]

Each repository has a session that waits for a commit, one that waits for a merge, and an offer.
The other sessions are finished. Each figure is the median of several runs.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.repositories import AFTER, EPOCH, Clone
from tests.transcripts import DONE, exchange, write

OL = str(Path(sys.executable).with_name("ol"))
RUNS = 7


def repository(name, commits):
    clone = Clone.new(name)
    clone.git("checkout", "-b", "sale")
    clone.committing_session("That is all. Shall I merge it?", {"a.py": "a"}, name=f"{name}-merge")
    clone.git("checkout", "main")
    clone.session({"cart.py": "new"}, "It works. Shall I commit this?", name=f"{name}-commit")
    clone.session("It works. Want me to add retry logic to the uploader?", name=f"{name}-offer")
    stream = ["reset refs/heads/main\nfrom refs/remotes/origin/main\n"]
    for number in range(commits):
        stream.append(
            "commit refs/heads/main\n"
            f"committer Dev <dev@example.com> {EPOCH + AFTER + number} +0000\n"
            f"data <<END\nChange part {number} of the shop\nEND\n"
            f"M 644 inline src/part{number % 50}.py\ndata <<END\n{number}\nEND\n"
        )
    argv = ["git", "-C", clone.folder, "fast-import", "--quiet"]
    subprocess.run(argv, input="".join(stream), text=True, check=True)
    return clone


def cpu_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def run_ol(env=None):
    """Seconds on the clock, and on the processor."""
    started, used = time.perf_counter(), cpu_seconds()
    subprocess.run([OL], check=True, capture_output=True, env=env)
    return time.perf_counter() - started, cpu_seconds() - used


def count_git_processes(home):
    wrapper, log = home / "bin" / "git", home / "calls"
    wrapper.parent.mkdir(exist_ok=True)
    wrapper.write_text(f'#!/bin/sh\necho >> {log}\nexec {shutil.which("git")} "$@"\n')
    wrapper.chmod(0o755)
    log.write_text("")
    run_ol({**os.environ, "PATH": f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}"})
    return len(log.read_text())


def measure(home, clones):
    for title, changed in (("nothing", []), ("one", clones[:1]), ("all", clones)):
        times = []
        for number in range(RUNS + 1):
            for clone in changed:
                clone.commit(f"Fix the tax, {title} {number}", {"tax.py": f"{title} {number}"})
            times.append(run_ol() if number < RUNS else None)
        clock, processor = (statistics.median(one) for one in zip(*times[:RUNS], strict=True))
        processes = count_git_processes(home)
        print(f"{title} changed: {clock:.3f} s, {processor:.3f} s of CPU, {processes} git calls")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repositories", type=int, default=30)
    parser.add_argument("--commits", type=int, default=500, help="since the sessions, in each")
    parser.add_argument("--sessions", type=int, default=1000, help="besides those")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        path = os.environ["PATH"]
        os.environ.clear()
        os.environ.update(HOME=home, PATH=path, LANG="C.UTF-8")
        clones = [repository(f"shop{n}", options.commits) for n in range(options.repositories)]
        for number in range(options.sessions):
            write(f"done-{number}", exchange(DONE))
        run_ol()
        measure(Path(home), clones)


if __name__ == "__main__":
    main()
