"""The periodic sync: how each scheduler is told about it, and how it is seen to be working."""

import os

from openloops.adapters.jobs import places


def overdue(now: float) -> str:
    """A one-line warning, with its cure, if a job is installed and not working. Otherwise "".

    It starts no process, and with no job it only looks for a few files.
    """
    if not any(map(os.path.exists, (*places.definition_files(), places.record_file({})))):
        return ""
    from openloops.adapters.jobs import health

    return health.warning(now)
