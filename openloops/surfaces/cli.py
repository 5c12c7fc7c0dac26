"""The `ol` command, built from the list of operations."""

import argparse
import atexit
import gc
import inspect
import io
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any

import openloops
from openloops import tools
from openloops.adapters import COLLECT_AFTER
from openloops.adapters.files import explain
from openloops.core.errors import Failure, Incomplete, Mistyped, UsageError, in_words
from openloops.surfaces.arguments import declare, new_parser, values
from openloops.surfaces.screen import Screen
from openloops.surfaces.views import Call
from openloops.tools._options import offered, summary

DEFAULT_COMMAND = "brief"
_OWN_FLAGS = ("-h", "--help", "--version", "--completion")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status. This is the only error boundary."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    gc.set_threshold(COLLECT_AFTER)
    atexit.register(gc.freeze)  # nor need the last collection look at everything once more
    warnings.simplefilter("error", Mistyped)
    screen, warned = Screen(), set()

    def show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
        warned.add(type(message))
        screen.note(str(message))

    warnings.showwarning = show_warning
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv), screen)
    except UsageError as error:
        screen.note(str(error))
        return 2
    except Failure as error:
        screen.note(str(error))
        return 1
    except OSError as error:
        print("ol:", explain(error), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status or int(Incomplete in warned)


def _run(words: list[str], screen: Screen) -> int:
    if "_ARGCOMPLETE" in os.environ:
        from openloops.surfaces.completion import complete

        complete(_completion_parser(os.environ["COMP_LINE"].split()[1:]))
    if words == ["sync"] and os.environ.get("OPENLOOPS_JOB"):
        from openloops.adapters.jobs import tick

        return tick.run()
    if words[:1] == ["--json"] and words[1:2] and not words[1].startswith("-"):
        words[:2] = reversed(words[:2])
    if not words or _is_option(words[0]):
        words.insert(0, DEFAULT_COMMAND)
    parsed = _parser(words[0]).parse_args(words)
    if parsed.completion:
        from openloops.surfaces.completion import shell_code

        print(shell_code(parsed.completion))
        return 0
    name = words[0].replace("-", "_")
    operation, view = tools.load(name), _view(name)

    options = values(parsed, offered(operation))
    many = inspect.getfullargspec(operation).varargs
    positional = options.pop(many) if many else ()
    if prepare := getattr(sys.modules[view.__module__], f"before_{name}", None):
        prepare(options)
    if sys.stderr.isatty() and "progress" in inspect.signature(operation).parameters:
        from openloops.surfaces.progress import with_progress_bar

        operation = partial(with_progress_bar, operation)
    again = partial(operation, *positional, **options)
    result = again()

    problems = _problems_in(result)
    status = None
    try:
        if parsed.json:
            import json

            for problem in problems:
                screen.note(problem)
            print(json.dumps(result, indent=2))
        else:
            call = Call(screen, options, again, positional)
            status = view(result, call, **values(parsed, offered(view)))
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has seen enough. Without this, the flush at exit would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status or int(bool(problems))


def _problems_in(result: Any) -> list[str]:
    found = (result.get("errors") or [result.get("error")]) if isinstance(result, dict) else []
    return [one if isinstance(one, str) else in_words(one) for one in found if one]


def _is_option(first_word: str) -> bool:
    """Whether it is one of the default command's."""
    return first_word.startswith("-") and first_word not in _OWN_FLAGS


def _completion_parser(words: list[str]) -> argparse.ArgumentParser:
    if not words or not _is_option(words[0]):
        return _parser(words[0] if words[1:] else "")
    parser = new_parser("")
    declare(parser, offered(tools.load(DEFAULT_COMMAND)))
    return parser


def _view(name: str) -> Callable[..., int | None]:
    module = import_module(f"openloops.surfaces.views.{tools.ENTRIES[name].module}")
    view: Callable[..., int | None] = getattr(module, name)
    return view


def _parser(first_word: str) -> argparse.ArgumentParser:
    """The parser, with only the commands that this run can need."""
    parser = new_parser(
        "Find the commitments that outlived a coding-agent session. "
        f"With no command, runs {DEFAULT_COMMAND}.",
    )
    parser.add_argument("--version", action="version", version=f"ol {openloops.__version__}")
    parser.add_argument(
        "--completion",
        choices=("bash", "zsh", "fish", "powershell"),
        help="print the code that gives a shell completion for ol",
    )
    commands = {name.replace("_", "-"): name for name in tools.ENTRIES}
    if first_word in (*commands, "--version", "--completion"):
        commands = {word: name for word, name in commands.items() if word == first_word}
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for word, name in commands.items():
        operation = tools.load(name)
        command = subparsers.add_parser(
            word,
            help=summary(operation).replace("%", "%%"),
            description=summary(operation),
            formatter_class=argparse.HelpFormatter,
        )
        declare(command, [*offered(operation), *offered(_view(name))])
    return parser
