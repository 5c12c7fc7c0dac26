"""Decides what a predicate's run proves.

A check that never reached the world proves nothing, whatever its exit status. A status of 0 must
also have been earned: the check could have failed, printed no "no", and hid no failed step.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openloops.core.github import error_messages, predicate_text, programs
from openloops.core.github.results import Owing
from openloops.core.github.script import Command
from openloops.core.github.steps import PredicateStep, Role, Steps, steps_of

_CANNOT_RUN = (126, 127)  # The shell found no such program, or could not execute it.
_SIGPIPE = 141  # The next step of a pipeline had read enough.
_SYSEXITS = range(64, 79)  # These are the standard statuses of a program that could not work.
_CURL_HTTP_ERROR, _CURL_CLOSED_PIPE = 22, 23
# The statuses with which each of these programs says that it got no answer.
_NO_CONTACT = {"gh": {2, 4}, "wget": {2, 3, 4, 5, 6, 7}, "dig": {1, 9, 10}, "timeout": {124, 125}}
_HTTP_CLIENTS = ("gh", "curl", "wget")
# These fail to say "there is none", and their output says the same, so a test of it is sound.
_FAIL_FOR_NONE = ("ls", "which", "systemctl")
# A predicate of nothing but these hides no check. Its author says outright that the task is done.
_CONSTANTS = ("true", ":", "exit", "sleep")


class PredicateOutcome(NamedTuple):
    """What a `run_predicate` may return. With no status, `output` says why there is none."""

    status: int | None
    output: str = ""


class FailedCall(NamedTuple):
    """A program that failed inside a predicate, whatever became of its status and stderr."""

    program: str
    status: int
    stderr: str
    http_status: int = 0  # This is set if curl, lacking -f, exited 0 for an error page.


class PredicateRun(NamedTuple):
    status: int | None
    stderr: str = ""  # With no status, this says why there is none.
    stdout: str = ""
    failed_calls: Sequence[FailedCall] = ()
    unwatched: bool = False  # This machine cannot watch for failed calls.


def error_page(http_status: int) -> FailedCall:
    """The failure that curl would have reported if it had been given -f."""
    return FailedCall("curl", _CURL_HTTP_ERROR, f"curl: HTTP {http_status}", http_status)


def as_run(returned: object) -> PredicateRun:
    """Read whatever a caller's `run_predicate` returned."""
    match returned:
        case None | (None, "" | None):
            return PredicateRun(None, "the predicate gave no exit status")
        case bool() | (bool(), _):
            pass  # True would be read as status 1, which is the opposite of what was meant.
        case int(status):
            return PredicateRun(status)
        case (int() | None as status, output):
            text = output.decode(errors="replace") if isinstance(output, bytes) else output
            return PredicateRun(status, str(text or ""))
    return PredicateRun(
        None, f"run_predicate returned a {type(returned).__name__}, not an exit status"
    )


def judge(command: str, run: PredicateRun) -> tuple[Owing, str]:
    """The state that a run earns, and the evidence, which is neither masked nor cut."""
    if run.status is None:
        return "unknown", run.stderr
    steps = steps_of(command)
    run = run._replace(
        failed_calls=[call for call in run.failed_calls if not _is_harmless(call, steps, run)]
    )
    doubt = next(_signs_of_no_answer(command, steps, run.status or 0, run), "")
    if not doubt and run.status == 0:
        doubt = next(_signs_of_an_unearned_pass(steps, run), "")
    if doubt:
        return "unknown", f"exit {run.status}, but {doubt}"
    output = f"{run.stdout}\n{run.stderr}".strip()
    return "open" if run.status else "discharged", f"exit {run.status} {output}"


