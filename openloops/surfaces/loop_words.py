"""How a loop is worded and coloured, so that the inbox, the dashboard and the log agree."""

from openloops.core.digest.labels import lead_in_of
from openloops.core.digest.rows import Row
from openloops.core.loops.lists import LoopRow
from openloops.surfaces.views._rows import colour_of


def text_of_loop(row: LoopRow) -> str:
    """Its text, after a word on what that text is where its kind does not say."""
    lead_in = lead_in_of(_described(row))
    return f"({lead_in}) {row['text']}" if lead_in else row["text"]


def colour_of_loop(row: LoopRow) -> str:
    return colour_of(_described(row))


def _described(row: LoopRow) -> Row:
    return {"kind": row["kind"], "rule": row["rule"], "confidence": row["confidence"]}
