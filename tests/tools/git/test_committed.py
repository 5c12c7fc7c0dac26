"""Loops that ask for a commit."""

import re
import shutil

import pytest

import openloops
from tests.repositories import AFTER, BEFORE, Clone, delete_transcripts, loop, ran, state
from tests.transcripts import data_dir, user

ASKS = "The discounts work now. Shall I commit these changes?"
EDITS = {"cart.py": "cart\ndiscounts\n", "rules/sale.py": "sale\n"}
INTERRUPTION = [user("[Request interrupted by user]")]


def test_it_settles_once_every_edited_file_is_committed(shop):
    shop.session(EDITS, ASKS)
    assert (loop()["state"], loop()["evidence"]) == ("open", "")
    shop.commit("Discount the cart", ["cart.py"])
    assert loop()["state"] == "open"
    assert "1 of the 2 files" in loop()["evidence"] and "rules/sale.py" in loop()["evidence"]
    shop.commit("Add the sale", at=AFTER + 1)
    short = shop.git("rev-parse", "--short=7", "HEAD").strip()
    assert loop()["state"] == "settled"
    assert (
        loop()["evidence"] == f"The 2 files that it edited were committed, by {short}: Add the sale"
    )


def test_a_list_sees_the_commit_without_a_sync_or_the_transcript(shop):
    shop.session(EDITS, ASKS)
    openloops.sync()
    delete_transcripts()
    shop.commit("Add discounts")
    assert [row["state"] for row in openloops.loops(state="all")["rows"]] == ["settled"]


def test_the_evidence_outlives_the_clone_and_the_user_can_overrule_it(shop):
    shop.session(EDITS, ASKS)
    shop.commit("Add discounts")
    assert state() == "settled"
    shutil.rmtree(shop.folder)
    assert state() == "settled"
    openloops.reopen(loop()["id"])
    assert state() == "open"


@pytest.mark.parametrize("clean", [("stash", "-u"), ("reset", "--hard")])
def test_a_clean_work_tree_and_another_commit_prove_nothing(shop, clean):
    shop.session({"cart.py": "discounts\n"}, ASKS)
    shop.git(*clean)
    shop.commit("Fix the tax", {"tax.py": "more tax\n"})
    assert state() == "open"


def test_an_edit_that_lies_in_a_stash_is_not_in_a_later_commit_of_its_file(shop):
    shop.session({"cart.py": "discounts\n"}, ASKS)
    shop.git("stash", at=AFTER - 1)
    shop.commit("An urgent fix", {"cart.py": "urgent\n"})
    assert state() == "open"


def test_the_users_own_commit_that_was_pulled_in_does_not_count(shop, home):
    other = shop.worktree(home / "other", "other")
    shop.session({"cart.py": "cart\ndiscounts\n"}, ASKS)
    other.commit("Work of another session", {"cart.py": "header\n\n\ncart\n"})
    shop.git("merge", "--autostash", "other")
    assert state() == "open"


def test_a_file_is_followed_when_the_session_moves_or_unstages_it(shop):
    moves = ran("mv draft.py sale.py && git restore --staged tax.py")
    shop.session({"draft.py": "x\n", "tax.py": "y\n", "cart.py": "z\n"}, moves, ASKS)
    (shop.folder / "draft.py").rename(shop.folder / "sale.py")
    for name in ("cart.py", "sale.py", "tax.py"):
        assert state() == "open"
        shop.commit(f"Change {name}", [name])
    assert "The 3 files" in loop()["evidence"]


def test_a_commit_of_only_a_part_of_the_file_leaves_it_open(shop):
    shop.session({"cart.py": "cart\none\ntwo\n"}, ASKS)
    shop.put({"cart.py": "cart\none\n"})
    shop.git("add", "cart.py")
    shop.put({"cart.py": "cart\none\ntwo\n"})
    shop.git("commit", "-m", "One half")
    assert state() == "open"
    shop.commit("The other half", at=AFTER + 1)
    assert state() == "settled"