def _is_harmless(call: FailedCall, steps: Steps, run: PredicateRun) -> bool:
    """Whether the call only lost its reader, or met an error page that the predicate examines."""
    if call.status == _SIGPIPE or (call.program, call.status) == ("curl", _CURL_CLOSED_PIPE):
        return True
    if not call.http_status:
        return "broken pipe" in call.stderr.lower() and call.program not in _HTTP_CLIENTS
    if run.status == 0:
        return _looks_for(str(call.http_status), steps)
    reads_the_code = any("http_code" in step.command.typed for step in steps.in_order)
    return reads_the_code and call.http_status < 500 and call.http_status != 429


def _looks_for(pattern: str, steps: Steps) -> bool:
    """Whether a test of the predicate passes by finding this text, as `grep -q 404` does."""
    for command, _, _ in steps.having(Role.MUST_PASS, Role.BRANCHES):
        literals = [word for word in command.arguments if "$(" not in word]
        inverted = {"!", "!=", "-ne"} & set(literals) or _is_inverted_grep(command)
        if programs.is_test(command) and not inverted:
            text = " ".join(literals)
            if "!=" not in text and re.search(pattern, text, re.I):
                return True
    return False


def _is_inverted_grep(command: Command) -> bool:
    return command.name in programs.GREPS and programs.has_flag(command, "v", "--invert-match")


def _all_errors(run: PredicateRun) -> str:
    return "\n".join([run.stderr, *(call.stderr for call in run.failed_calls)])


def _signs_of_no_answer(
    command: str, steps: Steps, status: int, run: PredicateRun
) -> Iterator[str]:
    # What a passing check prints on stdout is the data that it read, which may say anything.
    if sign := error_messages.never_looked(f"{run.stderr}\n{run.stdout if status else ''}"):
        yield sign
    for call in run.failed_calls:
        if sign := error_messages.never_looked(call.stderr):
            yield sign
        if _got_no_answer(call, passed=status == 0):
            yield f"{call.program} got no answer (exit {call.status}) {call.stderr}"
    # dash's `command -v` says "not installed" with a silent 127, where other shells say 1.
    looked_up = status == 127 and command.startswith("command -v ") and not run.stderr
    if status in _CANNOT_RUN and not looked_up:
        yield f"a command could not be run {run.stderr}"
    if status < 0 or status > 128:
        yield f"it was killed or crashed {run.stderr}"
    errors = _all_errors(run)
    # A test that was given a 404's text in place of a count has rightly failed.
    failed_on_404 = status != 0 and error_messages.says_not_found(errors)
    if not failed_on_404 and (line := error_messages.no_number(errors)):
        yield f"the command is malformed: {line}"
    for step in steps.in_order:
        if predicate_text.hides_errors(command) and not _is_watched(step, run):
            could_mislead = status == 0 and step.role is not Role.MUST_PASS
            if could_mislead or step.command.name in predicate_text.NETWORK_TOOLS:
                name = step.command.program
                yield f"the errors of {name} are hidden, so it may have seen nothing; drop the 2>"


def _is_watched(step: PredicateStep, run: PredicateRun) -> bool:
    """A stand-in is found through PATH, so a program that is named by its path has none."""
    program = step.command.program
    return not program or not (run.unwatched or "/" in program)


def _got_no_answer(call: FailedCall, *, passed: bool) -> bool:
    """From gh and curl only "not found" is an answer, since they can fail in too many ways."""
    if call.status in _CANNOT_RUN or call.status > 128:
        return True
    if call.status in _NO_CONTACT.get(call.program, ()):
        return True
    not_found = error_messages.says_not_found(call.stderr)
    if call.program == "curl":
        return call.status != _CURL_HTTP_ERROR or not not_found
    if call.program == "gh":
        # `gh pr checks` and its like say "not yet" in silence, which is too little to earn "done".
        return not not_found and (passed or bool(call.stderr.strip()))
    return passed and call.status in _SYSEXITS


