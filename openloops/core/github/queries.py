"""The GraphQL that is sent. Names and cursors travel as variables, never in the text."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from openloops.core.github.query_terms import ME

PAGE = 100  # This is the largest page that GitHub gives.
# GitHub takes 8 to 10 seconds to count the issues of 100 repositories, and gives up after 10.
REPOSITORIES_A_PAGE = 50
MAX_OPERATORS = 5  # REST refuses a search that has more of AND, OR and NOT than this.

_REF = "number url repository { nameWithOwner isArchived }"
_ROW = f"{_REF} title createdAt"
_WRITER = "{ __typename login }"
_EDITS = f"userContentEdits(first: {PAGE}) {{ totalCount nodes {{ editor {_WRITER} }} }}"
# A task has no dependency fields, since a server without them would refuse the whole query.
TASK = f"{_ROW} body lastEditedAt author {_WRITER} editor {_WRITER} {_EDITS}"
CANDIDATE = f"{_ROW} issueDependenciesSummary {{ blockedBy totalBlockedBy }}"
WITH_EDGES = (
    f"{CANDIDATE} blockedBy(first: 50) {{ totalCount nodes {{ "
    f"{_REF} state stateReason closedAt duplicateOf {{ {_REF} state }} }} }}"
)
VIEWER = "query { viewer { login } }"
_MORE = "pageInfo { hasNextPage endCursor }"
_OWN = "ownerAffiliations: [OWNER]"  # The default also takes in other people's repositories.
_SIZE = "<size>"  # This stands for a part's page size until the request is made.
_PAGING = f"first: {_SIZE}, after: $after"
REPOSITORY = "repository(owner: $owner, name: $name)"


class WantedIssues(NamedTuple):
    """Which open issues to list, and what to read of each."""

    fields: str
    label: str = ""
    query: str = ""  # Further terms, in the advanced search syntax.

    def terms(self, scope: str) -> str:
        label = f'label:"{self.label}"' if self.label else ""
        return " ".join(filter(None, ("is:issue is:open", scope, label, self.query)))


class Part(NamedTuple):
    """One question for GitHub. Several are sent in one request, each under its own alias."""

    subject: str  # The owner, repository or issue that messages about this part name.
    text: str
    variables: Mapping[str, str]
    path: tuple[str, ...] = ()  # The keys that lead from the alias to the answer.
    size: int = 1  # How many items to ask for at a time.
    # An owner to look up as well. A search just finds nothing if its owner is mistyped or hidden.
    owner: str = ""
    fragment: str = ""  # The definition of a fragment that the text uses.

    def after(self, cursor: str) -> "Part":
        """The same question, for the page that follows `cursor`."""
        return self._replace(variables={**self.variables, "after": cursor}, owner="")


def search(owner: str, wanted: WantedIssues, size: int) -> Part:
    """Each owner gets its own search, since GitHub's two engines disagree on what several mean."""
    engine = "ISSUE_ADVANCED" if wanted.query else "ISSUE"
    text = (
        f"search(type: {engine}, query: $terms, {_PAGING}) "
        f"{{ issueCount {_MORE} nodes {{ ... on Issue {{ {wanted.fields} }} }} }}"
    )
    terms = wanted.terms(f"user:{owner}") + " sort:created-asc"
    looked_up = "" if owner == ME else owner
    return Part(owner, text, {"terms": terms}, size=min(size, PAGE), owner=looked_up)


def repositories(owner: str, wanted: WantedIssues) -> Part:
    """An owner's repositories, each with its number of wanted issues."""
    chosen, variables = _open_issues(wanted)
    root = "viewer" if owner == ME else "repositoryOwner(login: $owner)"
    text = (
        f"{root} {{ repositories({_OWN}, {_PAGING}) "
        f"{{ {_MORE} nodes {{ nameWithOwner issues({chosen}) {{ totalCount }} }} }} }}"
    )
    return Part(owner, text, {"owner": owner, **variables}, ("repositories",), REPOSITORIES_A_PAGE)


def issues(repo: str, wanted: WantedIssues) -> Part:
    chosen, variables = _open_issues(wanted)
    text = (
        f"{REPOSITORY} {{ issues({chosen}, {_PAGING}) {{ {_MORE} nodes {{ {wanted.fields} }} }} }}"
    )
    return Part(repo, text, {**owner_and_name(repo), **variables}, ("issues",), PAGE)


def edges(repo: str, number: int) -> Part:
    text = f"{REPOSITORY} {{ issue(number: {number:d}) {{ {WITH_EDGES} }} }}"
    return Part(f"{repo}#{number}", text, owner_and_name(repo), ("issue",))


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
        # Each part's variables take its alias as a prefix, which keeps them apart from the others'.
        text = part.text.replace("$", f"${name}_").replace(_SIZE, str(part.size))
        roots.append(f"{name}: {text}")
        variables |= {f"{name}_{key}": value for key, value in part.variables.items()}
        if part.owner:
            name = owner_alias(index)
            fields = f"login repositories({_OWN}) {{ totalCount }}"
            roots.append(f"{name}: repositoryOwner(login: ${name}) {{ {fields} }}")
            variables[name] = part.owner
    body = " ".join(roots)
    declarations, sent = [], {}
    for name in dict.fromkeys(re.findall(r"\$(\w+)", body)):
        if name in variables:
            declarations.append(f"${name}: String!")
            sent[name] = variables[name]
        else:
            declarations.append(f"${name}: String")  # A first page has no cursor.
    query = f"query({', '.join(declarations)}) {{ {body} }}"
    fragments = dict.fromkeys(part.fragment for part in parts if part.fragment)
    return {"query": " ".join([query, *fragments]), **sent}


def rest_search(owners: Sequence[str], wanted: WantedIssues) -> str:
    """The path of the same search over REST. Only REST says when a search gave up half way."""
    scope = " OR ".join(f"user:{owner}" for owner in owners)
    terms = wanted.terms(f"({scope})" if len(owners) > 1 else scope)
    return "search/issues?" + urlencode({"q": terms, "advanced_search": "true", "per_page": 1})


def owners_a_rest_search(wanted: WantedIssues) -> int:
    """How many owners fit in one REST search. Each but the first takes an OR."""
    used = len(re.findall(r"\b(?:AND|OR|NOT)\b", wanted.terms("")))
    return max(1, min(MAX_OPERATORS, MAX_OPERATORS + 1 - used))


def _open_issues(wanted: WantedIssues) -> tuple[str, dict[str, str]]:
    if wanted.label:
        return "states: [OPEN], labels: [$label]", {"label": wanted.label}
    return "states: [OPEN]", {}


def owner_and_name(repo: str) -> dict[str, str]:
    owner, _, name = repo.partition("/")
    return {"owner": owner, "name": name}
