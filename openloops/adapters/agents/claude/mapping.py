"""Claude Code's sessions as a mapping, which `sync` takes as its `transcript_source`."""

from openloops.adapters.transcripts.sessions import AgentTranscripts


class ClaudeCodeTranscripts(AgentTranscripts):
    """The sessions under a `projects` folder, by id. Each is read when it is asked for."""

    agent_name = "claude"
