"""How each operation of `TOOLS` is presented on the command line."""

from collections.abc import Callable
from typing import NamedTuple

import openloops
from openloops.surfaces.actions import dashboard as dashboard_actions
from openloops.surfaces.actions import forget as forget_actions
from openloops.surfaces.actions import hook as hook_actions
from openloops.surfaces.actions import marks as marks_actions
from openloops.surfaces.actions import mcp as mcp_actions
from openloops.surfaces.actions import redact as redact_actions
from openloops.surfaces.actions import repeats as repeats_actions
from openloops.surfaces.actions import resume as resume_actions
from openloops.surfaces.views import (
    blocked,
    brief,
    check,
    demo,
    dismiss,
    doctor,
    forget,
    hook,
    job,
    loops,
    ls,
    marks,
    owed,
    plugin,
    redact,
    repeats,
    search,
    show,
    status,
    sync,
)
from openloops.tools import Operation

Step = Callable[..., None]


class Presentation(NamedTuple):
    """The steps around an operation. A step's parameters that carry an `Option` become flags."""

    # Prints the result, given `(result, call)`. With `--json`, the JSON is printed instead.
    view: Step | None = None
    # Runs first, given `(call)`. It may change `call.options`, or raise to stop the command.
    before: Step | None = None
    # Runs last, given `(result, call)`, even with `--json`.
    after: Step | None = None
    # The view prints the result's errors itself, so they are not repeated on stderr.
    view_shows_errors: bool = False


PRESENTATIONS: dict[Operation, Presentation] = {
    openloops.brief: Presentation(brief.brief),
    openloops.sync: Presentation(sync.sync),
    openloops.loops: Presentation(loops.loops),
    openloops.ls: Presentation(ls.ls),
    openloops.show: Presentation(show.show),
    openloops.search: Presentation(search.search),
    openloops.status: Presentation(status.status),
    openloops.done: Presentation(marks.done, before=marks_actions.confirm_bulk_mark),
    openloops.reopen: Presentation(marks.reopen),
    openloops.snooze: Presentation(marks.snooze),
    openloops.resume: Presentation(after=resume_actions.start_agent),
    openloops.redact: Presentation(redact.redact, before=redact_actions.read_value),
    openloops.forget: Presentation(forget.forget, before=forget_actions.confirm),
    openloops.dismiss: Presentation(dismiss.dismiss),
    openloops.check: Presentation(check.check),
    openloops.owed: Presentation(owed.owed, view_shows_errors=True),
    openloops.blocked: Presentation(blocked.blocked, view_shows_errors=True),
    openloops.loop_report: Presentation(repeats.loop_report),
    openloops.loop_status: Presentation(
        repeats.loop_status, before=repeats_actions.read_session_from_stdin
    ),
    openloops.loop_pane: Presentation(after=repeats_actions.watch),
    openloops.loop_reset: Presentation(repeats.loop_reset),
    openloops.install_job: Presentation(job.install_job),
    openloops.uninstall_job: Presentation(job.uninstall_job),
    openloops.job_status: Presentation(job.job_status),
    openloops.install_plugin: Presentation(plugin.install_plugin),
    openloops.hook: Presentation(hook.hook, before=hook_actions.read_facts_from_stdin),
    openloops.doctor: Presentation(doctor.doctor, view_shows_errors=True),
    openloops.dashboard: Presentation(after=dashboard_actions.write_page),
    openloops.mcp: Presentation(after=mcp_actions.serve),
    openloops.demo: Presentation(demo.demo),
}
