"""What a person typed in Cursor, and when. The client puts its own context around that."""

import re
from datetime import datetime, timedelta, timezone

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# As in "Tuesday, Aug 25, 2026, 11:21 AM (UTC+8)".
_TIMESTAMP = re.compile(
    r"<timestamp>\s*(?:\w+, )?([A-Z][a-z]{2})[a-z]* (\d\d?), (\d{4}),? (?:at )?(\d\d?):(\d\d)"
    r"\s?([AP]M)? \(UTC(?:([+-])(\d\d?)(?::?(\d\d))?)?\)"
)
_OPEN, _CLOSE = "<user_query>", "</user_query>"


def typed_in(text: str) -> str:
    """The user's words, or "" if there is only context. The tags are not escaped inside them."""
    before, opened, rest = text.partition(_OPEN)
    if opened:
        return (rest.rpartition(_CLOSE)[0] if _CLOSE in rest else rest).strip()
    words = before.strip()
    if words.startswith("<timestamp>"):
        words = words.partition("</timestamp>")[2].strip()
    is_context = words.startswith("<") and words.endswith(">")
    return "" if is_context else words


def milliseconds_in(text: str) -> float | None:
    """When the prompt was sent, to the minute, if it says."""
    match = _TIMESTAMP.search(text.partition(_OPEN)[0])
    if match is None:
        return None
    month, day, year, hour, minute, half, sign, hours_ahead, minutes_ahead = match.groups()
    hours = int(hour) % 12 + (12 if half == "PM" else 0) if half else int(hour)
    ahead = timedelta(hours=int(hours_ahead or 0), minutes=int(minutes_ahead or 0))
    try:
        zone = timezone(-ahead if sign == "-" else ahead)
        when = datetime(
            int(year), _MONTHS.index(month) + 1, int(day), hours, int(minute), 0, 0, zone
        )
        return when.timestamp() * 1000
    except (ValueError, OverflowError):
        return None
