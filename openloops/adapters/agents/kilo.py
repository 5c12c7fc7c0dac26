"""The adapter for Kilo, which keeps its sessions as OpenCode 1 does."""

from openloops.adapters.agents.opencode import OpenCode

AGENT = OpenCode("kilo", "KILO_DB")
