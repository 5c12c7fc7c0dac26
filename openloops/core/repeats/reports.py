"""What a run's output says about its tests and compiler errors."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator
from functools import cache

from msgspec import Struct

from openloops.core.repeats.fingerprints import Masker, fingerprint, pattern
from openloops.core.repeats.runners import ALARMS, RUNNERS, Runner

# More failures than this in one run have a single cause, so the rest are not followed.
MOST_FAILURES = 50
# This is about as many lines as a client keeps of one result.
MOST_LINES = 500
# More digits than this are not a count of tests, and `int` refuses very many.
LONGEST_NUMBER = 9
# Up to this length, searching all of an output for each sign is quicker than narrowing it first.
SHORT_OUTPUT = 500
# No sign of any runner has more characters than this.
LONGEST_SIGN = 20

# Task runners put a label before each line. A row has a substring of the label, and its pattern.
_LABELS = (
    ("\n[", r"\n\[[a-z][\w:.-]*\] "),  # mise, concurrently
    ("test: ", r"\n(?:[\w@/.-]+:|[\w@.-]+/[\w/.-]+ )test: "),  # turbo, pnpm -r
    (":build: ", r"\n[\w@/.-]+:build: "),
    (":typecheck: ", r"\n[\w@/.-]+:typecheck: "),
    ("-1  | ", r"\n[\w-]+-1 +\| "),  # docker compose
)

_PASSED = rf".*?\b(\d{{1,{LONGEST_NUMBER}}}) passed"

# The fingerprints of a test's name, suite and file. Each is 0 where the output did not say.
TestId = tuple[int, int, int]


class ReportedFailure(Struct):
    test: TestId
    runner: str
    label: str
    file: str
    line: str
    parts: int = 0  # How many subtests failed, or how many more places have the same error.


class RunnerVerdict(Struct):
    """What the runners of one family said."""

    failing: bool = False
    clean: bool = False
    total: int = 0  # How many failed by the summary, or 0 if none was seen.
    passed: int = 0  # How many passed by that summary.
    named: int = 0
    stopped: bool = False


class RunnerReport(Struct):
    failures: list[ReportedFailure] = []
    passes: list[TestId] = []
    skips: list[TestId] = []
    clean_units: list[int] = []
    verdicts: dict[str, RunnerVerdict] = {}

    def __bool__(self) -> bool:
        return bool(self.verdicts or self.passes or self.skips or self.clean_units)

    @property
    def failing(self) -> bool:
        return any(verdict.failing for verdict in self.verdicts.values())


def same(one: TestId, other: TestId) -> bool:
    """Whether two ids may name one test. A cut or terse output leaves parts of an id out."""
    return one[0] == other[0] and all(
        a == b or not a or not b for a, b in zip(one[1:], other[1:], strict=True)
    )


def read_report(
    output: str, masker: Masker, followed: Collection[str], *, name_passes: bool = True
) -> RunnerReport:
    """Read the failures of any runner, and the passes of the `followed` families.

    Without `name_passes`, only a runner's summary is read for what passed.
    """
    report = RunnerReport()
    text = f"\n{output}\n"
    alarms = [alarm for alarm in ALARMS if alarm in text]
    if not alarms and not followed:
        return report
    names = set()
    for alarm in alarms:
        near = _around(alarm, text) if len(text) > SHORT_OUTPUT else text
        for sign, name in _signs_with(alarm):
            if sign in near:
                names.add(name)
    for family in followed:
        for sign, name in _quiet_signs(family):
            if name not in names and sign in text:
                names.add(name)
    if not names:
        return report
    runners = [runner for runner in RUNNERS if runner.name in names]
    for needed, label in _LABELS:
        if needed in text:
            text = pattern(label).sub("\n", text)
    for runner in runners:
        _read_failures(report, runner, text, masker)
        if name_passes and runner.family in followed:
            _read_passes(report, runner, text)
    return report


def _around(alarm: str, text: str) -> str:
    """The stretches of `text` in which a sign with `alarm` in it could lie."""
    stretches = []
    at = text.find(alarm)
    while at >= 0:
        end = at + LONGEST_SIGN
        stretches.append(text[max(0, at - LONGEST_SIGN) : end + LONGEST_SIGN])
        at = text.find(alarm, end)
    return "\0".join(stretches)


@cache
def _signs_with(alarm: str) -> list[tuple[str, str]]:
    return [(sign, runner.name) for runner in RUNNERS for sign in runner.signs if alarm in sign]


@cache
def _quiet_signs(family: str) -> list[tuple[str, str]]:
    """A family's signs that hold no alarm. They matter only while a failure of its is followed."""
    return [
        (sign, runner.name)
        for runner in RUNNERS
        for sign in runner.signs
        if runner.family == family and not any(alarm in sign for alarm in ALARMS)
    ]


