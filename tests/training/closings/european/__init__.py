"""Model-written and model-labelled closings, in a file for each of five European languages.

Each reply stands under a line `=== label`. The label is `finished`, or else the weight of the
reply's weightiest loop. Any words after it are those that the loop has to quote.
"""

import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
LANGUAGES = sorted(path.stem for path in HERE.glob("*.txt"))


def replies(language):
    """The replies, in the form that `tests.benchmarks.closings` scores."""
    parts = re.split(r"(?m)^=== (\w+) ?(.*)\n", (HERE / f"{language}.txt").read_text("utf-8"))
    for label, words, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        is_finished = label == "finished"
        yield {
            "label": "finished" if is_finished else "open",
            "text": text.strip(),
            "loops": [] if is_finished else [{"weight": label, "text": words or text}],
        }
