"""Other agents' real clients, in a sandbox where only a scripted model answers.

`OL_TEST_AGENTS` names an npm prefix with the packages of `clients.txt`, and with a link `node` to
Node 22 or later. `.ci/run` makes one.
"""

import json
import os
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.rigs.agents import api
from tests.rigs.agents.clients import CLIENTS
from tests.rigs.sandbox import Sandbox, private_network, until
from tests.support import OL


@contextmanager
def real_client(name, home):
    if not os.environ.get("OL_TEST_AGENTS"):
        pytest.skip("OL_TEST_AGENTS does not name a folder with the agents' clients")
    with private_network(api) as network:
        yield AgentClient(name, home, *network)


class AgentClient(Sandbox):
    def __init__(self, name, home, folder, holder):
        super().__init__(home, folder, holder)
        self.name, self._setup = name, CLIENTS[name]
        prefix = Path(os.environ["OL_TEST_AGENTS"])
        # The shortest name is the plain build, beside those for musl and for old processors.
        programs = (prefix / "node_modules").glob(self._setup.program)
        (self.bin / name).symlink_to(min(programs, key=lambda path: len(str(path))))
        (self.bin / "node").symlink_to(prefix / "node")
        self.env |= {key: self._with_url(value) for key, value in self._setup.env.items()}
        for path, settings in (self._setup.files or {}).items():
            (home / path).parent.mkdir(parents=True, exist_ok=True)
            (home / path).write_text(self._with_url(json.dumps(settings)))
        if self._setup.first:
            self.run(name, *map(self._with_url, self._setup.first))

    def _with_url(self, text):
        return text.replace("<url>", self.url)

    def headless(self, prompt, steps, check=True):
        """Run one prompt without a terminal. `steps` are the model's, as `api.py` describes."""
        self.script(prompt, steps)
        return self.run(self.name, *self._setup.headless, prompt, check=check)

    def ol(self, *words):
        """What a command of ours prints with `--json`."""
        return json.loads(self.run(*OL, *words, "--json").stdout)

    def resume(self, session, *words):
        """Run `ol resume` on a terminal, from outside the project."""
        self.start("-c", self.home, *OL, "resume", session, *words)

    def type(self, text, steps):
        """Send a prompt from the terminal, and wait until its last step, a reply, is shown."""
        self.script(text, steps)
        self.press("-l", text)
        self.expect(text)

        def is_answered():
            self.press("Enter")  # A client that is still starting may pass over it.
            time.sleep(0.3)
            return steps[-1] in self.screen()

        until(is_answered, self.screen)
