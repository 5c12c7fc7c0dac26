"""The table for French. Its patterns are in the notation of `_european/wording.py`."""

from openloops.core.closing.cues import borrowed
from openloops.core.closing.cues._european import table_of
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.cues.french.headings import HEADINGS
from openloops.core.closing.cues.french.lexicon import LEXICON, TOPICS
from openloops.core.closing.cues.french.reports import REPORTS
from openloops.core.closing.cues.french.requests import REQUESTS
from openloops.core.closing.cues.french.unfinished import UNFINISHED

LANGUAGE = table_of(
    Wording(LEXICON, TOPICS, REQUESTS | UNFINISHED, HEADINGS, REPORTS), borrowed.TODO
)
