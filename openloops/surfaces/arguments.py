"""Turns an operation's signature into a command that `argh` can parse for and call."""

import argparse
import inspect
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, get_args, get_origin

from openloops.surfaces.screen import Screen
from openloops.tools._options import Offered, summary

# argh's module for completion imports argcomplete and logging, which take a third of the start-up
# time. `completion.py` calls argcomplete itself, so argh is given a module that has it turned off.
_no_completion = ModuleType("argh.completion")
vars(_no_completion).update(COMPLETION_ENABLED=False, autocomplete=lambda parser: None)
sys.modules.setdefault(_no_completion.__name__, _no_completion)

import argh  # noqa: E402

Endpoint = Callable[..., None]
_POLICY = argh.assembling.NameMappingPolicy.BY_NAME_IF_KWONLY


def endpoint(
    operation: Callable[..., Any],
    parameters: Sequence[Offered],
    run: Callable[[Sequence[Any], dict[str, Any]], None],
) -> Endpoint:
    """A function with the signature that the operation has on the command line.

    That is its own signature without the seams, and with `--no-x` for a switch that is on by
    default. `run` gets the positional arguments, and the others under the operation's own names.
    """
    own_names = {_command_line_name(item): item.parameter.name for item in parameters}

    def command(*words: Any, **flags: Any) -> None:
        run(words, {own_names[name]: value for name, value in flags.items()})

    signature = inspect.Signature(
        [item.parameter.replace(name=_command_line_name(item)) for item in parameters]
    )
    command.__name__ = operation.__name__
    command.__doc__ = summary(operation).replace("%", "%%")
    vars(command)["__signature__"] = signature
    for item in parameters:
        argh.arg(*_spellings(item), **_settings(item))(command)
    return command


def parser_for(endpoints: list[Endpoint]) -> argparse.ArgumentParser:
    """A parser with a subcommand for each endpoint."""
    parser = _new_parser()
    parser.add_subparsers(title="commands", metavar="COMMAND")
    argh.add_commands(parser, endpoints, _POLICY, func_kwargs={"formatter_class": _HelpFormatter})
    return parser


def parser_for_one(command: Endpoint) -> argparse.ArgumentParser:
    """A parser that takes one endpoint's options with no subcommand before them."""
    parser = _new_parser()
    argh.set_default_command(parser, command, _POLICY)
    return parser


def dispatch(parser: argparse.ArgumentParser, words: list[str]) -> None:
    """Parse the words, and call the endpoint that they name."""
    argh.dispatch(parser, words, completion=False, output_file=sys.stdout, errors_file=sys.stderr)


class _HelpFormatter(argparse.HelpFormatter):
    """argparse makes one for every option, and would import `shutil` to find the width."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=_help_width())


def _help_width() -> int:
    return (Screen().width or 80) - 2


class _Parser(argh.ArghParser):
    """argparse makes each command's parser of this class too, and names it `ol COMMAND`."""

    def format_help(self) -> str:
        from openloops.surfaces.help import examples_of, overview

        command = self.prog.partition(" ")[2]
        if not command:
            return overview(_help_width())
        examples = "".join(f"  {example}\n" for example in examples_of(command))
        return f"{super().format_help()}\nexample:\n{examples}"


def _new_parser() -> argparse.ArgumentParser:
    return _Parser(prog="ol", formatter_class=_HelpFormatter)


def _command_line_name(item: Offered) -> str:
    if item.option.flag:
        return item.option.flag.removeprefix("--").replace("-", "_")
    if item.parameter.default is True:
        return f"no_{item.parameter.name}"
    return item.parameter.name


def _spellings(item: Offered) -> list[str]:
    """Short flags are declared, since those that argh invents change when an option is added."""
    dashed = _command_line_name(item).replace("_", "-")
    if item.parameter.kind is not item.parameter.KEYWORD_ONLY:
        return [dashed]
    return list(filter(None, (item.option.short, f"--{dashed}", item.option.also)))


def _settings(item: Offered) -> dict[str, Any]:
    """What argh cannot infer from the signature."""
    parameter, annotation, option = item
    types = [get_origin(one) or one for one in (annotation, *get_args(annotation))]
    settings: dict[str, Any] = {"help": option.help.replace("%", "%%")}
    if bool in types:
        return settings
    if option.choices:
        settings["choices"] = option.choices
    else:
        settings["metavar"] = option.metavar or parameter.name.upper()
    if parameter.default and parameter.default is not parameter.empty:
        settings["help"] += " (default: %(default)s)"
    if parameter.kind is not parameter.KEYWORD_ONLY:
        return settings

    if int in types:
        settings["type"] = int
    elif float in types:
        settings["type"] = float
    elif Sequence in types or list in types:
        settings.update(type=_list_of_words, action="extend")
    elif option.repeatable:
        settings["action"] = _JoinWithCommas
    elif parameter.default is None:
        settings["action"] = _OnlyOnce
    return settings


def _list_of_words(text: str) -> list[str]:
    return text.replace(",", " ").split()


class _JoinWithCommas(argparse.Action):
    """Reads `-k a -k b` as `-k a,b`."""

    def __call__(self, parser: Any, namespace: Any, value: Any, flag: str | None = None) -> None:
        earlier = getattr(namespace, self.dest)
        setattr(namespace, self.dest, f"{earlier},{value}" if earlier else value)


class _OnlyOnce(argparse.Action):
    """Refuses a second value, where argparse would drop the first without a word."""

    def __call__(self, parser: Any, namespace: Any, value: Any, flag: str | None = None) -> None:
        if getattr(namespace, self.dest) not in (None, value):
            raise argparse.ArgumentError(self, "takes one value, but was given two")
        setattr(namespace, self.dest, value)
