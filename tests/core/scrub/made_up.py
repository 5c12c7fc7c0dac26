"""Made-up credentials, built at run time so that no file holds one."""

import random
import string

from hypothesis import strategies as st


def _github(rng):
    return "ghp_" + "".join(rng.choices(string.ascii_letters + string.digits, k=36))


CREDENTIALS = {"github": _github(random.Random(0))}


def credentials():
    """A strategy of (text, the secret part of it)."""
    return st.integers(0, 2**32).map(lambda seed: (_github(random.Random(seed)),) * 2)
