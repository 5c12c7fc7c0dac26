"""Asks GitHub about pull requests, many to a request."""

import os
from collections.abc import Iterable, Sequence

from openloops.adapters.github.gh import Gh
from openloops.adapters.github.listings import AT_ONCE
from openloops.adapters.github.paging import Pager
from openloops.adapters.processes import side_by_side
from openloops.core.errors import Problem
from openloops.core.github import pulls, unavailable
from openloops.core.github.issues import PROBLEM, text_of
from openloops.core.github.pulls import Lookup, Pull
from openloops.core.loops.pulls.settle import Answers

LOOKUPS_A_REQUEST = 50


def known_hosts() -> set[str]:
    """A transcript can name any server, and gh would offer it a token. So only these are asked."""
    return {pulls.GITHUB, os.environ.get("GH_HOST", "").lower()} - {""}


def ask(lookups: Iterable[Lookup], timeout: float) -> Answers:
    by_host: dict[str, list[Lookup]] = {}
    for lookup in lookups:
        by_host.setdefault(lookup.repo.host, []).append(lookup)
    found: dict[Lookup, Sequence[Pull]] = {}
    failed: dict[Lookup, Problem] = {}
    for host, of_host in by_host.items():
        if host not in known_hosts():
            cure = f"if it is your GitHub Enterprise Server, set GH_HOST={host}"
            failed |= dict.fromkeys(of_host, unavailable(f"{host} was not asked", cure).problem)
            continue
        with side_by_side(AT_ONCE) as pool:
            pager = Pager(Gh(timeout, host), pool, LOOKUPS_A_REQUEST)
            pages = pager.read([pulls.part_for(lookup) for lookup in of_host])
        for lookup, page in zip(of_host, pages, strict=True):
            if page.gaps:
                failed[lookup] = page.gaps[0]
                continue
            read = (pulls.pull_in(node, lookup.repo, text_of(node, PROBLEM)) for node in page.nodes)
            found[lookup] = [pull for pull in read if pull]
    return Answers(found, failed)
