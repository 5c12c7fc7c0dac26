"""Decides, for each labelled issue, whether it is open, discharged or unknown."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import get_args

from openloops.core.github.issues import ARCHIVED, Display, Issue, is_archived, text_of
from openloops.core.github.outcomes import PredicateRun, judge
from openloops.core.github.predicate_text import why_not_to_run
from openloops.core.github.results import Obligation, OwedCounts, Owing
from openloops.core.github.trust import Trust
from openloops.core.github.verify import Verify, read_verify

Runner = Callable[[Sequence[str]], Sequence[PredicateRun]]


def obligations(
    issues: Sequence[Issue], trust: Trust, run_all: Runner | None, display: Display
) -> list[Obligation]:
    """The rows, most pressing first. `run_all` is given only the commands that may run."""
    fields = [read_verify(text_of(issue, "body")) for issue in issues]
    verdicts: dict[int, tuple[Owing, str]] = {}
    to_run: dict[int, str] = {}
    for index, (issue, field) in enumerate(zip(issues, fields, strict=True)):
        if verdict := _without_running(issue, field, trust, verify=run_all is not None):
            verdicts[index] = verdict
        else:
            to_run[index] = field.command
    if run_all and to_run:
        for index, run in zip(to_run, run_all(list(to_run.values())), strict=True):
            verdicts[index] = judge(to_run[index], run)
    rows = [
        _row(issue, fields[index], *verdicts[index], display) for index, issue in enumerate(issues)
    ]
    return sorted(rows, key=_urgency)


def count(rows: Sequence[Obligation]) -> OwedCounts:
    states = Counter(row["state"] for row in rows)
    return {
        "open": states["open"],
        "discharged": states["discharged"],
        "unknown": states["unknown"],
        "with_predicate": sum(bool(row["predicate"]) for row in rows),
        "total": len(rows),
    }


def _without_running(
    issue: Issue, field: Verify, trust: Trust, *, verify: bool
) -> tuple[Owing, str] | None:
    """The state and the evidence of an issue whose predicate will not be run, or else None."""
    if field.problem:
        return "unknown", f"{field.problem} ({field.text})" if field.text else field.problem
    if field.declined:
        return "open", field.text
    if not field.command:
        return "open", _why_none(text_of(issue, "body"), field)
    if not verify:
        return "unknown", "not evaluated (--no-verify)"
    if objection := trust.objection(issue) or why_not_to_run(field.command):
        return "unknown", f"not evaluated: {objection}"
    return None


def _why_none(body: str, field: Verify) -> str:
    if field.text:
        return f"no verify predicate in backticks: {field.text}"
    if "verify:" in body.lower().replace("*", ""):
        return "no verify predicate (Verify: must start a line, outside code, quotes and comments)"
    return "no verify predicate"


def _row(issue: Issue, field: Verify, state: Owing, evidence: str, display: Display) -> Obligation:
    evidence = display.text(evidence)
    if is_archived(issue):
        evidence += f"; {ARCHIVED}"
    return {
        **display.row(issue),
        "state": state,
        "verify": display.text(field.text),
        "predicate": display.command(field.command),
        "evidence": evidence,
    }


def _urgency(row: Obligation) -> tuple[int, bool, int, str, int]:
    rank = get_args(Owing).index(row["state"])
    return rank, not row["predicate"], -row["age_days"], row["repo"], row["number"]
