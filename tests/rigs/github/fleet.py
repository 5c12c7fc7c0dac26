"""A made-up fleet of repositories, and the answers that GraphQL gives about it.

A fleet has `viewer`; `owners` (login to `User`, `Organization` or `Bot`); `aliases`; `rest` (path
to canned JSON); `repos` (`isArchived`, `restricted`, and `filler`, a number of plain issues); and
`issues`, keyed `owner/repo#n`, with `title`, `body`, `labels`, `author`, `editor`, `stateReason`,
`duplicateOf`, `blockedBy`, `phantomBlocked` (a false search hit), `merged` (which makes it a pull
request), `earlierEditors`, `mannequin` (its author was made by an import), and `age`, `closed` and
`edited` in days ago. `pulls.py` has the further keys of a pull request.

These keys make trouble. `unseen` lists owners whose repositories the token cannot see, and `saml`
those whose lookup is refused. A query that asks for more than `heaviest` items, or that holds the
text `alwaysHeavy`, gets `heavyStatus` (502 unless given; 200 is a timeout told as an error).
"""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta, timezone
from typing import Any

import graphql as gql

from tests.rigs.github.pulls import pull_fields
from tests.rigs.github.schema import DEPENDENCIES_SDL, RULES, SDL, ApiError, Obj, connection, price

SAML = "Resource protected by organization SAML enforcement."


def days_ago(days: float | None) -> str | None:
    if days is None:
        return None
    return f"{datetime.now(timezone.utc) - timedelta(days):%Y-%m-%dT%H:%M:%SZ}"


