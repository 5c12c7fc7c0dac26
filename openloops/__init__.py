"""Find the commitments that outlived a coding-agent session. Names load on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

from openloops import tools

__version__ = "1.0.0"

_HOMES = {
    "ARCHIVE": "core.names",
    "ClaudeCodeTranscripts": "adapters.sessions",
    "CredentialFound": "core.scrub",
    "Failure": "core.errors",
    "GhUnavailable": "core.github",
    "Locator": "core.session",
    "OPEN": "core.names",
    "PredicateOutcome": "core.github.outcomes",
    "Session": "core.session",
    "UsageError": "core.errors",
    "Verdict": "core.verdict",
    "classify": "core.verdict",
    "data_dir": "adapters.paths",
    "default_source": "adapters.label",
    "digest_key": "core.names",
    "digests_store": "adapters.store",
    "parse_verify": "core.github.verify",
    "scrub": "tools.masking",
    "state_dir": "adapters.paths",
}

if TYPE_CHECKING:  # the same names, for type checkers and editors; a test keeps the two in step
    from openloops.adapters.label import default_source as default_source
    from openloops.adapters.paths import data_dir as data_dir
    from openloops.adapters.paths import state_dir as state_dir
    from openloops.adapters.sessions import ClaudeCodeTranscripts as ClaudeCodeTranscripts
    from openloops.adapters.store import digests_store as digests_store
    from openloops.core.errors import Failure as Failure
    from openloops.core.errors import UsageError as UsageError
    from openloops.core.github import GhUnavailable as GhUnavailable
    from openloops.core.github.outcomes import PredicateOutcome as PredicateOutcome
    from openloops.core.github.verify import parse_verify as parse_verify
    from openloops.core.names import ARCHIVE as ARCHIVE
    from openloops.core.names import OPEN as OPEN
    from openloops.core.names import digest_key as digest_key
    from openloops.core.scrub import CredentialFound as CredentialFound
    from openloops.core.session import Locator as Locator
    from openloops.core.session import Session as Session
    from openloops.core.verdict import Verdict as Verdict
    from openloops.core.verdict import classify as classify
    from openloops.tools.blockers import blocked as blocked
    from openloops.tools.briefing import brief as brief
    from openloops.tools.checkup import doctor as doctor
    from openloops.tools.job import install_job as install_job
    from openloops.tools.job import job_status as job_status
    from openloops.tools.job import uninstall_job as uninstall_job
    from openloops.tools.listing import ls as ls
    from openloops.tools.listing import show as show
    from openloops.tools.loops import loop_pane as loop_pane
    from openloops.tools.loops import loop_report as loop_report
    from openloops.tools.loops import loop_reset as loop_reset
    from openloops.tools.loops import loop_status as loop_status
    from openloops.tools.marking import done as done
    from openloops.tools.marking import reopen as reopen
    from openloops.tools.marking import snooze as snooze
    from openloops.tools.masking import scrub as scrub
    from openloops.tools.obligations import owed as owed
    from openloops.tools.plugin import hook as hook
    from openloops.tools.plugin import install_plugin as install_plugin
    from openloops.tools.resuming import resume as resume
    from openloops.tools.sample import demo as demo
    from openloops.tools.searching import search as search
    from openloops.tools.serving import mcp as mcp
    from openloops.tools.snapshot import dashboard as dashboard
    from openloops.tools.standing import status as status
    from openloops.tools.syncing import sync as sync
else:
    __all__ = [*tools.ENTRIES, *_HOMES]

    def __getattr__(name: str) -> object:
        if name in tools.ENTRIES:
            return tools.load(name)
        if name in _HOMES:
            return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
