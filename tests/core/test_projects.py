import pytest

from openloops.core.projects import project_of


@pytest.mark.parametrize(
    ("cwd", "project"),
    [
        ("/srv/shop/", "shop"),
        ("C:\\code\\my-shop", "my-shop"),
        ("/srv/cafe\u0301", "café"),
        ("/srv/shop/.claude/worktrees/refunds/src", "shop"),
        ("/srv/shop/.worktrees/refunds", "shop"),
        ("/srv/shop.worktrees/feat/refunds", "shop"),
        ("C:\\code\\shop.worktrees\\refunds", "shop"),
        ("/srv/my-shop-worktrees/refunds", "my-shop"),
        ("/srv/shop__worktrees/refunds", "shop"),
        ("~/.cursor/worktrees/shop/a1b", "shop"),
        ("~/.codex/worktrees/a1b2/shop/src", "shop"),
        ("~/.claude-worktrees/shop/brave-otter", "shop"),
        ("~/conductor/workspaces/shop/lisbon", "shop"),
        ("~/.worktrees/shop/refunds", "shop"),
        ("~/code/git-worktrees/shop", "shop"),
        ("/srv/worktrees/shop", "shop"),
        ("/srv/learning-worktrees", "learning-worktrees"),
        ("", ""),
    ],
)
def test_the_project_that_a_path_shows(cwd, project):
    assert project_of(cwd) == project