def test_later_edits_do_not_undo_the_commit(shop):
    shop.session(EDITS, ASKS)
    shop.commit("Add discounts")
    shop.git("gc")  # The clock of the file system has to move on.
    shop.put({"cart.py": "something new\n"})
    assert state() == "settled"


def test_files_that_git_cannot_track_are_left_out(shop):
    others = {"debug.log": "x", "../scratch.txt": "x", "../../.claude/plans/a.md": "x", "t.sh": "x"}
    shop.session({**EDITS, **others}, ran("bash t.sh && rm -f t.sh"), ASKS)
    shop.commit("Add discounts", list(EDITS))
    assert "The 2 files" in loop()["evidence"]


def test_a_tracked_file_counts_though_it_matches_an_ignored_pattern(shop):
    shop.put({"sample.log": "a"})
    shop.git("add", "-f", "sample.log")
    shop.git("commit", "-m", "Add a sample", at=BEFORE)
    shop.session({"sample.log": "b", **EDITS}, ASKS)
    shop.commit("Add discounts", list(EDITS))
    assert state() == "open"


def test_a_file_that_was_renamed_in_the_commit_counts(shop):
    shop.session({"cart.py": "discounts\n"}, ASKS)
    shop.git("mv", "cart.py", "basket.py")
    shop.commit("Rename the cart")
    assert state() == "settled"


@pytest.mark.parametrize("name", ["--help", ":(glob)*.py", "a b/café `x`.py", "$(touch x).py"])
def test_a_file_name_is_only_a_name(shop, name):
    shop.session({name: "x\n"}, ASKS)
    shop.commit("Fix the tax", {"tax.py": "more\n"})
    assert state() == "open"
    shop.commit("Add it", [name], at=AFTER + 1)
    assert state() == "settled"


def test_line_ends_that_git_converts_are_no_difference(shop):
    shop.git("config", "core.autocrlf", "true")
    shop.session({"cart.py": "one\r\ntwo\r\n"}, ASKS)
    shop.commit("Add discounts")
    assert state() == "settled"


def test_an_amend_counts_and_a_rebase_of_an_older_commit_does_not(shop):
    shop.commit("Older work", {"cart.py": "older\n"}, at=BEFORE + 1)
    shop.session({"cart.py": "discounts\n"}, ASKS)
    shop.git("rebase", "--autostash", "--force-rebase", "origin/main")
    assert state() == "open"
    shop.git("commit", "-a", "--amend", "--no-edit", at=AFTER + 1)
    assert state() == "settled"


def test_a_commit_that_was_undone_does_not_count(shop):
    shop.session(EDITS, ASKS)
    shop.commit("Add discounts")
    shop.git("reset", "HEAD~")
    assert state() == "open"


@pytest.mark.parametrize("checkout", [("-b", "sale"), ("--detach",)])
def test_it_may_be_committed_on_a_new_branch_or_on_none(shop, checkout):
    shop.session(EDITS, ASKS)
    shop.git("checkout", *checkout)
    shop.commit("Add discounts")
    assert state() == "settled"


def test_a_commit_to_the_same_file_from_elsewhere_does_not_count(shop, home):
    other = shop.worktree(home / "other", "other")
    shop.session({"cart.py": "discounts\n"}, ASKS)
    other.commit("Work of another session", {"cart.py": "other\n"})
    assert state() == "open"
    other.git("reset", "--soft", "main")
    other.commit("Work of a colleague", author="Kim <kim@example.com>")
    other.git("push", "origin", "other:main")
    shop.git("stash")
    shop.git("pull", "--ff-only")
    assert state() == "open"


def test_an_edit_after_the_sessions_own_commit_needs_another(shop):
    output = shop.commit("First try", {"cart.py": "first\n"}, at=3)
    commits = ran("git commit -am 'First try'", output)
    shop.session({"cart.py": "first\n"}, commits, {"cart.py": "second\n"}, ASKS)
    assert state() == "open"
    shop.commit("Second try")
    assert state() == "settled"


