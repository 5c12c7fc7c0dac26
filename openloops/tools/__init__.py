"""The operations. The command line, the Python API and the MCP server are all built from `TOOLS`.

Each operation returns plain, JSON-ready data, and lists in `errors` whatever it could not do or
check. Every run imports all of these modules, so each one imports anything slow inside the function
that needs it.
"""

from collections.abc import Callable
from typing import Any

from openloops.tools.blocked import blocked
from openloops.tools.brief import brief
from openloops.tools.check import check
from openloops.tools.dashboard import dashboard
from openloops.tools.demo import demo
from openloops.tools.dismiss import dismiss
from openloops.tools.doctor import doctor
from openloops.tools.forget import forget
from openloops.tools.hook import hook
from openloops.tools.inbox import inbox
from openloops.tools.job import install_job, job_status, uninstall_job
from openloops.tools.log import log
from openloops.tools.loops import loops
from openloops.tools.ls import ls
from openloops.tools.marks import done, reopen, resolve, snooze
from openloops.tools.mcp import mcp
from openloops.tools.notes import add, mute, note, unmute
from openloops.tools.owed import owed
from openloops.tools.plugin import install_plugin
from openloops.tools.redact import redact
from openloops.tools.repeats import loop_pane, loop_report, loop_reset, loop_status
from openloops.tools.resume import resume
from openloops.tools.search import search
from openloops.tools.show import show
from openloops.tools.status import status
from openloops.tools.sync import sync
from openloops.tools.undo import undo

Operation = Callable[..., Any]

TOOLS: list[Operation] = [
    brief,
    inbox,
    log,
    sync,
    loops,
    ls,
    show,
    search,
    status,
    done,
    reopen,
    snooze,
    resolve,
    add,
    note,
    mute,
    unmute,
    undo,
    resume,
    redact,
    forget,
    dismiss,
    check,
    owed,
    blocked,
    loop_report,
    loop_status,
    loop_pane,
    loop_reset,
    install_job,
    uninstall_job,
    job_status,
    install_plugin,
    hook,
    doctor,
    dashboard,
    mcp,
    demo,
]
