"""Reading the sessions of OpenCode and Kilo."""
