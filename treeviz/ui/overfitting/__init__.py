"""The demonstrations on the Overfitting page."""
