"""The REST answers about a fleet."""

import re
from typing import Any
from urllib.parse import urlencode

from tests.rigs.github.fleet import Fleet, summary
from tests.rigs.github.schema import ApiError, Obj

Reply = tuple[int, Any, dict[str, str]]  # status, JSON value or HTML text, extra headers


def rest(fleet: Fleet, path: str, query: dict[str, str]) -> Reply:
    modern = "old-server" not in fleet.faults
    canned = {"/user": {"login": fleet.spec["viewer"]}, **fleet.spec.get("rest", {})}
    route = re.fullmatch(
        r"/repos/([^/]+/[^/]+)/(issues|pulls)"
        r"(?:/(\d+)(?:/dependencies/(blocked_by|blocking))?)?",
        path,
    )
    if path in canned:
        return 200, canned[path], {}
    if path == "/search/issues" and "q" in query:
        refuse_a_bad_search(fleet, query["q"])
        rows = fleet.search(query["q"], modern and query.get("advanced_search") == "true")
    elif not route or (route[4] and not modern):
        raise ApiError("NOT_FOUND", "Not Found")
    else:
        kinds = ["PullRequest"] + ["Issue"] * (route[2] == "issues")
        if route[3]:
            item = fleet.find(f"{route[1]}#{route[3]}", *kinds)
            if not route[4]:
                return 200, rest_json(item, modern), {}
            rows = item["blockers" if route[4] == "blocked_by" else "dependents"]
        else:
            terms = [f"label:{name}" for name in query.get("labels", "").split(",") if name]
            terms += [f"is:{s}" for s in [query.get("state", "open")] if s != "all"]
            listed = fleet.listing(fleet.find(route[1])["id"], kinds, {})
            rows = [i for i in reversed(listed) if fleet.evaluate(i, list(terms))]
    rows = [row for row in rows if fleet.sees(row)]
    size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
    available = rows if route else rows[:1000]
    body = [rest_json(row, modern) for row in available[(page - 1) * size : page * size]]
    link = f'<https://api.github.com{path}?{urlencode(query | {"page": page + 1})}>; rel="next"'
    found = {
        "total_count": len(rows),
        "items": body,
        "incomplete_results": "incomplete" in fleet.faults,
    }
    return 200, body if route else found, {"Link": link} if page * size < len(available) else {}


def refuse_a_bad_search(fleet: Fleet, terms: str) -> None:
    if "rest-limit" in fleet.faults:
        raise ApiError("RATE_LIMIT", "API rate limit exceeded for user ID 1.")
    if len(re.findall(r"\b(?:AND|OR|NOT)\b", terms)) > 5:
        raise ApiError("INVALID", "More than five AND / OR / NOT operators were used.")
    owners = set(re.findall(r"user:([\w-]+)", terms.replace("@me", fleet.spec["viewer"])))
    if owners and owners <= set(fleet.spec.get("unseen", [])):
        raise ApiError("INVALID", "The listed users cannot be searched.")


def rest_json(item: Obj, modern: bool) -> Obj:
    def snake(source: Obj, keys: Any) -> Obj:
        return {re.sub("([A-Z])", r"_\1", key).lower(): source[key] for key in keys}

    name = item["repository"]["nameWithOwner"]
    row = snake(
        item, ["number", "title", "body", "createdAt", "updatedAt", "closedAt", "authorAssociation"]
    )
    row |= {
        "id": item["databaseId"],
        "node_id": item["id"],
        "html_url": item["url"],
        "state": "closed" if item["closed"] else "open",
        "state_reason": item["stateReason"] and item["stateReason"].lower(),
        "user": {"login": (item["author"] or {"login": "ghost"})["login"], "id": 1},
        "labels": [{"name": label} for label in item["raw"].get("labels", [])],
        "repository_url": f"https://api.github.com/repos/{name}",
        "repository": {"full_name": name, "archived": item["repository"]["isArchived"]},
    }
    if item["__typename"] == "PullRequest":
        return row | {"merged": item["merged"], "pull_request": {"merged_at": item["mergedAt"]}}
    counts = summary(item)
    return row | ({"issue_dependencies_summary": snake(counts, counts)} if modern else {})
