"""How fast the inbox is with many loops: `python -m tests.benchmarks.inbox [LOOPS]`.

The real command runs on a pseudo-terminal, and times are until its answer has been written there.
"""

import os
import subprocess
import sys
import time
from select import select
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.dashboard import fill
from tests.support import OL
from tests.terminal import read_until, terminal

RUNS = 5
TIMES_EACH = 8
PAUSE = 0.15  # Between keys, in seconds, as a quick reader leaves.
KEYS = ("j", "d", "s", "u", " ")


def answer_time(screen, key):
    """The seconds until the count of the open tray, or the cursor's place, is drawn anew."""
    while select([screen], [], [], PAUSE)[0]:
        os.read(screen, 65536)
    start = time.perf_counter()
    os.write(screen, key.encode())
    read_until(screen, "quit")  # This is the end of the last line, which every key draws.
    return time.perf_counter() - start


def processor_seconds(process):
    """What the process has used so far, on Linux. A busy machine changes this far less."""
    try:
        with open(f"/proc/{process.pid}/schedstat") as file:
            return int(file.read().split()[0]) / 1e9
    except OSError:
        return float("nan")


def visit():
    figures = {}
    start = time.perf_counter()
    with terminal([*OL, "inbox"], columns=120) as (process, screen):
        read_until(screen, "project-")
        figures["the first screen"] = [time.perf_counter() - start]
        figures["its processor time"] = [processor_seconds(process)]
        figures["a key, while the rest loads"] = [answer_time(screen, "j") for _ in range(5)]
        while select([screen], [], [], 3)[0]:
            os.read(screen, 65536)
        for key in KEYS:
            figures[f"the key {key!r}"] = [answer_time(screen, key) for _ in range(TIMES_EACH)]
        os.write(screen, b"q")
        read_until(screen)
        assert process.wait() == 0
    return figures


def main(count):
    with TemporaryDirectory() as home:
        path = os.environ["PATH"]
        os.environ.clear()
        os.environ.update(HOME=home, PATH=path, OPENLOOPS_SOURCE="laptop", LANG="C.UTF-8")
        fill(count, distinct=True)
        subprocess.run(OL, check=True, capture_output=True)  # As on any day but the first.
        visits = [visit() for _ in range(RUNS)]
    print(f"{'':30}{'median':>10}{'slowest':>10}")
    for what in visits[0]:
        times = [seconds * 1000 for figures in visits for seconds in figures[what]]
        print(f"{what:30}{median(times):7.0f} ms{max(times):7.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