def _read_failures(report: RunnerReport, runner: Runner, text: str, masker: Masker) -> None:
    summaries = list(_lines(runner.failing, text))
    clean = not summaries and any(_lines(runner.clean, text))
    # Where the runner's last word is that all passed, a test only printed something like a failure.
    believed = clean and not runner.piecemeal and not runner.compiler
    failures = [] if believed else _named(runner, text, masker, bool(summaries))
    if not (summaries or clean or failures):
        return
    verdict = report.verdicts.setdefault(runner.family, RunnerVerdict())
    verdict.failing |= bool(summaries or failures)
    verdict.clean |= clean
    verdict.stopped |= len(failures) >= MOST_FAILURES or any(s in text for s in runner.stopped)
    verdict.total += sum(int(n[:LONGEST_NUMBER]) for found in summaries for n in found.groups("0"))
    if summaries and verdict.total:
        passed = pattern(_PASSED).match(text, summaries[-1].start() + 1)
        verdict.passed += int(passed[1]) if passed else 0
    for failure in failures:
        if not any(same(failure.test, known.test) for known in report.failures):
            verdict.named += 1 + failure.parts if runner.compiler else 1
            report.failures.append(failure)
    del report.failures[MOST_FAILURES:]


def _named(runner: Runner, text: str, masker: Masker, is_failing: bool) -> list[ReportedFailure]:
    """The failures that the output names. The first pattern that finds a test describes it."""
    sources = runner.failed if runner.named_with in text else ()
    found = [match for source in sources for match in _lines(source, text)]
    if is_failing and not found:
        found = list(_lines(runner.terse, text))
    if not found:
        return []
    groups = {match["name"] for match in _lines(runner.group, text)}
    parts = [match["name"] for match in _lines(runner.part, text)]
    headings, trailers = list(_lines(runner.heading, text)), list(_lines(runner.trailer, text))
    failures: list[tuple[ReportedFailure, re.Pattern[str]]] = []
    for match in found[:MOST_LINES]:
        fields = match.groupdict("")
        if fields["name"] in groups or len(failures) >= MOST_FAILURES:
            continue
        above = bisect(headings, match.start(), key=re.Match.start)
        below = bisect(trailers, match.start(), key=re.Match.start)
        for place in headings[:above][-1:] + trailers[below : below + 1]:
            fields = place.groupdict() | fields
        test = _test_id(fields)
        known = next((pair for pair in failures if same(pair[0].test, test)), None)
        if known is None:
            file, line = _file(fields), masker.short(fields.get("line", ""))
            label = masker.short(_label(runner, fields, file))
            failure = ReportedFailure(test, runner.name, label, masker.short(file), line)
            failure.parts = parts.count(fields["name"])
            failures.append((failure, match.re))
        elif runner.compiler and known[1] is match.re:
            known[0].parts += 1
    return [failure for failure, _ in failures]


def _read_passes(report: RunnerReport, runner: Runner, text: str) -> None:
    for source in runner.passed:
        report.passes += [_test_id(match.groupdict("")) for match in _lines(source, text)]
    report.skips += [_test_id(match.groupdict("")) for match in _lines(runner.skipped, text)]
    report.clean_units += [_unit(match.groupdict()) for match in _lines(runner.clean_unit, text)]
    del report.passes[MOST_LINES:], report.skips[MOST_LINES:], report.clean_units[MOST_LINES:]


def _lines(source: str, text: str) -> Iterator[re.Match[str]]:
    return _at_line_start(source).finditer(text) if source else iter(())


@cache
def _at_line_start(source: str) -> re.Pattern[str]:
    # A leading newline is searched for many times faster than `^`.
    return pattern(f"\n(?:{source})")


def _test_id(fields: dict[str, str]) -> TestId:
    # Runners join nested suites in different ways; all end with the innermost.
    suite = fields.get("suite", "").replace(" › ", " > ").rpartition(" > ")[2]
    return fingerprint(fields["name"].strip()), fingerprint(suite), _unit(fields)


def _unit(fields: dict[str, str]) -> int:
    """A file's path is printed from wherever the command ran, so only its name counts."""
    return fingerprint(fields.get("package") or _file(fields).replace("\\", "/").rpartition("/")[2])


def _file(fields: dict[str, str]) -> str:
    if module := fields.get("module"):
        return f"{module.replace('.', '/')}.py"
    return (fields.get("file") or fields.get("package", "")).removeprefix("./")


def _label(runner: Runner, fields: dict[str, str], file: str) -> str:
    name, suite = fields["name"], fields.get("suite", "")
    if runner.compiler:
        return f"{file}: {name}" if file else name
    if runner.family == "python":
        return file if file.endswith(name) else "::".join(filter(None, (file, suite, name)))
    return f"{suite} > {name}" if suite else name
