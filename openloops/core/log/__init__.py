"""What `ol log` says: the work of each session on each day, and the loops that came and went."""
