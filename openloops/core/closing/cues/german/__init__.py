"""The table for German. Its patterns are in the notation of `_european/wording.py`."""

from openloops.core.closing.cues import borrowed
from openloops.core.closing.cues._european import table_of
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.cues.german.headings import HEADINGS
from openloops.core.closing.cues.german.lexicon import LEXICON, TOPICS
from openloops.core.closing.cues.german.reports import REPORTS
from openloops.core.closing.cues.german.requests import REQUESTS
from openloops.core.closing.cues.german.unfinished import UNFINISHED

LANGUAGE = table_of(
    Wording(LEXICON, TOPICS, REQUESTS | UNFINISHED, HEADINGS, REPORTS), borrowed.TODO
)
