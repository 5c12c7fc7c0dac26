"""Opens, extends and closes cases, one finished run at a time.

Two things are followed: a streak is one exact command failing in one exact way, and a suspect
is one test failing under any command. Where both see the same episode, they share its case.
"""

from msgspec import Struct, field

from openloops.core.repeats.case import Kind, Status
from openloops.core.repeats.commands import ShellCommand
from openloops.core.repeats.ledger import (
    HORIZON,
    MOST_TESTS,
    Attempts,
    Edits,
    Ledger,
    LedgerEntry,
    extend,
)
from openloops.core.repeats.passing import (
    Sign,
    one_project,
    repeats_with_success,
    sign_of_passing,
    words_in_reach,
)
from openloops.core.repeats.reports import same
from openloops.core.repeats.runners import BY_NAME
from openloops.core.repeats.runs import Result, ShellRun
from openloops.core.repeats.suspects import Suspect, Suspects, near, reruns

# One edit among the retries may be chance. From this many, the agent is editing and retrying.
EDITS_FOR_A_CYCLE = 2

_MADE_UP = frozenset("[]~…")  # Masking and cutting put these characters in.
_ENDINGS: dict[str, Status] = {"passed": "recovered", "failed": "changed", "unknown": "unknown"}


class Streak(Struct):
    signature: int
    attempts: Attempts
    paused: int = 0  # How many retries came after a sleep.
    case: int = 0


