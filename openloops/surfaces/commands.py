"""How each operation of `TOOLS` is presented on the command line."""

from collections.abc import Callable
from typing import NamedTuple

import openloops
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


def presentation_of(operation: Operation) -> Presentation:
    """Each case imports what it needs, since importing every view would slow every command."""
    match operation:
        case openloops.brief:
            from openloops.surfaces.actions.brief import ask_for_a_screenful, note_the_look
            from openloops.surfaces.views.brief import brief

            return Presentation(brief, before=ask_for_a_screenful, after=note_the_look)
        case openloops.inbox:
            from openloops.surfaces.actions.inbox import open_inbox, require_terminal

            return Presentation(before=require_terminal, after=open_inbox)
        case openloops.log:
            from openloops.surfaces.actions.log import sync_first
            from openloops.surfaces.views.log import log

            return Presentation(log, before=sync_first)
        case openloops.sync:
            from openloops.surfaces.views.sync import sync

            return Presentation(sync)
        case openloops.loops:
            from openloops.surfaces.views.loops import loops

            return Presentation(loops)
        case openloops.ls:
            from openloops.surfaces.views.ls import ls

            return Presentation(ls)
        case openloops.show:
            from openloops.surfaces.views.show import show

            return Presentation(show)
        case openloops.search:
            from openloops.surfaces.views.search import search

            return Presentation(search)
        case openloops.status:
            from openloops.surfaces.views.status import status

            return Presentation(status)
        case openloops.done:
            from openloops.surfaces.actions.marks import confirm_bulk_mark
            from openloops.surfaces.views.marks import done

            return Presentation(done, before=confirm_bulk_mark)
        case openloops.reopen:
            from openloops.surfaces.views.marks import reopen

            return Presentation(reopen)
        case openloops.snooze:
            from openloops.surfaces.actions.marks import confirm_bulk_mark
            from openloops.surfaces.views.marks import snooze

            return Presentation(snooze, before=confirm_bulk_mark)
        case openloops.resolve:
            from openloops.surfaces.views.marks import resolve

            return Presentation(resolve)
        case openloops.add:
            from openloops.surfaces.views.notes import add

            return Presentation(add)
        case openloops.note:
            from openloops.surfaces.views.notes import note

            return Presentation(note)
        case openloops.mute:
            from openloops.surfaces.views.notes import mute

            return Presentation(mute)
        case openloops.unmute:
            from openloops.surfaces.views.notes import unmute

            return Presentation(unmute)
        case openloops.undo:
            from openloops.surfaces.views.undo import undo

            return Presentation(undo)
        case openloops.resume:
            from openloops.surfaces.actions.resume import start_agent

            return Presentation(after=start_agent)
        case openloops.redact:
            from openloops.surfaces.actions.redact import read_value
            from openloops.surfaces.views.redact import redact

            return Presentation(redact, before=read_value)
        case openloops.forget:
            from openloops.surfaces.actions.forget import confirm
            from openloops.surfaces.views.forget import forget

            return Presentation(forget, before=confirm)
        case openloops.dismiss:
            from openloops.surfaces.views.dismiss import dismiss

            return Presentation(dismiss)
        case openloops.check:
            from openloops.surfaces.views.check import check

            return Presentation(check)
        case openloops.owed:
            from openloops.surfaces.views.owed import owed

            return Presentation(owed, view_shows_errors=True)
        case openloops.blocked:
            from openloops.surfaces.views.blocked import blocked

            return Presentation(blocked, view_shows_errors=True)
        case openloops.loop_report:
            from openloops.surfaces.views.repeats import loop_report

            return Presentation(loop_report)
        case openloops.loop_status:
            from openloops.surfaces.actions.repeats import read_session_from_stdin
            from openloops.surfaces.views.repeats import loop_status

            return Presentation(loop_status, before=read_session_from_stdin)
        case openloops.loop_pane:
            from openloops.surfaces.actions.repeats import watch

            return Presentation(after=watch)
        case openloops.loop_reset:
            from openloops.surfaces.views.repeats import loop_reset

            return Presentation(loop_reset)
        case openloops.install_job:
            from openloops.surfaces.views.job import install_job

            return Presentation(install_job)
        case openloops.uninstall_job:
            from openloops.surfaces.views.job import uninstall_job

            return Presentation(uninstall_job)
        case openloops.job_status:
            from openloops.surfaces.views.job import job_status

            return Presentation(job_status)
        case openloops.install_plugin:
            from openloops.surfaces.views.plugin import install_plugin

            return Presentation(install_plugin)
        case openloops.hook:
            from openloops.surfaces.actions.hook import read_facts_from_stdin
            from openloops.surfaces.views.hook import hook

            return Presentation(hook, before=read_facts_from_stdin)
        case openloops.doctor:
            from openloops.surfaces.views.doctor import doctor

            return Presentation(doctor, view_shows_errors=True)
        case openloops.dashboard:
            from openloops.surfaces.actions.dashboard import write_page

            return Presentation(after=write_page)
        case openloops.mcp:
            from openloops.surfaces.actions.mcp import serve

            return Presentation(after=serve)
        case openloops.demo:
            from openloops.surfaces.views.demo import demo

            return Presentation(demo)
    return Presentation()
