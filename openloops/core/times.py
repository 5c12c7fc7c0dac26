"""Timestamps and spans of time."""

import re
from datetime import datetime, timezone

from openloops.core.errors import UsageError

DAY = 86_400
_LATEST = 3.2e10  # about the year 2980, the last that every platform can show
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": DAY, "w": 7 * DAY}


def moment(stamp: str) -> float:
    """Seconds since the epoch of an ISO timestamp (UTC unless it says otherwise), or 0."""
    try:
        parsed = datetime.fromisoformat(stamp.replace("Z", "+00:00"))
        seconds = (parsed if parsed.tzinfo else parsed.replace(tzinfo=timezone.utc)).timestamp()
    except (ValueError, OverflowError):
        return 0.0
    return seconds if 0 < seconds < _LATEST else 0.0


def stamp(seconds: float) -> str:
    """The form that transcripts use: UTC, with milliseconds."""
    when = datetime.fromtimestamp(seconds, timezone.utc)
    return when.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def in_utc(text: str) -> str:
    """A timestamp in the form that sorts as text, or "" if it is none."""
    if len(text) == 24 and text[23] == "Z" and text[10] == "T":
        return text
    seconds = moment(text)
    return stamp(seconds) if seconds else ""


def span(text: str) -> float:
    """Seconds in a span such as `90m`, `3d` or `2 weeks`."""
    match = re.fullmatch(
        r"(\d{1,5}(?:\.\d+)?) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)",
        text.strip().lower(),
    )
    if not match:
        raise UsageError(f"{text!r} is not a span of time; write it like 90m, 12h, 3d or 2w")
    return min(float(match[1]) * _UNITS[match[2][0]], 36_500 * DAY)


def age(seconds: float) -> str:
    """A span in its largest whole unit, up to days: `5m`, `3d`."""
    unit = next((unit for unit in "dhm" if seconds >= _UNITS[unit]), "s")
    return f"{max(0, int(seconds // _UNITS[unit]))}{unit}"
