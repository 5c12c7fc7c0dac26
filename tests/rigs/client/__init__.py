"""The real Claude Code, on a terminal, in a sandbox. `OL_TEST_CLAUDE` names the client."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.rigs.client import api
from tests.rigs.sandbox import Sandbox, private_network, until

_KEY = "for-the-scripted-api"


@contextmanager
def sandboxed(home):
    if not shutil.which(os.environ.get("OL_TEST_CLAUDE", "")):
        pytest.skip("OL_TEST_CLAUDE does not name a Claude Code program")
    with private_network(api) as network:
        yield Client(home, *network)


class Client(Sandbox):
    def __init__(self, home, folder, holder):
        super().__init__(home, folder, holder)
        (self.bin / "claude").symlink_to(Path(shutil.which(os.environ["OL_TEST_CLAUDE"])).resolve())
        self.env |= {
            "ANTHROPIC_API_KEY": _KEY,
            "ANTHROPIC_BASE_URL": self.url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }
        onboarded = {
            "hasCompletedOnboarding": True,
            "theme": "dark",
            "customApiKeyResponses": {"approved": [_KEY[-20:]], "rejected": []},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}},
        }
        (home / ".claude.json").write_text(json.dumps(onboarded))

    def _claude(self, *words):
        return [
            "claude",
            *words,
            "--permission-mode",
            "manual",
            "--allowedTools",
            "Bash,Skill,Agent",
        ]

    def headless(self, prompt, steps=(), *words):
        self.script(prompt, steps)
        return self.run(*self._claude("-p", prompt, *words))

    def open(self, *words):
        self.start(*self._claude(*words))
        self.expect("❯")

    def type(self, text, steps=()):
        self.script(text, steps)
        self.press("-l", text)
        self.expect(f"❯\xa0{text}")
        self.press("Enter")
        until(lambda: f"❯\xa0{text}" not in self.screen(), self.screen)

    def leave(self):
        self.type("/exit")
        until(lambda: self._tmux("has-session").returncode, self.screen)
