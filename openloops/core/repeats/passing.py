"""Whether a run shows that a failure has gone.

A test's absence from the output proves nothing by itself: the run must have reached the test,
and enough of the output must be there for its failure to have shown.
"""

from collections.abc import Iterator
from enum import IntEnum

from msgspec import Struct

from openloops.core.repeats.commands import ShellCommand, Step
from openloops.core.repeats.fingerprints import pattern
from openloops.core.repeats.reports import ReportedFailure, RunnerVerdict, same
from openloops.core.repeats.runners import BY_NAME, PROGRAMS, RUNNERS, Runner
from openloops.core.repeats.runs import Result, ShellRun

# An agent runs a test in only a few ways, and goes back to the latest ones.
MOST_WAYS = 6

# Tasks whose names promise all of a project's tests, or all of its compiling.
_TEST_TASKS = ("test", "tests", "t")
_BUILD_TASKS = ("build", "typecheck", "type-check", "check", "compile")
_EVERYTHING = (".", "...")


class Sign(IntEnum):
    """How strongly a run indicates that a test passes."""

    NONE = 0
    SUGGESTED = 1
    SHOWN = 2


class FailureHistory(Struct):
    """A failure, and the runs that it was seen in."""

    failure: ReportedFailure
    place: str
    keys: list[str] = []
    steps: list[Step] = []
    words: str = ""  # All that a command could pick it by, or empty if any command may try it.

    def note(self, failure: ReportedFailure, run: ShellRun, command: ShellCommand) -> None:
        if failure.file or not self.failure.file:
            self.failure, self.place = failure, run.place
        self.failure.parts = failure.parts
        steps = steps_of(BY_NAME[failure.runner], command)
        steps = [step for step in steps if _selects(step, step.targets, self)] or steps
        gists = [step.gist for step in steps]
        self.steps = [*(s for s in self.steps if s.gist not in gists), *steps][-MOST_WAYS:]
        self.keys = [*(key for key in self.keys if key != run.key), run.key][-MOST_WAYS:]
        if self.failure.file and not BY_NAME[self.failure.runner].compiler:
            selectors = [word for step in self.steps for word in (*step.targets, *step.names)]
            self.words = " ".join([self.failure.file, self.failure.label, *selectors]).lower()
        else:
            self.words = ""


def words_in_reach(command: ShellCommand, result: Result) -> list[str]:
    """A shortcut: a run can show a failure gone only if one of these is in its `words`.

    The empty word is in all of them. Without this, a session that fails on hundreds of different
    tests would weigh each run against each of them.
    """
    report = result.report
    if result.outcome != "failed" or report.passes or report.clean_units:
        return [""]
    return list(_wanted_words(command)) if _may_list_every_failure(command, result) else []


def _may_list_every_failure(command: ShellCommand, result: Result) -> bool:
    verdicts = result.report.verdicts
    if not all(verdict.failing for verdict in verdicts.values()):
        return True
    if all(step.fails_fast for step in command.runs):
        return False
    runners = (runner for runner in RUNNERS if runner.family in verdicts)
    return any(_names_all(verdicts[runner.family], runner, result) for runner in runners)


def _wanted_words(command: ShellCommand) -> Iterator[str]:
    """Every test that the command picks has one of these in its `words`."""
    for step in command.runs:
        last_parts = [target.replace("::", "/").rpartition("/")[2] for target in step.targets]
        for selector in step.names or last_parts or [""]:
            first_word = pattern(r"\w*").match(selector.lower())
            yield first_word[0] if first_word else ""


def one_project(place: str, other: str) -> bool:
    """Whether one folder is inside the other, and is not a checkout of its own."""
    if place == other:
        return True
    outer, inner = sorted((f"{place.rstrip('/')}/", f"{other.rstrip('/')}/"), key=len)
    return inner.startswith(outer) and "worktrees/" not in inner[len(outer) :]


