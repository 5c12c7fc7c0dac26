"""The loops of whole replies, from the model-written files in cases/."""

from pathlib import Path

import pytest

from openloops.core.closing import loops_in

CASES = Path(__file__).parent / "cases"
REPORT = """\
Added the checkout flow.

## Changes

- The cart is stored in the session
- Prices come from the catalogue
{item}
- Totals include tax
- The receipt lists each line

{paragraph}

## Files

- `cart.py` holds the model
- `views.py` holds the pages
- `urls.py` holds the routes
- `forms.py` holds the address form
- `tax.py` holds the rates
- `mail.py` holds the receipt

All 31 tests pass.
"""


def replies():
    """Under "=== name": a prompt after ">>>", the reply, and each loop after "-->"."""
    for case in (CASES / "replies.txt").read_text("utf-8").split("=== ")[1:]:
        name, *lines = case.splitlines()
        prompt = "".join(line[4:] for line in lines if line.startswith(">>> "))
        text = "\n".join(line for line in lines if not line.startswith((">>> ", "--> ")))
        loops = [line[4:].split(": ", 1) for line in lines if line.startswith("--> ")]
        yield pytest.param(prompt, text, loops, id=name)


@pytest.mark.parametrize(("prompt", "text", "expected"), list(replies()))
def test_a_reply_gives_its_loops(prompt, text, expected):
    loops = loops_in(text, prompt)
    described = [f"{loop.weight} {loop.kind} {loop.topic or '-'}" for loop in loops]
    assert described == [description for description, _ in expected]
    for loop, (_, words) in zip(loops, expected, strict=True):
        assert loop.sure
        assert words in loop.text


def test_the_report_that_holds_the_asides_is_finished_without_them():
    assert loops_in(REPORT.format(item="", paragraph="")) == []


@pytest.mark.parametrize("line", (CASES / "asides.txt").read_text("utf-8").splitlines())
@pytest.mark.parametrize("as_item", [False, True])
def test_an_aside_is_found_in_the_middle_of_a_report(line, as_item):
    topic, aside = line.split(" | ")
    places = (
        {"item": f"- {aside}", "paragraph": ""} if as_item else {"item": "", "paragraph": aside}
    )
    [loop] = loops_in(REPORT.format(**places))
    assert (loop.weight, loop.topic or "-") == ("must", topic)
    assert aside.replace("`", "") in loop.text
    assert loop.source.endswith(aside)


def test_an_item_names_the_heading_that_gives_it_its_meaning():
    [loop] = loops_in("Done.\n\nQuick confirmation questions:\n1. Is the old API still in use?")
    assert (loop.heading, loop.rule) == ("Quick confirmation questions", "decisions")


def test_a_document_is_shown_by_its_weightiest_loops():
    ideas = "\n".join(f"- Idea number {number}" for number in range(30))
    loops = loops_in(f"Done.\n\n## Future work\n{ideas}\n\nYou need to rotate the key.")
    assert len(loops) == 15
    assert (loops[-1].weight, loops[-1].topic) == ("must", "secret")


@pytest.mark.parametrize("line", (CASES / "topics.txt").read_text("utf-8").splitlines())
def test_a_loop_after_finished_work_has_its_weight_and_topic(line):
    expected, sentence = line.split(" | ")
    [loop] = loops_in(f"Fixed the parser. {sentence}")
    assert f"{loop.weight} {loop.topic or '-'}" == expected
