"""Whether time follows length, on texts built against the patterns.

python -m tests.benchmarks.linear

Eight times the text should take about 8 times as long; a quadratic search takes 64.
"""

import time

from openloops.core.closing import read_closing
from openloops.core.repeats.fingerprints import Masker, signature
from openloops.core.repeats.reports import read_report
from openloops.core.repeats.runners import FAMILIES, RUNNERS
from openloops.core.scrub import mask
from tests.transcripts import session_of, user

SIGNS = "\n".join(sign for runner in RUNNERS for sign in runner.signs) + "\ns)\nms\ns] "
PROSE = (
    *("a", "`", "``a", '"', "“", "*a ", "_a b ", "[](", "'a ", "~~a", ". ", "a? ", "- a\n", "|\n"),
    *("if you ", "not ", "tests fail ", "let me know ", "safe to close ", "- [ ] a\n", "é"),
    *("needs a ", "it will. ", "1 of 2 ", "so, you must ", "- a?\n", "next:\n"),
    *(
        "Remaining:\n- a\n",
        "rotate it, ",
        "Which?\n",
        "Two things remain:\n",
        "需要",
        "vous devez ",
    ),
)
LEADS = ("", " × ", "● ", "  ✕ ", "✗ ", "ok 1 - ", " ↓ ", "Tests: 1 failed ")
OUTPUT = (" ", "1", " > ", " › ", " (1", "(1,", "a.", ", 1 a", "\n")
SECRETS = ("a-", "key=", "token: ", "://a:", "@", "sk-", "eyJ.", "/home", "-Users", "pass ", "-p")
MARKUP = ("<attachment>", "<system-reminder>", "</system-reminder>", "<command-name>")


def read_output(text):
    read_report(f"{text}\n{SIGNS}", Masker({}), FAMILIES)
    signature(f"{text}\n{SIGNS}")


READERS = {
    "closing words": (read_closing, [("Please see _this ", unit) for unit in PROSE]),
    "test output": (read_output, [(lead, unit) for lead in LEADS for unit in OUTPUT]),
    "scrubber": (lambda text: mask(text, {}), [("", unit) for unit in (*SECRETS, *PROSE)]),
    "prompt": (lambda text: session_of([user(text)]), [("", unit) for unit in MARKUP]),
}


def seconds(read, lead, unit, size):
    text, times = lead + unit * (size // len(unit)), []
    for number in range(3):
        started = time.process_time()
        read(f"{text} {number}")  # The scrubber remembers a text that it has seen.
        times.append(time.process_time() - started)
    return min(times)


if __name__ == "__main__":
    for name, (read, texts) in READERS.items():
        pairs = [(seconds(read, *text, 64_000), seconds(read, *text, 8000)) for text in texts]
        growth = max(long / short for long, short in pairs)
        print(f"{name}: at worst {growth:.1f}x the time; {max(pairs)[0] * 1000:.0f} ms for 64 kB")
