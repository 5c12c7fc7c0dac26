"""What a command does at a terminal besides printing: reading, asking, starting a program."""
