"""What stands between the plugin as it is and as it should be."""

import os
from typing import NamedTuple

from openloops.adapters import plugin_client, plugin_files
from openloops.adapters.plugin_client import MARKETPLACE, PLUGIN, Records

_AGAIN = "run `ol install-plugin`"


class Fault(NamedTuple):
    problem: str
    cure: str


class Health(NamedTuple):
    installed: bool
    enabled: bool
    version: str
    faults: list[Fault]


HOOKS_OFF = Fault(
    "disableAllHooks is set in Claude Code's settings, so only the plugin's skills load",
    "remove that setting",
)


def health(release: str) -> Health:
    """Reads a few small files and starts no program. `release` is this version of openloops.

    Raises `Failure`, as "cause; cure", if the client's settings cannot be read.
    """
    records, files = plugin_client.records(), plugin_files.read(plugin_files.folder())
    if not records.version:
        return Health(False, False, "", [])
    faults = []
    program = plugin_files.program_in(files)
    if program is None or records.marketplace != str(plugin_files.folder()):
        faults.append(Fault(f"the plugin is not loaded from {plugin_files.folder()}", _AGAIN))
    elif not os.access(program["argv"][0], os.X_OK):
        faults.append(Fault(f"the plugin runs {program['argv'][0]}, which is gone", _AGAIN))
    else:
        wanted = plugin_files.made_for(program, release)
        if files != wanted or records.version != plugin_files.version_of(wanted):
            faults.append(Fault(f"the plugin is not that of openloops {release}", _AGAIN))
    if not records.enabled:
        faults.append(Fault("the plugin is disabled", f"{_AGAIN}, or add --remove to drop it"))
    if records.hooks_off:
        faults.append(HOOKS_OFF)
    return Health(True, records.enabled, records.version, faults)


def steps_to_install(records: Records, version: str) -> list[list[str]]:
    """The arguments of each call to `claude`."""
    steps, folder = [], str(plugin_files.folder())
    if records.marketplace != folder or not records.named:
        steps.append(["plugin", "marketplace", "add", folder])
    if not records.version:
        return [*steps, _on_plugin("install")]
    if records.version != version:
        steps.append(_on_plugin("update"))
    if not records.enabled:
        steps.append(_on_plugin("enable"))
    return steps


def steps_to_remove(records: Records) -> list[list[str]]:
    steps = [_on_plugin("uninstall")] if records.version else []
    if records.marketplace or records.named:
        steps.append(["plugin", "marketplace", "remove", MARKETPLACE])
    return steps


def _on_plugin(verb: str) -> list[str]:
    return ["plugin", verb, PLUGIN, "--scope", "user"]
