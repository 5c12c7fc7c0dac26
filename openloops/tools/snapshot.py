"""`dashboard`: everything that is open, at one moment."""

from typing import Any


def dashboard() -> dict[str, Any]:
    """Make one self-contained HTML page of everything that is open."""
    return {"error": "the dashboard is not built yet"}
