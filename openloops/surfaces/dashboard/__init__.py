"""Renders the dashboard as one HTML page that needs no server."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from time import localtime

from jinja2 import Environment, PackageLoader, StrictUndefined

import openloops
from openloops.core.errors import in_words
from openloops.core.text import counted
from openloops.core.times import moment
from openloops.surfaces.dashboard import outline, wording
from openloops.surfaces.loop_words import colour_of_loop, text_of_loop
from openloops.surfaces.screen import local_time
from openloops.tools.dashboard import Snapshot

_INLINED = ("style.css", "script.js")


def render(snapshot: Snapshot) -> str:
    templates = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    now = moment(snapshot["at"])
    templates.globals.update(
        wording=wording,
        counted=counted,
        in_words=in_words,
        colour_of_loop=colour_of_loop,
        text_of_loop=text_of_loop,
        gone=set(snapshot["sessions"]["gone"]),
        local_time=local_time,
        now=now,
    )
    style, script = (files(__name__).joinpath(name).read_text("utf-8") for name in _INLINED)
    return templates.get_template("page.html").render(
        snapshot=snapshot,
        outline=outline.outline_of(snapshot),
        contexts=snapshot["sessions"]["contexts"],
        expiring={one["session"]: one["days"] for one in snapshot["sessions"]["expiring"]},
        zone=localtime(now).tm_zone,
        version=openloops.__version__,
        style=style,
        script=script,
        policy=_policy(style, script),
    )


def _policy(style: str, script: str) -> str:
    """The content security policy. Even if some text were not escaped, it could not run or load."""
    style_hash, script_hash = (
        b64encode(sha256(code.encode()).digest()).decode() for code in (style, script)
    )
    return (
        f"default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