class Fleet:
    """The fleet file as linked dicts. GraphQL field names are the keys; callables resolve."""

    def __init__(self, spec: Obj, faults: set[str]) -> None:
        self.spec, self.faults, self.points = spec, faults, 0
        self.schema = gql.build_schema(SDL + ("" if "old-server" in faults else DEPENDENCIES_SDL))
        self.nodes: dict[str, Obj] = {}  # by id: lower-cased "owner", "owner/repo", "owner/repo#1"
        self.items: list[Obj] = []
        for login in [spec["viewer"], *spec["owners"]]:
            self.actor(login)
        for name, raw in spec["repos"].items():
            self.add_repo(name, raw)
            for number in range(1001, 1001 + raw.get("filler", 0)):
                self.add_item(f"{name}#{number}", {"title": f"Routine work {number}"})
        for ref, raw in spec["issues"].items():
            self.add_item(ref, raw)
        for item in self.items:
            item["duplicateOf"] = self.nodes.get(item["raw"].get("duplicateOf", "").lower())
            for ref in item["raw"].get("blockedBy", []):
                item["blockers"].append(self.nodes[ref.lower()])
                self.nodes[ref.lower()]["dependents"].append(item)

    def add(self, kind: str, ref: str, **fields: Any) -> Obj:
        url = "https://github.com/" + ref.replace("#", "/issues/" if kind == "Issue" else "/pull/")
        node = {"__typename": kind, "id": ref.lower(), "url": url, **fields}
        return self.nodes.setdefault(ref.lower(), node)

    def actor(self, login: str | None) -> Obj | None:
        def repositories(_: Any, **args: Any) -> Obj:
            flags = [k for k in ("isArchived", "isFork", "hasIssuesEnabled") if k in args]
            rows = [
                r
                for r in self.nodes.values()
                if r.get("owner") is actor
                and self.sees(r)
                and all(args[k] in (None, r[k]) for k in flags)
            ]
            return connection(rows, args)

        if login is None:
            return None
        actor = self.add(
            self.spec["owners"].get(login, "User"),
            login,
            login=login,
            repositories=repositories,
            repository=lambda _, name: self.find(f"{login}/{name}", "Repository"),
        )
        return actor

    def add_repo(self, name: str, raw: Obj) -> None:
        def one(*kinds: str) -> Callable[..., Obj]:
            return lambda _, number: self.find(f"{name}#{number}", *kinds)

        def many(kind: str) -> Callable[..., Obj]:
            return lambda _, **args: connection(self.listing(name, [kind], args), args)

        owner, short = name.split("/")
        self.add(
            "Repository",
            name,
            name=short,
            nameWithOwner=name,
            owner=self.actor(owner),
            hasIssuesEnabled=True,
            issues=many("Issue"),
            pullRequests=many("PullRequest"),
            issue=one("Issue"),
            pullRequest=one("PullRequest"),
            issueOrPullRequest=one("Issue", "PullRequest"),
            **{k: raw.get(k, False) for k in ("isArchived", "isPrivate", "isFork", "restricted")},
        )

    def add_item(self, ref: str, raw: Obj) -> None:
        name, number = ref.split("#")
        author, merged = raw.get("author", self.spec["viewer"]), raw.get("merged")
        created, closed = days_ago(raw.get("age", 60)), days_ago(raw.get("closed"))
        edited = days_ago(raw.get("edited", 1)) if "editor" in raw else None
        labels = [self.add("Label", f"{name}/labels/{n}", name=n) for n in raw.get("labels", [])]
        editors = [raw["editor"], *raw.get("earlierEditors", []), author] if edited else []
        edits = [{"editor": self.actor(login), "editedAt": edited} for login in editors]
        writer = self.actor(author)
        if raw.get("mannequin"):
            writer = {**writer, "__typename": "Mannequin"}
        usual = "OWNER" if name.startswith(f"{author}/") else "MEMBER"
        item: Obj = self.add(
            "Issue" if merged is None else "PullRequest",
            ref,
            raw=raw,
            number=int(number),
            databaseId=len(self.items) + 1,
            title=raw["title"],
            body=raw.get("body", ""),
            repository=self.nodes[name.lower()],
            blockers=[],
            dependents=[],
            state="MERGED" if merged else "CLOSED" if closed else "OPEN",
            closed=bool(closed),
            stateReason=raw.get("stateReason", closed and "COMPLETED"),
            merged=merged,
            createdAt=created,
            closedAt=closed,
            mergedAt=closed if merged else None,
            updatedAt=closed or edited or created,
            lastEditedAt=edited,
            author=writer,
            userContentEdits=lambda _, **args: connection(edits, args),
            editor=self.actor(raw.get("editor")),
            authorAssociation=raw.get("authorAssociation", usual),
            viewerDidAuthor=author == self.spec["viewer"],
            names={label["name"].lower() for label in labels},
            labels=lambda _, **args: connection(labels, args),
            blockedBy=lambda _, **args: connection(self.masked(item["blockers"]), args),
            blocking=lambda _, **args: connection(self.masked(item["dependents"]), args),
            issueDependenciesSummary=lambda _: summary(item),
        )
        if merged is not None:
            item.update(pull_fields(raw, days_ago))
        self.items.append(item)

    def sees(self, node: Obj) -> bool:
        repo = node["repository"] if "number" in node else node
        if self.is_unseen(repo):
            return False
        return not (repo.get("restricted") and self.faults & {"partial", "hidden-blocker"})

    def is_unseen(self, repo: Obj) -> bool:
        return repo.get("owner", {}).get("login") in self.spec.get("unseen", [])

    def owner(self, login: str) -> Obj | None:
        if login in self.spec.get("saml", []):
            raise ApiError("FORBIDDEN", SAML)
        return self.nodes.get(login.lower())

    def masked(self, rows: list[Obj]) -> list[Obj | ApiError]:
        """graphql-core turns an exception inside a list into a null node plus an error."""
        return [
            row if self.sees(row) else ApiError("FORBIDDEN", SAML)
            for row in rows
            if self.sees(row) or "partial" in self.faults
        ]

    def lookup(self, ref: str, *kinds: str) -> Obj | ApiError:
        node = self.nodes.get(ref.lower())
        found = self.masked([node]) if node and (not kinds or node["__typename"] in kinds) else []
        return found[0] if found else ApiError("NOT_FOUND", f"Could not resolve to '{ref}'.")

    def find(self, ref: str, *kinds: str) -> Obj:
        if isinstance(found := self.lookup(ref, *kinds), ApiError):
            raise found
        return found

    def listing(self, repo: str, kinds: Sequence[str], args: Obj) -> list[Obj]:
        """A repository's issues or pull requests. Several labels mean any of them."""
        want = {k: v for k, v in (args | (args.get("filterBy") or {})).items() if v is not None}
        rows = [
            i
            for i in self.items
            if i["repository"]["id"] == repo.lower()
            and i["__typename"] in kinds
            and i["state"] in want.get("states", [i["state"]])
            and i.get("headRefName") == want.get("headRefName", i.get("headRefName"))
            and ("labels" not in want or i["names"] & {n.lower() for n in want["labels"]})
            and ("createdBy" not in want or self.test(i, f"author:{want['createdBy']}"))
            and i["updatedAt"] >= want.get("since", "")
        ]
        order = want.get("orderBy", {})
        key = "updatedAt" if order.get("field") == "UPDATED_AT" else "createdAt"
        return sorted(rows, key=lambda i: i[key], reverse=order.get("direction") == "DESC")

    def test(self, item: Obj, term: str) -> bool:
        """Whether one search term matches. Unmodelled qualifiers fail loudly, unlike GitHub."""
        term = term.lower().replace('"', "").replace("@me", self.spec["viewer"].lower())
        if term.startswith("-"):
            return not self.test(item, term[1:])
        key, colon, value = term.partition(":")
        if not colon or key.startswith("("):
            return term in f"{item['title']} {item['body']}".lower()
        repo, pull = item["repository"], item["__typename"] == "PullRequest"
        blockers = [b for b in item["blockers"] if not (b["closed"] and "open-only" in self.faults)]
        states = {
            "open": not item["closed"],
            "closed": item["closed"],
            "merged": item["merged"],
            "issue": not pull,
            "pr": pull,
            "blocking": item["dependents"],
            "blocked": blockers or item["raw"].get("phantomBlocked"),
        }
        if key in ("is", "state", "type") and value in states:
            return bool(states[value])
        if term in ("has:blocked-by", "no:blocked-by"):
            return bool(item["blockers"]) == (key == "has")
        have = {
            "user": {repo["owner"]["id"]},
            "org": {repo["owner"]["id"]},
            "repo": {repo["id"]},
            "label": item["names"],
            "author": {(item["author"] or {}).get("id")},
            "archived": {str(repo["isArchived"]).lower()},
            "sort": {value},
            "blocked-by": {b["id"] for b in item["blockers"]},
        }
        if key not in have:
            raise ApiError("INVALID", f"The stand-in does not model the qualifier {term!r}")
        return bool(have[key] & set(value.split(",") if key == "label" else [value]))

    def evaluate(self, item: Obj, tokens: list[str]) -> bool:
        """Advanced syntax: a space is AND, which binds tighter than OR. Consumes `tokens`."""
        alternatives = [True]
        while tokens and (token := tokens.pop(0)) != ")":
            if token == "OR":
                alternatives.append(True)
            elif token != "AND":
                hit = self.evaluate(item, tokens) if token == "(" else self.test(item, token)
                alternatives[-1] &= hit
        return any(alternatives)

    def search(self, query: str, advanced: bool) -> list[Obj]:
        pattern = r'[()]|(?:[^\s()"]|"[^"]*")+' if advanced else r'(?:[^\s"]|"[^"]*")+'
        tokens = re.findall(pattern, query)
        scopes = [t for t in tokens if t.startswith(("user:", "org:", "repo:"))]
        operators = [t for t in tokens if t in ("AND", "OR", "NOT")]
        text = " ".join(t for t in tokens if ":" not in t and t not in (*operators, "(", ")"))
        owners = sum(not t.startswith("repo:") for t in scopes)
        if len(text) > 256 or (owners > 16 if advanced else len(operators) > 5):
            raise ApiError("INVALID", "The search is too long or has too many operators or owners.")
        if not advanced:  # scopes are ORed, dependency qualifiers ignored, the rest is plain text
            rest = [
                f'"{t}"'
                for t in tokens
                if t not in scopes and not re.search(r":block|^-?blocked-by:", t)
            ]
            tokens = ["(", *[x for scope in scopes for x in ("OR", scope)][1:], ")", *rest]
        hits = [item for item in self.items if self.evaluate(item, list(tokens))]
        order = re.search(r"sort:(created|updated)(-asc)?", query)
        hits.sort(
            key=lambda i: i[f"{order[1]}At" if order else "createdAt"],
            reverse=not (order and order[2]),
        )
        return hits[::2] if "incomplete" in self.faults else hits

    def graphql(self, request: Obj) -> Obj:
        def search(_: Any, query: str, type: str, **args: Any) -> Obj:
            hits = self.masked(self.search(query, type == "ISSUE_ADVANCED"))
            return connection(hits[:1000], args, len(hits))

        document, name = gql.parse(request.get("query", "")), request.get("operationName")
        if problems := gql.validate(self.schema, document, RULES):
            return {"errors": [error_json(problem) for problem in problems]}
        if not (operation := gql.get_operation_ast(document, name)):
            raise ApiError("INVALID", "An operation name is required")
        given = request.get("variables") or {}
        defaults = {
            v.variable.name.value: gql.value_from_ast_untyped(v.default_value)
            for v in operation.variable_definitions or ()
            if v.default_value
        }
        fragments = {
            d.name.value: d
            for d in document.definitions
            if isinstance(d, gql.FragmentDefinitionNode)
        }
        requests, nodes = price(operation, fragments, defaults | given)
        if nodes > 500_000:
            raise ApiError("MAX_NODE_LIMIT_EXCEEDED", f"{nodes:,} possible nodes exceeds 500,000.")
        self.points += (cost := max(1, round(requests / 100)))
        root = {
            "viewer": self.actor(self.spec["viewer"]),
            "search": search,
            "rateLimit": {
                "cost": cost,
                "nodeCount": nodes,
                "limit": 5000,
                "used": self.points,
                "remaining": 5000 - self.points,
                "resetAt": days_ago(-1 / 24),
            },
            "node": lambda _, id: self.find(id),
            "nodes": lambda _, ids: [self.lookup(id) for id in ids],
            "user": lambda _, login: self.find(login, "User"),
            "organization": lambda _, login: self.find(login, "Organization"),
            "repositoryOwner": lambda _, login: self.owner(login),
            "repository": lambda _, owner, name: self.find(f"{owner}/{name}", "Repository"),
        }
        result = gql.execute_sync(
            self.schema, document, root, variable_values=given, operation_name=name
        )
        errors = [error_json(error) for error in result.errors or ()]
        return {"data": result.data} | ({"errors": errors} if errors else {})


def summary(item: Obj) -> dict[str, int]:
    up, down = item["blockers"], item["dependents"]
    return {
        "blockedBy": sum(not i["closed"] for i in up),
        "totalBlockedBy": len(up),
        "blocking": sum(not i["closed"] for i in down),
        "totalBlocking": len(down),
    }


def error_json(error: gql.GraphQLError) -> Obj:
    text = re.sub(
        r"Cannot query field ('\w+') on type ('\w+').*",
        r"Field \1 doesn't exist on type \2",
        error.message,
    )
    out: Obj = {**error.formatted, "message": text}
    if isinstance(error.original_error, ApiError):
        out["type"] = error.original_error.kind
    return out | ({"extensions": {"saml_failure": True}} if text == SAML else {})
