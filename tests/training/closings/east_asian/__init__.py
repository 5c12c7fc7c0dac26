"""Model-written, model-labelled replies in Chinese, Japanese and Korean, used to tune the cues.

Each stands under a line `=== label prompt`, and is followed by a line `weight: words` for each of
its loops. `sentences.tsv` has words that follow a plain report of work, and leave it open or not.
"""

import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
_LOOP = re.compile(r"(?m)^(must|routine|optional): (.+)\n")


def replies(language):
    parts = re.split(r"(?m)^=== (\w+) (.+)\n", (HERE / f"{language}.txt").read_text("utf-8"))
    for label, prompt, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        loops = [{"weight": weight, "text": text} for weight, text in _LOOP.findall(body)]
        yield {"label": label, "prompt": prompt, "text": _LOOP.sub("", body), "loops": loops}


def sentences():
    """The language, the label and the text of each line of `sentences.tsv`."""
    return [line.split("\t") for line in (HERE / "sentences.tsv").read_text("utf-8").splitlines()]
