"""How an operation describes its parameters to the surfaces.

A parameter annotated `Annotated[type, Option(...)]` is offered on the command line and, for a
reading operation, to a model. One without an `Option` is a seam, for Python callers only.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

AS_DEFAULT: Any = object()


class Option(NamedTuple):
    help: str
    short: str = ""  # "-l"
    flag: str = ""  # where it is not the parameter's name: "--trust"
    metavar: str = ""
    choices: Sequence[str] = ()
    person_only: bool = False  # a model may not set it...
    for_models: Any = AS_DEFAULT  # ...and gets this value instead


class Offered(NamedTuple):
    parameter: inspect.Parameter
    type: Any
    option: Option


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