def _signs_of_an_unearned_pass(steps: Steps, run: PredicateRun) -> Iterator[str]:
    if line := error_messages.read_nothing(_all_errors(run)):
        yield f"a step had nothing to read: {line}"
    for call in run.failed_calls:
        yield from _signs_of_a_hidden_failure(call, steps, run)
    for step in steps.having(Role.MUST_FAIL):
        if not _is_watched(step, run) and error_messages.is_unexplained(run.stderr):
            yield f"{step.command.program} may have failed without looking: {run.stderr}"
    last = _last_check(steps)
    # What grep prints is what it was asked to find, and a check that must fail may well print no.
    prints_data = last and (last.role is Role.MUST_FAIL or last.command.name in programs.GREPS)
    if not prints_data and (line := error_messages.printed_no(run.stdout)):
        yield f"it printed {line}; make the command exit non-zero for that"
    declares_done = all(step.command.name in _CONSTANTS for step in steps.in_order)
    if not declares_done and (flaw := _flaw(steps, last)):
        yield f"{flaw}. It printed: {run.stdout}" if run.stdout.strip() else flaw


def _last_check(steps: Steps) -> PredicateStep | None:
    """The last step that looks at something and whose exit status matters."""
    for step in reversed(steps.having(Role.MUST_PASS, Role.MUST_FAIL, Role.BRANCHES)):
        is_constant = step.command.name in ("", "exit", "false")
        if not is_constant and not programs.looks_at_nothing(step.command):
            return step
    return None


def _flaw(steps: Steps, last: PredicateStep | None) -> str:
    """Why the predicate, as it is written, could pass with its task undone; or ""."""
    if not steps.can_fail:
        return "it cannot fail; end it in the check itself, with no `|| echo`, `; echo` or `if`"
    for step in steps.having(Role.IGNORED):
        if programs.is_test(step.command):
            return f"the answer of {step.command.name} is ignored; join the checks with &&"
    if last is None or last.role is Role.MUST_FAIL:
        return ""
    source = last.pipeline[-2] if len(last.pipeline) > 1 else None
    reads_a_listing = isinstance(source, Command) and programs.is_listing(source)
    if reads_a_listing and _is_inverted_grep(last.command):
        return "grep -v passes for any other line; write `! ... | grep -q TEXT`"
    return programs.why_it_always_passes(last.command)


def _signs_of_a_hidden_failure(call: FailedCall, steps: Steps, run: PredicateRun) -> Iterator[str]:
    """The predicate passed although `call` failed, which is right only if its author meant that.

    A failed call is known only by its program, so every step that runs the program is considered.
    """
    own = [step for step in steps.in_order if step.command.name == call.program]
    roles = [step.role for step in own]
    said = call.stderr.strip() or f"exit {call.status}"
    failures = sum(other.program == call.program for other in run.failed_calls)
    if failures > roles.count(Role.MUST_FAIL) and any(_hides(step, call, steps) for step in own):
        yield f"{call.program} failed and a later step hid that: {said}; join the steps with &&"
    inverted = Role.MUST_FAIL in roles or Role.BRANCHES in roles
    if inverted and error_messages.is_unexplained(call.stderr):
        yield f"{call.program} may have failed without looking: {said}"


def _hides(step: PredicateStep, call: FailedCall, steps: Steps) -> bool:
    """Whether the predicate would pass over this failure of this step without meaning to."""
    if step.role is Role.IGNORED or call.http_status:
        return True
    if step.role is not Role.FEEDS:
        return False
    if call.program in _HTTP_CLIENTS:
        return not _looks_for(r"404|not found", steps)
    if call.program in _FAIL_FOR_NONE or _text_was_found_in(step, steps):
        return False
    # A silent 1 is how grep, diff and their like say "none".
    return call.status > 1 or bool(call.stderr.strip())


def _text_was_found_in(step: PredicateStep, steps: Steps) -> bool:
    """Whether a grep found its words in the step's output, as in `ssh -T host 2>&1 | grep Hi`."""
    for command, _, pipeline in steps.having(Role.MUST_PASS):
        if pipeline is step.pipeline and command.name in programs.GREPS:
            patterns = [word for word in command.arguments if not word.startswith("-")]
            return not _is_inverted_grep(command) and bool(re.search(r"\w\w", " ".join(patterns)))
    return False
