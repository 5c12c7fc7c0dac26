"""The cues for English."""
