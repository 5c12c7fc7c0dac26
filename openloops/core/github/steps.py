"""Works out what each command of a predicate contributes to the predicate's exit status.

The script is read from its end to its start. At each command we then know what can still happen
if it passes, and what if it fails. Comparing the two shows whether its answer matters.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from openloops.core.github import programs
from openloops.core.github.script import Block, Command, Pipeline, Script, parse

# All that can still happen from some point on: the two results, and the `id` of each command on
# the way that may pass or fail.
_Future = frozenset[str | int]
_PASS, _FAIL = "pass", "fail"
_STATUS_IS_READ = "$?"


class Role(Enum):
    MUST_PASS = auto()  # The predicate fails if this does.
    MUST_FAIL = auto()  # The predicate fails unless this does, as in `! gh api repos/a/old`.
    BRANCHES = auto()  # If this fails, another check decides, as in `A || B`.
    IGNORED = auto()  # The predicate can pass just as well if this fails, as in `A; B`.
    FEEDS = auto()  # Only its output is used, by a pipe or a substitution.


class PredicateStep(NamedTuple):
    command: Command
    role: Role
    pipeline: Sequence[Command | Block]  # All the stages of the pipeline that it is in.


class Steps(NamedTuple):
    in_order: Sequence[PredicateStep]
    can_fail: bool

    def having(self, *roles: Role) -> list[PredicateStep]:
        return [step for step in self.in_order if step.role in roles]


class _Next(NamedTuple):
    """What can happen after a command, by its exit status."""

    if_passed: _Future
    if_failed: _Future


def steps_of(text: str) -> Steps:
    """Raises `RecursionError` for a script that nests hundreds of levels deep."""
    walk = _Walk(text)
    end = _Next(frozenset([_PASS]), frozenset([_FAIL]))
    future = walk.script(parse(text), end, end)
    return Steps(walk.steps[::-1], _FAIL in future)


class _Walk:
    """Each method notes the steps of one piece of syntax, and returns the future before it.

    `after` is what follows the piece, and `on_exit` what follows the shell that it runs in.
    """

    def __init__(self, text: str) -> None:
        self.steps: list[PredicateStep] = []
        self._stops_on_error = bool(re.search(r"\b(?:set|(?:ba|z)?sh) -[a-z]*e|errexit", text))
        self._pipefail = "pipefail" in text

    def script(self, script: Script, after: _Next, on_exit: _Next) -> _Future:
        # `ahead` says where each status leads from here. `&&` and `||` change one half of it.
        ahead, start = after, after.if_passed
        following: Pipeline | None = None
        for pipeline in reversed(script):
            if following and pipeline.then == "&&":
                ahead = _Next(start, ahead.if_failed)
            elif following and pipeline.then == "||":
                ahead = _Next(ahead.if_passed, start)
            elif following and _reads_status(following):
                ahead = _Next(start, start | {_STATUS_IS_READ})
            elif following or pipeline.then == "&":
                ahead = _Next(start, start)
            own = ahead
            if pipeline.negated:
                own = _Next(ahead.if_failed, ahead.if_passed)
            elif self._stops_on_error and pipeline.then == ";" and own.if_passed == own.if_failed:
                own = _Next(ahead.if_passed, on_exit.if_failed)
            start = self._pipeline(pipeline.stages, own, on_exit)
            following = pipeline
        return start

    def _pipeline(self, stages: Sequence[Command | Block], after: _Next, on_exit: _Next) -> _Future:
        deciding = len(stages) - 1
        while self._pipefail and deciding and _is_filter(stages[deciding]):
            deciding -= 1
        stage = stages[deciding]
        if isinstance(stage, Block):
            future = self._block(stage, after, on_exit)
        else:
            future = self._command(stage, stages, after, on_exit)
        for other in stages:
            if other is not stage:
                self._feeding(other, stages)
        return future

    def _command(
        self, command: Command, stages: Sequence[Command | Block], after: _Next, on_exit: _Next
    ) -> _Future:
        self.steps.append(PredicateStep(command, _role(after), stages))
        self._all_feeding(command.substitutions)
        if command.name == "exit":
            status = "".join(command.arguments[:1])
            if not status.isdigit():
                return on_exit.if_passed | on_exit.if_failed
            return on_exit.if_passed if status == "0" else on_exit.if_failed
        if command.name == "false":
            return after.if_failed
        if not command.program or programs.looks_at_nothing(command):
            return after.if_passed
        return after.if_passed | after.if_failed | {id(command)}

    def _block(self, block: Block, after: _Next, on_exit: _Next) -> _Future:
        if block.kind in ("braces", "subshell"):
            return self.script(
                block.bodies[0], after, after if block.kind == "subshell" else on_exit
            )
        if block.kind == "loop":
            self._all_feeding(block.conditions)
            # A later round hides the failure of an earlier one.
            return self.script(block.bodies[0], _Next(after.if_passed, after.if_passed), on_exit)
        branches = [self.script(body, after, on_exit) for body in block.bodies]
        # When no branch is taken, the exit status is 0.
        future = branches.pop() if block.has_default else after.if_passed
        if block.kind == "case":
            self._all_feeding(block.conditions)
            return future.union(*branches)
        for condition, branch in reversed(list(zip(block.conditions, branches, strict=True))):
            future = self.script(condition, _Next(branch, future), on_exit)
        return future

    def _all_feeding(self, scripts: Sequence[Script]) -> None:
        for script in scripts:
            for pipeline in script:
                for stage in pipeline.stages:
                    self._feeding(stage, pipeline.stages)

    def _feeding(self, stage: Command | Block, stages: Sequence[Command | Block]) -> None:
        if isinstance(stage, Block):
            self._all_feeding([*stage.conditions, *stage.bodies])
        else:
            self.steps.append(PredicateStep(stage, Role.FEEDS, stages))
            self._all_feeding(stage.substitutions)


def _role(after: _Next) -> Role:
    if _PASS not in after.if_failed:
        return Role.MUST_PASS
    if _PASS not in after.if_passed:
        return Role.MUST_FAIL
    return Role.IGNORED if after.if_failed <= after.if_passed else Role.BRANCHES


def _is_filter(stage: Command | Block) -> bool:
    return isinstance(stage, Command) and programs.is_filter(stage)


def _reads_status(pipeline: Pipeline) -> bool:
    """Whether the pipeline begins by testing or keeping `$?`. Printing it does not count."""
    first = pipeline.stages[0]
    if isinstance(first, Block):
        return any(_reads_status(script[0]) for script in first.conditions if script)
    return "$?" in first.typed and not programs.looks_at_nothing(first)
