"""The table for Spanish. Its patterns are in the notation of `_european/wording.py`."""

from openloops.core.closing.cues._european import table_of
from openloops.core.closing.cues._european.wording import Wording
from openloops.core.closing.cues.spanish.headings import HEADINGS
from openloops.core.closing.cues.spanish.lexicon import LEXICON, TOPICS
from openloops.core.closing.cues.spanish.reports import REPORTS
from openloops.core.closing.cues.spanish.requests import REQUESTS
from openloops.core.closing.cues.spanish.unfinished import UNFINISHED

LANGUAGE = table_of(Wording(LEXICON, TOPICS, REQUESTS | UNFINISHED, HEADINGS, REPORTS))
