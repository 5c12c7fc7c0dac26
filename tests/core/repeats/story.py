"""Made-up sessions, and what real runners printed.

`outputs/` holds each runner's output for one small project, broken and then mended.
"""

import re
from pathlib import Path

import msgspec

from openloops.core.repeats.detector import Detector
from openloops.core.transcript.events import Aside, EditCall, ShellCall, ToolCall, ToolResult


def _recorded():
    for path in sorted(Path(__file__).with_name("outputs").glob("*.txt")):
        text = path.read_text(encoding="utf-8").replace("␛", "\x1b")
        _, *parts = re.split(r"(?m)^#### (\S+) (\w+)\n", text)
        for name, state, output in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            yield (name, state), output.strip("\n")


OUTPUTS = dict(_recorded())


def pytest_says(*failed, passed=1, why="assert 1 == 2"):
    lines = [f"FAILED tests/test_a.py::{name} - {why}" for name in failed]
    tally = [f"{len(failed)} failed"] * bool(failed) + [f"{passed} passed"] * bool(passed)
    return "\n".join([*lines, f"{', '.join(tally)} in 0.12s"])


def stored(detector):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(detector), type=Detector)


class Story:
    def __init__(self, threshold=3):
        self.threshold = threshold
        self.events = []

    def _add(self, kind, *fields, agent=None, **more):
        event = kind(f"2026-01-01T00:00:00.{len(self.events):06}Z", *fields, **more)
        self.events.append(Aside(event.at, agent, event) if agent else event)

    def start(self, command, cwd="/repo", agent=None):
        call = f"call{len(self.events)}"
        self._add(ShellCall, call, "Bash", command, cwd, agent=agent)
        return call

    def answer(self, call, outcome="ok", output="", **more):
        self._add(ToolResult, call, outcome, output, **more)
        return self

    def run(self, command, output="", outcome="ok", *, times=1, cwd="/repo", agent=None, **more):
        for _ in range(times):
            self.answer(self.start(command, cwd, agent), outcome, output, agent=agent, **more)
        return self

    def fail(self, command, output="Error: boom", **more):
        """A pipe hides the exit status, as it does in a shell."""
        return self.run(command, output, "ok" if " | " in command else "error", **more)

    def start_edit(self, path, agent=None):
        call = f"call{len(self.events)}"
        self._add(EditCall, call, "Edit", (path,), agent=agent)
        return call

    def edit(self, path="/repo/a.py", outcome="ok", agent=None):
        return self.answer(self.start_edit(path, agent), outcome, agent=agent)

    def read(self, times=1):
        for _ in range(times):
            call = f"call{len(self.events)}"
            self._add(ToolCall, call, "Read")
            self.answer(call)
        return self

    def detector(self, aliases=None):
        detector = Detector(threshold=self.threshold)
        detector.feed(self.events, aliases or {})
        return detector

    def cases(self):
        """Every story also checks that storing after each event changes nothing."""
        stepwise = Detector(threshold=self.threshold)
        for event in self.events:
            stepwise.feed([event], {})
            stepwise = stored(stepwise)
        cases = self.detector().cases()
        assert stepwise.cases() == cases
        return cases

    def case(self):
        (case,) = self.cases()
        return case

    def told(self):
        return [(case["kind"], case["status"], case["count"]) for case in self.cases()]
