"""`owed`: the issues that wait on you, each checked against the world."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from openloops.core.github.results import Owed
from openloops.tools._options import Option, read_only

if TYPE_CHECKING:
    from openloops.core.github.outcomes import PredicateRun

IssuesSource = Iterable[Mapping[str, Any]] | Callable[..., Iterable[Mapping[str, Any]]]
Owners = Annotated[
    Sequence[str] | None,
    Option(
        "whose repositories (default: OPENLOOPS_OWNERS, else the gh alias owe, else your login)",
        short="-o",
        metavar="LIST",
    ),
]
Limit = Annotated[int, Option("read at most this many issues", short="-l", metavar="N")]
Timeout = Annotated[float, Option("how long to wait for each call to gh", metavar="SECONDS")]


@read_only
def owed(
    *,
    verify: Annotated[
        bool,
        Option("run no predicate; those rows read ?", "-n", person_only=True, for_models=False),
    ] = True,
    owners: Owners = None,
    trusted_owners: Sequence[str] | None = None,
    trusted_authors: Annotated[
        Sequence[str] | None,
        Option(
            "also run the predicates that these logins wrote or edited",
            flag="--trust",
            metavar="LIST",
            person_only=True,
        ),
    ] = None,
    label: Annotated[str, Option("the label that marks an obligation")] = "manual-task",
    limit: Limit = 50,
    timeout: Timeout = 30.0,
    predicate_timeout: Annotated[
        float, Option("how long each predicate may run", metavar="SECONDS", person_only=True)
    ] = 20.0,
    now: datetime | None = None,
    issues_source: IssuesSource | None = None,
    run_predicate: Callable[[str], object] | None = None,
) -> Owed:
    """List the GitHub issues that wait on you, and check which are already done.

    Each open issue with the label reads `open`, `discharged` or `unknown`, by the exit status of
    the command in its `Verify:` field. Check `listed` before reading `counts`.
    """
    from openloops.adapters.github import predicates
    from openloops.core.github import owed, queries, query_terms
    from openloops.core.github.trust import Trust
    from openloops.tools import _fleet

    _fleet.check_limits(limit, timeout, predicate_timeout)
    owners = query_terms.checked("owner", owners)
    authors = query_terms.checked("author", trusted_authors)
    # Asking for one issue more than the limit shows whether the limit left any out.
    if issues_source is None:
        wanted = queries.WantedIssues(queries.TASK, label=query_terms.checked_label(label))
        listing = _fleet.from_github(
            lambda github, owners: github.search(owners, wanted, limit + 1), owners or None, timeout
        )
    else:
        listing = _fleet.from_caller(
            issues_source, owners, label=label, limit=limit + 1, timeout=timeout
        )
    listing = listing.first(limit)

    vouched = issues_source is not None
    trusted = query_terms.split(listing.owners if trusted_owners is None else trusted_owners)
    authors = query_terms.split(
        [listing.viewer, *authors, os.getenv("OPENLOOPS_TRUSTED_AUTHORS", "")]
    )
    trust = Trust(trusted, authors, vouched)
    if vouched and run_predicate and not owners and trusted_owners is None:
        # The caller chose the issues and decides what running means, so every owner is trusted.
        trust = trust._replace(owners=None)
    run_all: owed.Runner = partial(predicates.run_all, timeout=predicate_timeout)
    if run_predicate:
        run_all = partial(_one_by_one, run_predicate)

    display = _fleet.display(now)
    rows = owed.obligations(listing.issues, trust, run_all if verify else None, display)
    return {
        **display.envelope(listing),
        "checked": verify,
        "label": label,
        "trusted_owners": trusted,
        "trusted_authors": authors,
        "counts": owed.count(rows),
        "rows": rows,
    }


def _one_by_one(
    run_predicate: Callable[[str], object], commands: Sequence[str]
) -> "list[PredicateRun]":
    """Give a caller's runner one command at a time, since it may not be safe in threads."""
    from openloops.core.github.issues import explain
    from openloops.core.github.outcomes import PredicateRun, as_run

    runs = []
    for command in commands:
        try:
            runs.append(as_run(run_predicate(command)))
        except Exception as error:
            runs.append(PredicateRun(None, f"run_predicate failed: {explain(error)}"))
    return runs