def test_edits_that_it_did_not_record_cannot_be_checked(shop):
    shop.session(ran("sed -i s/a/b/ cart.py"), ASKS)
    shop.commit("Fix the tax", {"tax.py": "more\n"})
    assert loop()["state"] == "open" and "recorded no edit" in loop()["evidence"]


def test_edits_in_a_second_repository_keep_it_open(shop):
    Clone.new("billing")
    shop.session({"../billing/tax.py": "x\n", **EDITS}, ASKS)
    shop.commit("Add discounts")
    assert loop()["state"] == "open" and "more than one work tree" in loop()["evidence"]


def test_a_session_may_start_below_or_above_the_repository(shop):
    shop.session(EDITS, ASKS, name="below", folder=shop.folder / "rules")
    shop.session(EDITS, ASKS, name="above", folder=shop.folder.parent)
    assert (state("below"), state("above")) == ("open", "open")
    shop.commit("Add discounts")
    assert (state("below"), state("above")) == ("settled", "settled")


@pytest.mark.parametrize(
    "folder",
    ["code/shop/.claude/worktrees/a", "code/shop.worktrees/a", "worktrees/shop/a", "code/shop-a"],
)
@pytest.mark.parametrize("is_committed", [True, False])
def test_the_worktree_may_be_gone(shop, home, folder, is_committed):
    shop.session("All done.", name="earlier")
    worktree = shop.worktree(home / folder, "sale")
    worktree.session(EDITS, ASKS)
    if is_committed:
        worktree.commit("Add discounts")
    shop.commit("Other work on the cart", {"cart.py": "other\n"})
    shop.git("worktree", "remove", "--force", worktree.folder)
    assert state() == ("settled" if is_committed else "open")


def test_a_missing_clone_is_a_note_until_it_is_back(shop, home):
    shop.session(EDITS, ASKS)
    shop.commit("Add discounts")
    shop.folder.rename(home / "away")
    assert loop()["state"] == "open"
    assert loop()["evidence"] == "Not checked: no git repository was found for ~/code/shop."
    (home / "away").rename(shop.folder)
    assert state() == "settled"


def test_a_neighbour_with_a_similar_name_is_not_the_missing_clone(shop):
    gone = Clone.new("shop-admin")
    gone.session(EDITS, ASKS)
    shutil.rmtree(gone.folder)
    shop.commit("Add discounts", EDITS)
    assert loop()["state"] == "open" and "no git repository" in loop()["evidence"]


def test_an_older_digest_is_checked_by_its_list_of_files(shop):
    shop.session(EDITS, ASKS)
    openloops.sync()
    delete_transcripts()
    digest = data_dir() / "digests/laptop/open/s1.md"
    older, count = re.subn(r"(?s)## What to look for in git.*?\n\n(?=## )", "", digest.read_text())
    digest.write_text(re.sub(r"\nloops: .*", "", older))
    assert (count, state()) == (1, "open")
    shop.commit("Add discounts")
    assert state() == "settled"


def test_an_interrupted_turn_whose_work_was_committed(shop):
    shop.session(EDITS, INTERRUPTION)
    shop.session({"tax.py": "half\n"}, INTERRUPTION, name="half")
    shop.session(EDITS, "Done.", [user("now add coupons")], "I will.", INTERRUPTION, name="new")
    assert state() == "open"
    shop.commit("Add discounts", list(EDITS))
    shop.commit("WIP: tax")
    assert (state(), state("half"), state("new")) == ("settled", "open", "open")


def test_a_turn_that_crashed_is_settled_only_if_it_was_to_commit(shop):
    shop.session(EDITS, "Done.", [user("ok, commit this")], ran("git status"))
    shop.session(EDITS, ran("make"), name="crashed")
    assert state() == "open"
    shop.commit("Add discounts")
    assert (state(), state("crashed")) == ("settled", "open")
