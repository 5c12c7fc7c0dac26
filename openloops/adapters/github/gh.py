"""Asks GitHub through the user's own `gh`. Every call reads; none writes."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from openloops.adapters.processes import Finished, run
from openloops.core.github import GhUnavailable, queries
from openloops.core.github.issues import text_of
from openloops.core.github.replies import errors_in
from openloops.core.nested import dig
from openloops.core.scrub import mask
from openloops.core.text import plain, shorten

MAX_REPLY = 128 << 20  # bytes; a thousand issues with the longest bodies fit
_NOT_LOGGED_IN = 4
# These put colour, a pager or a flood of logging into gh's output.
_MEDDLERS = ("GH_FORCE_TTY", "CLICOLOR_FORCE", "GH_PAGER", "GH_DEBUG", "DEBUG")
_CURES = {
    r"HTTP 401|Bad credentials": "run `gh auth login`, or renew GH_TOKEN if you set it",
    r"(?i)rate limit|HTTP 5\d\d": "try again later",
    r"issueDependenciesSummary|'blockedBy'": (
        "this server has no issue dependencies (GitHub Enterprise Server has them from 3.19)"
    ),
    r"ISSUE_ADVANCED": "--audit needs no search",
}


def environment() -> dict[str, str]:
    """The user's environment, in which gh prints plain data and asks no questions."""
    kept = {name: value for name, value in os.environ.items() if name not in _MEDDLERS}
    return {**kept, "GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1"}


def login(timeout: float = 10.0) -> str:
    """Who gh is logged in as, by one small request. Raises `GhUnavailable` with cause and cure."""
    return viewer_in(Gh(timeout).graphql({"query": queries.VIEWER}))


def viewer_in(reply: object) -> str:
    return text_of(dig(reply, "data", "viewer"), "login")


class Gh(NamedTuple):
    timeout: float  # for each call

    def graphql(self, request: Mapping[str, str]) -> Any:
        """The reply, if it holds any data. With errors beside the data, gh exits 1."""
        fields = (word for name, value in request.items() for word in ("-f", f"{name}={value}"))
        finished = self._call("api", "graphql", *fields)
        reply = _decoded(finished.stdout)
        if not isinstance(dig(reply, "data"), dict) or (finished.status and not errors_in(reply)):
            raise _failure(finished, reply)
        return reply

    def rest(self, path: str) -> Any:
        finished = self._call("api", path)
        if finished.status:
            raise _failure(finished, None)
        return _decoded(finished.stdout)

    def alias(self, name: str) -> str:
        """What a gh alias expands to, or ""."""
        listed = self._call("alias", "list").stdout  # it fails when there are none
        if not re.search(rf"^\W?{name}\W?:", listed, re.M):
            return ""
        import yaml

        listed = re.sub(r"^(\S+):\t", r"\1: |-\n  ", listed, flags=re.M)  # before gh 2.21
        try:
            return text_of(yaml.load(listed, yaml.BaseLoader), name)
        except yaml.YAMLError as error:
            raise GhUnavailable("gh's aliases could not be read; give --owners") from error

    def _call(self, *words: str) -> Finished:
        try:
            finished = run(
                ["gh", *words],
                timeout=self.timeout,
                env=environment(),
                max_output=MAX_REPLY,
            )
        except FileNotFoundError:
            raise GhUnavailable(
                "gh is not on PATH; install it from https://cli.github.com"
            ) from None
        except OSError as error:
            raise GhUnavailable(f"gh could not be started: {error.strerror}") from error
        if finished.overflowed:
            raise GhUnavailable(f"gh sent over {MAX_REPLY >> 20} MiB; lower --limit")
        if finished.status is None:
            raise GhUnavailable(f"gh timed out after {self.timeout:g}s; check the network")
        return finished


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _failure(finished: Finished, reply: object) -> GhUnavailable:
    if finished.status == _NOT_LOGGED_IN:
        return GhUnavailable("gh: not logged in; run `gh auth login`")
    errors = "\n".join(text_of(error, "message") for error in errors_in(reply))
    said = mask(plain(errors.strip() or finished.stderr.strip()), {})
    cause = said.partition("\n")[0].removeprefix("gh: ")
    cause = shorten(cause, 200) or f"exit {finished.status} with no answer that could be read"
    cure = next((f"; {cure}" for sign, cure in _CURES.items() if re.search(sign, said)), "")
    return GhUnavailable(f"gh: {cause.rstrip('.')}{cure}")
