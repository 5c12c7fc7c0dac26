"""How the dashboard copes with a large store: `python -m tests.benchmarks.dashboard [DIGESTS]`.

With `--edited`, the digests lack a sync's checksum, so each has to be scrubbed again.
"""

import os
import random
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.support import OL
from tests.surfaces.dashboard.rig import chromium, store

RUNS = 5
STEPS = ("open it", "the first keystroke", "a later one")
TYPED = ("w", "webhook project-3")
WORDS = (
    *("parser", "release", "the", "migration", "of", "tests", "cache", "should", "deploy", "a"),
    *("schema", "review", "branch", "before", "index", "retry", "to", "webhook", "config", "and"),
)
# From the keystroke until the next frame is drawn.
TYPE = """async (text) => {
    const input = document.getElementById("filter"), start = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return (performance.now() - start) / 1000;
}"""


def fill(count, *, as_synced=True, distinct=False):
    """Every digest is open, which is the worst case.

    With `distinct`, no loop restates another, so that each one is listed.
    """
    chance = random.Random(1)
    for _ in range(count):
        store(
            f"{chance.getrandbits(128):032x}",
            days=chance.expovariate(1 / 90),
            project=f"project-{int(chance.expovariate(1 / 15))}",
            branches="-".join(chance.choices(WORDS, k=2)),
            kind=chance.choice(("question", "handoff", "deferred", "cut-off", "unfinished")),
            title=" ".join(chance.choices(WORDS, k=7)),
            left_open=" ".join(chance.choices(WORDS, k=22)) if not distinct else unlike_any(chance),
            as_synced=as_synced,
            body=" ".join(chance.choices(WORDS, k=400)),
        )


def unlike_any(chance):
    return " ".join("".join(chance.choices(ascii_lowercase, k=6)) for _ in range(22))


def timed(action, *arguments, **options):
    start = perf_counter()
    action(*arguments, **options)
    return perf_counter() - start


def report(what, seconds):
    print(f"{what:34}{median(seconds) * 1000:7.0f} ms")


def visit(browser, path, *, scripts):
    """Seconds until the page is laid out, and for two keystrokes in its filter."""
    with closing(browser.new_page(java_script_enabled=scripts)) as page:
        loading = timed(page.goto, path.as_uri()) + timed(page.locator("footer").bounding_box)
        return loading, *(page.evaluate(TYPE, text) for text in TYPED if scripts)


def main(count, as_synced):
    with TemporaryDirectory() as home:
        path = os.environ["PATH"]
        os.environ.clear()
        os.environ.update(HOME=home, PATH=path, OPENLOOPS_SOURCE="laptop")
        fill(count, as_synced=as_synced)
        out = Path(home, "page.html")
        command = [*OL, "dashboard", "--no-github", "--out", out]
        options = {"check": True, "capture_output": True}
        subprocess.run(command, **options)  # The first sync compares all the sessions.
        report("make the page", [timed(subprocess.run, command, **options) for _ in range(RUNS)])
        print(f"{'its size':34}{out.stat().st_size / 1e6:7.1f} MB")
        with chromium() as browser:
            visits = [visit(browser, out, scripts=True) for _ in range(RUNS)]
            for what, seconds in zip(STEPS, zip(*visits, strict=True), strict=True):
                report(what, seconds)
            plain = [visit(browser, out, scripts=False)[0] for _ in range(RUNS)]
            report("open it with scripts off", plain)


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdigit()]
    main(numbers[0] if numbers else 10_000, as_synced="--edited" not in sys.argv)
