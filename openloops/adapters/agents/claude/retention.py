"""When Claude Code deletes a transcript. It goes by the time at which the file was last written."""

import math
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from openloops.adapters.agents import Transcript
from openloops.adapters.agents.claude.files import COWORK
from openloops.adapters.agents.claude.settings import managed_settings, user_settings
from openloops.core.times import DAY

DEFAULT_DAYS = 30
# Every message names the program that wrote it, so this much at each end of a file is enough.
_END_BYTES = 2**16
_FIELD = b'"entrypoint":'
_DESKTOP_ENTRYPOINT = _FIELD + rb' ?"(?:claude-desktop|local-agent)[\w-]*"'


class Retention(NamedTuple):
    """How many days a profile keeps an untouched transcript."""

    days: float
    desktop_days: float  # For a session of the desktop app or of Cowork. It may be infinite.

    @classmethod
    def of(cls, profile: Path) -> "Retention":
        managed = managed_settings(profile)
        if imposed := _days(managed.get("cleanupPeriodDays")):
            return cls(imposed, imposed)  # An organisation's period spares no session.
        settings = {**user_settings(profile), **managed}
        days = _days(settings.get("cleanupPeriodDays")) or DEFAULT_DAYS
        desktop_days = _days(settings.get("desktopSessionCleanupPeriodDays")) or math.inf
        return cls(days, max(days, desktop_days))

    def deletion(self, transcript: Transcript, before: float) -> float | None:
        """When the transcript may be deleted, or None if that is not before the given time."""
        when = transcript.modified + self.days * DAY
        if when < before and self.desktop_days != self.days and _is_from_desktop(transcript):
            when = transcript.modified + self.desktop_days * DAY
        return when if when < before else None


def _days(setting: object) -> float | None:
    if isinstance(setting, int | float) and not isinstance(setting, bool) and setting > 0:
        return min(setting, 10**6)  # A larger whole number might not fit in a float.
    return None


def _is_from_desktop(transcript: Transcript) -> bool:
    """Whether the desktop app or Cowork began the session, or was the last to write to it."""
    if os.path.basename(transcript.root) == COWORK:
        return True
    with suppress(OSError), open(transcript.path, "rb") as file:
        start = file.read(_END_BYTES)
        file.seek(max(0, transcript.size - _END_BYTES))
        end = file.read(_END_BYTES)
        # Where the field is missing, the slice is a single byte, which cannot match.
        first_and_last = (start[start.find(_FIELD) :], end[end.rfind(_FIELD) :])
        return any(re.match(_DESKTOP_ENTRYPOINT, text) for text in first_and_last)
    return False
