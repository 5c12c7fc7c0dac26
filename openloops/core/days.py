"""Days as people name them: `yesterday`, `monday` or `2026-08-27`."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta

from openloops.core.errors import UsageError
from openloops.core.times import span

# A loop that is snoozed until a day comes back in its morning, and not in the night before.
MORNING = time(6)

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_YEARS = range(1971, 2900)  # Some platforms cannot handle a time outside of these.


def since(text: str, now: datetime) -> datetime:
    """The time at which `--since` begins. `now` and the result are in the user's zone."""
    if day := _day_named(text, now.date(), ahead=False):
        return datetime.combine(day, time.min)
    return _time_written(text) or now - _span(text, "3d, 2w, yesterday, monday or 2026-08-27")


def until(text: str, now: datetime) -> datetime:
    """The time at which `--until` ends. A day that is named is included."""
    if day := _day_named(text, now.date(), ahead=False):
        return datetime.combine(day, time.max)
    return since(text, now)


def end_of_snooze(text: str, now: datetime) -> datetime:
    if day := _day_named(text, now.date(), ahead=True):
        return datetime.combine(day, MORNING)
    return _time_written(text) or now + _span(text, "12h, 3d, tomorrow, monday or 2027-03-01")


def is_a_time(text: str, now: datetime) -> bool:
    try:
        end_of_snooze(text, now)
    except UsageError:
        return False
    return True


def _day_named(text: str, today: date, *, ahead: bool) -> date | None:
    """A weekday's name means the next such day if `ahead`, and otherwise the latest one."""
    words = text.lower().replace("-", " ").split()
    is_qualified = len(words) == 2 and words[0] == ("next" if ahead else "last")
    name = words[-1] if len(words) == 1 or is_qualified else ""
    if name in _DAYS_FROM_TODAY:
        return today + timedelta(_DAYS_FROM_TODAY[name])
    for number, weekday in enumerate(_WEEKDAYS):
        if len(name) >= 3 and weekday.startswith(name):
            if ahead:
                return today + timedelta((number - today.weekday()) % 7 or 7)
            days_ago = (today.weekday() - number) % 7
            return today - timedelta(days_ago or (7 if is_qualified else 0))
    written = _time_written(text) if len(text.strip()) == len("2026-08-27") else None
    return written.date() if written else None


def _time_written(text: str) -> datetime | None:
    # An id may be all digits, and newer Pythons would read `20260827` as a date.
    if text[4:5] == "-":
        with suppress(ValueError):
            written = datetime.fromisoformat(text.strip().replace("Z", "+00:00"))
            return written if written.year in _YEARS else None
    return None


def _span(text: str, examples: str) -> timedelta:
    # `span` has the better message for a number with a doubtful unit.
    if not text.strip()[:1].isdigit() or "-" in text or "/" in text:
        raise UsageError(f"{text!r} is not a time; write it like {examples}")
    return timedelta(seconds=span(text))
