"""Everything that touches the world: files, processes, GitHub, schedulers."""
