"""The start of the `ol` program."""

import atexit
import gc

from openloops.adapters import COLLECT_AFTER


def main() -> int:
    # Imports make many objects and no garbage, so collections are made rare before they start.
    gc.set_threshold(COLLECT_AFTER)
    # Freezing spares the last collection, at exit, from looking at every object again.
    atexit.register(gc.freeze)
    from openloops.surfaces import cli

    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
