"""Reading the sessions of Cursor."""
