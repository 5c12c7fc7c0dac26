"""How an operation describes its parameters to the surfaces.

A parameter annotated `Annotated[type, Option(...)]` is offered on the command line and, for a
reading operation, to a model. One without an `Option` is a seam, for Python callers only.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

AS_DEFAULT: Any = object()

_Operation = TypeVar("_Operation", bound=Callable[..., Any])


class Option(NamedTuple):
    help: str
    short: str = ""  # A short flag, such as "-l".
    flag: str = ""  # The long flag, where it is not the parameter's name.
    also: str = ""  # A second long flag, for a word that Python does not allow as a name.
    metavar: str = ""
    choices: Sequence[str] = ()
    repeatable: bool = False  # The flag may be repeated, and its values are joined by commas.
    person_only: bool = False  # A model may not set this parameter.
    for_models: Any = AS_DEFAULT  # A model's call always gets this value.


class Offered(NamedTuple):
    parameter: inspect.Parameter
    type: Any
    option: Option


def read_only(operation: _Operation) -> _Operation:
    """Mark an operation that changes nothing of the user's, so that a model may call it."""
    vars(operation)["read_only"] = True
    return operation


def for_agents(operation: _Operation) -> _Operation:
    """Mark an operation that a model may call although it writes. It signs what it stores as an
    agent's, and the user can undo it."""
    vars(operation)["for_agents"] = True
    return operation


def is_for_agents(operation: Callable[..., Any]) -> bool:
    return is_read_only(operation) or bool(getattr(operation, "for_agents", False))


def is_read_only(operation: Callable[..., Any]) -> bool:
    return bool(getattr(operation, "read_only", False))


def offered(operation: Callable[..., Any]) -> list[Offered]:
    """The parameters that a surface may set."""
    return [
        Offered(parameter, parameter.annotation.__origin__, option)
        for parameter in inspect.signature(operation).parameters.values()
        for option in getattr(parameter.annotation, "__metadata__", ())
        if isinstance(option, Option)
    ]


def summary(operation: Callable[..., Any]) -> str:
    return (inspect.getdoc(operation) or "").partition("\n")[0]
