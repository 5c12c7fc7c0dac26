"""What is wrong with the installed plugin, and the steps that install or remove it."""

import os
import shutil
from typing import NamedTuple

from openloops.adapters.agents.claude.files import current_profile
from openloops.adapters.agents.claude.settings import managed_settings
from openloops.adapters.plugin import bundle, client
from openloops.adapters.plugin.client import MARKETPLACE, PLUGIN, ClientRecords
from openloops.core.errors import Failure, Problem, problem

_AGAIN = "run `ol install-plugin`"
_OPTIONS: dict[str, tuple[tuple[type, ...], str]] = {
    "threshold": ((int, float), "a number, without quotes"),
    "toastAlerts": ((bool,), "true or false, without quotes"),
}


class Health(NamedTuple):
    installed: bool
    enabled: bool
    version: str
    faults: list[Problem]


def health(release: str) -> Health:
    """It reads a few small files and starts no program. `release` is this version of openloops.

    Raises `Failure` if the client's settings cannot be read.
    """
    records, files = client.records(), bundle.read(bundle.folder())
    if not records.version:
        return Health(False, False, "", [])
    faults = []
    program = bundle.program_in(files)
    if program is None or records.marketplace != str(bundle.folder()):
        faults.append(problem(f"the plugin is not loaded from {bundle.folder()}", cure=_AGAIN))
    elif not os.access(program["argv"][0], os.X_OK):
        faults.append(problem(f"the plugin runs {program['argv'][0]}, which is gone", cure=_AGAIN))
    else:
        wanted = bundle.made_for(program, release)
        if files != wanted or records.version != bundle.version_of(wanted):
            faults.append(problem(f"the plugin is not that of openloops {release}", cure=_AGAIN))
    if not records.enabled:
        faults.append(
            problem("the plugin is disabled", cure=f"{_AGAIN}, or add --remove to drop it")
        )
    return Health(True, records.enabled, records.version, faults + settings_faults(records))


def settings_faults(records: ClientRecords) -> list[Problem]:
    """The settings under which the client silently leaves the plugin's JavaScript out."""
    cures = {"disableAllHooks is set": "remove that setting"} if records.hooks_off else {}
    for name, (types, wanted) in _OPTIONS.items():
        if (value := records.options.get(name, "")) != "" and type(value) not in types:
            cures[f"the plugin's option {name} has the wrong type"] = f"make it {wanted}"
    where = client.settings_file()
    faults = [
        problem(f"{cause} in {where}, so the plugin shows nothing", cure=cure)
        for cause, cure in cures.items()
    ]
    managed = managed_settings(current_profile())
    for name in ("disableAllHooks", "allowManagedModsOnly"):
        if managed.get(name) is True:
            what = f"{name} is set in the managed settings, so the plugin shows nothing"
            faults.append(problem(what, cure="ask your administrator; `ol` itself still works"))
    return faults


def steps_to_install(records: ClientRecords, version: str) -> list[list[str]]:
    """The arguments of each call to `claude`."""
    steps, folder = [], str(bundle.folder())
    if records.marketplace != folder or not records.declared:
        steps.append(["plugin", "marketplace", "add", folder])
    if not records.version:
        return [*steps, _on_plugin("install")]
    if records.version != version:
        steps.append(_on_plugin("update"))
    if not records.enabled:
        steps.append(_on_plugin("enable"))
    return steps


def steps_to_remove(records: ClientRecords) -> list[list[str]]:
    steps = [_on_plugin("uninstall")] if records.version else []
    if records.marketplace:
        steps.append(["plugin", "marketplace", "remove", MARKETPLACE])
    return steps


def carry_out(claude: str, steps: list[list[str]], wanted: bundle.Files) -> None:
    """With no files `wanted`, this is a removal."""
    if wanted:
        bundle.write(wanted)
    for step in steps:
        client.run(claude, step)
    if not wanted and bundle.folder().exists():
        shutil.rmtree(bundle.folder())
    # `claude` can report success though it could not save its settings.
    after, settings = client.records(), client.settings_file()
    if wanted and not after.enabled:
        raise Failure(
            f"Claude Code did not enable the plugin in {settings}; see that the file can be "
            f"written and that `claude doctor` finds no fault in it, then {_AGAIN} again"
        )
    if not wanted and (after.enabled or after.declared):
        raise Failure(
            f"the plugin is gone, but {settings} still names it; delete {MARKETPLACE} from "
            "enabledPlugins and extraKnownMarketplaces there"
        )


def _on_plugin(verb: str) -> list[str]:
    return ["plugin", verb, PLUGIN, "--scope", "user"]
