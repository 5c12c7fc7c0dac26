import pytest

from openloops.core.closing import read_closing

LONG = (
    "The nightly export writes its credentials to a log that every member of the organisation "
    "is able to download"
)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Pushed. Want me to **merge** `#41`?", "Want me to merge #41?"),
        ("Please review [the draft](https://example.com/d).", "Please review the draft."),
        ("Set `MY_API_KEY` in your `__init__.py`.", "Set MY_API_KEY in your __init__.py."),
        (
            "Done.\n\n## Next steps\n\n1. Add alerts\n2. Load test",
            "Next steps: Add alerts",
        ),
        ("Done. You need to run:\n\n```sh\n# once\nmake db\n```", "You need to run: make db"),
        ("Which do you prefer?\n\n- Redis\n- SQLite", "Which do you prefer? Redis; SQLite"),
        (
            "Two options:\n\n- Redis\n- SQLite\n\nBoth are cheap.\n\nWhich do you prefer?",
            "Which do you prefer? Redis; SQLite",
        ),
        (
            "### Option A: poll\nSimple.\n### Option B: push\nFast.\n\nShall I go with option B?",
            "Shall I go with option B? Option A: poll; Option B: push",
        ),
        ("- Bold\n- Plain\n\nWhich style do you prefer?", "Which style do you prefer? Bold; Plain"),
        ("Should I:\n1. Squash?\n2. Something else?", "Should I: Squash? Something else?"),
        ("The cache is never evicted. Want me to fix it?", None),
        ("Shall I patch the cache? Or redesign the store?", None),
        ("The query scans every row. It needs an index.", None),
        (
            "The lock is taken twice.\n\nSo there we can do:\n\n```\nlock()\n```\n\nWant me to?",
            "The lock is taken twice. Want me to?",
        ),
        (
            f"{LONG}. Want me to fix it?",
            f"Want me to fix it? ({LONG})",
        ),
        (
            f"{LONG}, so please rotate the deploy key.",
            f"… so please rotate the deploy key. ({LONG})",
        ),
        (
            f"Which do you prefer?\n\n- Keep the cache - {LONG}\n- Drop the cache - {LONG}",
            "Which do you prefer? Keep the cache; Drop the cache",
        ),
        (
            "Should I add a retry? Does the server even allow one?",
            None,
        ),
        ("- [x] API\n- [ ] UI\n- [ ] Docs", "To do: UI"),
    ],
)
def test_the_line_can_be_read_alone(text, line):
    assert read_closing(text).sentence == (line or text)


def test_a_long_list_is_cut_between_items():
    items = [f"Migrate the table_{number}_of_accounts" for number in range(30)]
    line = read_closing("Which one?\n" + "\n".join(f"- {item}" for item in items)).sentence
    shown = line.removeprefix("Which one? ").removesuffix(" …").split("; ")
    assert line.endswith(" …")
    assert shown == items[: len(shown)]
