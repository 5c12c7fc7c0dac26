"""The GraphQL that is sent. Names and cursors travel as variables, never in the text."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from openloops.core.github.query_terms import ME

PAGE = 100  # GitHub's largest

_REF = "number url repository { nameWithOwner isArchived }"
_ROW = f"{_REF} title createdAt"
_WRITER = "{ __typename login }"
# No dependency fields here: a server without them would refuse the whole query.
TASK = f"{_ROW} body lastEditedAt author {_WRITER} editor {_WRITER}"
CANDIDATE = f"{_ROW} issueDependenciesSummary {{ blockedBy totalBlockedBy }}"
WITH_EDGES = (
    f"{CANDIDATE} blockedBy(first: 50) {{ totalCount nodes {{ "
    f"{_REF} state stateReason closedAt duplicateOf {{ {_REF} state }} }} }}"
)
VIEWER = "query { viewer { login } }"
_MORE = "pageInfo { hasNextPage endCursor }"
_REPOSITORY = "repository(owner: $owner, name: $name)"


class Wanted(NamedTuple):
    """Which open issues to list, and what to read of each."""

    fields: str
    label: str = ""
    query: str = ""  # further terms, in the advanced search syntax

    def terms(self, scope: str) -> str:
        label = f'label:"{self.label}"' if self.label else ""
        return " ".join(filter(None, ("is:issue is:open", scope, label, self.query)))


class Part(NamedTuple):
    """One question. Several share a request."""

    subject: str  # what it is about, for messages
    text: str
    variables: Mapping[str, str]
    path: tuple[str, ...] = ()  # from its root to what it asks for
    owner: str = ""  # one to look up beside it: a search for a mistyped owner just finds nothing

    def after(self, cursor: str) -> "Part":
        return self._replace(variables={**self.variables, "after": cursor}, owner="")


def search(owner: str, wanted: Wanted, size: int) -> Part:
    """One search an owner: GitHub's two search engines disagree on what several mean."""
    engine = "ISSUE_ADVANCED" if wanted.query else "ISSUE"
    text = (
        f"search(type: {engine}, query: $terms, first: {min(size, PAGE)}, after: $after) "
        f"{{ issueCount {_MORE} nodes {{ ... on Issue {{ {wanted.fields} }} }} }}"
    )
    terms = f"{wanted.terms(f'user:{owner}')} sort:created-asc"
    return Part(owner, text, {"terms": terms}, owner="" if owner == ME else owner)


def repositories(owner: str, wanted: Wanted) -> Part:
    issues, variables = _open_issues(wanted)
    root = "viewer" if owner == ME else "repositoryOwner(login: $owner)"
    text = (
        f"{root} {{ repositories(ownerAffiliations: [OWNER], first: {PAGE}, after: $after) "
        f"{{ {_MORE} nodes {{ nameWithOwner issues({issues}) {{ totalCount }} }} }} }}"
    )
    return Part(owner, text, {"owner": owner, **variables}, ("repositories",))


def issues(repo: str, wanted: Wanted) -> Part:
    chosen, variables = _open_issues(wanted)
    text = (
        f"{_REPOSITORY} {{ issues({chosen}, first: {PAGE}, after: $after) "
        f"{{ {_MORE} nodes {{ {wanted.fields} }} }} }}"
    )
    return Part(repo, text, {**_owner_and_name(repo), **variables}, ("issues",))


def edges(repo: str, number: int) -> Part:
    text = f"{_REPOSITORY} {{ issue(number: {number:d}) {{ {WITH_EDGES} }} }}"
    return Part(f"{repo}#{number}", text, _owner_and_name(repo), ("issue",))


def alias(index: int) -> str:
    return f"part{index}"


def owner_alias(index: int) -> str:
    return f"owner{index}"


def request(parts: Sequence[Part]) -> dict[str, str]:
    """The query that asks all of `parts`, under the key `query`, and its variables."""
    roots = ["viewer { login }"]
    variables: dict[str, str] = {}
    for index, part in enumerate(parts):
        name = alias(index)
        roots.append(f"{name}: {part.text.replace('$', f'${name}_')}")
        variables |= {f"{name}_{key}": value for key, value in part.variables.items()}
        if part.owner:
            name = owner_alias(index)
            roots.append(f"{name}: repositoryOwner(login: ${name}) {{ login }}")
            variables[name] = part.owner
    body = " ".join(roots)
    used = dict.fromkeys(re.findall(r"\$(\w+)", body))
    declared = ", ".join(f"${name}: String{'!' if name in variables else ''}" for name in used)
    sent = {name: value for name, value in variables.items() if name in used}
    return {"query": f"query({declared}) {{ {body} }}", **sent}


def rest_search(owners: Sequence[str], wanted: Wanted) -> str:
    """The same search over REST, which alone admits it when the index gave up half way."""
    scope = " OR ".join(f"user:{owner}" for owner in owners)
    terms = wanted.terms(f"({scope})" if len(owners) > 1 else scope)
    return "search/issues?" + urlencode({"q": terms, "advanced_search": "true", "per_page": 1})


def _open_issues(wanted: Wanted) -> tuple[str, dict[str, str]]:
    if wanted.label:
        return "states: [OPEN], labels: [$label]", {"label": wanted.label}
    return "states: [OPEN]", {}


def _owner_and_name(repo: str) -> dict[str, str]:
    owner, _, name = repo.partition("/")
    return {"owner": owner, "name": name}
