"""From a transcript's bytes to a `Session`, in terms that no agent's format owns."""
