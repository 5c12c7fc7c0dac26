import pytest

from openloops.core.errors import UsageError
from openloops.core.times import DAY, span


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90m", 5400),
        ("6MIN", 360),
        ("1.5h", 5400),
        ("3D", 3 * DAY),
        ("2 weeks", 14 * DAY),
        ("6mo", 180 * DAY),
        ("6 Months", 180 * DAY),
        ("1y", 365 * DAY),
    ],
)
def test_a_span(text, seconds):
    assert span(text) == span(text, usually_months=True) == seconds


@pytest.mark.parametrize("text", ["6M", "6 M", "90M", "1.5M"])
def test_a_capital_m_is_refused_with_both_meanings(text):
    with pytest.raises(UsageError, match=r"write [\d.]+min or [\d.]+mo"):
        span(text)


def test_a_small_m_is_refused_only_where_months_are_usual():
    assert span("6m") == 360
    with pytest.raises(UsageError, match="minutes or months"):
        span("6m", usually_months=True)


@pytest.mark.parametrize("text", ["", "30", "d", "-3d", "5ms", "1d2h"])
def test_what_is_no_span(text):
    with pytest.raises(UsageError, match="not a span"):
        span(text)
