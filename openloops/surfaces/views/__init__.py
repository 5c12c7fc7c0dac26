"""How each operation's result is shown on the command line.

The view of `tools.<module>.<name>` is `views.<module>.<name>(result, call)`. It may return an
exit status. Keyword parameters of its own, annotated with an `Option`, become flags too.
A function `before_<name>(options)` beside it may fill in options that no flag gave.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from openloops.surfaces.screen import Screen


class Call(NamedTuple):
    screen: Screen
    options: dict[str, Any]  # the operation's keyword arguments
    again: Callable[[], Any]  # repeats the operation
    words: Sequence[str] = ()  # its variable arguments
