"""Helpers for the tests that drive the real gh."""

import json

import pytest

from tests.rigs.github import gh_programs, what_is_missing
from tests.support import OL

needs_rig = pytest.mark.skipif(
    bool(what_is_missing()), reason=f"the GitHub stand-in needs {what_is_missing()}"
)
each_gh = pytest.mark.parametrize("gh", gh_programs() or [None])
GH = next(iter(gh_programs()), None)


def ask(rig, *words, env=None):
    """The exit status and the result of `ol ... --json`."""
    done = rig.run(*OL, *words, "--json", env=env)
    result = json.loads(done.stdout)
    assert done.stderr == "".join(f"ol: {error['problem']}\n" for error in result["errors"])
    assert bool(result["error"]) == bool(result["errors"])
    return done.returncode, result


def by_ref(result):
    return {f"{row['repo']}#{row['number']}": row for row in result["rows"]}


def states(result):
    return {ref: row["state"] for ref, row in by_ref(result).items()}


def fleet_of(issues, **more):
    """A fleet with just the owners and repositories that `issues` need."""
    repos = {ref.partition("#")[0]: {} for ref in issues}
    owners = {repo.partition("/")[0]: "Organization" for repo in repos} | {"ada": "User"}
    titled = {ref: {"title": f"About {ref}", **issue} for ref, issue in issues.items()}
    return {"viewer": "ada", "owners": owners, "repos": repos, "issues": titled, **more}


def task(command, **more):
    return {"labels": ["manual-task"], "body": f"**Verify:** `` {command} ``", **more}
