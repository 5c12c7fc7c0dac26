"""The tests and compiler errors that have failed, and have not been seen to pass since."""

from msgspec import Struct

from openloops.core.repeats.commands import ShellCommand
from openloops.core.repeats.ledger import HORIZON, Attempts
from openloops.core.repeats.passing import FailureHistory, one_project, steps_of
from openloops.core.repeats.reports import ReportedFailure, same
from openloops.core.repeats.runners import BY_NAME
from openloops.core.repeats.runs import Result, ShellRun

# This is four runs' worth of wholly different failures. The least recent are forgotten first.
MOST_SUSPECTS = 200


class Suspect(Struct):
    agent: str
    seen: FailureHistory
    attempts: Attempts
    episode: int  # Tests that have failed together share this number.
    stalled: int = 0  # How many times in a row it failed with no progress.
    peers: int = 0  # How many failures its last run had, or 0 if that was cut off.
    tried: int = 0  # How many tests that run had, or 0 if it did not say.
    doubted: bool = False  # A later run suggests that it passes.
    cases: list[int] = []


class Suspects(Struct):
    all: list[Suspect] = []  # The one that failed longest ago comes first.

    def expire(self, call: int) -> None:
        while self.all and call - self.all[0].attempts.last_call >= HORIZON:
            del self.all[0]

    def with_any_of(self, words: list[str]) -> list[Suspect]:
        """Those that a command could pick by one of these words, or by none."""
        found = []
        for suspect in self.all if words else ():
            own = suspect.seen.words
            for word in words:
                if word in own or not own:
                    found.append(suspect)
                    break
        return found

    def of_case(self, number: int) -> list[Suspect]:
        return [suspect for suspect in self.all if number in suspect.cases]

    def drop(self, suspects: list[Suspect]) -> None:
        if dropped := set(map(id, suspects)):
            self.all = [suspect for suspect in self.all if id(suspect) not in dropped]

    def count(
        self, run: ShellRun, command: ShellCommand, result: Result, cleared: list[Suspect]
    ) -> list[Suspect]:
        """Count the run against each failure that it names. `cleared` passed in the same run."""
        if not result.report.failures:
            return []
        names = {failure.test[0] for failure in result.report.failures}
        known = near([one for one in self.all if one.seen.failure.test[0] in names], run)
        failing = []
        for failure in result.report.failures:
            suspect = next((s for s in known if same(s.seen.failure.test, failure.test)), None)
            if suspect:
                known = [other for other in known if other is not suspect]
            elif command.stashes:
                continue  # The agent is making sure that a new test fails without its fix.
            else:
                attempts = Attempts(run.number, run.at, run.last_edit)
                suspect = Suspect(
                    run.agent, FailureHistory(failure, run.place), attempts, run.number
                )
            peers, tried = _tally(failure, result)
            if _is_progress(suspect, failure, peers, tried, run, command, cleared):
                suspect.stalled = 0
            suspect.stalled += 1
            suspect.peers, suspect.tried, suspect.doubted = peers, tried, False
            suspect.attempts.extend(run)
            suspect.seen.note(failure, run, command)
            failing.append(suspect)
        self.drop([suspect for suspect in failing if suspect.attempts.count > 1])
        self.all = [*self.all, *failing][-MOST_SUSPECTS:]
        episodes = {suspect.episode for suspect in failing}
        for suspect in self.all if len(episodes) > 1 else ():
            if suspect.episode in episodes:
                suspect.episode = min(episodes)
        return failing


def near(suspects: list[Suspect], run: ShellRun) -> list[Suspect]:
    """Those of the run's own agent, in the run's own checkout."""
    own = (suspect for suspect in suspects if suspect.agent == run.agent)
    return [suspect for suspect in own if one_project(suspect.seen.place, run.place)]


def reruns(suspect: Suspect, command: ShellCommand) -> bool:
    """Whether the command asks for the same tests as one that the suspect failed in."""
    steps = steps_of(BY_NAME[suspect.seen.failure.runner], command)
    return any(step.gist == old.gist for step in steps for old in suspect.seen.steps)


def _tally(failure: ReportedFailure, result: Result) -> tuple[int, int]:
    """How many of the run's tests failed, and how many it tried."""
    verdict = result.report.verdicts[BY_NAME[failure.runner].family]
    peers = verdict.total or (verdict.named if result.seen in ("all", "failures") else 0)
    return peers, verdict.total + verdict.passed if verdict.total else 0


def _is_progress(
    suspect: Suspect,
    failure: ReportedFailure,
    peers: int,
    tried: int,
    run: ShellRun,
    command: ShellCommand,
    cleared: list[Suspect],
) -> bool:
    """Whether fewer tests failed than last time, and not just because fewer were asked for."""
    if not suspect.seen.steps:
        return False
    steps = steps_of(BY_NAME[failure.runner], command)
    is_rerun = any(step.gist == suspect.seen.steps[-1].gist for step in steps)
    is_rerun &= not any(step.fails_fast for step in steps) or run.key == suspect.seen.keys[-1]
    others_passed = any(other.episode == suspect.episode for other in cleared)
    if peers and suspect.peers:
        is_as_wide = 0 < tried == suspect.tried  # The command differs, but ran as many tests.
        if peers < suspect.peers and (is_rerun or is_as_wide or others_passed):
            return True
    elif others_passed:
        return True
    # Subtests excuse a test only for as long as fewer of them fail each time.
    return is_rerun and suspect.stalled == 1 and 0 < failure.parts < suspect.seen.failure.parts
