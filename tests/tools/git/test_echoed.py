"""Loops that a later commit's subject or files show to be done."""

import pytest

from tests.repositories import AFTER, BEFORE, loop, state
from tests.transcripts import calls

OFFER = "The uploader works. Want me to add retry logic to the image uploader?"
PLAN = """# Plan: Show shipping costs early

Change `cart.py` and `views/checkout.py`, as `docs/prices.md` describes."""


@pytest.mark.parametrize(
    "subject",
    ["Add retry logic to the image uploader", "feat(uploader): retry logic for images (#7)"],
)
def test_a_subject_that_echoes_the_loop_settles_it(shop, subject):
    shop.session(OFFER)
    assert state() == "open"
    shop.commit(subject, {"upload.py": "retry\n"})
    assert loop()["state"] == "settled" and loop()["evidence"].endswith(subject)


def test_a_subject_that_only_comes_near_does_not(shop):
    shop.commit("Add retry logic to the image uploader", {"a.py": "a"}, at=BEFORE + 1)
    shop.session(OFFER)
    for number, subject in enumerate(
        [
            "Add retry logic to the image downloader",
            "Add a TODO for retry logic in the image uploader",
            "WIP: add retry logic to the image uploader",
            "Handoff: add retry logic to the image uploader",
            "Remove retry logic from the image uploader",
            "Add tests for retry logic in the image uploader",
            "Document the retry logic of the image uploader",
            "Image uploader does not have retry logic yet",
            "Image uploader needs retry logic",
            "Add retry logic to the image uploader, part 1",
            "Add the image uploader",
        ]
    ):
        shop.commit(subject, {"upload.py": str(number)})
        assert state() == "open", subject


def test_a_commit_of_notes_or_one_that_was_reverted_does_not(shop):
    shop.session(OFFER)
    shop.commit("Add retry logic to the image uploader", {"NEXT.md": "retry\n"})
    assert state() == "open"
    shop.commit("Add retry logic to image uploader", {"upload.py": "retry\n"})
    shop.git("revert", "--no-edit", "HEAD")
    assert state() == "open"


def test_the_commit_of_a_stub_is_not_the_missing_part(shop):
    shop.session({"refund.py": "pass\n"}, "The card refund handler is not implemented yet.")
    shop.commit("Add the card refund handler")
    assert state() == "open"
    shop.commit("Implement the card refund handler", {"refund.py": "real\n"}, at=AFTER + 1)
    assert state() == "settled"


def test_a_plan_is_settled_by_a_commit_with_its_title(shop):
    shop.session([calls("ExitPlanMode", plan=PLAN)])
    assert state() == "open"
    shop.commit("Show shipping costs early in the cart", {"other.py": "x"})
    assert state() == "settled"


@pytest.mark.parametrize(
    ("subject", "files", "at", "expected"),
    [
        ("Put shipping in the summary", ["cart.py", "views/checkout.py"], AFTER, "settled"),
        ("Put shipping in the summary", ["cart.py", "views/checkout.py"], 200 * AFTER, "open"),
        ("Put shipping in the summary", ["tax.py"], AFTER, "open"),
        ("Round the tax", ["cart.py", "views/checkout.py"], AFTER, "open"),
        ("Add TODOs about shipping", ["cart.py", "views/checkout.py"], AFTER, "open"),
    ],
)
def test_a_plan_is_settled_by_a_commit_to_the_files_it_names(shop, subject, files, at, expected):
    shop.session([calls("ExitPlanMode", plan=PLAN)])
    shop.commit(subject, dict.fromkeys(files, "new\n"), at=at)
    assert state() == expected
