"""Data in, data out: no file, clock, environment or process."""