class Tracker(Struct):
    ledger: Ledger = field(default_factory=Ledger)
    streaks: dict[str, Streak] = {}  # By `ShellRun.key`, the least recent first.
    suspects: Suspects = field(default_factory=Suspects)

    @property
    def is_following(self) -> bool:
        return bool(self.streaks or self.suspects.all or self.ledger.active)

    def families(self) -> set[str]:
        """The families of runners whose passes would matter."""
        runners = {suspect.seen.failure.runner for suspect in self.suspects.all}
        return {BY_NAME[runner].family for runner in runners}

    def may_clear(self, command: str, only_reads: bool) -> bool:
        """Whether a command could show anything by its exit status alone."""
        suspects = () if only_reads else self.suspects.all
        if not (suspects or self.ledger.active):
            return False
        programs = {step.program for entry in self.ledger.active.values() for step in entry.steps}
        for suspect in suspects:
            programs.update(BY_NAME[suspect.seen.failure.runner].programs)
            programs.update([step.program for step in suspect.seen.steps])
        # A word that masking or cutting made is in no command, so it rules nothing out.
        words = [program.rpartition(" ")[2] for program in programs]
        return any(word in command or not _MADE_UP.isdisjoint(word) for word in words)

    def may_report(self, run: ShellRun, threshold: int) -> bool:
        """Whether a failure of this run could be quoted in a case."""
        streak = self.streaks.get(run.key)
        if streak and streak.attempts.count + 1 >= threshold:
            return True
        return bool(run.result and run.result.report.failing) and any(
            suspect.stalled + 1 >= threshold or suspect.cases for suspect in self.suspects.all
        )

    def expire(self, call: int) -> None:
        if call <= HORIZON or not self.is_following:
            return
        self.ledger.expire(call)
        self.suspects.expire(call)
        while self.streaks:
            key, streak = next(iter(self.streaks.items()))
            if call - streak.attempts.last_call < HORIZON:
                break
            del self.streaks[key]

    def observe(self, run: ShellRun, threshold: int, edits: Edits) -> None:
        command, result = run.command, run.result
        if command is None or result is None:
            return
        streak = self._follow(run, result)
        cleared = [] if command.stashes else self._clear(run, command, result)
        if streak is None:
            return
        failing = self.suspects.count(run, command, result, cleared)
        entry = self._enter(run, command, streak, failing, threshold, edits)
        if entry is None:
            return
        case = entry.case
        if case["kind"] == "same-test":
            stuck = [s for s in failing if s.attempts.count >= threshold or case["id"] in s.cases]
        else:
            stuck = failing
            case["kind"] = _kind(streak, result)
            entry.place, entry.steps = run.place, command.runs or command.steps
        for suspect in stuck:
            suspect.cases = [
                n for n in suspect.cases if n in self.ledger.active and n != case["id"]
            ]
            suspect.cases.append(case["id"])
        labels = [suspect.seen.failure.label for suspect in self.suspects.of_case(case["id"])]
        case["tests"] = labels[:MOST_TESTS]
        # The excerpt is of the run's first failure, which may be a newcomer's.
        is_other = stuck and stuck[0] is not failing[0]
        case["failure"] = stuck[0].seen.failure.label if is_other else result.excerpt
        case["command"], case["cwd"], case["last_at"] = command.text, run.cwd, run.at

    def _follow(self, run: ShellRun, result: Result) -> Streak | None:
        """Extend or end the command's streak. Returns it if the run failed."""
        streak = self.streaks.pop(run.key, None)
        if streak and streak.case and streak.case not in self.ledger.active:
            streak = None
        if streak and (result.outcome != "failed" or result.signature != streak.signature):
            self._end(streak, run, result)
            streak = None
        if result.outcome != "failed":
            return None
        if streak:
            if run.last_pause > streak.attempts.last_call:
                streak.paused += 1
        else:
            streak = Streak(result.signature, Attempts(run.number, run.at, run.last_edit))
        streak.attempts.extend(run)
        self.streaks[run.key] = streak
        return streak

    def _end(self, streak: Streak, run: ShellRun, result: Result) -> None:
        entry = self.ledger.active.get(streak.case)
        if entry and entry.case["kind"] != "same-test":
            self.ledger.close(streak.case, _ENDINGS[result.outcome])
            # The failures that it counted are spent: they do not open a second case.
            spent = self.suspects.of_case(streak.case)
            self.suspects.drop([s for s in spent if self.ledger.active.keys().isdisjoint(s.cases)])
        elif entry:
            entry.exact = None
        elif result.outcome == "unknown":
            keys = [run.key]
            self.suspects.drop(
                [s for s in self.suspects.all if s.seen.keys == keys and not s.cases]
            )

    def _clear(self, run: ShellRun, command: ShellCommand, result: Result) -> list[Suspect]:
        """Take in what the run shows to be passing. Returns the suspects that it cleared."""
        for entry in self.ledger.active.values():
            is_near = entry.case["agent"] == run.agent and one_project(entry.place, run.place)
            is_exact = entry.case["kind"] != "same-test"
            if is_near and is_exact and repeats_with_success(entry.steps, command, result):
                entry.case["passed_since"] = True
        cleared, doubted = [], []
        words = words_in_reach(command, result) if command.runs and self.suspects.all else []
        for suspect in near(self.suspects.with_any_of(words), run):
            if any(same(suspect.seen.failure.test, f.test) for f in result.report.failures):
                continue
            sign = sign_of_passing(suspect.seen, run, command, result)
            if sign is Sign.SHOWN or (sign and not suspect.cases):
                cleared.append(suspect)
            elif sign:
                suspect.doubted = True
                doubted.append(suspect)
        self.suspects.drop(cleared)
        touched = {number: suspect for suspect in doubted + cleared for number in suspect.cases}
        for number in sorted(touched.keys() & self.ledger.active.keys()):
            case, left = self.ledger.active[number].case, self.suspects.of_case(number)
            if not left and case["kind"] == "same-test":
                self.ledger.close(number, _ending(touched[number], result))
            elif all(suspect.doubted for suspect in left):
                # Errors that gave way to other errors are no sign of passing.
                case["passed_since"] |= _ending(touched[number], result) == "recovered"
        return cleared

    def _enter(
        self,
        run: ShellRun,
        command: ShellCommand,
        streak: Streak,
        failing: list[Suspect],
        threshold: int,
        edits: Edits,
    ) -> LedgerEntry | None:
        """The case that this failure belongs to, with the failure counted."""
        entry = self.ledger.active.get(streak.case) or self._shared(run, command, failing)
        is_repeat = streak.attempts.count >= threshold
        if entry and entry.case["id"] != streak.case:
            is_exact = entry.case["kind"] != "same-test"
            if is_repeat and (is_exact or entry.exact):
                # A second command, itself repeated to the letter, is a case of its own.
                entry.case, entry.exact = entry.exact or entry.case, None
                entry = None
            elif not is_repeat and not any(
                entry.case["id"] in s.cases or s.stalled >= threshold for s in failing
            ):
                return None
            elif is_exact:
                entry.exact = entry.case.copy()
                entry.case["kind"] = "same-test"
        if entry:
            extend(entry, run, edits)
        elif is_repeat:
            entry = self.ledger.open("retry", streak.attempts, run, edits)
        elif stalled := [suspect for suspect in failing if suspect.stalled >= threshold]:
            longest = max(stalled, key=lambda suspect: suspect.attempts.count)
            entry = self.ledger.open("same-test", longest.attempts, run, edits)
        if entry and is_repeat:
            streak.case = entry.case["id"]
        return entry

    def _shared(
        self, run: ShellRun, command: ShellCommand, failing: list[Suspect]
    ) -> LedgerEntry | None:
        """The open case of the episode that these failures are part of."""
        episodes = {suspect.episode for suspect in failing}
        if failing:
            related = failing + [s for s in self.suspects.all if s.episode in episodes]
        elif run.result and run.result.report.failing:  # The output was cut down to its summary.
            related = [s for s in near(self.suspects.all, run) if reruns(s, command)]
        else:
            return None
        numbers = (number for suspect in related for number in reversed(suspect.cases))
        return next((self.ledger.active[n] for n in numbers if n in self.ledger.active), None)


def _kind(streak: Streak, result: Result) -> Kind:
    attempts = streak.attempts
    if attempts.edit_retries >= EDITS_FOR_A_CYCLE:
        return "edit-retry"
    is_patient = result.pending or streak.paused * 2 > attempts.count - 1
    return "waiting" if is_patient and not result.report.failing else "retry"


def _ending(suspect: Suspect, result: Result) -> Status:
    """A compiler's new errors can hide its old ones, so their going is not a recovery."""
    runner = BY_NAME[suspect.seen.failure.runner]
    verdict = result.report.verdicts.get(runner.family)
    return "changed" if runner.compiler and verdict and verdict.failing else "recovered"
