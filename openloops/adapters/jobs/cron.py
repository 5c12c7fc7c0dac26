"""The job as a line for the user to paste: cron's, or Task Scheduler's."""

import os
import re
import shlex
import shutil
from pathlib import PureWindowsPath

from openloops.adapters.jobs.job import Job, from_this_shell
from openloops.adapters.jobs.places import LABEL
from openloops.core.errors import Failure

HOW_TO_ADD = {
    "cron": "add this line with `crontab -e`",
    "Task Scheduler": "run this line in PowerShell",
}
HOW_TO_REMOVE = {
    "cron": "delete its line with `crontab -e`",
    "Task Scheduler": f"run `Unregister-ScheduledTask {LABEL}` in PowerShell",
}

# cron starts counting again at each hour or day, so only these intervals are even.
_CRON_SCHEDULES = {
    **{60 * n: f"*/{n} * * * *" for n in (1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30)},
    **{3600 * n: f"0 */{n} * * *" for n in (1, 2, 3, 4, 6, 8, 12)},
    86_400: "0 0 * * *",
}
_CRON_LIMIT = 998  # Vixie cron and its descendants accept a command of this many bytes.


def for_pasting(scheduler: str, interval: int, *, check: bool = False) -> tuple[Job, str]:
    """The job, at the nearest interval that the scheduler can keep, and its line."""
    if scheduler == "cron":
        interval = max((even for even in _CRON_SCHEDULES if even <= interval), default=60)
    job = from_this_shell(scheduler, max(60, interval), check=check)
    del job.environment["PATH"]  # A line has little room, and cron's own PATH will do.
    if check and scheduler == "cron" and (gh := shutil.which("gh")):
        job.environment["PATH"] = f"{os.path.dirname(os.path.abspath(gh))}:/usr/bin:/bin"
    return job, cron(job) if scheduler == "cron" else task_scheduler(job)


def cron(job: Job) -> str:
    variables = (f"{name}={_cron_word(value)}" for name, value in job.environment.items())
    command = " ".join(["cd / &&", *variables, *map(_cron_word, job.command)])
    if len(command.encode()) > _CRON_LIMIT:
        raise Failure(
            f"the job's paths make a line longer than the {_CRON_LIMIT} bytes that cron reads; "
            "point the variables at links with shorter names"
        )
    return f"{_CRON_SCHEDULES[job.interval]} {command}"


def _cron_word(word: str) -> str:
    """Crons disagree on how to escape `%` and a backslash, so the line spells them in octal."""
    if word.isprintable() and not re.search(r"[%\\]", word):
        return shlex.quote(word)
    if word.endswith("\n"):  # `$(...)` would drop it.
        raise Failure(f"a cron line cannot name {word!a}, which ends in a newline; rename it")
    spelled = "".join(map(_printf_character, word))
    return f"\"$(printf -- '{spelled}')\""


def _printf_character(character: str) -> str:
    if character.isprintable() and character not in "%\\'":
        return character
    return "".join(f"\\{byte:03o}" for byte in character.encode())


def task_scheduler(job: Job) -> str:
    """A task has no environment of its own, so Python is told to set one and then run `-m`."""
    python, _, module, *arguments = job.command
    variables = ",".join(f"{name}='{_inert(value)}'" for name, value in job.environment.items())
    code = (
        f"import os,runpy,sys;os.environ.update({variables});"
        "sys.stdout=sys.stderr=open(os.devnull,'w');"  # pythonw has neither stream.
        f"runpy.run_module('{module}',run_name='__main__')"
    )
    windowless = PureWindowsPath(python).with_name("pythonw.exe")
    program, words = f'"{windowless}"', " ".join([f'-c "{code}"', *arguments])
    return (
        f"Register-ScheduledTask -Force -TaskName {LABEL} -Action (New-ScheduledTaskAction "
        f"-Execute {_powershell(program)} -Argument {_powershell(words)}) "
        "-Trigger (New-ScheduledTaskTrigger -Once -At (Get-Date) "
        f"-RepetitionInterval (New-TimeSpan -Seconds {job.interval})) "
        "-Settings (New-ScheduledTaskSettingsSet -StartWhenAvailable "
        "-AllowStartIfOnBatteries -DontStopIfGoingOnBatteries)"
    )


def _inert(value: str) -> str:
    """The inside of a Python string, free of what Windows acts on: `%NAME%`, `$(...)`, quotes."""
    escaped = value.encode("unicode_escape").decode()
    return re.sub("[%$'\"]", lambda match: f"\\x{ord(match[0]):02x}", escaped)


def _powershell(text: str) -> str:
    """A literal string. PowerShell takes the curly apostrophes for quotes too."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"
