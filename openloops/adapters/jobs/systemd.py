"""The job as a systemd user timer and the service that it starts."""

import os
import re
from pathlib import Path

from openloops.adapters.files import write_whole
from openloops.adapters.jobs import places
from openloops.adapters.jobs.control import ask, complaint
from openloops.adapters.jobs.job import HARD_LIMIT, Job
from openloops.adapters.jobs.places import SERVICE, TIMER
from openloops.adapters.processes import Finished
from openloops.core.errors import Failure, UsageError
from openloops.core.times import span

LOAD_CURE = "run `ol install-job`"

_SERVICE = """\
[Unit]
Description=openloops: write digests of coding-agent sessions

[Service]
Type=oneshot
ExecStart={command}
{environment}
UnsetEnvironment={unset}
WorkingDirectory=/
TimeoutStartSec={limit}s
Nice=10
"""

# Counted from the last run: a calendar timer is uneven unless the interval divides the hour.
_TIMER = """\
[Unit]
Description=openloops: periodic sync

[Timer]
OnActiveSec=1s
OnUnitActiveSec={interval}s
AccuracySec=5s

[Install]
WantedBy=timers.target
"""

# The first word has rules of its own: no quote or backslash, and no way to escape `$`. A path
# with anything unusual is an argument instead. (`env` would mistake one with `=` for a variable.)
_PLAIN_PROGRAM = re.compile(r"[\w /.+@-]+")
_LAUNCHER = ["/bin/sh", "-c", 'exec "$@"', "sh"]
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "%": "%%"}


def unavailable() -> str:
    """Why there is no user manager to ask, as in a container, or ""."""
    answer = _systemctl("show", "--property=Version")
    return "" if answer.status == 0 else f"there is no systemd user session ({complaint(answer)})"


def render(job: Job) -> dict[Path, str]:
    words = job.command if _PLAIN_PROGRAM.fullmatch(job.command[0]) else _LAUNCHER + job.command
    service = _SERVICE.format(
        command=" ".join(_quoted(word.replace("$", "$$")) for word in words),
        environment="\n".join(
            "Environment=" + _quoted(f"{name}={value}") for name, value in job.environment.items()
        ),
        # The manager has variables of its own, which would send the job to other folders.
        unset=" ".join(name for name in places.variables() if name not in job.environment),
        limit=HARD_LIMIT,
    )
    timer = _TIMER.format(interval=job.interval)
    return dict(zip(places.definition_files(), (service, timer), strict=True))


def read() -> Job:
    """The installed job. Raises `OSError` or `ValueError`."""
    service, timer = (path.read_text("utf-8") for path in places.definition_files())
    command = [word.replace("$$", "$") for word in _words(service, "ExecStart")]
    if command[: len(_LAUNCHER)] == _LAUNCHER:
        del command[: len(_LAUNCHER)]
    if not command:
        raise ValueError("no ExecStart")
    environment = dict(word.partition("=")[::2] for word in _words(service, "Environment"))
    return Job(command, environment, _seconds(" ".join(_words(timer, "OnUnitActiveSec"))))


def install(job: Job) -> None:
    units = render(job)
    for path, text in units.items():
        write_whole(path, text.encode())
    steps = [["daemon-reload"], ["enable", TIMER], ["restart", TIMER]]
    if places.definition_files()[0].parent != places.default_unit_dir():
        # The manager may not share this shell's XDG_CONFIG_HOME. If it does, this is a no-op.
        steps.insert(0, ["link", *map(str, units)])
    for step in steps:
        if (answer := _systemctl(*step)).status != 0:
            raise Failure(
                f"wrote the units, but `systemctl --user {step[0]}` failed: {complaint(answer)}\n"
                f"See `systemctl --user status {TIMER}`, then run `ol install-job` again"
            )


def uninstall() -> None:
    units = places.definition_files()
    if not any(map(os.path.lexists, units)):
        return
    originals = [path.resolve() for path in units]  # `disable` deletes the links to these.
    _systemctl("stop", TIMER, SERVICE)
    still_loaded = loaded()
    _systemctl("disable", TIMER, SERVICE)
    # With no manager to do it, the link that `enable` made has to go by hand.
    links = [path.parent / "timers.target.wants" / TIMER for path in units]
    for path in (*units, *originals, *links):
        path.unlink(missing_ok=True)
    _systemctl("daemon-reload")
    _systemctl("reset-failed", SERVICE)
    if still_loaded:
        raise Failure(
            f"the units are gone, but the timer did not stop; run `systemctl --user stop {TIMER}`"
        )


def loaded() -> bool | None:
    """None if the manager could not say, or there is no timer to ask it about."""
    if not os.path.exists(places.definition_files()[-1]):
        return None
    return {0: True, 3: False, 4: False, None: None}.get(_systemctl("is-active", TIMER).status)


def enabled() -> bool | None:
    """Whether it will be started at the next login."""
    state = _systemctl("is-enabled", TIMER).stdout.strip()
    return state.startswith("enabled") if state else None


def _systemctl(*words: str) -> Finished:
    return ask("systemctl", "--user", *words)


def _quoted(word: str) -> str:
    return '"' + word.translate(str.maketrans(_ESCAPES)) + '"'


def _words(unit: str, setting: str) -> list[str]:
    """The words of every line that gives this setting: the inverse of `_quoted`."""
    values = " ".join(re.findall(rf"^{setting} *=(.*)", unit, re.MULTILINE))
    plain = {escape: character for character, escape in _ESCAPES.items()} | {'"': ""}
    return [
        re.sub(r'\\.|%%|"', lambda match: plain.get(match[0], match[0]), word)
        for word in re.findall(r'(?:"(?:\\.|[^"\\])*"|[^\s"])+', values)
    ]


def _seconds(text: str) -> int:
    """A span such as `900s` or `1h 30min`, or 0 for a schedule of the user's own."""
    try:
        return int(sum(map(_span, text.split())))
    except UsageError:
        return 0


def _span(part: str) -> float:
    number = part.removesuffix("s")
    return int(number) if number.isdecimal() else span(part)
