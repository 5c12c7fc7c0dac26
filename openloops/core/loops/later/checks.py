"""Tests or a build that were failing or had not been run, seen to pass in a later session."""

from collections.abc import Iterator
from functools import lru_cache

from openloops.core.loops.evidence import SETTLED
from openloops.core.loops.later import shell_runs
from openloops.core.loops.later.activity import FAILED, PASSED, RAN, Act
from openloops.core.loops.later.parts import LeftLoop, Outcome, Rule, StoredSession
from openloops.core.loops.likeness import names
from openloops.core.repeats.commands import ShellCommand, Step, read_command
from openloops.core.repeats.fingerprints import NoMasker
from openloops.core.repeats.passing import repeats_with_success
from openloops.core.repeats.runs import Result
from openloops.core.text import regex

_ABOUT_TESTS = r"(?i)\btests?\b|\btest_|\bspecs?\b|[._]test\b|测试|テスト|테스트|тест"
_ABOUT_A_BUILD = r"(?i)\b(?:build|compil|lint|type.?(?:check|error))"
# One passing run on this machine says nothing of these.
_NOT_SHOWN = (
    r"(?i)\b(?:flak[ye]\w*|intermittent\w*|sometimes|ci|github actions|windows|macos|linux"
    r"|prod\w*|staging|skip\w*|xfail\w*|disabled|manual\w*|writ\w+|add\w*|missing|cover\w*)\b"
)
_OTHER_STEP = r"(?i)\b(?:then|also|and (?:commit|push|merge|deploy|release|publish|check|update))\b"
# The usual test command often leaves these out.
_OWN_SUITE = r"(?i)\b(?:e2e|end-to-end|integration|browser|playwright|cypress|smoke|slow|visual)\b"
# The signs of a test's language in its name, and the programs that run all such tests.
_SUITES = (
    (r"\.py\b|\btest_", r"pytest|unittest|tox|nox"),
    (r"\.[cm]?[jt]sx?\b", r"(?:npm|pnpm|yarn|bun) test|jest|vitest"),
    (r"\.go\b|\bTest[A-Z]", r"go test"),
    (r"\.rs\b", r"cargo test"),
    (r"_spec\.rb\b", r"rspec"),
)
_ANY_SUITE = r"pytest|unittest|jest|vitest|rspec|phpunit|\S+ test"
_WHOLE_SUITE = "all tests"


@lru_cache(maxsize=256)
def _parsed(command: str) -> ShellCommand:
    return read_command(command, NoMasker({}))


def _is_about_checks(left: LeftLoop) -> bool:
    loop = left.loop
    if loop.topic not in ("", "tests") or regex(_NOT_SHOWN).search(loop.text):
        return False
    is_named = regex(_ABOUT_TESTS).search(loop.text) or regex(_ABOUT_A_BUILD).search(loop.text)
    return loop.topic == "tests" or (loop.kind == "failing" and bool(is_named))


def _failed_commands(left: LeftLoop) -> list[str]:
    """The commands that the loop is about, which must all be seen to pass."""
    loop = left.loop
    failed = left.own_acts(FAILED)
    if loop.rule == "repeated-failure":
        script = regex(r"^`(.*?)` failed \d+ times").findall(loop.text)
        # The digest's own line also knows the folder that the command ran in.
        recorded = [act.text for act in failed if act.time == left.time]
        return recorded or shell_runs.commands_in("".join(script), "", "")
    return [act.text for act in failed] if loop.kind == "failing" else []


def _step_key(branch: str, command: ShellCommand, step: Step, target: str) -> str:
    return f"{branch} {command.folder} {step.program} {target.removesuffix('...').strip('./')}"


