"""The size and times of every file that a search covers."""

from typing import NamedTuple

from openloops.adapters.folder_survey import FolderSurvey
from openloops.core.ids import EARLIER, STATES


class Survey(NamedTuple):
    """Both mappings are by folder, as a name in the index spells it."""

    names: dict[str, list[str]]
    versions: dict[str, list[int]]  # For each name, a number that differs after any write.
    # It differs after any change to any file. It is None if a folder could not be read.
    signature: int | None

    def version_by_name(self) -> dict[str, int]:
        return {
            f"{place}/{name}": version
            for place, names in self.names.items()
            for name, version in zip(names, self.versions[place], strict=True)
        }


def survey(digests: str, conversations: str) -> Survey:
    """Given the folder of each."""
    folders = FolderSurvey()
    paths = {source: f"{conversations}/{source}" for source in folders.sources_in(conversations)}
    for source in folders.sources_in(digests):
        for state in (*STATES, EARLIER):
            paths[f"{source}/{state}"] = f"{digests}/{source}/{state}"
    names, versions = {}, {}
    for place, path in paths.items():
        names[place], versions[place] = folders.look_at(path)
    return Survey(names, versions, folders.signature)
