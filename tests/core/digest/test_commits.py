import pytest

from openloops.core.digest.commits import MadeCommit, as_pointer, commits_in, commits_made
from openloops.core.transcript.session import Deed

AT = "2026-08-20T10:00:00.000Z"


def ran(command, output="", ok=True):
    return Deed("command", command, AT, ok, output)


@pytest.mark.parametrize(
    ("deeds", "made"),
    [
        (
            [ran("git commit -m x && git push", "[main 1a2b3c4] Fix it\nfatal: no", False)],
            ["Fix it"],
        ),
        ([ran("git add . && git commit -q -m 'Fix it'")], ["Fix it"]),
        ([ran('git commit -qam "Fix it"')], ["Fix it"]),
        ([ran("git commit -q -m \"$(cat <<'EOF'\nFix it\n\nWhy.\nEOF\n)\"")], ["Fix it"]),
        ([ran("git commit -q -F - <<EOF\nFix it\nEOF")], ["Fix it"]),
        ([ran("git commit -qm 'Fix it'", ok=False)], []),
        ([ran("git commit -m 'Fix it' | tail", "nothing to commit, working tree clean")], []),
        ([ran("git commit --dry-run -m 'Fix it'")], []),
        ([ran("echo \"git commit -m 'Fix it'\"")], []),
        (
            [ran("git commit -qm 'Fx it'"), ran("git commit --amend", "[main 1a2b3c4] Fix it")],
            ["Fix it"],
        ),
    ],
)
def test_the_commits_that_a_session_made(deeds, made):
    assert [commit.subject for commit in commits_made(deeds)] == made


def test_only_the_pointers_are_read_back():
    commits = [MadeCommit("1a2b3c4", "Fix (recorded x) it", AT), MadeCommit("", "Quiet", AT)]
    lines = "".join(f"- {as_pointer(commit)}\n" for commit in commits)
    assert commits_in(f"A reply that quotes:\n{lines}\n## Pointers\n{lines}") == commits
