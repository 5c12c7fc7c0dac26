"""One module for each agent, which knows where that agent keeps its files."""
