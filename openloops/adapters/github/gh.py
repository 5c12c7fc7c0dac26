"""Asks GitHub through the user's own `gh`. Every call reads; none writes."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from openloops.adapters.processes import Finished, run
from openloops.core.github import GhUnavailable, TooHeavy, queries, unavailable
from openloops.core.github.issues import text_of
from openloops.core.github.replies import errors_in, viewer_in
from openloops.core.nested import dig
from openloops.core.scrub import mask
from openloops.core.text import plain, shorten

MAX_REPLY = 128 << 20  # In bytes. A thousand issues with the longest bodies fit.
_NOT_LOGGED_IN = 4  # This is gh's exit status when it has no token.
# These variables put colour, a pager or a flood of logging into gh's output.
_OUTPUT_SETTINGS = ("GH_FORCE_TTY", "CLICOLOR_FORCE", "GH_PAGER", "GH_DEBUG", "DEBUG")
# What GitHub says when it ends a request that took too long or too much.
_GAVE_UP = r"(?i)HTTP 50[24]|result of a timeout|respond to your request in time|resource limits"
# The cure for an error is that of the first pattern that it matches.
_CURES = {
    r"HTTP 401|Bad credentials": "run `gh auth login`, or renew GH_TOKEN if you set it",
    rf"{_GAVE_UP}|rate limit|HTTP 5\d\d": "try again later",
    r"issueDependenciesSummary|'blockedBy'": (
        "this server has no issue dependencies (GitHub Enterprise Server has them from 3.19)"
    ),
    r"ISSUE_ADVANCED": "--audit needs no search",
    r"error connecting|dial tcp": "check the network",
}


class SearchRefused(GhUnavailable):
    """REST answered 422. It does so for an owner with no repository that the token can see."""


def environment() -> dict[str, str]:
    """The user's environment, in which gh prints plain data and asks no questions."""
    kept = {name: value for name, value in os.environ.items() if name not in _OUTPUT_SETTINGS}
    return {**kept, "GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1"}


def login(timeout: float = 10.0) -> str:
    """Who gh is logged in as, by one small request. Raises `GhUnavailable` with cause and cure."""
    return viewer_in(Gh(timeout).graphql({"query": queries.VIEWER}))


class Gh(NamedTuple):
    timeout: float  # In seconds, for each call.
    host: str = ""  # The server for GraphQL, if it is not left to gh's settings.

    def graphql(self, request: Mapping[str, str]) -> Any:
        """The reply, if it holds any data. With errors beside the data, gh exits 1."""
        words = ["api", "graphql"]
        if self.host:
            words += ["--hostname", self.host]
        for name, value in request.items():
            words += ["-f", f"{name}={value}"]
        finished = self._call(*words)
        reply = _decoded(finished.stdout)
        has_data = isinstance(dig(reply, "data"), dict)
        errors = _messages_in(reply)
        if (
            not has_data
            or (finished.status and not errors_in(reply))
            or re.search(_GAVE_UP, errors)
        ):
            raise _failure(finished, errors)
        return reply

    def rest(self, path: str) -> Any:
        finished = self._call("api", path)
        if finished.status:
            raise _failure(finished, "")
        return _decoded(finished.stdout)

    def alias(self, name: str) -> str:
        """What a gh alias expands to, or ""."""
        listed = self._call("alias", "list").stdout  # Its status is 1 when there are none.
        if not re.search(rf"^\W?{name}\W?:", listed, re.M):
            return ""
        import yaml

        # Before version 2.21, gh printed a tab after each name, and did not write YAML.
        listed = re.sub(r"^(\S+):\t", r"\1: |-\n  ", listed, flags=re.M)
        try:
            return text_of(yaml.load(listed, yaml.BaseLoader), name)
        except yaml.YAMLError as error:
            raise unavailable("gh's aliases could not be read", "give --owners") from error

    def _call(self, *words: str) -> Finished:
        try:
            finished = run(
                ["gh", *words], timeout=self.timeout, env=environment(), max_output=MAX_REPLY
            )
        except FileNotFoundError:
            raise unavailable(
                "gh is not on PATH", "install it from https://cli.github.com"
            ) from None
        except OSError as error:
            cause = f"gh could not be started: {error.strerror}"
            raise unavailable(cause, "check that `gh --version` runs") from error
        if finished.overflowed:
            raise unavailable(f"gh sent over {MAX_REPLY >> 20} MiB", "lower --limit")
        if finished.status is None:
            raise unavailable(f"gh timed out after {self.timeout:g}s", "check the network")
        return finished


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _messages_in(reply: object) -> str:
    return "\n".join(text_of(error, "message") for error in errors_in(reply)).strip()


def _failure(finished: Finished, errors: str) -> GhUnavailable:
    if finished.status == _NOT_LOGGED_IN:
        return unavailable("gh: not logged in", "run `gh auth login`")
    said = mask(plain(errors or finished.stderr.strip()), {})
    first_line = shorten(said.partition("\n")[0].removeprefix("gh: "), 200).rstrip(".")
    cause = "gh: " + (first_line or f"exit {finished.status} with no answer that could be read")
    cure = next((cure for sign, cure in _CURES.items() if re.search(sign, said)), "")
    if re.search(_GAVE_UP, said):
        return TooHeavy("GitHub gave no answer", cause, cure)
    if "HTTP 422" in said:
        return SearchRefused("GitHub refused a search", cause, cure)
    return unavailable(cause, cure)
