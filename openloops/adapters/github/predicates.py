"""Runs predicates side by side, and watches for steps that fail unseen.

An exit status alone can lie: `! gh api x 2>/dev/null` exits 0 when gh is logged out. So each
predicate finds, first on its PATH, stand-ins that run the real programs and note their failures.
"""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from openloops.adapters.github import gh
from openloops.adapters.processes import run, side_by_side
from openloops.core.github import predicate_text
from openloops.core.github.outcomes import FailedCall, PredicateRun, error_page

AT_ONCE = 8  # Predicates mostly wait for the network, so more can run than there are cores.
MAX_OUTPUT = 1 << 20  # A predicate that prints more bytes than this on either stream is stopped.
_INSIDE = "OPENLOOPS_IN_PREDICATE"
_LOG = ".failures"

# This script is linked under the name of each watched program. It appends each failure to the log
# as a NUL, the name, the status and the end of stderr. Its variables have odd names so as to
# change none that the real program reads. `tail` bounds what is held and, unlike `head`, never
# breaks the program's pipe.
_STAND_IN = f"""#!/bin/sh
_ol_here=${{0%/*}} _ol_name=${{0##*/}} _ol_path=$PATH:
_ol_path=${{_ol_path%%"$_ol_here":*}}${{_ol_path#*"$_ol_here":}}
_ol_path=${{_ol_path%:}}
_ol_real=$_ol_name
# The real program must not find its stand-in again, but what `timeout` starts is still watched.
if [ "$_ol_name" = timeout ] && _ol_found=$(PATH=$_ol_path; command -v timeout)
then _ol_real=$_ol_found
else PATH=$_ol_path
fi
# With -s, curl would not say whether it met a 404 or a 502, and without -f it exits 0 for both.
# So it is asked for its errors and for the HTTP status. Its -q has to stay first, and it obeys
# only the last -w.
_ol_ask='%{{stderr}}_ol_http=%{{http_code}}' _ol_last=
case $_ol_name:$1 in curl:-q* | curl:--disable) ;; curl:*)
    for _ol_word; do
        shift
        case $_ol_last:$_ol_word in
            *:@*) set -- "$@" "$_ol_word" ;;
            -w:* | -[sSLIk]w:* | -[sSLIk][sSLIk]w:* | --write-out:*)
                set -- "$@" "$_ol_word$_ol_ask" ;;
            *) set -- "$@" "$_ol_word" ;;
        esac
        _ol_last=$_ol_word
    done
    set -- --show-error --write-out "$_ol_ask" "$@" ;;
esac
{{ _ol_said=$({{ "$_ol_real" "$@" 2>&1 >&9 9>&-; printf ' %s' $?; }} |
    command -p tail -c {MAX_OUTPUT}); }} 9>&1
_ol_status=${{_ol_said##* }} _ol_said=${{_ol_said% *}}
case $_ol_status:$_ol_said in 0:*_ol_http=[45][0-9][0-9])
    printf '\\0curl 0 %s' "${{_ol_said##*=}}" >>"$_ol_here/{_LOG}" ;;
esac
_ol_said=${{_ol_said%_ol_http=[0-9][0-9][0-9]}}
if [ "$_ol_status" != 0 ]; then
    printf '\\0%s %s %s' "$_ol_name" "$_ol_status" \\
        "$(printf %s "$_ol_said" | command -p tail -c 2000)" >>"$_ol_here/{_LOG}"
fi
printf %s "$_ol_said" >&2
exit "$_ol_status"
"""


def run_all(predicates: Sequence[str], *, timeout: float) -> list[PredicateRun]:
    """Run each predicate, and return the runs in the same order."""
    if os.environ.get(_INSIDE):  # A predicate that calls `ol owed` would multiply for ever.
        refused = PredicateRun(None, "not evaluated: this is running inside a predicate")
        return [refused for _ in predicates]
    with TemporaryDirectory(prefix="openloops-", ignore_cleanup_errors=True) as scratch:
        stand_in = Path(scratch, "stand-in")
        stand_in.write_text(_STAND_IN, encoding="utf-8")
        stand_in.chmod(0o700)
        with side_by_side(AT_ONCE) as pool:
            runs = [
                pool.submit(_run, command, stand_in, Path(scratch, str(index)), timeout)
                for index, command in enumerate(predicates)
            ]
            return [pending.result() for pending in runs]


def _run(command: str, stand_in: Path, folder: Path, timeout: float) -> PredicateRun:
    env = {**gh.environment(), "GIT_TERMINAL_PROMPT": "0", _INSIDE: "1"}
    # The stand-in cannot be executed if the temporary folder is mounted noexec.
    unwatched = sys.platform == "win32" or not os.access(stand_in, os.X_OK)
    try:
        if not unwatched:
            _put_stand_ins(command, stand_in, folder)
            env["PATH"] = os.pathsep.join([str(folder), *os.get_exec_path()])
        finished = run(
            [_shell(command), "-c", command],
            timeout=timeout,
            env=env,
            max_output=MAX_OUTPUT,
        )
    except (OSError, ValueError) as error:  # There is no such shell, or the text has a NUL.
        return PredicateRun(None, f"the predicate could not be started: {error}")
    if finished.overflowed:
        return PredicateRun(
            None, f"the predicate was stopped: it printed over {MAX_OUTPUT >> 20} MiB"
        )
    if finished.status is None:
        return PredicateRun(None, f"the predicate timed out after {timeout:g}s")
    return PredicateRun(
        finished.status, finished.stderr, finished.stdout, _failed_calls(folder), unwatched
    )


def _shell(command: str) -> str:
    bash = predicate_text.needs_bash(command) or (
        predicate_text.prefers_bash(command) and shutil.which("bash")
    )
    name = "bash" if bash else "sh"
    return shutil.which(name, path=os.defpath) or name


def _put_stand_ins(command: str, stand_in: Path, folder: Path) -> None:
    folder.mkdir()
    called = predicate_text.called(command)
    for name in predicate_text.to_watch(command):
        # A stand-in for a missing program would fool whatever asks whether it is installed.
        if name in called or shutil.which(name):
            with suppress(FileExistsError):  # The file system may ignore case.
                (folder / name).symlink_to(stand_in)


def _failed_calls(folder: Path) -> list[FailedCall]:
    try:
        with open(folder / _LOG, encoding="utf-8", errors="replace") as log:
            noted = log.read(MAX_OUTPUT)
    except OSError:  # Nothing failed, so there is no log.
        return []
    calls = []
    for program, status, said in re.findall(r"\0(\S+) (\d{1,3}) ([^\0]*)", noted):
        if status == "0" and said.isdigit():  # This is curl's note of an HTTP status.
            calls.append(error_page(int(said)))
        else:
            calls.append(FailedCall(program, int(status), said))
    return calls
