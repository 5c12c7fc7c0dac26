"""`ol install-plugin`: puts the Claude Code plugin in place, or takes it out."""

from typing import Annotated, Literal, TypedDict

from openloops.core.errors import Failure, in_words
from openloops.tools._options import Option


class PluginChange(TypedDict):
    change: Literal["install", "update", "remove", "none"]
    done: bool  # False after a dry run.
    folder: str
    version: str  # "" for a removal.
    program: list[str]  # How the plugin runs `ol`.
    files: list[str]  # Those that are written or deleted.
    commands: list[list[str]]
    warnings: list[str]


def install_plugin(
    *,
    dry_run: Annotated[bool, Option("say what would be done, and change nothing")] = False,
    remove: Annotated[bool, Option("take the plugin out again")] = False,
) -> PluginChange:
    """Install or update the Claude Code plugin: live repeated failures, a start line, skills."""
    from openloops import __version__
    from openloops.adapters.plugin import bundle, client, diagnosis

    records, folder = client.records(), bundle.folder()
    program, present = bundle.this_program(), bundle.read(folder)
    wanted = {} if remove else bundle.made_for(program, __version__)
    version = "" if remove else bundle.version_of(wanted)
    steps = (
        diagnosis.steps_to_remove(records)
        if remove
        else diagnosis.steps_to_install(records, version)
    )
    files = sorted(name for name in {*wanted, *present} if wanted.get(name) != present.get(name))
    result = PluginChange(
        change="remove" if remove else "update" if records.version else "install",
        done=not dry_run,
        folder=str(folder),
        version=version,
        program=[] if remove else program["argv"],
        files=files,
        commands=[["claude", *step] for step in steps],
        warnings=[] if remove else list(map(in_words, diagnosis.settings_faults(records))),
    )
    if not (files or steps):
        result["change"] = "none"
    try:
        claude = client.find() if steps else ""
        if steps and not remove:
            client.check_version(claude)
    except Failure as obstacle:
        if not dry_run:
            raise
        result["warnings"].append(str(obstacle))
    if not dry_run:
        diagnosis.carry_out(claude, steps, wanted)
    return result
