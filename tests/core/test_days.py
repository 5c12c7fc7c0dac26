from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openloops.core import days
from openloops.core.errors import UsageError

WEDNESDAY = datetime(2027, 1, 6, 23, 50)


@pytest.mark.parametrize(
    ("text", "since", "until"),
    [
        ("today", "01-06 00:00", "01-06 23:59"),
        (" Yesterday ", "01-05 00:00", "01-05 23:59"),
        ("mon", "01-04 00:00", "01-04 23:59"),
        ("wednesday", "01-06 00:00", "01-06 23:59"),
        ("last wednesday", "12-30 00:00", "12-30 23:59"),
        ("Thurs", "12-31 00:00", "12-31 23:59"),
        ("2027-01-02", "01-02 00:00", "01-02 23:59"),
        ("2027-01-02 14:30", "01-02 14:30", "01-02 14:30"),
        ("2d", "01-04 23:50", "01-04 23:50"),
    ],
)
def test_a_day_in_the_past_is_included_whole(text, since, until):
    assert f"{days.since(text, WEDNESDAY):%m-%d %H:%M}" == since
    assert f"{days.until(text, WEDNESDAY):%m-%d %H:%M}" == until


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("tomorrow", "01-07 06:00"),
        ("monday", "01-11 06:00"),
        ("next monday", "01-11 06:00"),
        ("wed", "01-13 06:00"),
        ("2027-03-01", "03-01 06:00"),
        ("12h", "01-07 11:50"),
    ],
)
def test_a_snooze_ends_in_the_morning_of_a_day_to_come(text, end):
    assert f"{days.end_of_snooze(text, WEDNESDAY):%m-%d %H:%M}" == end


@pytest.mark.parametrize("text", ["", "mo", "1/2/2027", "2027-02-30", "0001-01-01", "20270301"])
def test_what_is_no_time_is_refused(text):
    assert not days.is_a_time(text, WEDNESDAY)


@given(st.text("0123456789-:T dwmonay+Z", max_size=25))
def test_any_text_gives_a_time_or_a_usage_error(text):
    for read in (days.since, days.until, days.end_of_snooze):
        try:
            assert read(text, WEDNESDAY).year > 1900
        except UsageError as error:
            assert repr(text) in str(error)
