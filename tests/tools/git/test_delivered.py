"""Loops that ask for a push, a pull request or a merge."""

import pytest

from tests.repositories import AFTER, BEFORE, loop, ran, state

PUSH = "I committed the discounts. Want me to push?"
MERGE = "The branch is ready. Shall I merge it?"
OPEN_ONE = "I committed the discounts. Want me to open a pull request?"
EDITS = {"cart.py": "cart\ndiscounts\n", "sale.py": "sale\n"}


def test_a_push_settles_it(shop):
    shop.committing_session(PUSH, EDITS)
    assert state() == "open"
    shop.git("push", "origin", "main:backup")
    assert state() == "open"
    shop.git("push")
    assert loop()["state"] == "settled" and loop()["evidence"].endswith("is on origin/main.")


def test_commit_and_push_takes_both(shop):
    shop.session(EDITS, "The discounts work. Want me to commit and push?")
    shop.commit("Add discounts")
    assert state() == "open"
    shop.git("push")
    assert state() == "settled"


def test_it_may_be_rebased_before_the_push(shop):
    shop.committing_session(PUSH, EDITS)
    shop.git("rebase", "--force-rebase", "origin/main")
    shop.git("reflog", "expire", "--expire=all", "--all")
    shop.git("gc", "--prune=now")
    assert state() == "open"
    shop.git("push")
    assert state() == "settled"


@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_commit_that_was_dropped_is_not_pushed(shop, is_recorded):
    output = shop.commit("Add discounts", EDITS, at=1)
    shop.session(ran("git commit", output if is_recorded else ""), PUSH)
    shop.git("reset", "--hard", "origin/main")
    shop.commit("Fix the tax", {"tax.py": "more\n"})
    shop.git("push")
    assert state() == "open"


def test_a_commit_from_before_the_session_is_followed_too(shop):
    shop.commit("Add discounts", EDITS, at=BEFORE + 1)
    shop.session(ran("git status"), "The tests pass. Want me to push?")
    assert state() == "open"
    shop.git("push")
    assert state() == "settled"


def test_the_version_from_before_an_amend_is_not_the_push(shop):
    shop.commit("Add discounts", EDITS, at=1)
    shop.git("push", at=1)
    shop.put({"sale.py": "better\n"})
    output = shop.git("commit", "-a", "--amend", "--no-edit", at=3)
    shop.session(ran("git log"), ran("git commit --amend", output), PUSH)
    assert state() == "open"
    shop.git("push", "--force")
    assert state() == "settled"


def test_without_a_remote_it_says_so(shop):
    shop.git("remote", "remove", "origin")
    shop.committing_session(PUSH, EDITS)
    assert loop()["state"] == "open" and "no remote" in loop()["evidence"]


def on_a_branch(shop, reply):
    """The branch has a commit from before the session too, and main has moved on."""
    shop.git("checkout", "-b", "sale")
    shop.commit("Prepare the sale", {"prices.py": "prices\n"}, at=BEFORE + 1)
    shop.committing_session(reply, EDITS)
    shop.git("checkout", "main")
    shop.commit("Fix the tax", {"tax.py": "more\n"}, at=AFTER - 1)


def merge(shop):
    shop.git("merge", "--no-ff", "sale")


def squash(shop):
    shop.git("merge", "--squash", "sale")
    shop.git("commit", "-m", "Summer sale")


def rebase(shop):
    shop.git("cherry-pick", "main..sale")


@pytest.mark.parametrize("reply", [MERGE, OPEN_ONE])
@pytest.mark.parametrize("way", [merge, squash, rebase])
@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_merge_settles_it(shop, reply, way, is_deleted):
    on_a_branch(shop, reply)
    shop.git("push", "origin", "sale", "main")
    assert state() == "open"
    way(shop)
    if is_deleted:
        shop.git("branch", "-D", "sale")
        shop.git("push", "origin", ":sale")
    assert state() == "settled"


def test_a_squash_counts_though_main_changed_one_of_the_files(shop):
    on_a_branch(shop, MERGE)
    shop.commit("Add a header", {"cart.py": "header\ncart\n"})
    squash(shop)
    assert state() == "settled"


def test_a_deleted_branch_proves_nothing(shop):
    on_a_branch(shop, MERGE)
    shop.git("branch", "-D", "sale")
    assert loop()["state"] == "open" and "`sale` is gone" in loop()["evidence"]


def test_a_part_of_the_branch_is_not_the_branch(shop):
    on_a_branch(shop, MERGE)
    shop.git("cherry-pick", "sale")
    assert state() == "open"


def test_other_changes_to_the_same_files_are_no_squash(shop):
    on_a_branch(shop, MERGE)
    shop.commit("Another sale", dict.fromkeys([*EDITS, "prices.py"], "other\n"))
    assert state() == "open"


def test_merging_main_into_the_branch_is_no_merge(shop):
    on_a_branch(shop, MERGE)
    shop.git("checkout", "sale")
    shop.git("merge", "main")
    assert state() == "open"


@pytest.mark.parametrize("branch", ["main", "sale"])
def test_a_branch_without_commits_of_its_own_is_not_merged(shop, branch):
    shop.git("checkout", "-B", branch)
    shop.session(EDITS, "The discounts work. Want me to open a pull request?")
    shop.git("stash", "-u")
    shop.git("checkout", "main")
    shop.commit("Fix the tax", {"tax.py": "more\n"})
    shop.git("push")
    assert state() == "open"


def test_it_is_merged_into_the_branch_that_it_names(shop):
    shop.git("branch", "release/2")
    on_a_branch(shop, "The branch is ready. Shall I merge it into `release/2`?")
    merge(shop)
    assert state() == "open"
    shop.git("checkout", "release/2")
    merge(shop)
    assert state() == "settled"


def test_a_pull_request_is_known_by_its_number(shop):
    shop.session("The review found nothing. Shall I merge PR #12?")
    shop.commit("Prepare for #12", {"a.py": "a"})
    shop.commit("Add coupons (#120)", {"b.py": "b"})
    assert state() == "open"
    shop.commit("Add discounts (#12)", {"c.py": "c"})
    assert loop()["evidence"].startswith("Pull request #12 was merged into main")


def test_the_same_number_in_another_repository_is_another_pull_request(shop):
    shop.git("remote", "set-url", "origin", "https://example.com/acme/shop.git")
    shop.session("That is all. Shall I merge https://github.com/acme/billing/pull/12?")
    shop.commit("Add discounts (#12)", {"c.py": "c"})
    assert state() == "open"


def test_a_removed_worktree_whose_branch_was_squashed_and_deleted(shop):
    worktree = shop.worktree(shop.folder / ".claude/worktrees/sale", "sale")
    worktree.committing_session(MERGE, EDITS)
    assert state() == "open"
    squash(shop)
    shop.git("worktree", "remove", worktree.folder)
    shop.git("branch", "-D", "sale")
    assert "squashed into main" in loop()["evidence"]


@pytest.mark.parametrize(
    "reply",
    [
        "You will need to rotate the deploy key.",
        "After the merge, you need to run the migration.",
        "Shall I merge it and redeploy?",
        "Want me to push and tag the release?",
        "Should discounts apply before or after tax?",
        "Want me to commit this and proceed to phase 3?",
        "You still need to run `prisma db push`.",
        "Shall I merge the two discount functions?",
        "Want me to split this into a separate commit?",
    ],
)
def test_no_commit_push_or_merge_settles_anything_else(shop, reply):
    on_a_branch(shop, reply)
    merge(shop)
    shop.commit(reply, {"notes.py": "x\n"})
    shop.git("push", "origin", "sale", "main")
    assert state() == "open"
