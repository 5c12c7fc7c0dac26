import pytest

from openloops.core.agents.wrappers import beside_pastes, persons_words

PASTE = '<pasted_content id="a1b2">\nTypeError: x\n</pasted_content id="a1b2">'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<system-instruction>Rename the branch.</system-instruction>\nfix it", "fix it"),
        ('fix it\n\n<hook_context event="a">ran</hook_context>', "fix it"),
        ("<ide_cursor line='3'/> <system-note>a</system-note>fix it", "fix it"),
        ('<cross-session-message from="a">hi</cross-session-message>', ""),
        ('{"task_id": "b1", "task_type": "local_bash"}', ""),
        (PASTE, "TypeError: x"),
    ],
)
def test_what_a_program_added_is_taken_off(text, words):
    assert persons_words(text) == words


@pytest.mark.parametrize(
    "text",
    [
        "<task>Fix the cart</task>",
        "<task_description>Fix the cart</task_description>",
        "<error_message>No such file</error_message>",
        "<my-button>Save</my-button>",
        "<system>You are terse.</system> Is this a good prompt?",
        "why is it called <system-instruction>x</system-instruction>",
        '{"error": "Car validation failed"}',
        '{\n  "task_type": "email"\n}',
        "<system-note>" * 20_000,
    ],
    ids=range(9),
)
def test_what_people_type_or_paste_is_kept(text):
    assert persons_words(text) == text


def test_the_words_beside_a_paste():
    assert beside_pastes(f"{PASTE}\nwhy does checkout crash") == "why does checkout crash"
    assert beside_pastes("nothing was pasted") == ""
