"""Serves a fleet on a unix socket, with the faults that were asked for. It refuses any write."""

import json
import re
import socketserver
import sys
import threading
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import graphql as gql

from tests.rigs.github.fleet import Fleet, error_json
from tests.rigs.github.rest import Reply, rest
from tests.rigs.github.schema import ApiError, Obj, mutates, page_items


class Server(socketserver.ThreadingUnixStreamServer):
    daemon_threads, request_queue_size = True, 128

    def __init__(self, path: Path, fleet: Fleet, latency: float, after: int) -> None:
        super().__init__(str(path), Handler)
        self.fleet, self.latency, self.after = fleet, latency, after
        self.lock, self.closing = threading.Lock(), threading.Event()
        self.requests: list[Obj] = []
        self.timeouts: list[int] = []

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # a client may give up waiting
            super().handle_error(request, client_address)

    def answer(self, method: str, target: str, body: bytes) -> Reply:
        url = urlsplit(target)
        path, query = re.sub(r"^/api(/v3)?", "", url.path), dict(parse_qsl(url.query))
        is_graphql = (method, path) == ("POST", "/graphql")
        request: Obj = json.loads(body or "{}") if is_graphql else {}
        write = mutates(request.get("query", "")) if is_graphql else method not in ("GET", "HEAD")
        with self.lock:
            self.requests.append({"path": path, "params": query or request, "write": write})
            faults = self.fleet.faults if len(self.requests) > self.after else set()
        self.closing.wait(None if "hang" in faults else self.latency)
        if write:
            return 403, {"message": "This stand-in is read-only"}, {}
        if "401" in faults:
            return 401, {"message": "Bad credentials"}, {}
        if "502" in faults:
            return 502, "<html><body>Bad Gateway</body></html>", {}
        if "secondary-limit" in faults:
            message = "You have exceeded a secondary rate limit."
            return 403, {"message": message}, {"Retry-After": "60"}
        try:
            if "rate-limit" in faults:
                raise ApiError("RATE_LIMIT", "API rate limit exceeded for user ID 1.")
            if is_graphql and self.is_too_heavy(request.get("query", "")):
                return self.timeout_reply()
            if is_graphql:
                return 200, self.fleet.graphql(request), {}
            return rest(self.fleet, path, query)
        except gql.GraphQLError as error:
            return 200, {"errors": [error_json(error)]}, {}
        except ApiError as error:
            headers = {"X-RateLimit-Remaining": "0"} if error.kind == "RATE_LIMIT" else {}
            if is_graphql:
                return 200, {"errors": [{"type": error.kind, "message": str(error)}]}, headers
            status = {"NOT_FOUND": 404, "INVALID": 422}.get(error.kind, 403)
            return status, {"message": "Not Found" if status == 404 else str(error)}, headers

    def is_too_heavy(self, query: str) -> bool:
        spec = self.fleet.spec
        if "alwaysHeavy" in spec and spec["alwaysHeavy"] in query:
            return True
        return "heaviest" in spec and page_items(query) > spec["heaviest"]

    def timeout_reply(self) -> Reply:
        status = self.fleet.spec.get("heavyStatus", 502)
        with self.lock:
            self.timeouts.append(status)
        if status != 200:
            return status, "<html><body>Timed out</body></html>", {}
        message = "Something went wrong. This may be the result of a timeout."
        return 200, {"data": None, "errors": [{"message": message}]}, {}


class Handler(BaseHTTPRequestHandler):
    server: Server

    def respond(self) -> None:
        body = self.read_body()
        status, value, headers = self.server.answer(self.command, self.path, body)
        html = isinstance(value, str)
        payload = (value if html else json.dumps(value)).encode()
        headers |= {
            "Content-Type": "text/html" if html else "application/json; charset=utf-8",
            "Content-Length": str(len(payload)),
        }
        self.send_response_only(status)
        for name, text in headers.items():
            self.send_header(name, text)
        self.end_headers()
        self.wfile.write(payload)

    def read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""  # what `gh api --input -` sends
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = respond
