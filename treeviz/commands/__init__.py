"""The `fit` and `predict` commands."""
