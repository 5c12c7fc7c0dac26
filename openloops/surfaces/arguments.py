"""An operation's parameters as command-line arguments."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from typing import Any, get_args, get_origin

from openloops.tools._options import Offered

# argh loads argcomplete if it can, which is a fifth of the start-up; `completion` loads its own.
_hidden = sys.modules.setdefault("argcomplete", None) is None  # type: ignore[arg-type]
import argh  # noqa: E402

if _hidden:
    del sys.modules["argcomplete"]


def new_parser(description: str) -> argparse.ArgumentParser:
    return argh.ArghParser(
        prog="ol", description=description, formatter_class=argparse.HelpFormatter
    )


def declare(parser: argparse.ArgumentParser, parameters: Iterable[Offered]) -> None:
    def command(**values: Any) -> None:
        """Carries the declarations to argh. The caller runs the operation itself."""

    argh.arg("--json", action="store_true", help="print the result as JSON")(command)
    for item in reversed(list(parameters)):
        names = [name for name in (item.option.short, _name(item)) if name]
        argh.arg(*names, **_settings(item))(command)
    argh.set_default_command(parser, command, argh.assembling.NameMappingPolicy.BY_NAME_IF_KWONLY)


def values(parsed: argparse.Namespace, parameters: Iterable[Offered]) -> dict[str, Any]:
    """What was given for each parameter, under the parameter's own name."""
    given = {name.replace("_", "-"): value for name, value in vars(parsed).items()}
    return {item.parameter.name: given[_name(item).lstrip("-")] for item in parameters}


def _name(item: Offered) -> str:
    dashed = item.parameter.name.replace("_", "-")
    if item.parameter.kind is not item.parameter.KEYWORD_ONLY:
        return dashed
    return item.option.flag or f"--{'no-' if item.parameter.default is True else ''}{dashed}"


def _settings(item: Offered) -> dict[str, Any]:
    parameter, annotation, option = item
    default = parameter.default
    types = [get_origin(kind) or kind for kind in (annotation, *get_args(annotation))]
    settings: dict[str, Any] = {"help": option.help.replace("%", "%%")}
    if bool in types:
        return {
            **settings,
            "default": default,
            "action": "store_false" if default else "store_true",
        }
    if option.choices:
        settings["choices"] = option.choices
    else:
        settings["metavar"] = option.metavar or parameter.name.upper()
    if parameter.kind is parameter.VAR_POSITIONAL:
        return {**settings, "nargs": "*"}
    settings["type"] = next((_READERS[kind] for kind in types if kind in _READERS), str)
    if default is not parameter.empty:
        settings["default"] = default
        settings["help"] += " (default: %(default)s)" if default else ""
        if parameter.kind is not parameter.KEYWORD_ONLY:
            settings["nargs"] = "?"
    return settings


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


_READERS = {int: int, float: float, Sequence: _words, list: _words}
