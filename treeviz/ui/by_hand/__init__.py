"""The By hand page: its session, its editor and its score."""
