"""The dashboard's page, where the user names no file for it."""

from pathlib import Path

from openloops.adapters import paths

FILE_NAME = "dashboard.html"


def file() -> Path:
    """It quotes sessions, so it lies where `ol redact` and `ol forget` can reach it."""
    return paths.state_dir() / FILE_NAME


def open_in_browser(path: Path) -> bool:
    """Whether a browser could be started."""
    import webbrowser

    try:
        return webbrowser.open(path.absolute().as_uri())
    except (OSError, ValueError, webbrowser.Error):
        return False
