"""The Claude Code plugin: putting it in place, and answering it."""

from openloops.core.errors import Failure


def install_plugin() -> None:
    """Install the Claude Code plugin."""
    raise Failure("the plugin is not part of this build")


def hook() -> None:
    """Answer the Claude Code plugin, which calls this itself."""
    raise Failure("the plugin is not part of this build")
