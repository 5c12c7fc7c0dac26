"""Model-written English closings in many styles, and model-made labels for real ones.

replies/     whole replies, each under a line `=== label kind`. The cues were tuned on these.
unseen.txt   the same, but only for measuring: whoever changes the cues must not read it.
european/    whole replies in French, German, Portuguese, Russian and Spanish.
loops.txt    sentences that leave something open, many of them only by implication.
reports.txt  sentences that open a finished reply.
asides.txt   sentences of a finished report, many with a word that sounds open.
answers.txt  sentences of an explanation, likewise.
labels.tsv   labels for real closings that are not distributed, by the start of their SHA-256.
"""

import re
from pathlib import Path

HERE = Path(__file__).resolve().parent


def sentences(name):
    return (HERE / f"{name}.txt").read_text("utf-8").splitlines()


def replies(pattern="replies/*.txt"):
    for path in sorted(HERE.glob(pattern)):
        parts = re.split(r"(?m)^=== (\w+) \w+\n", path.read_text("utf-8"))
        for label, text in zip(parts[1::2], parts[2::2], strict=True):
            yield {"label": label, "text": text.strip()}
