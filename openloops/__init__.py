"""Find the commitments that outlived a coding-agent session. Names load on first use."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.2.0"

# The public names other than the operations of `TOOLS`, each with the module that defines it.
_HOMES = {
    "ARCHIVE": "core.ids",
    "ClaudeCodeTranscripts": "adapters.agents.claude.mapping",
    "CredentialFound": "core.scrub",
    "Failure": "core.errors",
    "GhUnavailable": "core.github",
    "Locator": "core.transcript.session",
    "OPEN": "core.ids",
    "PredicateOutcome": "core.github.outcomes",
    "Session": "core.transcript.session",
    "UsageError": "core.errors",
    "Verdict": "core.verdict",
    "classify": "core.verdict",
    "data_dir": "adapters.paths",
    "default_source": "adapters.label",
    "digest_key": "core.ids",
    "digests_store": "adapters.store",
    "parse_verify": "core.github.verify",
    "scrub": "tools._scrub",
    "state_dir": "adapters.paths",
}

# Type checkers and editors see the same names here. A test keeps the two in step.
if TYPE_CHECKING:
    from openloops.adapters.agents.claude.mapping import (
        ClaudeCodeTranscripts as ClaudeCodeTranscripts,
    )
    from openloops.adapters.label import default_source as default_source
    from openloops.adapters.paths import data_dir as data_dir
    from openloops.adapters.paths import state_dir as state_dir
    from openloops.adapters.store import digests_store as digests_store
    from openloops.core.errors import Failure as Failure
    from openloops.core.errors import UsageError as UsageError
    from openloops.core.github import GhUnavailable as GhUnavailable
    from openloops.core.github.outcomes import PredicateOutcome as PredicateOutcome
    from openloops.core.github.verify import parse_verify as parse_verify
    from openloops.core.ids import ARCHIVE as ARCHIVE
    from openloops.core.ids import OPEN as OPEN
    from openloops.core.ids import digest_key as digest_key
    from openloops.core.scrub import CredentialFound as CredentialFound
    from openloops.core.transcript.session import Locator as Locator
    from openloops.core.transcript.session import Session as Session
    from openloops.core.verdict import Verdict as Verdict
    from openloops.core.verdict import classify as classify
    from openloops.tools._scrub import scrub as scrub
    from openloops.tools.blocked import blocked as blocked
    from openloops.tools.brief import brief as brief
    from openloops.tools.check import check as check
    from openloops.tools.dashboard import dashboard as dashboard
    from openloops.tools.demo import demo as demo
    from openloops.tools.dismiss import dismiss as dismiss
    from openloops.tools.doctor import doctor as doctor
    from openloops.tools.forget import forget as forget
    from openloops.tools.hook import hook as hook
    from openloops.tools.inbox import inbox as inbox
    from openloops.tools.job import install_job as install_job
    from openloops.tools.job import job_status as job_status
    from openloops.tools.job import uninstall_job as uninstall_job
    from openloops.tools.log import log as log
    from openloops.tools.loops import loops as loops
    from openloops.tools.ls import ls as ls
    from openloops.tools.marks import done as done
    from openloops.tools.marks import reopen as reopen
    from openloops.tools.marks import resolve as resolve
    from openloops.tools.marks import snooze as snooze
    from openloops.tools.mcp import mcp as mcp
    from openloops.tools.notes import add as add
    from openloops.tools.notes import mute as mute
    from openloops.tools.notes import note as note
    from openloops.tools.notes import unmute as unmute
    from openloops.tools.owed import owed as owed
    from openloops.tools.plugin import install_plugin as install_plugin
    from openloops.tools.redact import redact as redact
    from openloops.tools.repeats import loop_pane as loop_pane
    from openloops.tools.repeats import loop_report as loop_report
    from openloops.tools.repeats import loop_reset as loop_reset
    from openloops.tools.repeats import loop_status as loop_status
    from openloops.tools.resume import resume as resume
    from openloops.tools.search import search as search
    from openloops.tools.show import show as show
    from openloops.tools.status import status as status
    from openloops.tools.sync import sync as sync
    from openloops.tools.undo import undo as undo
else:

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        if name == "__all__":
            return [*_operations(), *_HOMES]
        if name == "tools":
            return import_module(f"{__name__}.tools")
        # `from openloops import core` asks here first, and must not load the layers above it.
        if name not in ("core", "adapters", "surfaces") and name in _operations():
            return _operations()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_operations(), *_HOMES})

    @cache
    def _operations() -> dict[str, object]:
        from openloops.tools import TOOLS

        return {tool.__name__: tool for tool in TOOLS}
