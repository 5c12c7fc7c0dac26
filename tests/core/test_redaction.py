from hypothesis import given
from hypothesis import strategies as st

from openloops.core.redaction import redacted_spans, redaction_of
from openloops.core.text import one_line

TEXT = st.text("ab \n", max_size=12)


@given(TEXT, TEXT.map(str.strip).filter(bool), TEXT)
def test_a_value_is_found_in_any_surroundings_and_nothing_else_is(before, value, after):
    text = before + value + after
    spans = list(redacted_spans(redaction_of(value, "salt"), text))
    assert (len(before), len(before) + len(value)) in spans
    assert {one_line(text[start:end]) for start, end in spans} == {one_line(value)}


def test_two_records_of_one_value_have_nothing_but_its_shape_in_common():
    one, other = (redaction_of("two words", salt) for salt in ("a", "b"))
    assert one.sha256 != other.sha256 and one[2:] == other[2:] == (9, 2)
