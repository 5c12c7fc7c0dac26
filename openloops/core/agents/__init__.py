"""One reader for each agent. A reader turns that agent's records into events."""
