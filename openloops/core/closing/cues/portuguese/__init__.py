"""The table for Portuguese. Its patterns are in the notation of `_european/wording.py`."""

from openloops.core.closing.cues._european import table_of
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.cues.portuguese.headings import HEADINGS
from openloops.core.closing.cues.portuguese.lexicon import LEXICON, TOPICS
from openloops.core.closing.cues.portuguese.reports import REPORTS
from openloops.core.closing.cues.portuguese.requests import REQUESTS
from openloops.core.closing.cues.portuguese.unfinished import UNFINISHED

LANGUAGE = table_of(Wording(LEXICON, TOPICS, REQUESTS | UNFINISHED, HEADINGS, REPORTS))
