"""One run of a command, as its view and its actions see it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from openloops.surfaces.screen import Screen


class Call(NamedTuple):
    screen: Screen
    operation: Callable[..., Any]
    words: Sequence[Any]  # The operation's positional arguments.
    options: dict[str, Any]  # Its keyword arguments.
    json: bool = False  # Whether `--json` was given.

    def run(self, **changed_options: Any) -> Any:
        """Run the operation with the user's arguments, and return its result."""
        return self.operation(*self.words, **{**self.options, **changed_options})
