"""The list of a session's cases, both active and closed."""

from msgspec import Struct

from openloops.core.repeats.case import Case, Kind, Status
from openloops.core.repeats.commands import Step
from openloops.core.repeats.runs import ShellRun

# After this many tool calls without a failure, the agent has moved on, and it is forgotten.
HORIZON = 200
# Nobody would read more than these many.
MOST_CLOSED = 100
MOST_FILES = 20
MOST_TESTS = 20

_NEXT_CHECKS: dict[Kind, tuple[str, ...]] = {
    "retry": (
        "Check what the command depends on: its input, its environment, a running service.",
        "Decide what should be different before running it again.",
    ),
    "edit-retry": (
        "Check that the edited files are the ones that the command uses.",
        "Look at what is expected, at the data and at the dependencies before editing again.",
    ),
    "same-test": (
        "Run one of the failures alone, and read its whole output.",
        "Check whether it also fails without the changes.",
        "Compare what it expects with what the code is meant to do.",
    ),
    "waiting": ("Check that the thing being waited for is still moving.",),
}

# An edit's number among all that completed, and a path that it touched.
Edits = list[tuple[int, str]]


class Attempts(Struct):
    """Attempts that all failed. There may not be enough of them for a case yet."""

    first_call: int
    first_at: str
    first_edit: int
    last_call: int = 0
    last_edit: int = 0
    count: int = 0
    edit_retries: int = 0

    def extend(self, run: ShellRun) -> None:
        if self.count and run.last_edit > self.last_edit:
            self.edit_retries += 1
        self.count += 1
        self.last_call, self.last_edit = run.number, run.last_edit


class LedgerEntry(Struct):
    case: Case
    last_edit: int
    place: str = ""
    steps: list[Step] = []
    exact: Case | None = None  # The case as it was before other commands joined it.


class Ledger(Struct):
    opened: int = 0
    active: dict[int, LedgerEntry] = {}
    closed: list[LedgerEntry] = []

    def open(self, kind: Kind, attempts: Attempts, run: ShellRun, edits: Edits) -> LedgerEntry:
        self.opened += 1
        case = Case(
            id=self.opened,
            kind=kind,
            status="active",
            count=attempts.count,
            agent=run.agent,
            command="",
            cwd="",
            failure="",
            tests=[],
            files=_files([], edits, attempts.first_edit, run.last_edit),
            edit_retries=attempts.edit_retries,
            first_call=attempts.first_call,
            last_call=run.number,
            first_at=attempts.first_at,
            last_at="",
            edited_since=False,
            passed_since=False,
            next_checks=[],
        )
        self.active[self.opened] = LedgerEntry(case, run.last_edit)
        return self.active[self.opened]

    def close(self, number: int, status: Status) -> None:
        case = self.active[number].case
        case["status"], case["passed_since"] = status, False
        self.closed.append(LedgerEntry(case, self.active.pop(number).last_edit))
        del self.closed[:-MOST_CLOSED]

    def expire(self, call: int) -> None:
        for number, entry in list(self.active.items()):
            if call - entry.case["last_call"] >= HORIZON:
                self.close(number, "expired")

    def cases(self, last_edits: dict[str, int]) -> list[Case]:
        cases = []
        for entry in (*self.closed, *self.active.values()):
            case = entry.case.copy()
            case["tests"], case["files"] = case["tests"][:], case["files"][:]
            case["edited_since"] = last_edits.get(case["agent"], 0) > entry.last_edit
            if case["status"] == "active":
                case["next_checks"] = list(_NEXT_CHECKS[case["kind"]])
            cases.append(case)
        return sorted(cases, key=lambda case: case["id"])


def extend(entry: LedgerEntry, run: ShellRun, edits: Edits) -> None:
    """Count one more failure."""
    case = entry.case
    case["count"] += 1
    if run.last_edit > entry.last_edit:
        case["edit_retries"] += 1
    case["files"] = _files(case["files"], edits, entry.last_edit, run.last_edit)
    case["last_call"], case["passed_since"] = run.number, False
    entry.last_edit = run.last_edit


def _files(known: list[str], edits: Edits, after: int, until: int) -> list[str]:
    paths = (path for number, path in edits if after < number <= until)
    return list(dict.fromkeys((*known, *paths)))[:MOST_FILES]
