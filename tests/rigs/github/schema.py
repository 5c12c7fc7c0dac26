"""The part of GitHub's GraphQL schema that the stand-in serves, and its rules of cost."""

from collections.abc import Sequence
from typing import Any

import graphql as gql

Obj = dict[str, Any]

# gh itself selects `state` on both arms of a union, which strict validation forbids.
RULES = [rule for rule in gql.specified_rules if rule is not gql.OverlappingFieldsCanBeMergedRule]
PAGE = "first: Int, last: Int, after: String, before: String"
LISTING = f"{PAGE}, labels: [String!], orderBy: IssueOrder"
ACTOR = "id: ID! login: String! url: URI!"
OWNER = f"""{ACTOR} repository(name: String!): Repository
  repositories({PAGE}, isArchived: Boolean, isFork: Boolean, hasIssuesEnabled: Boolean,
    ownerAffiliations: [RepositoryAffiliation], orderBy: RepositoryOrder): RepositoryConnection!"""
ITEM = f"""id: ID! databaseId: Int number: Int! title: String! body: String! url: URI!
  createdAt: DateTime! updatedAt: DateTime! closedAt: DateTime closed: Boolean!
  author: Actor authorAssociation: CommentAuthorAssociation! viewerDidAuthor: Boolean!
  userContentEdits({PAGE}): UserContentEditConnection
  editor: Actor lastEditedAt: DateTime repository: Repository! labels({PAGE}): LabelConnection"""
SDL = f"""
scalar DateTime scalar URI
enum IssueState {{ OPEN CLOSED }}  enum PullRequestState {{ OPEN CLOSED MERGED }}
enum IssueStateReason {{ COMPLETED DUPLICATE NOT_PLANNED REOPENED }}
enum CommentAuthorAssociation {{
  OWNER MEMBER COLLABORATOR CONTRIBUTOR FIRST_TIMER FIRST_TIME_CONTRIBUTOR MANNEQUIN NONE }}
enum RepositoryAffiliation {{ OWNER COLLABORATOR ORGANIZATION_MEMBER }}
enum OrderDirection {{ ASC DESC }}  enum IssueOrderField {{ CREATED_AT UPDATED_AT }}
enum RepositoryOrderField {{ NAME CREATED_AT UPDATED_AT PUSHED_AT }}  enum SearchType {{ ISSUE }}
input IssueOrder {{ field: IssueOrderField! direction: OrderDirection! }}
input RepositoryOrder {{ field: RepositoryOrderField! direction: OrderDirection! }}
input IssueFilters {{ labels: [String!] states: [IssueState!] createdBy: String since: DateTime }}
interface Node {{ id: ID! }}  interface Actor {{ login: String! url: URI! }}
interface RepositoryOwner {{ {OWNER} }}  type Bot implements Node & Actor {{ {ACTOR} }}
type User implements Node & Actor & RepositoryOwner {{ {OWNER} }}
type Organization implements Node & Actor & RepositoryOwner {{ {OWNER} }}
type Mannequin implements Node & Actor {{ {ACTOR} }}
type UserContentEdit {{ editor: Actor editedAt: DateTime! }}
type Label implements Node {{ id: ID! name: String! }}
type Issue implements Node {{
  {ITEM} state: IssueState! stateReason: IssueStateReason duplicateOf: Issue }}
type PullRequest implements Node {{
  {ITEM} state: PullRequestState! merged: Boolean! mergedAt: DateTime
  headRefName: String! baseRefName: String! reviewDecision: PullRequestReviewDecision
  latestOpinionatedReviews({PAGE}, writersOnly: Boolean): PullRequestReviewConnection
  commits({PAGE}): PullRequestCommitConnection! }}
enum PullRequestReviewDecision {{ APPROVED CHANGES_REQUESTED REVIEW_REQUIRED }}
enum PullRequestReviewState {{ APPROVED CHANGES_REQUESTED COMMENTED DISMISSED PENDING }}
enum StatusState {{ ERROR EXPECTED FAILURE PENDING SUCCESS }}
enum CheckStatusState {{ COMPLETED IN_PROGRESS PENDING QUEUED REQUESTED WAITING }}
enum CheckConclusionState {{
  ACTION_REQUIRED CANCELLED FAILURE NEUTRAL SKIPPED STALE STARTUP_FAILURE SUCCESS TIMED_OUT }}
type PullRequestReview {{ state: PullRequestReviewState! submittedAt: DateTime }}
type PullRequestCommit {{ commit: Commit! }}  type Commit {{ statusCheckRollup: StatusCheckRollup }}
type StatusCheckRollup {{
  state: StatusState! contexts({PAGE}): StatusCheckRollupContextConnection! }}
type CheckRun {{
  name: String! status: CheckStatusState! conclusion: CheckConclusionState completedAt: DateTime }}
type StatusContext {{ context: String! state: StatusState! createdAt: DateTime! }}
union StatusCheckRollupContext = CheckRun | StatusContext
union IssueOrPullRequest = Issue | PullRequest  union SearchResultItem = Issue | PullRequest
type Repository implements Node {{
  id: ID! name: String! nameWithOwner: String! url: URI! owner: RepositoryOwner!
  isArchived: Boolean! isPrivate: Boolean! isFork: Boolean! hasIssuesEnabled: Boolean!
  issue(number: Int!): Issue pullRequest(number: Int!): PullRequest
  issueOrPullRequest(number: Int!): IssueOrPullRequest
  issues({LISTING}, states: [IssueState!], filterBy: IssueFilters): IssueConnection!
  pullRequests({LISTING}, states: [PullRequestState!],
    headRefName: String): PullRequestConnection! }}
type PageInfo {{
  hasNextPage: Boolean! hasPreviousPage: Boolean! startCursor: String endCursor: String }}
type RateLimit {{
  cost: Int! nodeCount: Int! limit: Int! used: Int! remaining: Int! resetAt: DateTime! }}
type Query {{
  viewer: User! rateLimit: RateLimit node(id: ID!): Node nodes(ids: [ID!]!): [Node]!
  user(login: String!): User organization(login: String!): Organization
  repositoryOwner(login: String!): RepositoryOwner
  repository(owner: String!, name: String!): Repository
  search({PAGE}, query: String!, type: SearchType!): SearchResultItemConnection! }}
""" + "".join(
    f"type {t}Edge {{ cursor: String! node: {t} }} type {t}Connection {{ nodes: [{t}] edges: "
    f"[{t}Edge] pageInfo: PageInfo! {'issue' if t == 'SearchResultItem' else 'total'}Count: Int! }}"
    for t in (
        "Issue",
        "PullRequest",
        "Repository",
        "Label",
        "SearchResultItem",
        "UserContentEdit",
        "PullRequestReview",
        "PullRequestCommit",
        "StatusCheckRollupContext",
    )
)
DEPENDENCIES_SDL = f"""
extend enum SearchType {{ ISSUE_ADVANCED }}
type IssueDependenciesSummary {{
  blockedBy: Int! blocking: Int! totalBlockedBy: Int! totalBlocking: Int! }}
extend type Issue {{ blockedBy({PAGE}): IssueConnection! blocking({PAGE}): IssueConnection!
  issueDependenciesSummary: IssueDependenciesSummary! }}
"""


