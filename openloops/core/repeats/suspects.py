"""The tests and compiler errors that have failed, and have not been seen to pass since."""

from msgspec import Struct

from openloops.core.repeats.commands import ShellCommand
from openloops.core.repeats.ledger import HORIZON, Trail
from openloops.core.repeats.passing import Sighting, one_project, steps_of
from openloops.core.repeats.reports import ReportedFailure, same
from openloops.core.repeats.runners import BY_NAME
from openloops.core.repeats.runs import Result, ShellRun

# Four runs' worth of wholly different failures; the least recent are forgotten first.
MOST_SUSPECTS = 200


class Suspect(Struct):
    agent: str
    seen: Sighting
    trail: Trail
    episode: int  # shared by tests that have failed together
    stalled: int = 0  # failures in a row that came with no progress
    peers: int = 0  # how many failures its last run had; 0 where that was cut off
    tried: int = 0  # how many tests that run had; 0 where it did not say
    doubted: bool = False  # a later run suggests that it passes
    cases: list[int] = []


class Suspects(Struct):
    all: list[Suspect] = []

    def expire(self, call: int) -> None:
        self.all = [suspect for suspect in self.all if call - suspect.trail.last_call < HORIZON]

    def near(self, run: ShellRun) -> list[Suspect]:
        agent, place = run.agent, run.place
        return [s for s in self.all if s.agent == agent and one_project(s.seen.place, place)]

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
        known, failing = self.near(run), []
        for failure in result.report.failures:
            suspect = next((s for s in known if same(s.seen.failure.mark, failure.mark)), None)
            if suspect:
                known = [other for other in known if other is not suspect]
            elif command.stashes:
                continue  # making sure that a new test fails without its fix
            else:
                trail = Trail(run.number, run.at, run.last_edit)
                suspect = Suspect(run.agent, Sighting(failure, run.place), trail, run.number)
            peers, tried = _tally(failure, result)
            if _is_progress(suspect, failure, peers, tried, run, command, cleared):
                suspect.stalled = 0
            suspect.stalled += 1
            suspect.peers, suspect.tried, suspect.doubted = peers, tried, False
            suspect.trail.extend(run)
            suspect.seen.note(failure, run, command)
            failing.append(suspect)
        self.drop(failing)
        self.all = [*self.all, *failing][-MOST_SUSPECTS:]
        episodes = {suspect.episode for suspect in failing}
        for suspect in self.all:
            if suspect.episode in episodes:
                suspect.episode = min(episodes)
        return failing


def reruns(suspect: Suspect, command: ShellCommand) -> bool:
    """The command asks for the same tests as one that the suspect failed in."""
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
    """Fewer failures than last time, and not just because fewer tests were asked for."""
    if not suspect.seen.steps:
        return False
    steps = steps_of(BY_NAME[failure.runner], command)
    is_rerun = any(step.gist == suspect.seen.steps[-1].gist for step in steps)
    is_rerun &= not any(step.fails_fast for step in steps) or run.key == suspect.seen.keys[-1]
    others_passed = any(other.episode == suspect.episode for other in cleared)
    if peers and suspect.peers:
        is_as_wide = 0 < tried == suspect.tried  # other words, but as many tests
        if peers < suspect.peers and (is_rerun or is_as_wide or others_passed):
            return True
    elif others_passed:
        return True
    # Subtests excuse a test only for as long as fewer of them fail each time.
    return is_rerun and suspect.stalled == 1 and 0 < failure.parts < suspect.seen.failure.parts
