"""Find the commitments that outlived a coding-agent session."""

from importlib import import_module

from openloops import tools

__version__ = "1.0.0"

_HOMES = {
    "CredentialFound": "core.scrub",
}
__all__ = [*tools.ENTRIES, *_HOMES]


def __getattr__(name: str) -> object:
    if name in tools.ENTRIES:
        return tools.load(name)
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