class ApiError(Exception):
    """A failure GitHub reports with a `type` in GraphQL and a 4xx status in REST."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def connection(rows: Sequence[Any], args: Obj, total: int | None = None) -> Obj:
    """One page of `rows`. Cursors are offsets."""
    start, stop = int(args.get("after") or 0), int(args.get("before") or len(rows) + 1) - 1
    if args.get("first"):
        stop = min(stop, start + args["first"])
    if args.get("last"):
        start = max(start, stop - args["last"])
    page, count = rows[start:stop], len(rows) if total is None else total
    edges = [{"cursor": str(n), "node": row} for n, row in enumerate(page, start + 1)]
    info: Obj = {"hasNextPage": stop < len(rows), "hasPreviousPage": start > 0}
    info |= {"startCursor": str(start + 1), "endCursor": str(stop)} if page else {}
    return {
        "nodes": page,
        "edges": edges,
        "pageInfo": info,
        "totalCount": count,
        "issueCount": count,
    }


def price(node: Any, fragments: Obj, variables: Obj, parents: int = 1) -> tuple[int, int]:
    """(requests, nodes) a selection may need, by GitHub's formula. Enforces page sizes."""
    if node.kind == "fragment_spread":
        node = fragments[node.name.value]
    children = node.selection_set.selections if node.selection_set else ()
    requests = nodes = 0
    if node.kind == "field":
        args = {
            a.name.value: gql.value_from_ast_untyped(a.value, variables)
            for a in node.arguments or ()
        }
        size = args.get("first") or args.get("last")
        if size and not 1 <= size <= 100:
            raise ApiError("EXCESSIVE_PAGINATION", f"`{node.name.value}` allows 1-100 records.")
        if not size and any(
            c.kind == "field" and c.name.value in ("nodes", "edges") for c in children
        ):
            raise ApiError("MISSING_PAGINATION_BOUNDARIES", "Provide a `first` or `last` value.")
        if size:
            requests, nodes, parents = parents, parents * size, parents * size
    below = [price(child, fragments, variables, parents) for child in children]
    return requests + sum(r for r, _ in below), nodes + sum(n for _, n in below)


def page_items(source: str) -> int:
    """How many items the outermost lists of a query ask for, which stands for its time."""

    definitions = gql.parse(source).definitions
    fragments = {d.name.value: d for d in definitions if d.kind == "fragment_definition"}

    def asked_by(node: Any) -> int:
        if node.kind == "fragment_spread":
            node = fragments[node.name.value]
        for argument in getattr(node, "arguments", None) or ():
            if argument.name.value == "first":
                return int(getattr(argument.value, "value", 100))
        selections = getattr(node, "selection_set", None)
        return sum(map(asked_by, selections.selections)) if selections else 0

    return sum(asked_by(d) for d in definitions if d.kind != "fragment_definition")


def mutates(source: str) -> bool:
    try:
        definitions = gql.parse(source).definitions
    except gql.GraphQLError:
        return False
    return any(getattr(d, "operation", None) is gql.OperationType.MUTATION for d in definitions)