def _keys_of_loop(left: LeftLoop) -> Iterator[str]:
    if left.loop.rule != "repeated-failure" and not _is_about_checks(left):
        return
    failed = _failed_commands(left)
    if not failed:
        if _asks_only_for_tests(left.loop.text):
            wanted = (_WHOLE_SUITE, *_test_names(left.loop.text))
            yield from (f"{left.branch} {name}" for name in wanted)
        return
    command = _parsed(failed[-1])
    for step in command.steps[:1]:
        # A run of any folder that holds the target will do.
        parts = "".join(step.targets[:1]).replace("::", "/").split("/")
        for length in range(len(parts) + 1):
            yield _step_key(left.branch, command, step, "/".join(parts[:length]))


def _keys_of_session(later: StoredSession) -> Iterator[str]:
    for act in later.acts(PASSED, RAN):
        command = _parsed(act.text)
        yield from (f"{act.branch} {name}" for name in _test_names(act.text))
        if _is_whole_suite(command):
            yield f"{act.branch} {_WHOLE_SUITE}"
        for step in command.steps:
            for target in step.targets or [""]:
                yield _step_key(act.branch, command, step, target.replace("::", "/"))


def _passed(left: LeftLoop, later: StoredSession) -> Outcome | None:
    runs = [act for act in left.acts_since(later, PASSED, RAN) if act.branch == left.branch]
    if left.loop.kind == "failing":
        # A suite also passes once its failing test is skipped.
        skipped = max((act.skipped for act in left.own_acts(FAILED)), default=0)
        runs = [run for run in runs if run.skipped <= skipped]
    if failed := _failed_commands(left):
        proofs = [next((run for run in runs if _covers(run, old)), None) for old in failed]
    else:
        proofs = [next((run for run in runs if _runs_what_is_named(run, left.loop.text)), None)]
    proof = proofs[-1]
    if proof is None or None in proofs or _failed_again(proof, later):
        return None
    return Outcome(SETTLED, f"`{proof.text}` passed in session {later.name}.")


def _covers(run: Act, failed: str) -> bool:
    """Whether a run repeats a failed command, or runs more than it did."""
    old, new = _parsed(failed), _parsed(run.text)
    if run.verb == RAN:
        return run.text == failed  # Only a runner's arguments are known to narrow it.
    return old.folder == new.folder and repeats_with_success(old.steps, new, Result("passed"))


def _failed_again(proof: Act, later: StoredSession) -> bool:
    failures = [act for act in later.acts(FAILED) if act.time > proof.time]
    return any(_covers(proof, act.text) for act in failures)


def _asks_only_for_tests(text: str) -> bool:
    asks_for_more = regex(_ABOUT_A_BUILD).search(text) or regex(_OTHER_STEP).search(text)
    return bool(regex(_ABOUT_TESTS).search(text)) and not asks_for_more


def _test_names(text: str) -> set[str]:
    """The tests and test files that a text names, each without its folders."""
    found = (regex(r"/|::").split(name)[-1] for name in names(text.replace("::", " ")))
    return {name for name in found if "test" in name or "spec" in name}


def _is_whole_suite(command: ShellCommand) -> bool:
    return any(
        regex(_ANY_SUITE).fullmatch(step.program)
        and not (step.narrowed or step.names or command.folder)
        and set(step.targets) <= {".", "...", "test", "tests"}
        for step in command.runs
    )


def _runs_what_is_named(run: Act, text: str) -> bool:
    """For a loop whose session recorded no failed command, so that only its words are known."""
    if run.verb != PASSED or not _asks_only_for_tests(text):
        return False
    if any(suite.lower() not in run.text.lower() for suite in regex(_OWN_SUITE).findall(text)):
        return False
    tests, picked = _test_names(text), _test_names(run.text)
    # Picking one test of a file that the loop names says nothing of the file's other tests.
    if tests and tests <= picked and all("." in name for name in picked - tests):
        return True
    command = _parsed(run.text)
    suites = [programs for sign, programs in _SUITES if regex(sign).search(text)]
    return _is_whole_suite(command) and all(
        regex(programs).fullmatch(command.runs[0].program) for programs in suites
    )


CHECK_PASSED = Rule("check", _keys_of_loop, _keys_of_session, _passed)