def steps_of(runner: Runner, command: ShellCommand) -> list[Step]:
    """The steps that are most likely to have printed this runner's output."""
    runs = command.runs
    hints = _BUILD_TASKS if runner.compiler else ("test", "spec")
    return (
        [step for step in runs if _is_usual(step, runner)]
        or [step for step in runs if any(hint in step.program for hint in hints)]
        or runs[-1:]
    )


def sign_of_passing(
    seen: FailureHistory, run: ShellRun, command: ShellCommand, result: Result
) -> Sign:
    """How strongly a run that does not name this failure indicates that it has gone."""
    if any(same(seen.failure.test, test) for test in result.report.passes):
        return Sign.SHOWN
    if any(same(seen.failure.test, test) for test in result.report.skips):
        return Sign.NONE
    passed = result.outcome == "passed" and not result.troubled
    if passed and run.key in seen.keys and result.seen != "start":
        return Sign.SHOWN
    runner = BY_NAME[seen.failure.runner]
    suites = [step.suite for step in seen.steps]
    steps = steps_of(runner, command)
    steps += [step for step in command.runs if step.suite in suites and step not in steps]
    signs = (
        min(_reach(step, seen, run.place, result), _absence(step, len(steps), seen, result))
        for step in steps
    )
    return max(signs, default=Sign.NONE)


def repeats_with_success(failed: list[Step], command: ShellCommand, result: Result) -> bool:
    """Whether each program of a failed command has now passed, even if worded otherwise."""
    if result.outcome != "passed" or result.troubled or not failed:
        return False
    is_visible = result.seen in ("all", "end", "failures") or bool(result.report.verdicts)
    passed = [step for step in command.steps if step.decides or is_visible]
    return all(any(_includes(step, old) for step in passed) for old in failed)


def _includes(step: Step, old: Step) -> bool:
    if step.program != old.program or (step.narrowed and step.suite != old.suite):
        return False
    if step.names and step.names != old.names:
        return False
    if not old.targets:
        # Arguments narrow a test run, but only spell out what `git push` was to do.
        return not step.targets or not any(_is_usual(step, runner) for runner in RUNNERS)
    if not step.targets:
        return not step.reads
    return all(
        any(
            _is_within(target, wider) or (wider in _EVERYTHING and not step.reads)
            for wider in step.targets
        )
        for target in old.targets
    )


def _is_usual(step: Step, runner: Runner) -> bool:
    tasks = _BUILD_TASKS if runner.compiler else _TEST_TASKS
    return step.program in PROGRAMS[runner.family] or step.task in tasks


def _reach(step: Step, seen: FailureHistory, place: str, result: Result) -> Sign:
    """How sure it is that the step tried the test at all."""
    below = place[len(seen.place) + 1 :]
    if not below and any(step.gist == old.gist for old in seen.steps):
        return Sign.SHOWN
    is_known = any(step.suite == old.suite for old in seen.steps)
    if step.narrowed and not is_known:
        return Sign.NONE
    picks_tests = any(":" in target for target in step.targets)
    if seen.failure.test[2] in result.report.clean_units and not picks_tests:
        return Sign.SHOWN if _selects(step, [], seen) else Sign.NONE
    targets = [target for target in step.targets if target not in _EVERYTHING]
    if len(targets) < len(step.targets) or not targets:
        targets = [below] if below else []
    runner = BY_NAME[seen.failure.runner]
    if not _selects(step, targets, seen):
        # Where a cut hid the test's file, any file may be the one.
        has_path = any("." in target or "/" in target for target in targets)
        has_path |= bool(result.report.clean_units)
        may_hold = has_path and not picks_tests and not seen.failure.file
        if not (may_hold and _selects(step, [], seen) and (is_known or _is_usual(step, runner))):
            return Sign.NONE
        return Sign.SHOWN if step.names else Sign.SUGGESTED
    was_usual = any(_is_usual(old, runner) for old in seen.steps)
    if is_known or (_is_usual(step, runner) and (was_usual or targets or step.names)):
        return Sign.SHOWN
    return Sign.SUGGESTED if was_usual else Sign.NONE


