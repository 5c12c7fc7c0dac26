"""What it means for a text to match a search, and which part of it to show."""
