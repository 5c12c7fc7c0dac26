"""Timestamps and spans of time."""

import re
from datetime import datetime, timezone

from openloops.core.errors import UsageError

DAY = 86_400
_LATEST = 3.2e10  # About the year 2980. Some platforms cannot show a later time.
_LONGEST_SPAN = 36_500 * DAY  # A longer one could end past `_LATEST`.
_TOO_MANY_FOR_MONTHS = 60  # Anyone who writes `90m` means minutes.
_UNITS = {
    1: "s sec secs second seconds",
    60: "m min mins minute minutes",
    3600: "h hr hrs hour hours",
    DAY: "d day days",
    7 * DAY: "w wk wks week weeks",
    30 * DAY: "mo mos month months",
    365 * DAY: "y yr yrs year years",
}
_SECONDS_IN = {name: seconds for seconds, names in _UNITS.items() for name in names.split()}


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
        return text  # It is in that form already, as nearly all are.
    seconds = moment(text)
    return stamp(seconds) if seconds else ""


def span(text: str, *, usually_months: bool = False) -> float:
    """Seconds in a span such as `90m`, `3d`, `6mo` or `2 weeks`.

    A span that could be minutes or months is refused. That is any with a capital `M`, and where
    people often mean months, `6m` too.
    """
    match = re.fullmatch(r"(\d{1,5}(?:\.\d+)?) ?([A-Za-z]+)", text.strip())
    if not match or match[2].lower() not in _SECONDS_IN:
        raise UsageError(f"{text!r} is not a span of time; write it like 90min, 12h, 3d, 6mo or 1y")
    number, unit = match.groups()
    if unit == "M" or (unit == "m" and usually_months and float(number) < _TOO_MANY_FOR_MONTHS):
        raise UsageError(f"{text!r} could be minutes or months; write {number}min or {number}mo")
    return min(float(number) * _SECONDS_IN[unit.lower()], _LONGEST_SPAN)


def age(seconds: float) -> str:
    """A span in its largest whole unit, up to days: `5m`, `3d`."""
    unit = next((unit for unit in "dhm" if seconds >= _SECONDS_IN[unit]), "s")
    return f"{max(0, int(seconds // _SECONDS_IN[unit]))}{unit}"