def _selects(step: Step, targets: list[str], seen: FailureHistory) -> bool:
    failure = seen.failure
    if step.names and not BY_NAME[failure.runner].compiler:
        label = failure.label.lower().replace(" > ", " ")
        if not any(_is_named(name.lower(), label) for name in step.names):
            return False
    return not targets or any(_is_aimed_at(target, seen) for target in targets)


def _is_named(wanted: str, label: str) -> bool:
    """Filters are patterns, but nearly always words joined by `.*` or `and`."""
    words = wanted.strip("^$()").replace("\\", "").replace(" and ", ".*").split(".*")
    if wanted.endswith("$") and not label.endswith(words[-1]):
        return False
    return all(word in label for word in words)


def _is_aimed_at(target: str, seen: FailureHistory) -> bool:
    file, label = seen.failure.file, seen.failure.label
    target = target.removesuffix("/...")
    for step in seen.steps:
        if step.targets and all(_is_within(old, target) for old in step.targets):
            return True
    if seen.failure.line and target.endswith(f"{file}:{seen.failure.line}"):
        return True
    path, _, inner = target.partition("::")
    if inner and "." in path:  # This is pytest's file::Class::test.
        is_there = not file or _is_within(file, path) or _is_within(path, file)
        return is_there and f"::{inner}::" in f"::{label.partition('[')[0]}::{label}::"
    if file and (_is_within(file, target) or target.endswith(f"/{file}")):
        return True
    # A bare word is a filter to cargo and jest, and a dotted one is a path to unittest.
    dotted = label.replace(".py::", ".").replace("::", ".").replace("/", ".")
    if "." in target:
        return f".{target}." in f".{dotted}." or f"{target}." in file
    return "/" not in target and (target in label or target in file.rpartition("/")[2])


def _is_within(path: str, outer: str) -> bool:
    return f"/{outer.removesuffix('/...')}/" in f"/{path.replace('::', '/')}/" or path == outer


def _absence(step: Step, steps: int, seen: FailureHistory, result: Result) -> Sign:
    """How sure it is that the test would have been seen to fail, had it been tried."""
    runner = BY_NAME[seen.failure.runner]
    report = result.report
    if seen.failure.test[2] in report.clean_units:
        return Sign.SHOWN
    verdict = report.verdicts.get(runner.family)
    if verdict and verdict.failing:
        # Of several steps, the first to fail may have stopped the rest.
        is_full = steps == 1 and not step.fails_fast and _names_all(verdict, runner, result)
        return Sign.SHOWN if is_full else Sign.NONE
    if not verdict:
        return _silence(step, seen, result)
    if runner.trailer and seen.failure.file and result.seen == "all":
        return Sign.NONE  # Every package that ran is listed, and this one is not.
    if not runner.piecemeal or result.seen in ("all", "end"):
        return Sign.SHOWN
    return Sign.SUGGESTED if result.seen == "failures" else Sign.NONE


def _silence(step: Step, seen: FailureHistory, result: Result) -> Sign:
    """What it means that the runner said nothing that is known, as compilers do on success."""
    runner = BY_NAME[seen.failure.runner]
    is_own = step.program in runner.programs or any(step.suite == old.suite for old in seen.steps)
    if not is_own or result.outcome != "passed" or result.troubled:
        return Sign.NONE
    is_whole = result.seen == "all" or (result.silent and result.seen in ("start", "end"))
    if step.decides or (runner.compiler and is_whole):
        return Sign.SHOWN
    return Sign.SUGGESTED if result.seen == "failures" else Sign.NONE


def _names_all(verdict: RunnerVerdict, runner: Runner, result: Result) -> bool:
    if verdict.stopped or not verdict.named:
        return False
    if verdict.total and not runner.piecemeal:
        return verdict.named >= verdict.total
    return result.seen == "all"
