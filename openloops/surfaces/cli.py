"""The `ol` command: it picks an operation from `TOOLS`, runs it, and presents the result."""

import argparse
import inspect
import io
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Annotated, Any

import openloops
from openloops.adapters.files import explain
from openloops.core.errors import Failure, Incomplete, Mistyped, UsageError
from openloops.surfaces import arguments
from openloops.surfaces.call import Call
from openloops.surfaces.commands import Step, presentation_of
from openloops.surfaces.screen import Screen
from openloops.tools import TOOLS, Operation
from openloops.tools._options import Option, offered
from openloops.tools._results import errors_in

DEFAULT_COMMAND = "brief"
COMMANDS = {tool.__name__.replace("_", "-"): tool for tool in TOOLS}
SHELLS = ("bash", "zsh", "fish", "powershell")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status. This is the only error boundary."""
    _prepare_process()
    screen = Screen()
    try:
        with _warnings_as_messages():
            status = _dispatch(list(sys.argv[1:] if argv is None else argv), screen)
    except UsageError as error:
        screen.note(str(error))
        return 2
    except Failure as error:
        screen.note(str(error))
        return 1
    except OSError as error:
        screen.note(explain(error))
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        _drop_unwritable_output()
    return status


def _prepare_process() -> None:
    # Python sets a stream to None if it was closed before the start, as by `ol >&-`.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout = sys.stdout or io.TextIOWrapper(io.BytesIO())
    sys.stderr = sys.stderr or io.TextIOWrapper(io.BytesIO())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


@contextmanager
def _warnings_as_messages() -> Iterator[None]:
    """Python callers get these two as warnings, but the command line has better ways."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", Mistyped)
        # The same problems are in the result, and are printed from there.
        warnings.simplefilter("ignore", Incomplete)
        yield


def _drop_unwritable_output() -> None:
    """Without this, Python would try once more at exit, and print a traceback."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _dispatch(words: list[str], screen: Screen) -> int:
    if "_ARGCOMPLETE" in os.environ:
        from openloops.surfaces.completion import complete

        complete(_completion_parser(os.environ["COMP_LINE"].split()[1:], screen))
    if words == ["sync"] and os.environ.get("OPENLOOPS_JOB"):
        from openloops.adapters.jobs import run_once

        return run_once.run()
    # `ol --json sync` means `ol sync --json`.
    if len(words) > 1 and words[0] == "--json" and not words[1].startswith("-"):
        words[0], words[1] = words[1], words[0]
    if words[:1] == ["redact"] and any(not word.startswith("-") for word in words[1:]):
        # argparse's own message would repeat the value.
        raise UsageError(
            "redact takes no value as an argument, where other programs could see it; run "
            "`ol redact` alone and type the value, and remove it from your shell's history"
        )
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words or _belongs_to_default_command(words[0]):
        words.insert(0, DEFAULT_COMMAND)
    try:
        arguments.dispatch(parser(words[0], screen), words)
    finally:
        # `--help` and `--version` exit from inside the parser, with their text still buffered.
        with suppress(BrokenPipeError):
            sys.stdout.flush()
    return 1 if screen.has_reported_errors else 0


def _belongs_to_default_command(first_word: str) -> bool:
    return first_word.startswith("-") and not _is_own_flag(first_word, "-h", "--help")


def _is_own_flag(word: str, *others: str) -> bool:
    return word.partition("=")[0] in ("--version", "--completion", *others)


def parser(first_word: str, screen: Screen) -> argparse.ArgumentParser:
    """The parser, with only the commands that this run can need, since each takes time to add."""
    if first_word in COMMANDS:
        operations = [COMMANDS[first_word]]
    else:
        operations = [] if _is_own_flag(first_word, "-h", "--help") else TOOLS
    built = arguments.parser_for([_endpoint(operation, screen) for operation in operations])
    built.add_argument("--version", action="version", version=f"ol {openloops.__version__}")
    built.add_argument(
        "--completion",
        choices=SHELLS,
        action=_PrintCompletion,
        help="print the code that gives a shell completion for ol",
    )
    return built


class _PrintCompletion(argparse.Action):
    def __call__(self, parser: Any, namespace: Any, shell: Any, flag: str | None = None) -> None:
        from openloops.surfaces.completion import shell_code

        print(shell_code(shell), flush=True)
        parser.exit()


def _completion_parser(words: list[str], screen: Screen) -> argparse.ArgumentParser:
    if words and _belongs_to_default_command(words[0]):
        return arguments.parser_for_one(_endpoint(COMMANDS[DEFAULT_COMMAND], screen))
    # While the first word is still being typed, every command is a candidate.
    return parser(words[0] if len(words) > 1 else "", screen)


def _endpoint(operation: Operation, screen: Screen) -> arguments.Endpoint:
    view, before, after, _ = presentation_of(operation)
    functions = filter(None, (operation, before, view, after, _run))
    parameters = [item for function in functions for item in offered(function)]

    def run(words: Sequence[Any], flags: dict[str, Any]) -> None:
        _run(operation, screen, words, flags, json=flags["json"])

    return arguments.endpoint(operation, parameters, run)


def _run(
    operation: Operation,
    screen: Screen,
    words: Sequence[Any],
    flags: dict[str, Any],
    *,
    json: Annotated[bool, Option("print the result as JSON")] = False,
) -> None:
    view, before, after, view_shows_errors = presentation_of(operation)
    call = Call(screen, _with_progress(operation), words, _flags_of(operation, flags), json)
    if before:
        before(call, **_flags_of(before, flags))
    result = call.run()
    try:
        with _until_the_reader_leaves():
            if json:
                screen.json(result)
            elif view:
                view(result, call, **_flags_of(view, flags))
    finally:
        # Some problems are reported only once, so output that fails must not lose them.
        screen.report(errors_in(result), quietly=view_shows_errors and not json)
    if after:
        with _until_the_reader_leaves():
            after(result, call, **_flags_of(after, flags))


def _flags_of(function: Step, flags: dict[str, Any]) -> dict[str, Any]:
    names = (item.parameter.name for item in offered(function))
    return {name: flags[name] for name in names if name in flags}


def _with_progress(operation: Operation) -> Operation:
    if not sys.stderr.isatty() or "progress" not in inspect.signature(operation).parameters:
        return operation
    from openloops.surfaces.progress import with_progress_bar

    return partial(with_progress_bar, operation)


@contextmanager
def _until_the_reader_leaves() -> Iterator[None]:
    """A reader such as `head` closes the pipe when it has seen enough, which is no error."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        _drop_unwritable_output()
